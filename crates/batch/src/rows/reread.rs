//! Reads back the rows of an earlier run, of which only the last may be cut off.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use serde::Deserialize;

use crate::results::{COLUMNS, Status, StatusCounts};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Syntax {
    Csv,
    Jsonl,
}

pub(crate) struct WholeRows {
    pub(crate) counts: StatusCounts,
    /// The bytes of the header and the whole rows.
    pub(crate) length: u64,
}

impl WholeRows {
    pub(crate) fn of(path: &Path, syntax: Syntax, header: &[u8]) -> io::Result<Self> {
        let damaged =
            |line| io::Error::other(format!("line {line} is not a row that this run writes"));
        let mut reader = BufReader::with_capacity(1 << 16, File::open(path)?);
        let mut start = Vec::new();
        reader.by_ref().take(header.len() as u64).read_to_end(&mut start)?;
        if !header.starts_with(&start) {
            return Err(damaged(1));
        }
        let lines = |bytes: &[u8]| memchr::memchr_iter(b'\n', bytes).count();
        let mut whole = Self { counts: StatusCounts::default(), length: header.len() as u64 };
        let (mut line, mut row) = (lines(header) + 1, Vec::new());
        let mut statuses = StatusReader::new(syntax);
        while read_whole_row(&mut reader, syntax, &mut row)? {
            whole.counts.add(statuses.read(&row).ok_or_else(|| damaged(line))?);
            whole.length += row.len() as u64;
            line += lines(&row);
        }
        Ok(whole)
    }
}

/// In CSV, a line end between quotes belongs to a field.
pub(crate) fn read_whole_row(
    reader: &mut impl BufRead,
    syntax: Syntax,
    row: &mut Vec<u8>,
) -> io::Result<bool> {
    row.clear();
    let mut quotes = 0;
    loop {
        let start = row.len();
        if reader.read_until(b'\n', row)? == 0 || !row.ends_with(b"\n") {
            return Ok(false);
        }
        quotes += memchr::memchr_iter(b'"', &row[start..]).count();
        if syntax != Syntax::Csv || quotes % 2 == 0 {
            return Ok(true);
        }
    }
}

struct StatusReader {
    syntax: Syntax,
    csv: csv_core::Reader,
    fields: Vec<u8>,
}

impl StatusReader {
    fn new(syntax: Syntax) -> Self {
        Self { syntax, csv: csv_core::Reader::new(), fields: Vec::new() }
    }

    fn read(&mut self, row: &[u8]) -> Option<Status> {
        #[derive(Deserialize)]
        struct JsonRow<'a> {
            status: &'a str,
        }

        if self.syntax == Syntax::Jsonl {
            return Status::from_name(serde_json::from_slice::<JsonRow<'_>>(row).ok()?.status);
        }
        // Reading stops when `ends` is full, at the end of the status.
        let mut ends = [0; 6];
        debug_assert_eq!(COLUMNS[ends.len() - 1], "status");
        self.fields.resize(row.len(), 0);
        self.csv.reset();
        self.csv.read_record(row, &mut self.fields, &mut ends);
        Status::from_name(str::from_utf8(self.fields.get(ends[4]..ends[5])?).ok()?)
    }
}
