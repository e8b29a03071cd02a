//! Streams a file of rows, and names the line and cause of whatever is wrong with it.

use std::{
    fmt,
    fs::File,
    io::{self, Read},
    path::Path,
};

use csv::{ByteRecord, ReaderBuilder, Terminator};
use ninefold_parquet::{Table, is_table};
use ninefold_text::{Produced, write_field};

use crate::{error::FileError, fields::Format, row::COLUMNS};

/// The limit is far above any real row. Without it, a stray quote would load the whole file.
const LONGEST_ROW: usize = 32 << 20;

/// Where each column of a result file stands, if anywhere. Another program may have moved them.
pub(super) type ColumnIndices = [Option<usize>; COLUMNS.len()];

/// The rows of a file, one at a time. A line of JSON is a row with one field.
pub struct Rows<'a> {
    path: &'a Path,
    csv: csv::Reader<RowLimitedFile>,
    /// `None` for JSON Lines.
    header: Option<ByteRecord>,
    pub(super) indices: ColumnIndices,
    current: ByteRecord,
    count: u64,
    length: u64,
    may_be_cut_off: bool,
}

impl<'a> Rows<'a> {
    /// Reads the header. If the file `may_be_cut_off`, half a row at its end is passed over.
    pub fn open(path: &'a Path, format: Format, may_be_cut_off: bool) -> Result<Self, FileError> {
        let file = text_of(path).map_err(|cause| FileError::in_file(path, cause))?;
        let is_csv = format == Format::Csv;
        // With CRLF as a terminator, the csv crate's line numbers lag by one. JSON has no bare NUL.
        let csv = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .terminator(Terminator::Any(b'\n'))
            .quoting(is_csv)
            .delimiter(if is_csv { b',' } else { 0 })
            .buffer_capacity(1 << 14)
            .from_reader(RowLimitedFile { file, read_for_row: 0, ended: false });
        let (indices, current) = ([None; _], ByteRecord::new());
        let mut rows =
            Self { path, csv, header: None, indices, current, count: 0, length: 0, may_be_cut_off };
        if is_csv && !rows.read_record()? {
            return Err(FileError::in_file(path, "line 1: the file is empty"));
        }
        rows.header = is_csv.then(|| rows.current.clone());
        rows.indices = std::array::from_fn(|column| {
            rows.current.iter().position(|name| name.trim_ascii() == COLUMNS[column].as_bytes())
        });
        Ok(rows)
    }

    /// Opens a file that may be cut off anywhere, and checks that it starts with `header`.
    pub fn below(header: &[u8], path: &'a Path, format: Format) -> Result<Self, FileError> {
        let mut start = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take(header.len() as u64).read_to_end(&mut start));
        read.map_err(|cause| FileError::in_file(path, cause))?;
        if !header.starts_with(&start) {
            return Err(FileError::in_file(
                path,
                "line 1: this is not the header that this run writes",
            ));
        }
        Self::open(path, format, true)
    }

    /// Moves to the next row, if there is one.
    pub fn advance(&mut self) -> Result<bool, FileError> {
        if !self.read_record()? || (self.may_be_cut_off && self.is_unterminated()) {
            return Ok(false);
        }
        let (fields, width) = (self.current.len(), self.header().map_or(1, ByteRecord::len));
        if self.is_unterminated() && (fields < width || !self.current[fields - 1].is_empty()) {
            return Err(self.error(format!("the file is cut off in field {fields} of {width}")));
        } else if fields != width {
            return Err(
                self.error(format!("the header has {width} fields, but this row has {fields}"))
            );
        }
        (self.count, self.length) = (self.count + 1, self.csv.position().byte());
        Ok(true)
    }

    /// The names of the columns, unless the rows are JSON.
    pub fn header(&self) -> Option<&ByteRecord> {
        self.header.as_ref()
    }

    /// The fields of the current row.
    pub fn record(&self) -> &ByteRecord {
        &self.current
    }

    /// The number of rows that have been read.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The number of bytes up to the end of the last row that has been read.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// An error at the current row.
    pub fn error(&self, cause: impl fmt::Display) -> FileError {
        let inner_breaks = self.current.as_slice().iter().filter(|&&byte| byte == b'\n').count();
        let breaks = inner_breaks as u64 + u64::from(!self.is_unterminated());
        FileError::in_file(
            self.path,
            format_args!("line {}: {cause}", self.csv.position().line() - breaks),
        )
    }

    /// Moves to the next record that is not a blank line.
    fn read_record(&mut self) -> Result<bool, FileError> {
        loop {
            self.csv.get_mut().read_for_row = 0;
            let line = self.csv.position().line();
            let found = (self.csv.read_byte_record(&mut self.current)).map_err(|cause| {
                FileError::in_file(self.path, format_args!("line {line}: {cause}"))
            })?;
            if !found || self.current.as_slice() != b"\r" {
                return Ok(found);
            }
        }
    }

    /// Whether the end of the file, and not a line end, closed the record.
    fn is_unterminated(&self) -> bool {
        self.csv.get_ref().ended
    }
}

/// The rows of Parquet are read as the CSV that they were made of.
fn text_of(path: &Path) -> io::Result<Box<dyn Read>> {
    let (mut file, mut start) = (File::open(path)?, Vec::new());
    file.by_ref().take(6).read_to_end(&mut start)?;
    if !is_table(&start) {
        return Ok(Box::new(io::Cursor::new(start).chain(file)));
    }
    let (table, mut header) = (Table::open(path)?, Vec::new());
    for (at, name) in table.names().iter().enumerate() {
        header.extend((at > 0).then_some(b','));
        write_field(&mut header, name.as_bytes(), false);
    }
    header.push(b'\n');
    let mut batches = table.batches(|_| true);
    Ok(Box::new(Produced::new(header, move |text| {
        let Some(batch) = batches.next().map(|it| it?.decode()).transpose()? else {
            return Ok(false);
        };
        (0..batch.rows()).for_each(|row| batch.write_csv(row, text));
        Ok(true)
    })))
}

/// A file that records whether its end has been reached, and fails if one row grows too long.
struct RowLimitedFile {
    file: Box<dyn Read>,
    read_for_row: usize,
    ended: bool,
}

impl Read for RowLimitedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.read_for_row > LONGEST_ROW {
            let cause = format!("no result row is over {} MB long", LONGEST_ROW >> 20);
            return Err(io::Error::other(cause));
        }
        let count = self.file.read(buffer)?;
        self.read_for_row += count;
        self.ended = count == 0;
        Ok(count)
    }
}
