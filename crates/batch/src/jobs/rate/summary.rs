//! What a rating run tells its user when it ends.

use std::{collections::BTreeMap, fmt};

use ninefold_core::{Difficulty, Rating};

use crate::{
    account::{Account, Problems},
    results::{Status, StatusCounts},
    solving::Verdict,
    text::{grouped, listed, three_digits},
};

#[derive(Default)]
pub(super) struct Tally {
    statuses: StatusCounts,
    classes: BTreeMap<Difficulty, Class>,
    problems: Problems,
}

#[derive(Clone, Copy, Debug, Default)]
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
        self.statuses.add(verdict.status);
        if let Some(rating) = rating {
            let one = Class { puzzles: 1, total_effort: rating.effort() };
            self.add_to_class(rating.grade().difficulty(), one);
        }
        if !verdict.status.is_verdict() {
            self.problems.add(place, &verdict.error);
        }
    }

    pub(super) fn append(&mut self, later: Self) {
        self.statuses += later.statuses;
        later.classes.into_iter().for_each(|(name, more)| self.add_to_class(name, more));
        self.problems.append(later.problems);
    }

    fn add_to_class(&mut self, difficulty: Difficulty, more: Class) {
        let class = self.classes.entry(difficulty).or_default();
        class.puzzles += more.puzzles;
        class.total_effort += more.total_effort;
    }

    pub(super) fn rows(&self) -> u64 {
        self.statuses.total()
    }
}

/// The counts of a rating run. It displays as several ended lines for a terminal.
#[derive(Clone, Debug)]
pub struct Summary {
    account: Account,
    statuses: StatusCounts,
    classes: BTreeMap<Difficulty, Class>,
}

impl Summary {
    pub(super) fn new(mut account: Account, tally: Tally) -> Self {
        account.problems.append(tally.problems);
        Self { account, statuses: tally.statuses, classes: tally.classes }
    }

    /// Whether the run came to its end, and no row is `malformed`, `timeout` or `wrong`.
    pub fn is_clean(&self) -> bool {
        self.account.is_clean()
    }

    /// Whether the run was cancelled before its end.
    pub fn was_interrupted(&self) -> bool {
        self.account.was_interrupted()
    }

    /// The part of the display that names records without a verdict.
    pub fn warnings(&self) -> impl fmt::Display {
        &self.account.problems
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rated = self.statuses[Status::Unique];
        self.account.write_opening(f, "Rated", rated, "puzzle")?;
        let width = grouped(rated).len();
        for (difficulty, &Class { puzzles, total_effort }) in &self.classes {
            let share = 100.0 * puzzles as f64 / rated as f64;
            let (count, effort) = (grouped(puzzles), three_digits(total_effort / puzzles as f64));
            writeln!(f, "  {difficulty:<8} {count:>width$} {share:>5.1}%  mean effort {effort}")?;
        }
        let others = Status::ALL.iter().filter(|&&status| status != Status::Unique);
        let others = listed(others.map(|&status| (status.name(), self.statuses[status])));
        if !others.is_empty() {
            writeln!(f, "Unrated  {others}")?;
        }
        self.account.write_closing(f, self.statuses.total(), "row")
    }
}
