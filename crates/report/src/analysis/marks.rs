//! Each solver's results over all datasets, as for marking a class.

use ninefold_results::Status;

use super::{race::Race, startup::Startup};
use crate::{
    label::Label,
    stats::{Bound, Bounded},
    study::{ExampleRow, Fault, Series},
};

pub(crate) struct Marks<'a> {
    pub(crate) label: Label<'a>,
    pub(crate) puzzles: u64,
    pub(crate) attempts: u64,
    pub(crate) correct: u64,
    pub(crate) wrong: u64,
    pub(crate) timeouts: u64,
    pub(crate) mean_time: Bounded,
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
        let (attempts, correct) =
            (series().map(Series::attempts).sum(), series().map(Series::finished).sum());
        let mean = series().map(Series::time_ns).sum::<f64>() / attempts as f64;
        Self {
            label,
            puzzles: series().map(Series::puzzles).sum(),
            attempts,
            correct,
            wrong: series().map(|it| it.statuses[Status::Wrong]).sum(),
            timeouts: series().map(|it| it.statuses[Status::Timeout]).sum(),
            mean_time: Bounded { value: mean, bound: Bound::of_time(correct < attempts) },
            startup_ns: series().find_map(Startup::of).map(|startup| startup.time),
            peak_bytes: series().filter_map(|it| it.outside.as_ref()?.peak_bytes).max(),
            fault: series().find_map(|it| it.fault),
            first_failure: own()
                .find_map(|(dataset, it)| Some((dataset, it.first_failed.as_ref()?))),
        }
    }
}
