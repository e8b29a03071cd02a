//! Sorts rows into groups, by a column or by a fact about their puzzles.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet, HashMap},
};

use ninefold_core::{AnyGrid, Band, Difficulty, Grade, Puzzle, SeRater, Solver, Task};
use ninefold_results::{
    Attempt, COLUMNS, KEPT_MARK, StoredRow, StoredRun, TaskRecord, Timing, column_named,
    grouping_names, is_our_name,
};
use ninefold_text::grouped;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    series::SeriesId,
    total::{Observation, Total},
};
use crate::{error::ReportError, stats::Distribution};

const MOST_VALUES: usize = 10_000;
/// Every solver meets the same grids, so their facts are cached, up to this many.
const MOST_CACHED: usize = 1 << 20;
/// A group's puzzles are hashed into this many buckets, whose variance gives its interval.
const BUCKETS: u64 = 64;

/// How R, pandas and spreadsheets write that there is no value.
const MISSING: [&str; 6] = ["NA", "N/A", "#N/A", "NaN", "nan", "null"];

/// What can be found out about a puzzle, by name.
const FACTS: [(&str, Fact); 3] = [("difficulty", difficulty), ("er", er), ("size", size)];
type Fact = fn(&Puzzle) -> Option<String>;

pub(crate) struct Grouping {
    /// What the rows are grouped by.
    pub(crate) name: String,
    /// The rows of each value. An empty one is for rows that have none. Clues mean something else on a
    /// grid of another size, so their values come after the grid's side.
    pub(crate) values: BTreeMap<(Option<usize>, String), BTreeMap<SeriesId, GroupSums>>,
    /// Whether a kept column has the name too.
    pub(crate) hides_a_column: bool,
    fact: Option<Fact>,
    cache: HashMap<u64, String>,
    /// The column's index in the file that is being read.
    column: Option<usize>,
}

/// The rows of one series that have one value.
#[derive(Default)]
pub(crate) struct GroupSums {
    /// By run and repeat.
    pub(crate) rounds: BTreeMap<(usize, u64), Total>,
    /// All rows of one puzzle are in the same bucket.
    pub(crate) buckets: BTreeMap<u64, Total>,
    pub(crate) timings: BTreeSet<Timing>,
    pub(crate) times: Distribution,
    pub(crate) guesses: Distribution,
}

impl Grouping {
    pub(super) fn new(name: &str, runs: &[StoredRun]) -> Result<Self, ReportError> {
        let name = if is_our_name(name) { name.trim().to_lowercase() } else { name.trim().into() };
        let fact = FACTS.iter().find(|(ours, _)| *ours == name).map(|&(_, fact)| fact);
        let columns = runs.iter().flat_map(|run| &run.files).flat_map(|file| file.columns());
        let kept = BTreeSet::from_iter(columns.filter(|it| !COLUMNS.contains(&it.as_str())));
        if !is_our_name(&name) && column_named(&name, kept.iter()).is_none() {
            let names = grouping_names(kept.iter().map(String::as_str));
            return Err(ReportError::NoSuchColumn(name, names));
        }
        let hidden = column_named(&format!("{KEPT_MARK}{name}"), kept.iter());
        let hides_a_column = is_our_name(&name) && hidden.is_some();
        let (values, cache) = Default::default();
        Ok(Self { name, values, hides_a_column, fact, cache, column: None })
    }

    /// Prepares for the rows of a file with these columns.
    pub(super) fn begin(&mut self, columns: &[String]) {
        self.column = column_named(&self.name, columns.iter());
    }

    pub(super) fn add(
        &mut self,
        (run, series): (usize, SeriesId),
        row: &StoredRow,
        attempt: &Attempt,
        observation: &Observation,
    ) -> Result<(), String> {
        if self.cache.len() == MOST_CACHED {
            self.cache.clear();
        }
        let value = match self.fact {
            Some(fact) => {
                Cow::from(&*self.cache.entry(xxh3_64(attempt.puzzle)).or_insert_with(|| {
                    let puzzle = String::from_utf8_lossy(attempt.puzzle).parse().ok();
                    puzzle.as_ref().and_then(fact).unwrap_or_default()
                }))
            }
            None if self.name == "density" => {
                format!("{:.1}%", 100.0 * f64::from(attempt.clues) / attempt.cells as f64).into()
            }
            None => {
                let field = self.column.map(|column| row.field(column));
                field.filter(|text| !MISSING.contains(&&**text)).unwrap_or_default()
            }
        };
        let side = matches!(&*self.name, "clues" | "density").then(|| attempt.cells.isqrt());
        let value = (side, value.into());
        if self.values.len() == MOST_VALUES && !self.values.contains_key(&value) {
            let (name, most) = (&self.name, grouped(MOST_VALUES as u64));
            return Err(format!("{name} has over {most} values, too many to group by"));
        }
        let sums = self.values.entry(value).or_default().entry(series).or_default();
        let bucket = xxh3_64(&(observation.key ^ series.0 as u64).to_le_bytes()) % BUCKETS;
        *sums.rounds.entry((run, attempt.repeat)).or_default() += observation.into();
        *sums.buckets.entry(bucket).or_default() += observation.into();
        sums.timings.insert(observation.timing);
        sums.times.add(observation.time_ns, observation.stop());
        if observation.has_guesses {
            sums.guesses.add(observation.guesses, observation.stop());
        }
        Ok(())
    }
}

impl GroupSums {
    pub(crate) fn absorb(&mut self, other: &Self) {
        other.rounds.iter().for_each(|(&key, &it)| *self.rounds.entry(key).or_default() += it);
        other.buckets.iter().for_each(|(&key, &it)| *self.buckets.entry(key).or_default() += it);
        self.timings.extend(&other.timings);
        self.times.absorb(&other.times, 1);
        self.guesses.absorb(&other.guesses, 1);
    }
}

/// The class that `rate` gives. Only a puzzle with one solution has one.
fn difficulty(puzzle: &Puzzle) -> Option<String> {
    let task = Task::default().with_max_guesses(TaskRecord::AMPLE.max_guesses?);
    let class = Grade::of_any(&AnyGrid::Shaped(puzzle.clone()), &task).ok()?.difficulty();
    let is_unique = || {
        let outcome = Band::default().solve(puzzle, &task);
        outcome.halt().is_none() && outcome.solutions() == 1
    };
    (class != Difficulty::Extreme || is_unique()).then(|| class.to_string())
}

/// Sudoku Explainer's rating, which only a classic puzzle with one solution has.
fn er(puzzle: &Puzzle) -> Option<String> {
    let task = &Task::default();
    let grid = puzzle.to_grid().filter(|it| Band::default().solve(it, task).solutions() == 1)?;
    Some(SeRater::default().rate(&grid, task).er.to_string())
}

fn size(puzzle: &Puzzle) -> Option<String> {
    Some(puzzle.shape().side().to_string())
}
