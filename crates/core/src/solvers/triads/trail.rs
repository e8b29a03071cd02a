//! The state of one puzzle's search: the boards still to be searched, and what the search has
//! learnt about where to guess.

use fearless_simd::prelude::*;

use super::{
    board::{BoxBoard, Candidate, Spot},
    branch::{Guess, Survey, survey},
};

/// A board with at most this many candidates, filled cells included, has a small search tree.
const SMALL_BOARD: u16 = 186;

/// After this many dead ends in a row, the search is taken to be stuck. Few of the hardest proper
/// puzzles have as many.
const PATIENCE: u32 = 256;

#[derive(Clone, Default)]
pub(super) struct BoardTrail {
    /// A stack of `depth` boards. Those above it are kept so that their memory is reused.
    boards: Vec<BoxBoard>,
    depth: usize,
    /// Dead ends since the last solution.
    dead_ends: u32,
    last_guess: Spot,
    /// While the search is stuck, the cells whose guesses failed, the latest last.
    suspects: Vec<Spot>,
}

impl BoardTrail {
    /// Forgets the last puzzle.
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.depth = 0;
        self.note_solution();
    }

    /// A new top board, for the caller to fill.
    #[inline(always)]
    pub(super) fn push(&mut self) -> &mut BoxBoard {
        if self.depth == self.boards.len() {
            self.boards.push(BoxBoard::default());
        }
        self.depth += 1;
        &mut self.boards[self.depth - 1]
    }

    /// The board that was last popped, whose memory is free until the next push.
    #[inline(always)]
    pub(super) fn scratch(&mut self) -> &mut BoxBoard {
        &mut self.boards[self.depth]
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<&BoxBoard> {
        self.depth = self.depth.checked_sub(1)?;
        Some(&self.boards[self.depth])
    }

    /// The top boards, the topmost last.
    #[inline(always)]
    pub(super) fn pop_up_to(&mut self, count: usize) -> &[BoxBoard] {
        let top = self.depth;
        self.depth = top.saturating_sub(count);
        &self.boards[self.depth..top]
    }

    /// The board that was last popped, to be read.
    #[inline(always)]
    pub(super) fn popped(&self) -> &BoxBoard {
        &self.boards[self.depth]
    }

    pub(super) fn is_empty(&self) -> bool {
        self.depth == 0
    }

    /// Gives away the bottom board, whose search tree is likely the largest, unless it is the last.
    pub(super) fn split(&mut self) -> Option<Self> {
        (self.depth > 1).then(|| {
            self.depth -= 1;
            Self { boards: vec![self.boards.remove(0)], depth: 1, ..Self::default() }
        })
    }

    #[inline(always)]
    pub(super) fn note_solution(&mut self) {
        self.dead_ends = 0;
        self.suspects.clear();
    }

    #[inline(always)]
    pub(super) fn note_dead_end(&mut self) {
        self.dead_ends = self.dead_ends.wrapping_add(1);
        if self.dead_ends > PATIENCE {
            self.suspect_last_guess();
        }
    }

    #[cold]
    fn suspect_last_guess(&mut self) {
        self.suspects.retain(|&spot| spot != self.last_guess);
        self.suspects.push(self.last_guess);
        // Suspects keep themselves on the list by failing, even where other cells would fail sooner.
        if self.dead_ends.is_multiple_of(PATIENCE) {
            self.suspects.clear();
        }
    }

    /// Makes a guess, and keeps its other branch for later.
    #[inline(always)]
    pub(super) fn branch<S: Simd>(&mut self, simd: S, board: &BoxBoard, guess: Guess) -> Candidate {
        self.last_guess = guess.first.spot;
        guess.rule_out(simd, board, self.push());
        guess.first
    }

    /// The guess on a board that is not worth an [estimate](super::branch::cheapest).
    #[inline(always)]
    pub(super) fn quick_guess<S: Simd>(&self, simd: S, board: &BoxBoard) -> Option<Guess> {
        // A stuck search is refuting the same few cells under ever new guesses elsewhere. Trying
        // those cells first ends that (conflict ordering: Gay, Hartert, Lecoutre and Schaus, 2015).
        let is_open = |spot: &&Spot| !board.at(**spot).is_power_of_two();
        if let Some(&suspect) = self.suspects.iter().rfind(is_open) {
            return Some(Guess::in_cell(board, suspect));
        }
        // An estimate costs as much as a few sweeps, and does not pay while every guess succeeds.
        if self.dead_ends == 0
            && let Survey { tightest, candidates: ..=SMALL_BOARD, .. } = survey(simd, board)
        {
            return Some(Guess::in_cell(board, tightest).likely());
        }
        None
    }
}
