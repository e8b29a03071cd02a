//! Records that a program hands over as grids or as strings, with no layout around them.

use ninefold_core::{AnyGrid, Puzzle, ShapeSpec};

use super::{
    parsed::{Records, last_grid},
    scan::Frame,
};
use crate::notation::{Spelling, cells, shaped::Alphabet};

impl Records {
    /// Their lines count from `first`. There is an answer for each, or none.
    pub fn given(
        first: u64,
        puzzles: Vec<Result<AnyGrid, String>>,
        answers: Vec<Result<AnyGrid, String>>,
    ) -> Self {
        let frame = |line| Frame { start: 0, body: 0, end: 0, line, fault: None };
        let frames = (first..).take(puzzles.len()).map(frame).collect();
        Self {
            frames,
            first_values: vec![0; puzzles.len() + 1],
            puzzles,
            answers,
            ..Self::default()
        }
    }
}

/// The puzzle that is all of `text`: a line in Ninefold's notation, or a grid with separators.
pub fn puzzle_in(text: &str, spec: ShapeSpec) -> Result<AnyGrid, String> {
    let is_nine = spec.known_side().is_none_or(|side| side == 9) && !spec.is_jigsaw;
    let puzzle = match cells::grid(text.as_bytes()) {
        Ok(grid) if spec.allows_classic() => return Ok(AnyGrid::Classic(grid)),
        Ok(grid) if is_nine => spelling(9, spec).puzzle(&grid.to_ascii(), b""),
        classic => {
            let own = text.parse::<Puzzle>().map_err(|cause| cause.to_string());
            let side = spec.known_side().or(own.as_ref().ok().map(|it| it.shape().side()));
            match (own, side) {
                (Ok(own), _) if spec == ShapeSpec::default() => Ok(own),
                (own, Some(side)) if side != 9 || own.is_ok() || spec.is_jigsaw => {
                    let has_marks = own.is_ok_and(|it| it.has_pencil_marks());
                    let mut spelling = spelling(side, spec);
                    spelling.has_marks = has_marks;
                    let cells = text.split_whitespace().next().filter(|_| spec.is_jigsaw);
                    spelling.puzzle(cells.unwrap_or(text).as_bytes(), text.as_bytes())
                }
                (Err(cause), _) if text.contains('@') => Err(cause),
                (own, _) => classic.and(own),
            }
        }
    };
    puzzle.map(|it| it.to_grid().map_or(AnyGrid::Shaped(it), AnyGrid::Classic))
}

/// An answer to `puzzle`: a grid, or the last whole grid in a reply.
pub fn answer_in(text: &str, puzzle: &AnyGrid) -> Result<AnyGrid, String> {
    let (text, shape) = (text.as_bytes(), puzzle.shape());
    if shape.side() == 9 {
        let grid = cells::grid(text).map(AnyGrid::Classic);
        let grid = grid.or_else(|cause| last_grid(text, Some(puzzle), None, cause))?;
        return puzzle.with_digits(&grid.digits()).map_err(|cause| cause.to_string());
    }
    let spelling = spelling(shape.side(), ShapeSpec::default());
    let answer = spelling.answer(text, shape).map(AnyGrid::Shaped);
    answer.or_else(|cause| last_grid(text, Some(puzzle), Some((&spelling, shape)), cause))
}

fn spelling(side: usize, spec: ShapeSpec) -> Spelling {
    let usual = Alphabet::new(None, None).expect("the usual symbols are sound");
    Spelling::new(side, spec, &usual.into())
}
