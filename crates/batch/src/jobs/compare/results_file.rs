//! `results.csv` and its manifest.

use std::{
    env, fs,
    io::{BufReader, Seek},
    path::{Path, PathBuf},
    time::Duration,
};

use super::sample::Malformed;
use crate::{
    Error,
    clock::nanoseconds,
    input::Input,
    manifest::{Comparison, Manifest},
    output::{Output, Reservation, refuse_inputs, text_row},
    results::{COLUMNS, FILE_NAME, Status, StatusCounts},
    rows::{Row, Syntax, WholeRows, read_whole_row},
    runner::Context,
    text::{printable, shown},
};

/// Rows that have not been written yet.
#[derive(Default)]
pub(super) struct Rows {
    csv: Vec<u8>,
    counts: StatusCounts,
}

impl Rows {
    pub(super) fn add(&mut self, row: &Row<'_>) {
        row.csv(&mut self.csv).end();
        self.counts.add(row.verdict.status);
    }
}

pub(super) struct ResultsFile {
    path: PathBuf,
    output: Output,
    manifest: Manifest,
    counts: StatusCounts,
    _reservation: Reservation,
}

impl ResultsFile {
    /// The rows' statuses, if `folder` holds a finished run of the job `now` with all its rows.
    pub(super) fn finished_earlier(
        folder: &Path,
        now: &Manifest,
    ) -> Result<Option<StatusCounts>, Error> {
        let path = folder.join(FILE_NAME);
        let earlier = Manifest::read_beside(&path)?.filter(|it| it.finished && path.is_file());
        let Some(earlier) = earlier else { return Ok(None) };
        if let Some(cause) = earlier.obstacle_to_resuming(now) {
            return Err(Error::Refused(format!(
                "cannot resume {}: {}; leave out --resume to start again",
                shown(&path),
                printable(&cause)
            )));
        }
        let counts = WholeRows::of(&path, Syntax::Csv, &text_row(COLUMNS)).map(|rows| rows.counts);
        Ok(counts.ok().filter(|counts| earlier.is_finished_with(counts.total())))
    }

    /// Replaces an earlier run's rows with a header, beside a manifest that says "unfinished".
    pub(super) fn begin(
        folder: &Path,
        manifest: Manifest,
        inputs: &[Input],
        context: &Context,
    ) -> Result<Self, Error> {
        let path = folder.join(FILE_NAME);
        refuse_inputs(Some(&Manifest::path_beside(&path)), inputs)?;
        fs::create_dir_all(folder).map_err(|cause| Error::writing(Some(folder), cause))?;
        let mut output = Output::open(Some(&path), inputs, &context.progress)?;
        let mut reservation = Reservation::default();
        reservation.secure(&path)?;
        manifest.start_beside(&path, || output.keep(0))?;
        output.write(&text_row(COLUMNS))?;
        Ok(Self {
            path,
            output,
            manifest,
            counts: StatusCounts::default(),
            _reservation: reservation,
        })
    }

    pub(super) fn copy(&mut self, malformed: &mut Malformed) -> Result<(), Error> {
        const BLOCK: usize = 1 << 20;
        let failed = |cause| Error::writing(Some(&env::temp_dir()), cause);
        malformed.rows.rewind().map_err(failed)?;
        let mut reader = BufReader::new(&mut malformed.rows);
        let (mut rows, mut row) = (Rows::default(), Vec::new());
        while read_whole_row(&mut reader, Syntax::Csv, &mut row).map_err(failed)? {
            rows.csv.extend_from_slice(&row);
            rows.counts.add(Status::Malformed);
            if rows.csv.len() >= BLOCK {
                self.write(&mut rows)?;
            }
        }
        self.write(&mut rows)
    }

    /// Leaves `rows` empty.
    pub(super) fn write(&mut self, rows: &mut Rows) -> Result<(), Error> {
        self.output.write(&rows.csv)?;
        self.counts += std::mem::take(&mut rows.counts);
        rows.csv.clear();
        Ok(())
    }

    pub(super) fn counts(&self) -> StatusCounts {
        self.counts
    }

    pub(super) fn comparison(&mut self) -> &mut Comparison {
        self.manifest.comparison.get_or_insert_default()
    }

    pub(super) fn end(mut self, finished: bool, elapsed: Duration) -> Result<(), Error> {
        self.manifest.finished = finished;
        self.manifest.rows = Some(self.counts.total());
        self.manifest.elapsed_ns = Some(nanoseconds(elapsed));
        self.manifest.write_beside(&self.path)
    }
}
