//! Streams a result file, and names the line and cause of whatever is wrong with it.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use csv::{ByteRecord, ReaderBuilder, Terminator};

use super::row::{Layout, Row};
use crate::error::ReportError;

/// Far above any real row. Without it, one stray quote would draw the whole file into memory.
const LONGEST_ROW: usize = 32 << 20;

/// The rows of a result file, one at a time.
pub(crate) struct Rows<'a> {
    records: Records<'a>,
    layout: Layout,
    width: usize,
    count: u64,
    may_be_cut_off: bool,
}

impl<'a> Rows<'a> {
    /// Reads the header. If the file `may_be_cut_off`, half a row at its end is passed over.
    pub(crate) fn open(path: &'a Path, may_be_cut_off: bool) -> Result<Self, ReportError> {
        let mut records = Records::open(path)?;
        if !records.advance()? {
            return Err(ReportError::at_line(path, 1, "the file is empty"));
        }
        let layout = Layout::from_header(&records.current).map_err(|cause| records.error(cause))?;
        Ok(Self { width: records.current.len(), records, layout, count: 0, may_be_cut_off })
    }

    /// Moves to the next row, if there is one.
    pub(crate) fn advance(&mut self) -> Result<bool, ReportError> {
        if !self.records.advance()? || (self.may_be_cut_off && self.records.is_unterminated()) {
            return Ok(false);
        }
        self.records.check_whole(self.width).map_err(|cause| self.error(cause))?;
        self.count += 1;
        Ok(true)
    }

    pub(super) fn current(&self) -> Row<'_> {
        Row { record: self.record(), layout: &self.layout }
    }

    /// The fields of the current row, or at first of the header.
    pub(crate) fn record(&self) -> &ByteRecord {
        &self.records.current
    }

    /// The rows so far.
    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    /// An error at the current row.
    pub(crate) fn error(&self, cause: String) -> ReportError {
        self.records.error(cause)
    }
}

struct Records<'a> {
    path: &'a Path,
    csv: csv::Reader<Watched>,
    current: ByteRecord,
}

impl<'a> Records<'a> {
    fn open(path: &'a Path) -> Result<Self, ReportError> {
        let file = File::open(path).map_err(|cause| ReportError::in_file(path, cause))?;
        // With CRLF as a terminator, the csv crate's line numbers lag by one.
        let csv = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .terminator(Terminator::Any(b'\n'))
            .buffer_capacity(1 << 18)
            .from_reader(Watched { file, read_for_row: 0, ended: false });
        Ok(Self { path, csv, current: ByteRecord::new() })
    }

    /// Moves to the next record that is not a blank line.
    fn advance(&mut self) -> Result<bool, ReportError> {
        loop {
            self.csv.get_mut().read_for_row = 0;
            let line = self.csv.position().line();
            let found = (self.csv.read_byte_record(&mut self.current))
                .map_err(|cause| ReportError::at_line(self.path, line, cause))?;
            if !found || self.current.as_slice() != b"\r" {
                return Ok(found);
            }
        }
    }

    /// Whether the end of the file, and not a line end, closed the record.
    fn is_unterminated(&self) -> bool {
        self.csv.get_ref().ended
    }

    fn check_whole(&self, width: usize) -> Result<(), String> {
        let fields = self.current.len();
        if self.is_unterminated() && (fields < width || !self.current[fields - 1].is_empty()) {
            Err(format!("the file is cut off in field {fields} of {width}"))
        } else if fields != width {
            Err(format!("the header has {width} fields, but this row has {fields}"))
        } else {
            Ok(())
        }
    }

    fn error(&self, cause: String) -> ReportError {
        let inner_breaks = self.current.as_slice().iter().filter(|&&byte| byte == b'\n').count();
        let breaks = inner_breaks as u64 + u64::from(!self.is_unterminated());
        ReportError::at_line(self.path, self.csv.position().line() - breaks, cause)
    }
}

/// A file that notes its end and refuses an endless row.
struct Watched {
    file: File,
    read_for_row: usize,
    ended: bool,
}

impl Read for Watched {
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
