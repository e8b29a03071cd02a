//! The workers' part: each record's faults and class. Only the deduplicator knows which came first.

use ninefold_results::{Status, Verdict};

use super::{classes::Fingerprint, solutions::Solutions};
use crate::{
    driver::{Checked, Item, Job},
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

impl Job for Filter {
    type Look = ();
    type Row<'a> = Assessed;

    fn look(&self, item: Item<'_>) -> ((), bool) {
        ((), self.solutions[item.source().index].is_some())
    }

    fn row(&self, item: Item<'_>, (): (), checked: Option<Checked<'_>>) -> Option<Assessed> {
        if let Some(Checked { verdict, .. }) =
            checked.filter(|it| it.verdict.status != Status::Unique)
        {
            return Some(Err(Rejection::NotUnique(verdict)));
        }
        let (puzzle, solutions) =
            (item.record.puzzle().ok()?, &self.solutions[item.source().index]);
        Some(match solutions.as_ref().and_then(|it| it.flaw(item.record, puzzle)) {
            Some(cause) => Err(Rejection::BadSolution(cause)),
            None => Ok(self
                .forms
                .as_ref()
                .map(|forms| Fingerprint::of(&forms.canonical(puzzle), puzzle))),
        })
    }
}
