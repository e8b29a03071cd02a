//! What every job's summary says about a run: its inputs, its problems, its pace and its output.

use std::{
    collections::BTreeSet,
    fmt, mem,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use ninefold_formats::PairCount;
use ninefold_results::{BUSY_SHARE, StatusCounts, cores};
use ninefold_text::{counted, duration, grouped, printable, shown, three_digits};

use super::{problems::Problems, source::Source, sources::Batch};
use crate::{
    Remedy,
    clock::{Elapsed, probe_load},
    runner::Context,
    solving::SolverReport,
};

const SOURCES_NAMED: usize = 10;
/// New threads may share a core for this long before the system spreads them out.
const SETTLING_NS: u64 = 10_000_000;

/// What is known of any job's run.
#[derive(Clone, Debug)]
pub struct RunSummary {
    pub(crate) problems: Problems,
    /// Whether the run is not clean for another reason than its problems.
    pub(crate) is_flawed: bool,
    /// Further ended lines that are shown even when asked to be quiet.
    pub(crate) notes: String,
    /// What the user could do next.
    pub remedies: BTreeSet<Remedy>,
    /// The rows that a resumed run found in its output.
    pub(crate) earlier: StatusCounts,
    pub(crate) new_rows: u64,
    pub(crate) sources: Vec<Arc<Source>>,
    /// The unfinished file of an interrupted run.
    pub(crate) draft: Option<PathBuf>,
    pub(super) elapsed: Duration,
    /// The solvers' part of it, summed over the threads.
    pub(super) solving: Elapsed,
    /// The share of the cores that other programs took, if that spoils the wall time as a measure of speed.
    pub(super) busy_share: Option<f64>,
    /// The same, if the solvers' times may still hold waits for a processor.
    pub(super) paused_share: Option<f64>,
    /// What more threads would not shorten.
    pub serial: Serial,
    pub(super) can_resume: bool,
    /// For each input that has been read.
    doubts: Vec<Doubts>,
    shard: Option<ninefold_results::Shard>,
    pub(super) start: Instant,
    threads: usize,
    /// `None` for standard output.
    output: Option<PathBuf>,
    interrupted: bool,
}

/// The time of the stages that run on one thread at a time. Reading and writing overlap.
#[derive(Clone, Copy, Debug, Default)]
pub struct Serial {
    /// Opening and hashing the inputs, before all else.
    pub opening: Duration,
    /// Reading them, and cutting them into records.
    pub reading: Duration,
    /// Writing and counting the rows.
    pub writing: Duration,
}

/// What is doubtful about an input's records, although none is malformed for it.
#[derive(Clone, Debug, Default)]
struct Doubts {
    pairs: PairCount,
    /// The first line and the number of the rows with more or fewer fields than the header.
    ragged: Option<(u64, u64)>,
}

/// A job's summary.
pub trait JobSummary: fmt::Display {
    /// The part that every job has.
    fn run_summary(&self) -> &RunSummary;
}

/// Gives the module's `Summary`, which has a field `run_summary`, the methods that all have. `$clean`
/// ends the sentence that documents `is_clean`.
macro_rules! job_summary {
    ($clean:literal) => {
        impl Summary {
            #[doc = concat!("Whether the run came to its end", $clean, ".")]
            pub fn is_clean(&self) -> bool {
                self.run_summary.is_clean()
            }

            /// Whether the run was cancelled before its end.
            pub fn was_interrupted(&self) -> bool {
                self.run_summary.was_interrupted()
            }

            /// The part of the display that is shown even when asked to be quiet, such as the
            /// records without a verdict. Every line is ended.
            pub fn warnings(&self) -> impl std::fmt::Display {
                self.run_summary.warnings()
            }
        }

        impl $crate::JobSummary for Summary {
            fn run_summary(&self) -> &$crate::RunSummary {
                &self.run_summary
            }
        }
    };
}
pub(crate) use job_summary;

impl RunSummary {
    /// Starts the clock.
    pub(crate) fn begin(output: Option<&Path>, context: &Context) -> Self {
        Self {
            problems: Problems::default(),
            is_flawed: false,
            notes: String::new(),
            remedies: BTreeSet::new(),
            earlier: StatusCounts::default(),
            new_rows: 0,
            sources: Vec::new(),
            draft: None,
            elapsed: Duration::ZERO,
            solving: Elapsed::default(),
            busy_share: None,
            paused_share: None,
            serial: Serial::default(),
            can_resume: false,
            doubts: Vec::new(),
            shard: None,
            start: Instant::now(),
            threads: context.threads(),
            output: output.map(Into::into),
            interrupted: false,
        }
    }

    pub(crate) fn note_doubts(&mut self, Batch { source, records, .. }: &Batch) {
        self.doubts.resize_with(source.index + 1, Doubts::default);
        let Doubts { pairs, ragged } = &mut self.doubts[source.index];
        pairs.add(records);
        if let lines @ [first, ..] = &records.ragged_lines[..] {
            ragged.get_or_insert((*first, 0)).1 += lines.len() as u64;
        }
    }

    pub(crate) fn note_solvers(&mut self, reports: impl Iterator<Item = SolverReport>) {
        let reports = Vec::from_iter(reports);
        self.notes += &SolverReport::notes(&reports);
        self.is_flawed |= reports.iter().any(|report| report.is_flawed);
        self.remedies.extend(reports.into_iter().filter_map(|report| report.remedy));
    }

    pub(super) fn end(
        mut self,
        sources: &[Arc<Source>],
        shard: Option<ninefold_results::Shard>,
        has_processes: bool,
        context: &Context,
    ) -> Self {
        let interrupted = context.is_cancelled();
        self.remedies.extend((interrupted && self.can_resume).then_some(Remedy::Resume));
        let sheets = sources.iter().flat_map(|source| source.input.passed_over());
        let mut warnings: String = sheets.map(|it| format!("warning: left out {it}\n")).collect();
        for (source, Doubts { pairs, ragged }) in sources.iter().zip(mem::take(&mut self.doubts)) {
            if pairs.are_pairs() {
                warnings += &format!(
                    "warning: {}: every second record fills in the one above, so it may be its solution \
                     or a game in progress\n",
                    printable(source.input.dataset())
                );
            }
            if let Some((line, count)) = ragged {
                warnings += &format!(
                    "warning: {}: {} from here on with more or fewer fields than the header; columns \
                     other than the puzzle may be out of place\n",
                    source.place(line),
                    counted(count, "row")
                );
            }
        }
        let elapsed = self.start.elapsed();
        self.note_load(has_processes);
        if self.paused_share.is_some_and(|share| share >= BUSY_SHARE) {
            warnings += "warning: the machine was busy, and the system does not report all of this \
                         solver's waits for a processor, so its times may be too long\n";
        }
        self.notes.insert_str(0, &warnings);
        Self { sources: sources.into(), shard, elapsed, interrupted, ..self }
    }

    /// Works out whether the machine was busy. Solvers in other processes also wait for our own threads,
    /// so only a probe can show that for them.
    fn note_load(&mut self, has_processes: bool) {
        // Counting the cores reads several files, which most runs are spared.
        let waited = (self.solving.queued_ns > SETTLING_NS)
            .then(|| self.solving.busy_share(self.threads, cores()))
            .filter(|&share| share >= BUSY_SHARE);
        let may_hide_waits = self.solving.may_hide_waits();
        let share = match may_hide_waits || (waited.is_some() && has_processes) {
            true => Some(probe_load(self.threads)),
            false => waited,
        };
        self.busy_share = share.filter(|&share| share >= BUSY_SHARE);
        self.paused_share = share.filter(|_| may_hide_waits);
    }

    /// Whether the run came to its end, and found nothing wrong.
    pub fn is_clean(&self) -> bool {
        !self.interrupted
            && !self.is_flawed
            && self.problems.count() + self.earlier.without_verdict() == 0
    }

    /// The ended lines that are shown even when asked to be quiet.
    pub fn warnings(&self) -> String {
        format!("{}{}", self.problems, self.notes)
    }

    pub(crate) fn was_interrupted(&self) -> bool {
        self.interrupted
    }

    /// The rows in the output.
    pub(crate) fn rows(&self) -> u64 {
        self.earlier.total() + self.new_rows
    }

    pub(crate) fn output(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    /// Such as `1.20 ms`.
    pub(crate) fn time(&self) -> String {
        duration(self.elapsed.as_nanos() as f64)
    }

    /// Such as `1.20 ms, 2,500 a second`. A busy machine gives no rate.
    pub(crate) fn pace(&self, count: u64) -> String {
        if self.busy_share.is_some() {
            return format!("{} on a busy machine", self.time());
        }
        let rate = count as f64 / self.elapsed.as_secs_f64().max(1e-9);
        format!("{}, {} a second", self.time(), three_digits(rate))
    }

    pub(crate) fn threads(&self) -> String {
        counted(self.threads as u64, "thread")
    }

    /// The warnings, the inputs with their plans, and the part of the job that this run had.
    pub(crate) fn write_inputs(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.warnings())?;
        for source in self.sources.iter().take(SOURCES_NAMED) {
            writeln!(f, "Read     {source}")?;
        }
        if let more @ 1.. = self.sources.len().saturating_sub(SOURCES_NAMED) {
            writeln!(f, "         and {} more", grouped(more as u64))?;
        }
        if let Some(shard) = self.shard {
            writeln!(f, "Shard    {}", String::from(shard))?;
        }
        if let earlier @ 1.. = self.earlier.total() {
            writeln!(f, "Resumed  after {}", counted(earlier, "row"))?;
        }
        Ok(())
    }

    /// The warnings, the inputs, and a line such as `Checked  3 records in 1.20 ms`.
    pub(crate) fn write_opening(
        &self,
        f: &mut fmt::Formatter<'_>,
        verb: &str,
        count: u64,
        noun: &str,
    ) -> fmt::Result {
        self.write_inputs(f)?;
        let (work, pace) = (counted(count, noun), self.pace(count));
        writeln!(f, "{verb:<8} {work} in {pace}, on {}", self.threads())
    }

    pub(crate) fn write_closing(
        &self,
        f: &mut fmt::Formatter<'_>,
        count: u64,
        noun: &str,
    ) -> fmt::Result {
        let written = counted(count, noun);
        match (self.draft.as_deref().or(self.output()).map(shown), self.interrupted) {
            (Some(file), false) => writeln!(f, "Wrote    {written} to {file}"),
            (Some(file), true) => writeln!(f, "Interrupted after {written} in {file}"),
            (None, true) => writeln!(f, "Interrupted after {written}"),
            (None, false) => Ok(()),
        }
    }
}
