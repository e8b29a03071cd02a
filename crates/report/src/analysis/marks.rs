//! Each solver's results over all datasets, as for marking a class.

use ninefold_results::Status;

use super::{race::Race, startup::Startup};
use crate::{
    label::Label,
    stats::Estimate,
    study::{ExampleRow, Fault, Series, Total},
};

pub(crate) struct Marks<'a> {
    pub(crate) label: Label<'a>,
    pub(crate) puzzles: u64,
    pub(crate) attempts: u64,
    pub(crate) correct: u64,
    pub(crate) wrong: u64,
    pub(crate) timeouts: u64,
    /// `None` for a submission that could not be run.
    pub(crate) mean_time: Option<Estimate>,
    pub(crate) startup_ns: Option<f64>,
    pub(crate) peak_bytes: Option<u64>,
    pub(crate) fault: Option<Fault>,
    /// The first row that is wrong or timed out, after its dataset's name.
    pub(crate) first_failure: Option<(&'a str, &'a ExampleRow)>,
}

impl<'a> Marks<'a> {
    pub(super) fn new(label: Label<'a>, races: &'a [Race]) -> Self {
        let own =
            || races.iter().filter_map(|it| Some((&*it.dataset, &it.entry(label.name)?.series)));
        let series = || own().map(|(_, series)| series);
        let total @ Total { attempts, unfinished, .. } = series().map(Series::total).sum();
        Self {
            label,
            puzzles: series().map(Series::puzzles).sum(),
            attempts,
            correct: attempts - unfinished,
            wrong: series().map(|it| it.statuses[Status::Wrong]).sum(),
            timeouts: series().map(|it| it.statuses[Status::Timeout]).sum(),
            mean_time: (attempts > 0).then(|| total.mean_time()),
            startup_ns: series().find_map(Startup::of).map(|startup| startup.time),
            peak_bytes: series().filter_map(|it| it.outside.as_ref()?.peak_bytes).max(),
            fault: series().find_map(|it| it.fault),
            first_failure: own()
                .find_map(|(dataset, it)| Some((dataset, it.first_failed.as_ref()?))),
        }
    }

    /// What went wrong first.
    pub(crate) fn cause(&self) -> Option<&str> {
        let not_run = "not run, because it is no executable; it may need compiling";
        self.first_failure.map(|(_, row)| &*row.error).or((self.attempts == 0).then_some(not_run))
    }
}
