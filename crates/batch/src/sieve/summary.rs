//! What was kept, and what was dropped.

use std::{collections::BTreeMap, fmt};

use crate::{
    account::Account,
    text::{counted, grouped, listed},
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
    inspection: String,
    pub(super) keeps_duplicates: bool,
    pub(super) records: u64,
    pub(super) against: u64,
    pub(super) unread_against: u64,
    pub(super) rejected: BTreeMap<&'static str, u64>,
    pub(super) kept: u64,
    pub(super) duplicates: Copies,
    pub(super) leaks: Copies,
}

impl Summary {
    pub(super) fn new(account: Account, inspection: String, keeps_duplicates: bool) -> Self {
        let (records, against, unread_against, rejected, kept, duplicates, leaks) =
            Default::default();
        Self {
            account,
            inspection,
            keeps_duplicates,
            records,
            against,
            unread_against,
            rejected,
            kept,
            duplicates,
            leaks,
        }
    }

    /// The records that were written.
    pub fn kept(&self) -> u64 {
        self.kept
    }

    /// The records of the inputs that were not.
    pub fn dropped(&self) -> u64 {
        self.records - self.kept
    }

    /// Whether the run came to its end, and no record was malformed or without a verdict.
    pub fn is_clean(&self) -> bool {
        self.account.is_clean()
    }

    /// Whether the run was cancelled before its end.
    pub fn was_interrupted(&self) -> bool {
        self.account.was_interrupted()
    }

    /// The part of the display that names such records.
    pub fn warnings(&self) -> impl fmt::Display {
        &self.account.problems
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.account.write_opening(f, "Sifted", self.records + self.against, "record")?;
        if self.against > 0 {
            writeln!(f, "         {} of them from --against", grouped(self.against))?;
        }
        write!(f, "{}", self.inspection)?;
        writeln!(f, "Kept     {} of {}", grouped(self.kept), counted(self.records, "record"))?;
        if !self.rejected.is_empty() {
            writeln!(f, "Dropped  {}", listed(self.rejected.iter().map(|(&name, &n)| (name, n))))?;
        }
        if !self.keeps_duplicates {
            writeln!(f, "Dropped  {}", self.duplicates.describe("duplicate"))?;
        }
        if self.against > 0 {
            writeln!(f, "Dropped  {}", self.leaks.describe("leak"))?;
        }
        if self.unread_against > 0 {
            let unread = counted(self.unread_against, "malformed record");
            writeln!(f, "Missed   any leak from {unread} of --against")?;
        }
        self.account.write_closing(f, self.kept, "record")
    }
}
