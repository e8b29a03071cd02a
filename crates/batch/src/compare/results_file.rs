//! `results.csv` and its manifest.

use std::{
    env, fs,
    io::{BufRead, BufReader, Seek},
    path::{Path, PathBuf},
    time::Duration,
};

use super::sample::Malformed;
use crate::{
    Error, Runner,
    csv_row::text_row,
    error::shown,
    input::Input,
    manifest::{Comparison, Manifest},
    output::{Output, refuse_inputs},
    reservation::Reservation,
    results::{COLUMNS, Row},
    text::printable,
    timing::nanoseconds,
};

/// Rows that have not been written yet.
#[derive(Default)]
pub(super) struct Rows {
    csv: Vec<u8>,
    count: u64,
}

impl Rows {
    pub(super) fn add(&mut self, row: &Row<'_>) {
        row.csv(&mut self.csv).end();
        self.count += 1;
    }
}

pub(super) struct ResultsFile {
    path: PathBuf,
    output: Output,
    manifest: Manifest,
    rows: u64,
    _reservation: Reservation,
}

impl ResultsFile {
    const NAME: &str = "results.csv";

    /// The number of rows, if `folder` holds a finished run of the job `now`.
    pub(super) fn finished_earlier(folder: &Path, now: &Manifest) -> Result<Option<u64>, Error> {
        let path = folder.join(Self::NAME);
        let earlier = Manifest::read_beside(&path)?.filter(|it| it.finished && path.is_file());
        let Some(earlier) = earlier else { return Ok(None) };
        match earlier.obstacle_to_resuming(now) {
            None => Ok(earlier.rows),
            Some(cause) => Err(Error::Refused(format!(
                "cannot resume {}: {}; leave out --resume to start again",
                shown(&path),
                printable(&cause)
            ))),
        }
    }

    /// Replaces an earlier run's rows with a header, beside a manifest that says "unfinished".
    pub(super) fn begin(
        folder: &Path,
        manifest: Manifest,
        inputs: &[Input],
        runner: &Runner,
    ) -> Result<Self, Error> {
        let path = folder.join(Self::NAME);
        refuse_inputs(Some(&Manifest::path_beside(&path)), inputs)?;
        fs::create_dir_all(folder).map_err(|cause| Error::writing(Some(folder), cause))?;
        let mut output = Output::open(Some(&path), inputs, runner)?;
        let mut reservation = Reservation::default();
        reservation.secure(&path)?;
        manifest.start_beside(&path, || output.keep(0))?;
        output.write(&text_row(COLUMNS))?;
        Ok(Self { path, output, manifest, rows: 0, _reservation: reservation })
    }

    pub(super) fn copy(&mut self, malformed: &mut Malformed) -> Result<(), Error> {
        const BLOCK: usize = 1 << 20;
        let failed = |cause| Error::writing(Some(&env::temp_dir()), cause);
        malformed.rows.rewind().map_err(failed)?;
        let mut reader = BufReader::new(&mut malformed.rows);
        let mut rows = Rows::default();
        let mut is_in_quotes = false;
        loop {
            let start = rows.csv.len();
            if reader.read_until(b'\n', &mut rows.csv).map_err(failed)? == 0 {
                return self.write(&mut rows);
            }
            is_in_quotes ^= memchr::memchr_iter(b'"', &rows.csv[start..]).count() % 2 == 1;
            rows.count += u64::from(!is_in_quotes);
            if !is_in_quotes && rows.csv.len() >= BLOCK {
                self.write(&mut rows)?;
            }
        }
    }

    /// Leaves `rows` empty.
    pub(super) fn write(&mut self, rows: &mut Rows) -> Result<(), Error> {
        self.output.write(&rows.csv)?;
        self.rows += std::mem::take(&mut rows.count);
        rows.csv.clear();
        Ok(())
    }

    pub(super) fn rows(&self) -> u64 {
        self.rows
    }

    pub(super) fn comparison(&mut self) -> &mut Comparison {
        self.manifest.comparison.get_or_insert_default()
    }

    pub(super) fn end(mut self, finished: bool, elapsed: Duration) -> Result<(), Error> {
        self.manifest.finished = finished;
        self.manifest.rows = Some(self.rows);
        self.manifest.elapsed_ns = Some(nanoseconds(elapsed));
        self.manifest.write_beside(&self.path)
    }
}
