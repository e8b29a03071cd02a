//! Decides which dataset and series each row belongs to.
//!
//! Rows of one dataset and solver are pooled across runs only if the runs' conditions are equal,
//! and the solver is the same build. Each run then adds rounds of its own, while the shards of a
//! run add to the same rounds.

use std::collections::HashMap;

use ninefold_core::SolverSpec;
use ninefold_results::{InputRecord, Outside, StoredRow, StoredRun};

use super::{
    dataset::Dataset,
    series::{Series, SeriesId},
};
use crate::runs::{self, Conditions};

/// Remembers the datasets and conditions of all runs so far.
#[derive(Default)]
pub(super) struct StudyIndex {
    /// The first run that was made under each set of conditions.
    first_runs: HashMap<Conditions, usize>,
    /// The first dataset of each name has no hash here. Later ones of that name have theirs.
    datasets: HashMap<(String, Option<String>), usize>,
}

/// Looks up the rows of one run.
pub(super) struct RunIndex<'a> {
    study: &'a mut StudyIndex,
    run: &'a StoredRun,
    run_number: usize,
    inputs: HashMap<&'a str, &'a InputRecord>,
    first_like_run: usize,
    /// The dataset and solver names of the latest rows. Solvers may take turns row by row.
    recent: Vec<([Vec<u8>; 2], SeriesId)>,
}

impl StudyIndex {
    pub(super) fn for_run<'a>(&'a mut self, run: &'a StoredRun, run_number: usize) -> RunIndex<'a> {
        let first_like_run = *self.first_runs.entry(runs::conditions(run)).or_insert(run_number);
        let inputs = runs::inputs(run);
        RunIndex { study: self, run, run_number, inputs, first_like_run, recent: Vec::new() }
    }
}

impl RunIndex<'_> {
    /// The index of the row's dataset, which is added if it is new.
    pub(super) fn dataset(&mut self, datasets: &mut Vec<Dataset>, row: &StoredRow) -> usize {
        let input = row.dataset();
        let mut record = self.inputs.get(input.as_str()).copied().cloned().unwrap_or_default();
        // The same bytes under other rules are other puzzles.
        if let Some((hash, shape)) = record.hash.as_mut().zip(record.shape) {
            *hash += &format!(", read as {shape}");
        }
        let mut index_of =
            |hash| *self.study.datasets.entry((input.clone(), hash)).or_insert(datasets.len());
        let first = index_of(None);
        let is_name_taken = datasets.get(first).is_some_and(|it| it.differs_from(&record.hash));
        let index = if is_name_taken { index_of(record.hash.clone()) } else { first };
        if index == datasets.len() {
            let name = if is_name_taken {
                with_run_number(&input, self.run_number)
            } else {
                input.clone()
            };
            datasets.push(Dataset { input, name, ..Dataset::default() });
        }
        let dataset = &mut datasets[index];
        dataset.hash = dataset.hash.take().or(record.hash);
        dataset.records = dataset.records.or(record.records);
        index
    }

    /// The row's series, which is added if it is new.
    pub(super) fn series(&mut self, datasets: &mut Vec<Dataset>, row: &StoredRow) -> SeriesId {
        if let Some((_, id)) = self.recent.iter().rfind(|(names, _)| *names == row.raw_names()) {
            return *id;
        }
        let (dataset, solver) = (self.dataset(datasets, row), row.solver());
        let (all, outside) =
            (&mut datasets[dataset].series, runs::outside(self.run, &solver).next());
        let wanted = (&solver, self.first_like_run, outside.map(|it| &it.hash));
        let found = all.iter().position(|it| (&it.solver, it.first_like_run, it.hash()) == wanted);
        let series = found.unwrap_or_else(|| {
            let is_classic = self.inputs.get(&*row.dataset()).is_none_or(|it| it.shape.is_none());
            let renamed = self.run.manifest().and_then(|it| it.built_in.get(&solver));
            let built_in =
                renamed.unwrap_or(&solver).parse::<SolverSpec>().ok().filter(|_| outside.is_none());
            all.push(Series {
                description: describe(&solver, built_in.as_ref(), outside).into(),
                guess_unit: built_in.and_then(|it| it.guess_unit(is_classic)),
                solver: solver.clone(),
                name: solver.clone(),
                first_like_run: self.first_like_run,
                outside: outside.cloned(),
                ..Series::default()
            });
            all.len() - 1
        });
        self.recent.retain(|(_, (earlier, _))| *earlier == dataset);
        self.recent.push((row.raw_names().map(Vec::from), (dataset, series)));
        (dataset, series)
    }
}

fn describe<'a>(
    name: &str,
    built_in: Option<&'a SolverSpec>,
    outside: Option<&Outside>,
) -> &'a str {
    match built_in {
        // The switches of a renamed variant say more than its family's description.
        Some(spec) if spec.name() != name && spec.name().contains(':') => spec.name(),
        Some(spec) => spec.description(),
        None if outside.is_some_and(|it| it.process.is_some()) => "a program, run for each puzzle",
        None => "not one of Ninefold's solvers",
    }
}

pub(super) fn with_run_number(name: &str, run: usize) -> String {
    format!("{name} (run {})", run + 1)
}
