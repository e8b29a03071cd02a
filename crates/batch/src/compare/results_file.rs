//! Writes the rows of `results.csv`, and recognises a finished one.

use std::{
    env,
    io::{self, BufRead, BufReader, Seek, Write},
    path::Path,
};

use ninefold_core::AnyGrid;
use ninefold_results::{
    COLUMNS, FileError, Format, Manifest, Output, ResultRow, Rows, Status, StatusCounts,
};
use tempfile::SpooledTempFile;

use crate::{Error, driver::Recording};

const SPOOLED_BYTES_IN_MEMORY: usize = 1 << 20;

/// Rows go to a temporary spool until [`begin`](Self::begin), so that nothing is written if an input
/// turns out to be unreadable.
pub(super) struct ResultsFile {
    /// The names of the columns that are kept from the inputs.
    kept: Vec<String>,
    spool: SpooledTempFile,
    output: Option<Output>,
    unflushed: Vec<u8>,
    added: StatusCounts,
    /// The statuses of the rows that have reached the file.
    pub(super) written: StatusCounts,
}

impl ResultsFile {
    pub(super) fn new(kept: &[String]) -> Self {
        Self {
            kept: kept.into(),
            spool: SpooledTempFile::new(SPOOLED_BYTES_IN_MEMORY),
            output: None,
            unflushed: Vec::new(),
            added: StatusCounts::default(),
            written: StatusCounts::default(),
        }
    }

    pub(super) fn header(&self) -> Vec<u8> {
        Format::Csv.header(COLUMNS.iter().copied().chain(self.kept.iter().map(String::as_str)))
    }

    /// Buffers a row, with a field for each kept column.
    pub(super) fn add(&mut self, (row, fields): (ResultRow<'_>, &[Vec<u8>])) {
        let kept = self.kept.iter().map(String::as_str).zip(fields.iter().map(Vec::as_slice));
        Format::Csv.write(&row, kept, &mut self.unflushed);
        self.added.add(row.verdict.status);
    }

    pub(super) fn flush(&mut self) -> Result<(), Error> {
        if let Some(output) = &mut self.output {
            output.write(&self.unflushed)?;
            self.written = self.added;
        } else {
            self.spool.write_all(&self.unflushed).map_err(spool_failed)?;
        }
        self.unflushed.clear();
        Ok(())
    }

    /// Writes the rows so far to `output`, which takes all further ones.
    pub(super) fn begin(&mut self, output: Output) -> Result<(), Error> {
        let output = self.output.insert(output);
        self.spool.rewind().map_err(spool_failed)?;
        let mut reader = BufReader::new(&mut self.spool);
        while let block @ [_, ..] = reader.fill_buf().map_err(spool_failed)? {
            let length = output.write(block).map(|()| block.len())?;
            reader.consume(length);
        }
        self.flush()
    }
}

fn spool_failed(cause: io::Error) -> FileError {
    FileError::writing(Some(&env::temp_dir()), cause)
}

/// Counts the statuses in `path` if it holds a finished run of the job `now`, with all its rows and
/// with valid solutions. A finished run of another job is an error.
pub(super) fn finished_earlier(
    path: &Path,
    header: &[u8],
    now: &Recording,
) -> Result<Option<StatusCounts>, Error> {
    let earlier = Manifest::read_beside(path)?.filter(|it| it.finished && path.is_file());
    let Some(earlier) = earlier else { return Ok(None) };
    now.refuse_other_job(&earlier)?;
    let count = || {
        let (mut rows, mut counts) =
            (Rows::below(header, path, Format::Csv).ok()?, StatusCounts::default());
        while rows.advance().ok()? {
            let row = rows.identity()?;
            if row.status != Status::Malformed {
                let puzzle = str::from_utf8(row.puzzle).ok()?.parse().ok()?;
                row.has_sound_solution(&AnyGrid::Shaped(puzzle), &earlier).then_some(())?;
            }
            counts.add(row.status);
        }
        Some(counts)
    };
    Ok(count().filter(|counts| earlier.is_finished_with(counts.total())))
}
