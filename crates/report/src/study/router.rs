//! Decides which rows belong together.
//!
//! Rows of one dataset and solver are pooled across runs only if the runs' conditions are equal,
//! and the solver is the same build. Each run then adds rounds of its own. The shards of a run add to the same rounds.

use std::collections::HashMap;

use ninefold_core::SolverSpec;
use ninefold_results::{InputRecord, StoredRow, StoredRun};

use super::{dataset::Dataset, series::Series};
use crate::runs::{self, Conditions};

/// Finds the dataset and series for each row, one run after another.
#[derive(Default)]
pub(super) struct Router {
    /// The first run that was made under each set of conditions.
    like_runs: HashMap<Conditions, usize>,
    /// The first dataset of each name, and by their hashes the later ones.
    datasets: HashMap<(String, Option<String>), usize>,
}

/// The router's work on one run.
pub(super) struct Route<'a> {
    router: &'a mut Router,
    run: &'a StoredRun,
    inputs: HashMap<&'a str, &'a InputRecord>,
    index: usize,
    like_run: usize,
    datasets: HashMap<Vec<u8>, usize>,
    /// The names of the latest rows, and their places. Solvers may take turns row by row.
    recent: Vec<(Names, (usize, usize))>,
}

/// Those of a dataset and a solver.
type Names = [Vec<u8>; 2];

impl Router {
    pub(super) fn route<'a>(&'a mut self, run: &'a StoredRun, index: usize) -> Route<'a> {
        Route {
            like_run: *self.like_runs.entry(runs::conditions(run)).or_insert(index),
            router: self,
            run,
            inputs: runs::inputs(run),
            index,
            datasets: HashMap::new(),
            recent: Vec::new(),
        }
    }
}

impl Route<'_> {
    /// The place of the row's dataset, which is added if it is new.
    pub(super) fn dataset(&mut self, datasets: &mut Vec<Dataset>, row: &StoredRow) -> usize {
        let [raw_name, _] = row.raw_names();
        if let Some(&place) = self.datasets.get(raw_name) {
            return place;
        }
        let place = self.find_dataset(datasets, row.dataset());
        self.datasets.insert(raw_name.into(), place);
        place
    }

    fn find_dataset(&mut self, datasets: &mut Vec<Dataset>, input: String) -> usize {
        let mut record = self.inputs.get(input.as_str()).copied().cloned().unwrap_or_default();
        // The same bytes under other rules are other puzzles.
        if let Some((hash, shape)) = record.hash.as_mut().zip(record.shape) {
            *hash += &format!(", read as {shape}");
        }
        let mut place_of =
            |hash| *self.router.datasets.entry((input.clone(), hash)).or_insert(datasets.len());
        let first = place_of(None);
        let is_namesake = datasets.get(first).is_some_and(|it| it.differs_from(&record.hash));
        let place = if is_namesake { place_of(record.hash.clone()) } else { first };
        if place == datasets.len() {
            let name =
                if is_namesake { with_run_number(&input, self.index) } else { input.clone() };
            datasets.push(Dataset { input, name, ..Dataset::default() });
        }
        let dataset = &mut datasets[place];
        dataset.hash = dataset.hash.take().or(record.hash);
        dataset.records = dataset.records.or(record.records);
        place
    }

    /// The places of the row's dataset and series, which are added if they are new.
    pub(super) fn series(
        &mut self,
        datasets: &mut Vec<Dataset>,
        row: &StoredRow,
    ) -> (usize, usize) {
        if let Some((_, places)) = self.recent.iter().rfind(|(names, _)| *names == row.raw_names())
        {
            return *places;
        }
        let (dataset, solver) = (self.dataset(datasets, row), row.solver());
        let all = &mut datasets[dataset].series;
        let hash = runs::outside(self.run, &solver).next().map(|it| &it.hash);
        let found = all.iter().position(|it| {
            it.solver == solver && it.like_run == self.like_run && it.hash() == hash
        });
        let series = found.unwrap_or_else(|| {
            let outside = runs::outside(self.run, &solver).next().cloned();
            let is_classic = self.inputs.get(&*row.dataset()).is_none_or(|it| it.shape.is_none());
            let renamed = self.run.manifest().and_then(|it| it.built_in.get(&solver));
            let built_in =
                renamed.unwrap_or(&solver).parse::<SolverSpec>().ok().filter(|_| outside.is_none());
            let guess_unit = built_in.and_then(|it| it.guess_unit(is_classic));
            let mut series = Series::new(solver, self.like_run, outside);
            series.guess_unit = guess_unit;
            all.push(series);
            all.len() - 1
        });
        self.recent.retain(|(_, (earlier, _))| *earlier == dataset);
        self.recent.push((row.raw_names().map(Vec::from), (dataset, series)));
        (dataset, series)
    }
}

pub(super) fn with_run_number(name: &str, run: usize) -> String {
    format!("{name} (run {})", run + 1)
}
