//! Writes a file again without some of its records, so that it is still valid in its layout.

use crate::{
    cells::CellSyntax,
    layouts::json::count_cells,
    records::{Plan, Records},
    request::InputFormat,
};

/// How much text between records is held back, in case the next record is dropped.
const MOST_HELD: usize = 1 << 16;

/// Whether a JSON document has full grids between these records, as when it keeps a list of solutions.
pub fn has_loose_grids(records: &Records) -> bool {
    let (plan, mut between) =
        (&records.plan, (0..=records.len()).map(|at| records.text_before(at)));
    let has_grid = |text: &[u8]| {
        plan.syntax
            .plain(plan.syntax.side)
            .find_grids(text)
            .iter()
            .any(|it| it.is_whole && !it.digits().contains(&0))
    };
    plan.format == Some(InputFormat::Json)
        && between.any(|text| text.len() >= plan.syntax.cells() && has_grid(text))
}

/// Takes the records of inputs and the text between them, and gives the text to write.
pub struct Splicer {
    format: InputFormat,
    /// That of a JSON document, in which grids may stand apart from their records.
    syntax: Option<CellSyntax>,
    ready: Vec<u8>,
    /// The text since the last record that was kept.
    held: Vec<u8>,
    /// Whether a dropped record was the first of its list, so that the comma after it must go.
    drops_comma: bool,
    at_line_start: bool,
    /// The cells in the text since the last record.
    loose_cells: usize,
    has_loose_values: bool,
    has_dropped: bool,
}

impl Splicer {
    /// `None` writes what it is given and nothing else.
    pub fn new(plan: Option<&Plan>) -> Self {
        Self {
            format: plan.and_then(|plan| plan.format).unwrap_or(InputFormat::Lines),
            syntax: plan
                .filter(|it| it.format == Some(InputFormat::Json))
                .map(|it| it.syntax.clone()),
            ready: plan.map_or_else(Vec::new, |plan| plan.preamble.clone()),
            held: Vec::new(),
            drops_comma: false,
            at_line_start: true,
            loose_cells: 0,
            has_loose_values: false,
            has_dropped: false,
        }
    }

    /// Takes text that is no record.
    pub fn between(&mut self, mut text: &[u8]) {
        if let Some(syntax) = &self.syntax {
            self.loose_cells += count_cells(text, syntax);
            // pandas' `split` keeps the rows' labels in a list of their own.
            let has_labels = memchr::memmem::find(text, b"\"index\":[").is_some();
            self.has_loose_values |= self.loose_cells >= syntax.cells() || has_labels;
        }
        if self.drops_comma
            && let [first, rest @ ..] = text.trim_ascii_start()
        {
            text = if *first == b',' { rest } else { text };
            self.drops_comma = false;
        }
        self.held.extend_from_slice(text);
        if self.held.len() > MOST_HELD {
            let last_comma = self.held.trim_ascii_end().strip_suffix(b",").map(<[u8]>::len);
            self.release(last_comma.unwrap_or(self.held.len()));
        }
    }

    /// Takes a record that stays.
    pub fn keep(&mut self, record: &[u8]) {
        self.held.extend_from_slice(record);
        (self.drops_comma, self.loose_cells) = (false, 0);
        self.release(self.held.len());
    }

    /// Leaves out a record, with its comma and its indentation if it has them.
    pub fn drop_record(&mut self) {
        if !matches!(self.format, InputFormat::Json | InputFormat::Xml) {
            return;
        }
        (self.has_dropped, self.loose_cells) = (true, 0);
        let text = self.held.trim_ascii_end();
        // A comment needs its line end, and a comma in it is not the list's.
        let last_line = text.rsplit(|byte| b"\r\n".contains(byte)).next().unwrap_or(text);
        let is_comment = last_line.contains(&b'#') && !last_line.contains(&b'"');
        let before_comma = text.strip_suffix(b",").filter(|_| !is_comment);
        self.drops_comma = before_comma.is_none() && self.format == InputFormat::Json;
        if !is_comment {
            self.held.truncate(before_comma.unwrap_or(text).len());
        }
    }

    /// Whether a record has gone whose solution or other values may stand elsewhere in the document.
    pub fn has_unpaired(&self) -> bool {
        self.has_dropped && self.has_loose_values
    }

    /// Keeps the last record of one input apart from the first of the next.
    pub fn next_input(&mut self) {
        self.release(self.held.len());
        let line_ends =
            usize::from(!self.at_line_start) + usize::from(self.format == InputFormat::Grid);
        self.held.resize(line_ends, b'\n');
    }

    /// Hands over the text that is settled, which at the end is all of it.
    pub fn take_settled(&mut self, is_end: bool) -> Vec<u8> {
        if is_end {
            self.release(self.held.len());
        }
        std::mem::take(&mut self.ready)
    }

    fn release(&mut self, length: usize) {
        if let Some(last) = self.held[..length].last() {
            self.at_line_start = b"\r\n".contains(last);
        }
        self.ready.extend_from_slice(&self.held[..length]);
        self.held.drain(..length);
    }
}
