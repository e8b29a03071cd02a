//! Scans the result files: once to count the rows, again if answers conflict, and last to sum them.

use std::path::PathBuf;

use itertools::Itertools;
use ninefold_results::{FileError, ResultFile, Status, StoredRun};

use super::{
    agreement::{CrossCheck, Disagreements},
    conflicts::{AnswerDigests, Conflicts},
    dataset::Dataset,
    duplicates::DuplicateCounter,
    grouping::Grouping,
    index::{StudyIndex, with_run_number},
    sample::{MOST_PUZZLES, SampledKeys},
    series::{Series, SeriesId},
    total::Observation,
};
use crate::{error::ReportError, runs};

const CHANGED: &str = "the file changed while it was being read";
/// The samples of all series together hold no more rows than this.
const MOST_OBSERVATIONS: u64 = 2_000_000;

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
    /// Also groups the rows `by` each of some names. With an empty list it takes the names that
    /// `compare` recorded, and with `None` it makes no groups.
    pub(crate) fn load(paths: &[PathBuf], by: Option<&[String]>) -> Result<Self, ReportError> {
        let (runs, repeated) = StoredRun::find(paths)?;
        let (mut study, mut index) =
            (Self { runs, repeated, ..Self::default() }, StudyIndex::default());
        let mut conflicts = study.count_rows(&mut index)?;
        let recorded = study.runs.iter().flat_map(StoredRun::comparisons).flat_map(|it| &it.by);
        let recorded = recorded.filter(|_| by.is_some_and(<[_]>::is_empty)).unique();
        for name in by.into_iter().flatten().chain(recorded) {
            let grouping = Grouping::new(name, &study.runs)?;
            if study.groupings.iter().all(|it| it.name != grouping.name) {
                study.groupings.push(grouping);
            }
        }
        if conflicts.count() > 0 {
            for file in study.runs.iter().flat_map(|run| &run.files) {
                file.read(|row| {
                    row.attempt().map(|it| it.iter().for_each(|it| conflicts.add_solution(it)))
                })?;
            }
        }
        study.disagreements = study.sum_rows(&mut index, CrossCheck::new(conflicts))?;
        study.finish_series()?;
        Ok(study)
    }

    /// The first scan, which checks and counts every row.
    fn count_rows(&mut self, index: &mut StudyIndex) -> Result<Conflicts, FileError> {
        let mut digests = AnswerDigests::default();
        for (number, run) in self.runs.iter().enumerate() {
            let mut index = index.for_run(run, number);
            for (shard, file) in run.files.iter().enumerate() {
                // Each solver has its own row for a record, and so its own counter.
                let mut duplicates = Vec::<DuplicateCounter>::new();
                let is_of_solve = file.manifest.as_ref().is_some_and(|it| it.command == "solve");
                file.read(|row| {
                    let Some(attempt) = row.attempt()? else {
                        let dataset = index.dataset(&mut self.datasets, row);
                        self.datasets[dataset].add_malformed(number, row.line()?, row);
                        return Ok(());
                    };
                    let (dataset, series) = index.series(&mut self.datasets, row);
                    self.datasets[dataset].series[series].count_row(number, shard, &attempt);
                    digests.add(&attempt, run.manifest().map(|it| it.task.limit));
                    if is_of_solve {
                        duplicates.resize_with(duplicates.len().max(series + 1), Default::default);
                        duplicates[series].add(dataset, &attempt);
                    }
                    Ok(())
                })?;
                let count = duplicates.iter().map(DuplicateCounter::count).sum();
                self.duplicate_rows.extend((count > 0).then(|| (file.name(), count)));
            }
        }
        match self.runs.first() {
            None => Err(FileError::Refused("no result file was named".into())),
            Some(run) if self.datasets.is_empty() => {
                Err(FileError::in_file(&run.files[0].path, "line 2: no rows follow the header"))
            }
            Some(_) => Ok(digests.into_conflicts()),
        }
    }

    /// The puzzles of each dataset whose rows are to be kept. Fewer are if there are many rounds.
    fn choose_samples(&mut self, count: usize) -> Vec<SampledKeys> {
        let (mut samples, mut rows) = (Vec::new(), 0);
        for Dataset { series, .. } in &mut self.datasets {
            let keys = SampledKeys::new(series.iter_mut().map(|it| &mut it.smallest_keys), count);
            let rounds = series.iter().flat_map(|series| &series.rounds);
            rows += rounds.map(|round| round.rows.min(keys.0.len() as u64)).sum::<u64>();
            samples.push(keys);
        }
        if rows <= MOST_OBSERVATIONS || count < 20 {
            samples
        } else {
            self.choose_samples(count / 2)
        }
    }

    /// The last scan, which sums and samples the rows. A refuted row counts as `wrong`.
    fn sum_rows(
        &mut self,
        index: &mut StudyIndex,
        mut check: CrossCheck,
    ) -> Result<Disagreements, FileError> {
        for series in self.datasets.iter_mut().flat_map(|dataset| &mut dataset.series) {
            series.slowest.choose();
            series.rounds.iter_mut().for_each(|round| round.keys = Default::default());
        }
        let samples = self.choose_samples(MOST_PUZZLES);
        for (number, run) in self.runs.iter().enumerate() {
            let (mut index, task) = (index.for_run(run, number), run.manifest().map(|it| &it.task));
            for (shard, file) in run.files.iter().enumerate() {
                self.groupings.iter_mut().for_each(|grouping| grouping.begin(&file.columns()));
                file.read(|row| {
                    let Some(mut attempt) = row.attempt()? else { return Ok(()) };
                    let id @ (dataset, series) = index.series(&mut self.datasets, row);
                    let series = &mut self.datasets[dataset].series[series];
                    if series.rounds.is_empty() {
                        return Err(CHANGED.into());
                    }
                    let key = series.round(number, attempt.repeat).keys.next(shard, attempt.line);
                    if check.add(row, &attempt, task.map(|task| task.limit), (id, key)) {
                        (attempt.status, attempt.is_refuted) = (Status::Wrong, true);
                    }
                    let observation = Observation::new(key, &attempt);
                    series.add(number, task, row, &attempt, &observation);
                    for grouping in &mut self.groupings {
                        grouping.add((number, id), row, &attempt, &observation)?;
                    }
                    series.slowest.fetch(key, row, &attempt);
                    if samples[dataset].contains(key) {
                        series.round(number, attempt.repeat).sample.push(observation);
                    }
                    Ok(())
                })?;
            }
        }
        Ok(check.finish())
    }

    /// Gives each series what is only known once all rows have been read.
    fn finish_series(&mut self) -> Result<(), FileError> {
        for (dataset, Dataset { series: all, input, .. }) in self.datasets.iter_mut().enumerate() {
            let counts = all.iter().map(|series| series.solver.clone()).counts();
            for (index, series) in all.iter_mut().enumerate() {
                for round in &mut series.rounds {
                    let run = &self.runs[round.run];
                    if round.total.attempts != round.rows {
                        return Err(FileError::in_file(&run.files[0].path, CHANGED));
                    }
                    round.sample.sort_by_key(Observation::identity);
                    if series.first_wrong.is_some() {
                        round.puzzles = runs::puzzles_in(run, input, &series.solver, round.repeat);
                    }
                }
                let (solver, own_runs) = (series.solver.clone(), series.runs());
                // A solver that met one dataset under different conditions has a series for each.
                if counts[&solver] > 1 {
                    series.name = with_run_number(&solver, own_runs[0]);
                }
                let records =
                    own_runs.iter().flat_map(|&run| runs::outside(&self.runs[run], &solver));
                records.for_each(|record| series.add_outside(record));
                series.fault =
                    series.fault.or(self.disagreements.faults.get(&(dataset, index)).copied());
            }
        }
        Ok(())
    }

    pub(crate) fn series(&self) -> impl Iterator<Item = &Series> {
        self.datasets.iter().flat_map(|dataset| &dataset.series)
    }

    pub(crate) fn series_at(&self, (dataset, series): SeriesId) -> &Series {
        &self.datasets[dataset].series[series]
    }
}
