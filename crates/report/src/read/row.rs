//! One row of a result file, checked field by field.

use std::borrow::Cow;

use csv::ByteRecord;
use ninefold_batch::{
    results::{COLUMNS, Status, Timing},
    text::unguard_formula,
};

/// The columns, in the order of [`COLUMNS`].
#[derive(Clone, Copy)]
enum Column {
    Dataset,
    Line,
    Id,
    Solver,
    Repeat,
    Status,
    Solutions,
    Clues,
    Guesses,
    TimeNs,
    Timing,
    Puzzle,
    Solution,
    Error,
}

/// Where each column stands in a file. Another program may have moved them.
pub(super) struct Layout([usize; COLUMNS.len()]);

impl Layout {
    pub(super) fn from_header(header: &ByteRecord) -> Result<Self, String> {
        if let Some(cause) = other_format(header.as_slice()) {
            return Err(cause.into());
        }
        let mut places = [0; COLUMNS.len()];
        for (place, name) in places.iter_mut().zip(COLUMNS) {
            let found = header.iter().position(|field| field.trim_ascii() == name.as_bytes());
            *place = found.ok_or_else(|| {
                format!(
                    "the header has no `{name}` column, so this is not a result file in plain CSV; \
                     `ninefold solve --format csv -o FILE.csv` and `ninefold compare -o DIR` write those"
                )
            })?;
        }
        Ok(Self(places))
    }
}

/// What to do about a file that may well hold results, but not as plain CSV.
fn other_format(start: &[u8]) -> Option<&'static str> {
    Some(match start {
        [0x1f, 0x8b, ..] => "this is gzip, but plain CSV is needed; unpack it with `gzip -dk`",
        [0x28, 0xb5, 0x2f, 0xfd, ..] => {
            "this is zstd, but plain CSV is needed; unpack it with `zstd -d`"
        }
        [b'P', b'K', 3, 4, ..] => "this is zip, but plain CSV is needed; unpack it with `unzip`",
        [b'{' | b'[', ..] => {
            "this is JSON, but plain CSV is needed; solve again with `--format csv -o FILE.csv`"
        }
        _ => return None,
    })
}

/// A row whose fields are read on demand.
pub(crate) struct Row<'a> {
    pub(super) record: &'a ByteRecord,
    pub(super) layout: &'a Layout,
}

/// What a solver did with a puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Attempt<'a> {
    pub(crate) line: u64,
    pub(crate) repeat: u64,
    pub(crate) status: Status,
    /// Whether the status is `wrong` because of other rows.
    pub(crate) is_refuted: bool,
    pub(crate) solutions: Option<u64>,
    pub(crate) clues: u8,
    pub(crate) guesses: Option<u64>,
    pub(crate) time_ns: u64,
    pub(crate) timing: Timing,
    pub(crate) puzzle: &'a [u8; 81],
    pub(crate) solution: Option<&'a [u8; 81]>,
}

impl<'a> Row<'a> {
    /// The dataset and solver as written, to tell cheaply that they have not changed.
    pub(crate) fn raw_names(&self) -> [&'a [u8]; 2] {
        [self.bytes(Column::Dataset), self.bytes(Column::Solver)]
    }

    pub(crate) fn dataset(&self) -> String {
        self.text(Column::Dataset)
    }

    pub(crate) fn solver(&self) -> String {
        self.text(Column::Solver)
    }

    pub(crate) fn id(&self) -> String {
        self.text(Column::Id)
    }

    pub(crate) fn error(&self) -> String {
        self.text(Column::Error)
    }

    pub(crate) fn line(&self) -> Result<u64, String> {
        self.number(Column::Line)
    }

    /// The row's measurement, or `None` if its record was malformed.
    pub(crate) fn attempt(&self) -> Result<Option<Attempt<'a>>, String> {
        let status = self.word(Column::Status, Status::from_name, "a known status")?;
        if status == Status::Malformed {
            return Ok(None);
        }
        let clues = u8::try_from(self.number(Column::Clues)?).ok().filter(|&clues| clues <= 81);
        Ok(Some(Attempt {
            line: self.line()?,
            repeat: self.number(Column::Repeat)?,
            status,
            is_refuted: false,
            solutions: self.optional(Column::Solutions, Self::number)?,
            clues: clues.ok_or_else(|| self.complaint(Column::Clues, "from 0 to 81"))?,
            guesses: self.optional(Column::Guesses, Self::number)?,
            time_ns: self.number(Column::TimeNs)?,
            timing: self.word(Column::Timing, Timing::from_name, "`measured` or `amortised`")?,
            puzzle: self.grid(Column::Puzzle)?,
            solution: self.optional(Column::Solution, Self::grid)?,
        }))
    }

    fn bytes(&self, column: Column) -> &'a [u8] {
        let place = self.layout.0[column as usize];
        let field = &self.record[place];
        let is_last = place + 1 == self.record.len();
        field.strip_suffix(b"\r").filter(|_| is_last).unwrap_or(field)
    }

    fn lossy(&self, column: Column) -> Cow<'a, str> {
        String::from_utf8_lossy(self.bytes(column))
    }

    fn text(&self, column: Column) -> String {
        unguard_formula(&self.lossy(column)).into()
    }

    fn word<T>(
        &self,
        column: Column,
        parse: fn(&str) -> Option<T>,
        kind: &str,
    ) -> Result<T, String> {
        let word = str::from_utf8(self.bytes(column)).ok();
        word.and_then(parse).ok_or_else(|| self.complaint(column, kind))
    }

    fn number(&self, column: Column) -> Result<u64, String> {
        let append = |number: u64, digit: &u8| {
            number.checked_mul(10)?.checked_add(char::from(*digit).to_digit(10)?.into())
        };
        let digits = Some(self.bytes(column)).filter(|digits| !digits.is_empty());
        digits
            .and_then(|digits| digits.iter().try_fold(0, append))
            .ok_or_else(|| self.complaint(column, "a whole number"))
    }

    fn grid(&self, column: Column) -> Result<&'a [u8; 81], String> {
        let cells: Option<&[u8; 81]> = self.bytes(column).try_into().ok();
        // A fold has no early exit, so it compiles to vector instructions.
        let is_cell = |cell: u8| cell.is_ascii_digit() | (cell == b'.');
        cells
            .filter(|cells| cells.iter().fold(true, |all, &cell| all & is_cell(cell)))
            .ok_or_else(|| self.complaint(column, "81 digits and dots"))
    }

    fn optional<T>(
        &self,
        column: Column,
        read: fn(&Self, Column) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        (!self.bytes(column).is_empty()).then(|| read(self, column)).transpose()
    }

    #[cold]
    fn complaint(&self, column: Column, expected: &str) -> String {
        let found: String = self.lossy(column).chars().take(100).collect();
        format!("`{}` should be {expected}, but is {found:?}", COLUMNS[column as usize])
    }
}
