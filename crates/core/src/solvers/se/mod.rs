//! The rating of Nicolas Juillerat's Sudoku Explainer 1.2.1.
//!
//! Until the grid is full, take the first technique in `order.rs` that applies, make one step, and start
//! again. The rating is that of the hardest step. Unique loops and the BUG assume that the puzzle has
//! one solution, so nothing here is ever used to solve or to count.

mod aligned;
mod board;
mod bug;
mod chains;
mod find;
mod locked;
mod order;
mod scale;
mod singles;
mod unique_loops;

use std::ops::ControlFlow::{self, Break, Continue};

use self::{
    board::Board,
    chains::{Chains, Poll},
    order::{Finder, ORDER},
};
pub(super) use self::{
    board::{Candidate, Unit, house_of, members},
    chains::{Because, Chain, Form, InnerStep, Link, Node},
    find::{Consequence, Effect, Find, Reason},
};
pub use self::{
    order::SeTechnique,
    scale::{SeRange, SeRating, SeValue},
};
use super::techniques;
use crate::{Grid, Halt, Task, Techniques};

/// The lowest ratings of static chains, and of those with both kinds of strong link.
const STATIC_CHAINS: SeValue = SeValue(65);
const MIXED_CHAINS: SeValue = SeValue(70);

pub(super) struct SeStep {
    pub(super) technique: SeTechnique,
    pub(super) rating: SeValue,
    pub(super) find: Find,
}

type Visit<'a> = &'a mut dyn FnMut(&SeStep) -> ControlFlow<()>;

/// Rates classic puzzles as Sudoku Explainer 1.2.1 does. It keeps its memory from one to the next.
///
/// ```
/// use ninefold_core::{SeRater, Task};
///
/// let puzzle = "34....86..2..9......6...9.58..........43...16...94........6...95..1......6...53.8";
/// let rating = SeRater::default().rate(&puzzle.parse()?, &Task::default());
/// assert_eq!(rating.to_string(), "6.6/1.2/1.2");
/// # Ok::<(), ninefold_core::InputError>(())
/// ```
#[derive(Default)]
pub struct SeRater {
    chains: Chains,
    /// For each technique, the last board on which it found nothing.
    fruitless: Vec<Board>,
}

impl SeRater {
    /// The puzzle must have exactly one solution. Of the task, only the time-out and the cancel flag count.
    pub fn rate(&mut self, puzzle: &Grid, task: &Task<'_>) -> SeRating {
        self.solve(puzzle, task, SeValue::STALLED, None)
    }

    /// Whether the puzzle's rating is in `range`. No technique above that is tried.
    pub(crate) fn is_in(
        &mut self,
        range: SeRange,
        puzzle: &Grid,
        task: &Task<'_>,
    ) -> Result<bool, Halt> {
        let SeRating { er, halt, .. } = self.solve(puzzle, task, range.highest, None);
        halt.map_or(Ok((range.lowest..=range.highest).contains(&er)), Err)
    }

    /// Shows each step to `visit`, until that breaks or the task halts.
    pub(super) fn explain(
        &mut self,
        puzzle: &Grid,
        task: &Task<'_>,
        mut visit: impl FnMut(&SeStep) -> ControlFlow<()>,
    ) {
        self.solve(puzzle, task, SeValue::STALLED, Some(&mut visit));
    }

    fn solve(
        &mut self,
        puzzle: &Grid,
        task: &Task<'_>,
        highest: SeValue,
        mut visit: Option<Visit<'_>>,
    ) -> SeRating {
        let (mut board, mut rating, mut started) = (Board::new(puzzle), SeRating::default(), None);
        let poll = &mut || task.poll(&mut started).map_or(Ok(()), Err);
        self.fruitless.clear();
        self.fruitless.resize(ORDER.len(), Board::EMPTY);
        while !board.is_full() && rating.er <= highest {
            // If only the rating is wanted, techniques that cannot change it are left out.
            let is_rating_only = rating.has_placed && visit.is_none();
            let reached = if is_rating_only { rating.er } else { SeValue(0) };
            let is_due = |it: SeTechnique| reached < it.needless_from() && it.lowest() <= highest;
            let step = match self.next_step(&board, is_due, poll) {
                Continue(step) => step,
                Break((least, halt)) => {
                    rating.add_step(least, false);
                    rating.halt = halt;
                    break;
                }
            };
            rating.add_step(step.rating, matches!(step.find.effect, Effect::Place(_)));
            step.find.effect.apply(&mut board);
            // After a step that may be the hardest, it is worth trying to finish in one go.
            let may_be_hardest = step.rating >= MIXED_CHAINS
                && (step.rating > reached || step.technique.lowest() > STATIC_CHAINS);
            let is_done = match &mut visit {
                Some(visit) => visit(&step).is_break(),
                None => is_rating_only && may_be_hardest && self.can_finish(board, rating.er),
            };
            if is_done {
                break;
            }
        }
        self.chains.forget_inner();
        rating
    }

    /// Whether singles and static chains up to `rating` finish the board, when all are applied at once. They
    /// would apply in any order, so then no later step can rate higher.
    fn can_finish(&mut self, mut board: Board, rating: SeValue) -> bool {
        loop {
            while let Some(single) = singles::hidden(&board).or_else(|| singles::naked(&board)) {
                single.effect.apply(&mut board);
            }
            if board.is_full()
                || !self.chains.remove_refuted(&mut board, rating.0 - STATIC_CHAINS.0)
            {
                return board.is_full();
            }
        }
    }

    /// Without a step, it breaks with the lowest rating that one could have, and any cause that halted it.
    fn next_step(
        &mut self,
        board: &Board,
        is_due: impl Fn(SeTechnique) -> bool,
        poll: Poll<'_>,
    ) -> ControlFlow<(SeValue, Option<Halt>), SeStep> {
        let mut marks = None;
        for (technique, earlier) in
            SeTechnique::all().zip(&mut self.fruitless).filter(|it| is_due(it.0))
        {
            let found = match technique.finder() {
                Finder::Own(find) => find(board),
                Finder::Shared(shared) => {
                    let marks = marks.get_or_insert_with(|| board.marks());
                    techniques::find(shared, Techniques::ALL, marks)
                        .and_then(|it| Find::of_pattern(it, board))
                }
                Finder::Incremental(find) => find(board, earlier),
                Finder::Chains(method) => match self.chains.best(board, earlier, method, poll) {
                    Ok(found) => found,
                    Err(halt) => return Break((technique.lowest(), Some(halt))),
                },
            };
            match (found, technique.finder()) {
                (Some(find), _) => {
                    let rating = SeValue(technique.lowest().0 + find.surcharge);
                    return Continue(SeStep { technique, rating, find });
                }
                (None, Finder::Incremental(_) | Finder::Chains(_)) => *earlier = *board,
                (None, _) => {}
            }
        }
        Break((SeValue::STALLED, None))
    }
}
