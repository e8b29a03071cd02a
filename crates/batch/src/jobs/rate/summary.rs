//! What a rating run tells its user when it ends.

use std::{collections::BTreeMap, fmt, ops::AddAssign};

use ninefold_core::{Difficulty, SeValue};
use ninefold_results::{Status, StatusCounts};
use ninefold_text::{grouped, listed, three_digits};

use super::row::Rated;
use crate::{RunSummary, driver::job_summary};

#[derive(Clone, Debug, Default)]
pub(super) struct Classes {
    statuses: StatusCounts,
    rated: [Class; Difficulty::ALL.len()],
    /// The puzzles that are not minimal, and those that are.
    minimal: [u64; 2],
    /// The puzzles with each rating by Sudoku Explainer.
    se: BTreeMap<SeValue, u64>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Class {
    puzzles: u64,
    /// Those that have an effort figure, and its sum. Efforts are eighths, so that is exact in any order.
    with_effort: u64,
    effort: f64,
}

impl Classes {
    /// The lowest, the median and the highest of Sudoku Explainer's ratings.
    fn se_spread(&self) -> Option<[SeValue; 3]> {
        let all = || {
            self.se.iter().flat_map(|(&rating, &count)| std::iter::repeat_n(rating, count as usize))
        };
        let middle = self.se.values().sum::<u64>().saturating_sub(1) / 2;
        Some([all().next()?, all().nth(middle as usize)?, all().next_back()?])
    }

    pub(super) fn add(&mut self, row: &Rated<'_>) {
        self.statuses.add(row.verdict.status);
        if let Some(grade) = row.grade {
            let (with_effort, effort) = (row.effort.is_some().into(), row.effort.unwrap_or(0.0));
            self.rated[grade.difficulty() as usize] += Class { puzzles: 1, with_effort, effort };
        }
        if let Some(rating) = row.se.filter(|it| it.halt.is_none()) {
            *self.se.entry(rating.er).or_default() += 1;
        }
        if let Some(is_minimal) = row.is_minimal {
            self.minimal[usize::from(is_minimal)] += 1;
        }
    }
}

impl AddAssign for Class {
    fn add_assign(&mut self, more: Self) {
        self.puzzles += more.puzzles;
        self.with_effort += more.with_effort;
        self.effort += more.effort;
    }
}

impl AddAssign for Classes {
    fn add_assign(&mut self, more: Self) {
        self.statuses += more.statuses;
        more.se.into_iter().for_each(|(rating, more)| *self.se.entry(rating).or_default() += more);
        self.rated.iter_mut().zip(more.rated).for_each(|(class, more)| *class += more);
        self.minimal.iter_mut().zip(more.minimal).for_each(|(count, more)| *count += more);
    }
}

/// The counts of a rating run. It displays as several ended lines for a terminal.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(super) run_summary: RunSummary,
    pub(super) classes: Classes,
}

job_summary!(", no row is `malformed`, `timeout` or `wrong`, and no test of minimality timed out");

impl Summary {
    /// The rows with this status, those of a resumed run included.
    pub fn count(&self, status: Status) -> u64 {
        self.classes.statuses[status] + self.run_summary.earlier[status]
    }

    /// The puzzles that this run put in a class, without those of a run that it resumed.
    pub fn rated(&self, class: Difficulty) -> u64 {
        self.classes.rated[class as usize].puzzles
    }

    /// The rows in the output.
    pub fn rows(&self) -> u64 {
        self.run_summary.rows()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rated = self.classes.statuses[Status::Unique];
        self.run_summary.write_opening(f, "Rated", rated, "puzzle")?;
        let width = grouped(rated).len();
        for (class, Class { puzzles, with_effort, effort }) in
            Difficulty::ALL.iter().zip(self.classes.rated)
        {
            if puzzles > 0 {
                let share = 100.0 * puzzles as f64 / rated as f64;
                write!(f, "  {class:<8} {:>width$} {share:>5.1}%", grouped(puzzles))?;
                if with_effort > 0 {
                    write!(f, "  mean effort {}", three_digits(effort / with_effort as f64))?;
                }
                if (1..puzzles).contains(&with_effort) {
                    write!(f, ", without {} too hard to measure", grouped(puzzles - with_effort))?;
                }
                writeln!(f)?;
            }
        }
        if let [others, minimal] = self.classes.minimal
            && others + minimal > 0
        {
            writeln!(f, "Minimal  {} of {}", grouped(minimal), grouped(others + minimal))?;
        }
        if let Some([lowest, median, highest]) = self.classes.se_spread() {
            writeln!(f, "ER       from {lowest} to {highest}, with a median of {median}")?;
        }
        let others = Status::ALL.iter().filter(|&&status| status != Status::Unique);
        let others = listed(others.map(|&status| (status.name(), self.count(status))));
        if !others.is_empty() {
            writeln!(f, "Unrated  {others}")?;
        }
        self.run_summary.write_closing(f, self.rows(), "row")
    }
}
