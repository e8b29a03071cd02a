//! For the jobs that solve nothing, and give puzzles.

use ninefold_core::AnyGrid;
use ninefold_results::{Fields, Row};

use crate::driver::{Checked, Item, Job};

/// The job whose sink does all the work.
pub(crate) struct Passing;

impl Job for Passing {
    type Look = ();
    type Row<'a> = ();

    fn look(&self, _: Item<'_>) -> ((), bool) {
        ((), false)
    }

    fn row(&self, _: Item<'_>, (): (), _: Option<Checked<'_>>) -> Option<()> {
        Some(())
    }
}

pub(crate) struct Pair<'a> {
    pub(crate) puzzle: &'a AnyGrid,
    pub(crate) solution: Option<&'a AnyGrid>,
}

impl Row for Pair<'_> {
    const COLUMNS: &'static [&'static str] = &["puzzle", "solution"];

    fn fields<F: Fields>(&self, to: F) -> F {
        to.puzzle(Some(self.puzzle)).cells(self.solution)
    }
}
