//! What was kept, and what was dropped.

use std::{collections::BTreeMap, fmt};

use ninefold_text::{counted, grouped, listed, printable};

use crate::{RunSummary, driver::job_summary};

pub(super) const DUPLICATE: &str = "duplicate";
pub(super) const LEAK: &str = "leak";
pub(super) const SHARED_SOLUTION: &str = "shared_solution";

#[derive(Clone, Debug, Default)]
pub(super) struct Counts {
    pub(super) keeps_duplicates: bool,
    pub(super) against: u64,
    pub(super) unread_against: u64,
    /// Whether any solution was entered to check against, and how many puzzles had none to enter.
    pub(super) has_solutions: bool,
    pub(super) unsolved_against: u64,
    pub(super) kept: u64,
    /// By reason: all records, and the exact copies among them.
    dropped: BTreeMap<&'static str, (u64, u64)>,
}

impl Counts {
    pub(super) fn drop(&mut self, reason: &'static str, is_exact: bool) {
        let count = self.dropped.entry(reason).or_default();
        *count = (count.0 + 1, count.1 + u64::from(is_exact));
    }

    fn copies(&self, reason: &str) -> String {
        let (all, exact) = self.dropped.get(reason).copied().unwrap_or_default();
        format!(
            "{}: {} exact, {} disguised",
            counted(all, &reason.replace('_', " ")),
            grouped(exact),
            grouped(all - exact)
        )
    }
}

/// The counts of a run. It displays as several ended lines for a terminal.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(super) run_summary: RunSummary,
    pub(super) answers: Vec<String>,
    pub(super) counts: Counts,
}

job_summary!(", and no record was malformed, or without a verdict or a form");

impl Summary {
    /// The records that were written.
    pub fn kept(&self) -> u64 {
        self.counts.kept
    }

    /// The records of the inputs that were not.
    pub fn dropped(&self) -> u64 {
        self.counts.dropped.values().map(|(all, _)| all).sum()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (counts, records) = (&self.counts, self.kept() + self.dropped());
        self.run_summary.write_opening(f, "Sifted", records + counts.against, "record")?;
        if counts.against > 0 {
            writeln!(f, "         {} of them to check against", grouped(counts.against))?;
        }
        if !self.answers.is_empty() {
            writeln!(f, "Answers  {}", printable(&self.answers.join("; ")))?;
        }
        writeln!(f, "Kept     {} of {}", grouped(counts.kept), counted(records, "record"))?;
        let faulty = counts
            .dropped
            .iter()
            .filter(|(reason, _)| ![DUPLICATE, LEAK, SHARED_SOLUTION].contains(reason));
        let faulty = listed(faulty.map(|(&reason, &(all, _))| (reason, all)));
        if !faulty.is_empty() {
            writeln!(f, "Dropped  {faulty}")?;
        }
        if !counts.keeps_duplicates {
            writeln!(f, "Dropped  {}", counts.copies(DUPLICATE))?;
        }
        if counts.against > 0 {
            writeln!(f, "Dropped  {}", counts.copies(LEAK))?;
        }
        if counts.has_solutions {
            writeln!(f, "Dropped  {}", counts.copies(SHARED_SOLUTION))?;
        }
        if counts.unread_against > 0 {
            let unread = counted(counts.unread_against, "record");
            writeln!(
                f,
                "Missed   any leak from {unread} to check against, malformed or with no form"
            )?;
        }
        if counts.unsolved_against > 0 {
            let unsolved = counted(counts.unsolved_against, "puzzle");
            writeln!(
                f,
                "Missed   any shared solution from {unsolved} to check against, not found to have just one"
            )?;
        }
        self.run_summary.write_closing(f, counts.kept, "record")
    }
}
