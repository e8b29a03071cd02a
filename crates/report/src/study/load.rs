//! The readings of the result files.

use std::path::PathBuf;

use ninefold_results::{FileError, ResultFile, Status, StoredRun};

use super::{
    agreement::{Disagreements, Inquiry, Source},
    dataset::Dataset,
    doubles::Doubles,
    grouping::Grouping,
    picks,
    router::{Router, with_run_number},
    sample::Observation,
    series::{Round, Series},
    suspects::{Ledger, Suspects},
};
use crate::{error::ReportError, runs};

const CHANGED: &str = "the file changed while it was being read";

#[derive(Default)]
pub(crate) struct Study {
    pub(crate) runs: Vec<StoredRun>,
    pub(crate) datasets: Vec<Dataset>,
    pub(crate) disagreements: Disagreements,
    pub(crate) groupings: Vec<Grouping>,
    /// Files that were named more than once, and read once.
    pub(crate) repeated: Vec<ResultFile>,
    /// The name of each file in which a record has a second row, and the number of such rows.
    pub(crate) duplicate_rows: Vec<(String, u64)>,
}

impl Study {
    /// The rows are also grouped `by` each of some names, or else as their comparisons asked. `None`
    /// makes no groups.
    pub(crate) fn load(paths: &[PathBuf], by: Option<&[String]>) -> Result<Self, ReportError> {
        let (runs, repeated) = StoredRun::find(paths)?;
        let mut study = Self { runs, repeated, ..Self::default() };
        let mut router = Router::default();
        let ledger = study.survey(&mut router)?;
        if study.datasets.is_empty() {
            return Err(match study.runs.first() {
                Some(run) => {
                    FileError::in_file(&run.files[0].path, "line 2: no rows follow the header")
                }
                None => FileError::Refused("no result file was named".into()),
            }
            .into());
        }
        study.tell_namesakes_apart();
        let asked = study.runs.iter().flat_map(StoredRun::comparisons).flat_map(|it| it.by.clone());
        let by = by.map(|by| if by.is_empty() { Vec::from_iter(asked) } else { by.into() });
        for name in by.iter().flatten() {
            let grouping = Grouping::new(name, &study.runs)?;
            if study.groupings.iter().all(|it| it.name != grouping.name) {
                study.groupings.push(grouping);
            }
        }
        let suspects = study.find_solutions(ledger)?;
        study.tally(&mut router, Inquiry::new(suspects))?;
        Ok(study)
    }

    /// The first reading, which checks and counts every row.
    fn survey(&mut self, router: &mut Router) -> Result<Ledger, ReportError> {
        let mut ledger = Ledger::default();
        for (index, run) in self.runs.iter().enumerate() {
            let mut route = router.route(run, index);
            for (shard, file) in run.files.iter().enumerate() {
                // Several solvers have a row each for a record, and are checked apart.
                let mut doubles = Vec::<Doubles>::new();
                let is_of_solve = file.manifest.as_ref().is_some_and(|it| it.command == "solve");
                file.read(|row| {
                    let Some(attempt) = row.attempt()? else {
                        let dataset = route.dataset(&mut self.datasets, row);
                        self.datasets[dataset].add_malformed(index, row.line()?, row);
                        return Ok(());
                    };
                    let (dataset, series) = route.series(&mut self.datasets, row);
                    self.datasets[dataset].series[series].survey(index, shard, &attempt);
                    ledger.note(&attempt, run.manifest().map(|it| it.task.limit));
                    if is_of_solve {
                        doubles.resize_with(doubles.len().max(series + 1), Doubles::default);
                        doubles[series].note(dataset, &attempt);
                    }
                    Ok(())
                })?;
                let count = doubles.iter().map(Doubles::count).sum();
                self.duplicate_rows.extend((count > 0).then(|| (file.name(), count)));
            }
        }
        Ok(ledger)
    }

