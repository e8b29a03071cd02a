//! The workers' part: each record's faults and class. Only the deduplicator knows which came first.

use ninefold_results::{Status, Verdict};

use super::{classes::Fingerprint, solutions::Solutions};
use crate::{
    driver::{Checked, Item},
    jobs::Forms,
};

pub(super) struct Filter {
    /// For each input, where its solutions are if it is to be cleaned.
    pub(super) solutions: Vec<Option<Solutions>>,
    /// `None` if classes are not needed. Finding one takes longer than all the rest.
    pub(super) forms: Option<Forms>,
}

pub(super) type Assessed = Result<Option<Fingerprint>, Rejection>;

/// Why a record goes, whatever the other records are.
pub(super) enum Rejection {
    NotUnique(Verdict),
    BadSolution(String),
}

impl Rejection {
    /// The `reason` and `error` columns.
    pub(super) fn words(&self) -> (&'static str, &str) {
        match self {
            Self::NotUnique(verdict) => (verdict.status.name(), &verdict.error),
            Self::BadSolution(cause) => ("bad_solution", cause),
        }
    }

    pub(super) fn problem(&self) -> Option<&str> {
        if let Self::NotUnique(verdict) = self { verdict.problem() } else { None }
    }
}

impl Filter {
    pub(super) fn assess(&self, item: Item<'_>, checked: Option<Checked<'_>>) -> Assessed {
        if let Some(checked) = checked.filter(|it| it.verdict.status != Status::Unique) {
            return Err(Rejection::NotUnique(checked.verdict));
        }
        let puzzle = item.record.puzzle().expect("a malformed record has that verdict");
        let solutions = self.solutions[item.source().index].as_ref();
        match solutions.and_then(|it| it.flaw(item.record, puzzle)) {
            Some(cause) => Err(Rejection::BadSolution(cause)),
            None => {
                Ok(self.forms.as_ref().map(|it| Fingerprint::of(&it.canonical(puzzle), puzzle)))
            }
        }
    }
}
