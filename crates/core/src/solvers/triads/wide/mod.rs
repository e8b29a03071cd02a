//! `band`'s search for any shape up to 25×25, with a house in each lane.
//!
//! A dead end costs it much less than a conflict costs `learn`, but teaches it less too: only which
//! cells to try first. After too many of them it hands what is left to `learn`.

mod board;
mod chooser;
mod layout;
mod lines;
mod lookahead;
mod restarts;
mod sweep;

use std::ops::ControlFlow::{self, Continue};

use fearless_simd::{dispatch, prelude::*};

use self::{
    board::WideBoard, chooser::Chooser, layout::Layout, lookahead::Lookahead,
    restarts::GrowingRestarts, sweep::Sweeper,
};
use super::{
    band::{State, align_stack},
    rules::Word,
};
use crate::{Puzzle, Search, VectorLevel, solvers::learn};

/// The dead ends in a row after which `learn` takes over. Without boxes in the lanes there are only
/// singles, with which it soon falls behind.
const PATIENCE: u32 = 1 << 22;
const PATIENCE_WITHOUT_BOXES: u32 = 300;

#[derive(Default)]
pub(super) struct Wide<W, const SIDE: usize, const LANES: usize> {
    /// It is kept for as long as the puzzles have the same shape.
    sweeper: Option<Sweeper<W, SIDE, LANES>>,
    /// The boards still to be searched. No two share a solution.
    stack: Vec<WideBoard<W, SIDE, LANES>>,
    digits: Vec<u8>,
}

/// Why a stretch of search has ended.
enum End {
    /// The top board is solved.
    Solved,
    /// The top board is too hard.
    Stuck,
    Exhausted,
}

impl<W: Word, const SIDE: usize, const LANES: usize> Wide<W, SIDE, LANES> {
    pub(super) fn solve(
        &mut self,
        level: VectorLevel,
        puzzle: &Puzzle,
        search: &mut Search<'_, Puzzle>,
    ) -> ControlFlow<()> {
        let (Self { sweeper, stack, digits }, shape) = (self, puzzle.shape());
        sweeper.take_if(|sweeper| sweeper.layout.shape != *shape);
        let sweeper = sweeper.get_or_insert_with(|| Sweeper::new(Layout::new(shape)));
        let (mut chooser, mut lookahead) = (Chooser::new(), Lookahead::default());
        stack.clear();
        stack.push(sweeper.layout.board(puzzle));
        loop {
            // No restart reaches back past a solution, so none is found twice.
            let end = dispatch!(level.level, simd => {
                depth_first(simd, sweeper, &mut chooser, &mut lookahead, stack, search)
            })?;
            let top = stack.last().into_iter().flat_map(|board| sweeper.layout.candidates(board));
            match end {
                End::Exhausted => return Continue(()),
                End::Solved => {
                    digits.clear();
                    top.for_each(|set| digits.push(set.trailing_zeros() as u8 + 1));
                    search.found_digits(|| &digits[..])?;
                }
                End::Stuck => {
                    let part = Puzzle::from_candidates(shape, top.collect());
                    learn::solve(&part.expect("the marks are some of the puzzle's"), search)?;
                }
            }
            stack.pop();
        }
    }
}

#[inline(always)]
fn depth_first<S: Simd, W: Word, const SIDE: usize, const LANES: usize>(
    simd: S,
    sweeper: &mut Sweeper<W, SIDE, LANES>,
    chooser: &mut Chooser<W, SIDE, LANES>,
    lookahead: &mut Lookahead,
    stack: &mut Vec<WideBoard<W, SIDE, LANES>>,
    search: &mut Search<'_, Puzzle>,
) -> ControlFlow<(), End> {
    align_stack();
    let patience = if sweeper.layout.boxes.is_some() { PATIENCE } else { PATIENCE_WITHOUT_BOXES };
    let mut restarts = GrowingRestarts::default();
    // All that this stretch has left to search, down to that depth of the stack.
    let (mut root, mut root_depth) = (WideBoard::filled(0), usize::MAX);
    while let Some(depth) = stack.len().checked_sub(1) {
        let board = &mut stack[depth];
        let start = *board;
        if depth <= root_depth {
            (root, root_depth) = (start, depth);
        }
        match sweeper.settle(simd, board) {
            State::Solved => return Continue(End::Solved),
            State::Broken => {
                chooser.note_dead_end(simd, &start, board);
                stack.truncate(depth);
                let is_due = restarts.note_dead_end(depth - root_depth);
                let is_stuck = restarts.dead_ends > patience;
                if depth > root_depth + 1 && (is_due || is_stuck) {
                    stack.truncate(root_depth);
                    stack.push(root);
                    if is_stuck {
                        return Continue(End::Stuck);
                    }
                    chooser.restart();
                }
            }
            State::Open => {
                search.guess()?;
                let (mut guess, size) = chooser.next(simd, board);
                if lookahead.is_due(size) {
                    guess = lookahead::best_guess(simd, sweeper, chooser, board);
                }
                chooser.last_guess = guess.offset;
                stack.extend_from_within(depth..);
                stack[depth].cells_mut()[guess.offset] ^= guess.digit;
                stack[depth + 1].cells_mut()[guess.offset] = guess.digit;
            }
        }
    }
    Continue(End::Exhausted)
}
