//! A step of an explanation as plain data, whatever the shape.

use super::{Logic, Step, Technique, houses};
use crate::{AnyGrid, Outcome, Puzzle, Task};

/// As [`Step`], whose methods describe the fields. Cells are numbered in row-major order.
#[expect(missing_docs, reason = "`Step` has a method for each field")]
#[derive(Clone, Debug, Default)]
pub struct PuzzleStep {
    pub number: u64,
    pub depth: usize,
    pub technique: Option<Technique>,
    pub name: &'static str,
    pub text: String,
    pub undoes: Option<u64>,
    pub placements: Vec<(usize, u8)>,
    pub eliminations: Vec<(usize, u8)>,
    pub digits: Vec<u8>,
    /// Digit `d` is bit `d - 1`.
    pub candidates: Vec<u64>,
}

impl PuzzleStep {
    fn of(step: &Step) -> Self {
        let candidates = |cell| step.candidates(cell).map(|digit| 1 << (digit - 1)).sum();
        Self {
            number: step.number(),
            depth: step.depth(),
            technique: step.technique(),
            name: step.name(),
            text: step.to_string(),
            undoes: step.undoes(),
            placements: step.placements().collect(),
            eliminations: step.eliminations().collect(),
            digits: step.grid().digits().into(),
            candidates: (0..81).map(candidates).collect(),
        }
    }
}

impl Logic {
    /// As [`explain`](Self::explain), for any shape.
    pub fn explain_any<E>(
        &self,
        puzzle: &AnyGrid,
        task: &Task<'_>,
        mut on_step: impl FnMut(&PuzzleStep) -> Result<(), E>,
    ) -> Result<Outcome<Puzzle>, E> {
        match puzzle {
            AnyGrid::Classic(grid) => self
                .explain(grid, task, |step| on_step(&PuzzleStep::of(step)))
                .map(Outcome::convert),
            AnyGrid::Shaped(puzzle) => {
                let mut error = None;
                let outcome = houses::explain(self.techniques, puzzle, task, &mut |step| {
                    error = on_step(step).err();
                    error.is_none()
                });
                error.map_or(Ok(outcome), Err)
            }
        }
    }
}
