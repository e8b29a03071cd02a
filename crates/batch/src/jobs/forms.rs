//! What makes two puzzles the same, shape by shape.

use std::sync::{Arc, Mutex};

use ninefold_core::{AnyGrid, Equivalence, Shape, ShapeSpec};

use crate::lock::lock;

#[derive(Default)]
pub(crate) struct Forms(Mutex<Vec<(ShapeSpec, Arc<Equivalence>)>>);

impl Forms {
    /// The one puzzle that stands for all that are equivalent to this one.
    pub(crate) fn canonical(&self, puzzle: &AnyGrid) -> AnyGrid {
        match puzzle {
            AnyGrid::Classic(grid) => AnyGrid::Classic(grid.canonical()),
            AnyGrid::Shaped(puzzle) => match puzzle.to_grid() {
                Some(grid) => AnyGrid::Classic(grid.canonical()),
                None => AnyGrid::Shaped(self.of(puzzle.shape()).form(puzzle)),
            },
        }
    }

    /// Whether that sees through every change that `shuffle` makes to puzzles like this one.
    pub(crate) fn is_full_for(&self, example: &AnyGrid) -> bool {
        let other = example.shaped().filter(|puzzle| puzzle.to_grid().is_none());
        other.is_none_or(|puzzle| self.of(puzzle.shape()).is_full_for(puzzle))
    }

    /// For a summary: when puzzles like this one count as the same.
    pub(crate) fn describe(&self, example: &AnyGrid) -> &'static str {
        match self.is_full_for(example) {
            true => "up to renaming digits and every rearrangement that shuffle makes",
            false => "up to renaming digits only, and not to reordering lines",
        }
    }

    fn of(&self, shape: &Shape) -> Arc<Equivalence> {
        let mut known = lock(&self.0);
        let at = known.iter().position(|(spec, _)| *spec == shape.spec()).unwrap_or_else(|| {
            known.push((shape.spec(), Equivalence::of(shape).into()));
            known.len() - 1
        });
        known[at].1.clone()
    }
}
