//! What a rating run tells its user when it ends.

use std::{fmt, ops::AddAssign};

use ninefold_core::Difficulty;
use ninefold_results::{Status, StatusCounts};
use ninefold_text::{grouped, listed, three_digits};

use super::row::Rated;
use crate::{RunSummary, driver::job_summary};

#[derive(Clone, Debug, Default)]
pub(super) struct Classes {
    statuses: StatusCounts,
    /// The puzzles of each class, and the sum of their efforts. Efforts are eighths, so that is
    /// exact in any order.
    rated: [(u64, f64); Difficulty::ALL.len()],
}

impl Classes {
    pub(super) fn add(&mut self, row: &Rated<'_>) {
        self.statuses.add(row.verdict.status);
        if let Some(grade) = row.grade {
            let class = &mut self.rated[grade.difficulty() as usize];
            *class = (class.0 + 1, class.1 + row.effort.unwrap_or_default());
        }
    }
}

impl AddAssign for Classes {
    fn add_assign(&mut self, more: Self) {
        self.statuses += more.statuses;
        for (class, (puzzles, effort)) in self.rated.iter_mut().zip(more.rated) {
            *class = (class.0 + puzzles, class.1 + effort);
        }
    }
}

/// The counts of a rating run. It displays as several ended lines for a terminal.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(super) run_summary: RunSummary,
    pub(super) classes: Classes,
    pub(super) has_effort: bool,
}

job_summary!(", and no row is `malformed`, `timeout` or `wrong`");

impl Summary {
    /// The rows with this status, those of a resumed run included.
    pub fn count(&self, status: Status) -> u64 {
        self.classes.statuses[status] + self.run_summary.earlier[status]
    }

    /// The puzzles that this run put in a class, without those of a run that it resumed.
    pub fn rated(&self, class: Difficulty) -> u64 {
        self.classes.rated[class as usize].0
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
        for (class, (puzzles, effort)) in Difficulty::ALL.iter().zip(self.classes.rated) {
            if puzzles > 0 {
                let share = 100.0 * puzzles as f64 / rated as f64;
                write!(f, "  {class:<8} {:>width$} {share:>5.1}%", grouped(puzzles))?;
                if self.has_effort {
                    write!(f, "  mean effort {}", three_digits(effort / puzzles as f64))?;
                }
                writeln!(f)?;
            }
        }
        let others = Status::ALL.iter().filter(|&&status| status != Status::Unique);
        let others = listed(others.map(|&status| (status.name(), self.count(status))));
        if !others.is_empty() {
            writeln!(f, "Unrated  {others}")?;
        }
        self.run_summary.write_closing(f, self.rows(), "row")
    }
}
