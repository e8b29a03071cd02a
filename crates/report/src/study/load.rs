//! The readings of the result files.

use std::path::PathBuf;

use ninefold_results::Status;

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
use crate::{
    error::ReportError,
    groups::Groups,
    read::{Gathered, Run, gather},
};

const CHANGED: &str = "the file changed while it was being read";

pub(crate) struct Study {
    pub(crate) runs: Vec<Run>,
    pub(crate) datasets: Vec<Dataset>,
    pub(crate) disagreements: Disagreements,
    pub(crate) groupings: Vec<Grouping>,
    /// Files that were named more than once, and read once.
    pub(crate) repeated: Vec<PathBuf>,
}

impl Study {
    /// The rows are also grouped `by` each of some names, or else as their comparisons asked. `None`
    /// makes no groups.
    pub(crate) fn load(paths: &[PathBuf], by: Option<&[String]>) -> Result<Self, ReportError> {
        let mut study = Self::open(paths)?;
        let mut router = Router::default();
        let ledger = study.survey(&mut router)?;
        if study.datasets.is_empty() {
            return Err(match study.runs.first() {
                Some(run) => {
                    ReportError::at_line(&run.files[0].path, 2, "no rows follow the header")
                }
                None => ReportError::new("no result file was named"),
            });
        }
        study.tell_namesakes_apart();
        let asked = study.runs.iter().flat_map(Run::comparison).flat_map(|it| it.by.clone());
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

    fn open(paths: &[PathBuf]) -> Result<Self, ReportError> {
        let Gathered { runs, repeated } = gather(paths)?;
        let (datasets, disagreements, groupings) = Default::default();
        Ok(Self { runs, repeated, datasets, disagreements, groupings })
    }

    /// The first reading, which checks and counts every row.
    fn survey(&mut self, router: &mut Router) -> Result<Ledger, ReportError> {
        let mut ledger = Ledger::default();
        for index in 0..self.runs.len() {
            let run = &self.runs[index];
            let (mut route, mut counts) = (router.route(run, index), Vec::new());
            for (shard, file) in run.files.iter().enumerate() {
                // Several solvers have a row each for a record, and are checked apart.
                let mut doubles = Vec::<Doubles>::new();
                let is_of_solve = file.manifest.as_ref().is_some_and(|it| it.command == "solve");
                let rows = file.read(|row| {
                    let Some(attempt) = row.attempt()? else {
                        let dataset = route.dataset(&mut self.datasets, row);
                        self.datasets[dataset].add_malformed(index, row.line()?, row);
                        return Ok(());
                    };
                    let (dataset, series) = route.series(&mut self.datasets, row);
                    self.datasets[dataset].series[series].survey(index, shard, &attempt);
                    ledger.note(&attempt, run.solution_limit());
                    if is_of_solve {
                        doubles.resize_with(doubles.len().max(series + 1), Doubles::default);
                        doubles[series].note(dataset, &attempt);
                    }
                    Ok(())
                })?;
                counts.push((rows, doubles.iter().map(Doubles::count).sum()));
            }
            for (file, (rows, doubled)) in self.runs[index].files.iter_mut().zip(counts) {
                (file.rows, file.doubled_rows) = (Some(rows), doubled);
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
                    if inquiry.examine(row, &attempt, run.solution_limit(), source) {
                        (attempt.status, attempt.is_refuted) = (Status::Wrong, true);
                    }
                    let observation = Observation::new(key, &attempt);
                    series.add(index, run.task(), row, &attempt, &observation);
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
            return Err(ReportError::in_file(&self.runs[round.run].files[0].path, CHANGED));
        }
        rounds(&mut self.datasets)
            .for_each(|round| round.sample.sort_by_key(Observation::identity));
        for series in all_series(&mut self.datasets) {
            let solver = series.solver.clone();
            let records = series.runs().into_iter().flat_map(|run| self.runs[run].outside(&solver));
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

    /// The baseline's datasets that have the name of one here, but another hash.
    pub(crate) fn altered_since<'a>(
        &'a self,
        baseline: &'a Self,
    ) -> impl Iterator<Item = &'a Dataset> {
        let now: Groups<_, _> = self.datasets.iter().map(|it| (&it.input, it)).collect();
        baseline.datasets.iter().filter(move |earlier| {
            now.of(&earlier.input).first().is_some_and(|now| now.differs_from(&earlier.hash))
        })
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