    /// A reading that only clashing answers call for.
    fn find_solutions(&self, ledger: Ledger) -> Result<Suspects, ReportError> {
        let mut suspects = ledger.into_suspects();
        if suspects.count() > 0 {
            for file in self.runs.iter().flat_map(|run| &run.files) {
                file.read(|row| {
                    row.attempt()?.inspect(|attempt| suspects.note_solution(attempt));
                    Ok(())
                })?;
            }
        }
        Ok(suspects)
    }

    /// The last reading, which sums and samples the rows. A refuted row counts as `wrong`.
    fn tally(&mut self, router: &mut Router, mut inquiry: Inquiry) -> Result<(), ReportError> {
        all_series(&mut self.datasets).for_each(|series| series.slowest.choose());
        rounds(&mut self.datasets).for_each(|round| round.keys = Default::default());
        let picks = picks::choose(&mut self.datasets);
        for (index, run) in self.runs.iter().enumerate() {
            let mut route = router.route(run, index);
            for (shard, file) in run.files.iter().enumerate() {
                self.groupings.iter_mut().for_each(|grouping| grouping.begin(&file.columns()));
                file.read(|row| {
                    let Some(mut attempt) = row.attempt()? else { return Ok(()) };
                    let (dataset, series) = route.series(&mut self.datasets, row);
                    let place = (dataset, series);
                    let series = &mut self.datasets[dataset].series[series];
                    if series.rounds.is_empty() {
                        return Err(CHANGED.into());
                    }
                    let key = series.round(index, attempt.repeat).keys.next(shard, attempt.line);
                    let source = Source { place, name: &series.name, key };
                    if inquiry.examine(
                        row,
                        &attempt,
                        run.manifest().map(|it| it.task.limit),
                        source,
                    ) {
                        (attempt.status, attempt.is_refuted) = (Status::Wrong, true);
                    }
                    let observation = Observation::new(key, &attempt);
                    series.add(
                        index,
                        run.manifest().map(|it| &it.task),
                        row,
                        &attempt,
                        &observation,
                    );
                    for grouping in &mut self.groupings {
                        grouping.add((index, place), row, &attempt, &observation)?;
                    }
                    series.slowest.fetch(key, row, &attempt);
                    if picks[dataset].contains(key) {
                        series.round(index, attempt.repeat).sample.push(observation);
                    }
                    Ok(())
                })?;
            }
        }
        let is_altered = |round: &&Round| round.total.attempts != round.rows;
        if let Some(round) = self.series().flat_map(|series| &series.rounds).find(is_altered) {
            return Err(FileError::in_file(&self.runs[round.run].files[0].path, CHANGED).into());
        }
        rounds(&mut self.datasets)
            .for_each(|round| round.sample.sort_by_key(Observation::identity));
        for series in all_series(&mut self.datasets) {
            let solver = series.solver.clone();
            let records =
                series.runs().into_iter().flat_map(|run| runs::outside(&self.runs[run], &solver));
            records.for_each(|record| series.add_outside(record));
        }
        self.disagreements = inquiry.conclude();
        for (&(dataset, series), &fault) in &self.disagreements.faults {
            self.datasets[dataset].series[series].fault.get_or_insert(fault);
        }
        Ok(())
    }

    /// Adds its run's number to a solver that met one dataset under different conditions.
    fn tell_namesakes_apart(&mut self) {
        for dataset in &mut self.datasets {
            let solvers: Vec<_> = dataset.series.iter().map(|it| it.solver.clone()).collect();
            for series in &mut dataset.series {
                if solvers.iter().filter(|&solver| *solver == series.solver).count() > 1 {
                    series.name = with_run_number(&series.solver, series.rounds[0].run);
                }
            }
        }
    }

    pub(crate) fn series(&self) -> impl Iterator<Item = &Series> {
        self.datasets.iter().flat_map(|dataset| &dataset.series)
    }
}

fn all_series(datasets: &mut [Dataset]) -> impl Iterator<Item = &mut Series> {
    datasets.iter_mut().flat_map(|dataset| &mut dataset.series)
}

fn rounds(datasets: &mut [Dataset]) -> impl Iterator<Item = &mut Round> {
    all_series(datasets).flat_map(|series| &mut series.rounds)
}
