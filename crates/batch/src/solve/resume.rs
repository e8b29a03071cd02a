//! Finds where an earlier run stopped, and whether this one may go on from there.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use serde::Deserialize;

use super::{Format, Summary};
use crate::{
    Error,
    error::shown,
    manifest::Manifest,
    results::{COLUMNS, Status},
    text::{counted, printable},
};

/// An earlier run of the same job.
pub(super) struct Earlier {
    manifest: Manifest,
    /// The bytes of the output up to the end of its last whole row.
    length: u64,
    rows: u64,
}

impl Earlier {
    /// Counts the whole rows of the output into `summary`. `None` if there is nothing to keep.
    pub(super) fn find(
        output: Option<(&Path, &Manifest)>,
        format: Format,
        header: &[u8],
        summary: &mut Summary,
    ) -> Result<Option<Self>, Error> {
        let Some((path, now)) = output.filter(|_| format.has_columns()) else {
            return Err(Error::Refused("--resume needs --output with a CSV or JSONL file".into()));
        };
        let refuse = |cause: String| {
            Error::Refused(format!("cannot resume {}: {}", shown(path), printable(&cause)))
        };
        if let Some(pipe) = now.inputs.iter().find(|input| input.hash.is_none()) {
            let name = &pipe.dataset;
            return Err(refuse(format!(
                "{name} is a stream, so a change in it would go unseen; name the file instead"
            )));
        }
        if !path.metadata().is_ok_and(|metadata| metadata.len() > 0) {
            return Ok(None);
        }
        let start_again = |cause| refuse(format!("{cause}; leave out --resume to start again"));
        let manifest = Manifest::read_beside(path)?;
        let manifest = manifest.ok_or_else(|| start_again("it has no manifest".into()))?;
        if let Some(difference) = manifest.obstacle_to_resuming(now) {
            return Err(start_again(difference));
        }
        let length = count_rows(path, format, header, summary);
        let length = length.map_err(|cause| start_again(cause.to_string()))?;
        let rows = summary.rows();
        if let Some(written) = manifest.rows.filter(|&written| manifest.finished && written < rows)
        {
            return Err(start_again(format!("its run wrote only {}", counted(written, "row"))));
        }
        Ok((rows > 0).then_some(Self { manifest, length, rows }))
    }

    pub(super) fn length(&self) -> u64 {
        self.length
    }

    pub(super) fn is_finished(&self) -> bool {
        self.manifest.finished && self.manifest.rows == Some(self.rows)
    }

    /// The earlier manifest, unfinished and with this run's machine added.
    pub(super) fn continue_as(self, now: &Manifest) -> Manifest {
        let mut manifest =
            Manifest { finished: false, rows: None, elapsed_ns: None, ..self.manifest };
        manifest.resumed_on.push(now.machine.clone());
        manifest
    }
}

/// Returns the length of the header and the whole rows. Only the last row may be cut off.
fn count_rows(
    path: &Path,
    format: Format,
    header: &[u8],
    summary: &mut Summary,
) -> io::Result<u64> {
    let damaged = |line| io::Error::other(format!("line {line} is not a row that this run writes"));
    let mut reader = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut start = Vec::new();
    reader.by_ref().take(header.len() as u64).read_to_end(&mut start)?;
    if !header.starts_with(&start) {
        return Err(damaged(1));
    }
    let lines = |bytes: &[u8]| memchr::memchr_iter(b'\n', bytes).count();
    let (mut length, mut line) = (header.len() as u64, lines(header) + 1);
    let mut statuses = StatusReader::new(format);
    let mut row = Vec::new();
    while read_whole_row(&mut reader, format, &mut row)? {
        summary.add_earlier(statuses.read(&row).ok_or_else(|| damaged(line))?);
        length += row.len() as u64;
        line += lines(&row);
    }
    Ok(length)
}

/// In CSV, a line end between quotes belongs to a field.
fn read_whole_row(
    reader: &mut impl BufRead,
    format: Format,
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
        if format != Format::Csv || quotes % 2 == 0 {
            return Ok(true);
        }
    }
}

struct StatusReader {
    format: Format,
    csv: csv_core::Reader,
    fields: Vec<u8>,
}

impl StatusReader {
    fn new(format: Format) -> Self {
        Self { format, csv: csv_core::Reader::new(), fields: Vec::new() }
    }

    fn read(&mut self, row: &[u8]) -> Option<Status> {
        #[derive(Deserialize)]
        struct JsonRow<'a> {
            status: &'a str,
        }

        if self.format == Format::Jsonl {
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
