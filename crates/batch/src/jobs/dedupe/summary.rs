//! What was kept, and what was dropped.

use std::fmt;

use crate::{
    account::Account,
    text::{counted, grouped},
};

#[derive(Clone, Debug, Default)]
pub(super) struct Copies {
    exact: u64,
    disguised: u64,
}

impl Copies {
    /// Counts a copy, and names its kind.
    pub(super) fn add(&mut self, is_exact: bool) -> &'static str {
        *(if is_exact { &mut self.exact } else { &mut self.disguised }) += 1;
        if is_exact { "exact" } else { "disguised" }
    }

    fn describe(&self, noun: &str) -> String {
        let Self { exact, disguised } = *self;
        let all = counted(exact + disguised, noun);
        format!("{all}: {} exact, {} disguised", grouped(exact), grouped(disguised))
    }
}

/// The counts of a run. It displays as several ended lines for a terminal.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(super) account: Account,
    pub(super) records: u64,
    pub(super) against: u64,
    pub(super) kept: u64,
    pub(super) duplicates: Copies,
    pub(super) leaks: Copies,
}

impl Summary {
    pub(super) fn new(account: Account) -> Self {
        let (duplicates, leaks) = Default::default();
        Self { account, records: 0, against: 0, kept: 0, duplicates, leaks }
    }

    /// Whether the run came to its end, and no record was malformed.
    pub fn is_clean(&self) -> bool {
        self.account.is_clean()
    }

    /// Whether the run was cancelled before its end.
    pub fn was_interrupted(&self) -> bool {
        self.account.was_interrupted()
    }

    /// The part of the display that names malformed records.
    pub fn warnings(&self) -> impl fmt::Display {
        &self.account.problems
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.account.write_opening(f, "Compared", self.records + self.against, "record")?;
        writeln!(f, "Kept     {} of {}", grouped(self.kept), counted(self.records, "record"))?;
        writeln!(f, "Dropped  {}", self.duplicates.describe("duplicate"))?;
        if self.against > 0 {
            writeln!(f, "Dropped  {}", self.leaks.describe("leak"))?;
        }
        self.account.write_omissions(f)?;
        self.account.write_closing(f, self.kept, "record")
    }
}
