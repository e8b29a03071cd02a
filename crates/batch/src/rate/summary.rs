//! What a rating run tells its user when it ends.

use std::{collections::BTreeMap, fmt, path::PathBuf, time::Duration};

use ninefold_core::{Difficulty, Rating};

use crate::{
    answer::Verdict,
    error::shown,
    problems::Problems,
    results::Status,
    text::{counted, duration, grouped, three_digits},
};

#[derive(Default)]
pub(super) struct Tally {
    statuses: [u64; Status::ALL.len()],
    classes: BTreeMap<Difficulty, Class>,
    problems: Problems,
}

#[derive(Clone, Copy, Default)]
struct Class {
    puzzles: u64,
    /// Efforts are eighths, so their sum is exact in any order.
    total_effort: f64,
}

impl Tally {
    pub(super) fn add(
        &mut self,
        verdict: &Verdict,
        rating: Option<Rating>,
        place: impl FnOnce() -> String,
    ) {
        self.statuses[verdict.status as usize] += 1;
        if let Some(rating) = rating {
            let one = Class { puzzles: 1, total_effort: rating.effort() };
            self.add_to_class(rating.grade().difficulty(), one);
        }
        if !verdict.status.is_verdict() {
            self.problems.add(place, &verdict.error);
        }
    }

    pub(super) fn append(&mut self, later: Self) {
        self.statuses.iter_mut().zip(later.statuses).for_each(|(sum, count)| *sum += count);
        later.classes.into_iter().for_each(|(name, more)| self.add_to_class(name, more));
        self.problems.append(later.problems);
    }

    fn add_to_class(&mut self, difficulty: Difficulty, more: Class) {
        let class = self.classes.entry(difficulty).or_default();
        class.puzzles += more.puzzles;
        class.total_effort += more.total_effort;
    }

    pub(super) fn rows(&self) -> u64 {
        self.statuses.iter().sum()
    }
}

/// The counts of a rating run. It displays as several ended lines for a terminal.
pub struct Summary {
    pub(super) tally: Tally,
    pub(super) file: Option<PathBuf>,
    pub(super) threads: usize,
    pub(super) elapsed: Duration,
    pub(super) interrupted: bool,
}

impl Summary {
    /// Whether no row is `malformed`, `timeout` or `wrong`.
    pub fn all_have_verdicts(&self) -> bool {
        self.tally.problems.count() == 0
    }

    /// The part of the display that names records without a verdict.
    pub fn warnings(&self) -> impl fmt::Display {
        &self.tally.problems
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally { statuses, classes, problems } = &self.tally;
        let rated = statuses[Status::Unique as usize];
        write!(f, "{problems}")?;
        writeln!(
            f,
            "Rated    {} in {}, {} a second, on {}",
            counted(rated, "puzzle"),
            duration(self.elapsed.as_nanos() as f64),
            three_digits(rated as f64 / self.elapsed.as_secs_f64()),
            counted(self.threads as u64, "thread"),
        )?;
        let width = grouped(rated).len();
        for (difficulty, &Class { puzzles, total_effort }) in classes {
            let share = 100.0 * puzzles as f64 / rated as f64;
            let (count, effort) = (grouped(puzzles), three_digits(total_effort / puzzles as f64));
            writeln!(f, "  {difficulty:<8} {count:>width$} {share:>5.1}%  mean effort {effort}")?;
        }
        let others = Status::ALL.iter().zip(statuses);
        let others = others.filter(|&(&status, &count)| status != Status::Unique && count > 0);
        let others: Vec<_> =
            others.map(|(status, &count)| format!("{} {status}", grouped(count))).collect();
        if !others.is_empty() {
            writeln!(f, "Unrated  {}", others.join(", "))?;
        }
        let rows = counted(self.tally.rows(), "row");
        match (self.file.as_deref().map(shown), self.interrupted) {
            (Some(file), false) => writeln!(f, "Wrote    {rows} to {file}"),
            (Some(file), true) => writeln!(f, "Interrupted after {rows} in {file}"),
            (None, true) => writeln!(f, "Interrupted after {rows}"),
            (None, false) => Ok(()),
        }
    }
}
