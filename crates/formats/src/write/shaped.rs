//! Gives the grids in a record of another shape the transformation of its puzzle.

use ninefold_core::{Puzzle, Random, Transform};

use crate::notation::{Spelling, shaped::Role};

pub(super) struct ShapedMover<'a> {
    spelling: &'a Spelling,
    original: &'a Puzzle,
    transform: Transform,
    pub(super) puzzle: Puzzle,
    /// The first column that still tells of the old puzzle.
    pub(super) stale: Option<String>,
}

impl<'a> ShapedMover<'a> {
    pub(super) fn new(original: &'a Puzzle, spelling: &'a Spelling, random: &mut Random) -> Self {
        let transform = Transform::for_shape(original.shape(), random);
        let puzzle = transform.apply(original);
        Self { spelling, original, transform, puzzle, stale: None }
    }

    /// The new text of a field that is the puzzle, another grid or the regions; or why it is no grid.
    /// A list stays a list, unless it must carry rules.
    pub(super) fn field(
        &mut self,
        text: &[u8],
        is_puzzle: bool,
        column: impl FnOnce() -> String,
    ) -> Result<String, String> {
        let (line, shape) = (self.puzzle.to_string(), self.original.shape());
        if is_puzzle && (line.contains('@') || self.puzzle.has_pencil_marks()) {
            return Ok(line);
        } else if self.spelling.spec.is_jigsaw && self.spelling.role(text) == Some(Role::Regions) {
            return Ok(line.rsplit('@').next().unwrap_or_default().into());
        }
        let grid =
            if is_puzzle { Ok(self.original.clone()) } else { self.spelling.answer(text, shape) };
        let grid = grid.inspect_err(|_| {
            if self.stale.is_none() && !self.spelling.for_answers(shape).grids(text).is_empty() {
                self.stale = Some(column());
            }
        })?;
        // A mask of zeros and ones says which cells are meant, so its digits keep their names.
        let highest =
            if !is_puzzle && grid.digits().all(|digit| digit <= 1) && grid.clash().is_some() {
                1
            } else {
                u8::MAX
            };
        let moved = self.transform.apply(&grid);
        let digits = Vec::from_iter(moved.digits().map(|digit| digit.min(highest)));
        Ok(match text {
            [b'[', rest @ ..] if rest.contains(&b'[') => {
                format!("{:?}", Vec::from_iter(digits.chunks(shape.side())))
            }
            [b'[', ..] => format!("{digits:?}"),
            _ if text.contains(&b'0') && !text.contains(&b'.') => {
                shape.spell(digits).replace('.', "0")
            }
            _ => shape.spell(digits),
        })
    }
}
