//! The same search, one move at a time, for someone to follow.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{
    board::Board,
    techniques::{self, Elimination},
};
use crate::{
    Outcome, Puzzle, PuzzleStep, Search, Task, Technique, Techniques, solvers::geometry::Mask,
};

pub(super) enum Move<'a> {
    NakedSingle(usize, u8),
    HiddenSingle(usize, u8, &'a [u16]),
    Eliminate(Technique, Elimination<'a>),
    Guess(usize, u8),
    /// The cell to branch on has one candidate. This happens only with naked singles off.
    Forced(usize, u8),
    NoCandidate(usize),
    NoPlace(u8, &'a [u16]),
    Backtrack(usize, u8),
}

struct Narrator<'a> {
    on: Techniques,
    board: Board<'a>,
    steps: u64,
    /// The steps that made them.
    open_guesses: Vec<u64>,
    /// It says whether to go on.
    read: &'a mut dyn FnMut(&PuzzleStep) -> bool,
}

pub(in crate::solvers::logic) fn explain<'a>(
    on: Techniques,
    puzzle: &'a Puzzle,
    task: &Task<'_>,
    read: &'a mut dyn FnMut(&PuzzleStep) -> bool,
) -> Outcome<Puzzle> {
    Search::run_on(puzzle, &task.with_limit(1), |search| {
        let Some(board) = Board::new(puzzle) else { return Continue(()) };
        Narrator { on, board, steps: 0, open_guesses: Vec::new(), read }.explore(search)
    })
}

impl<'a> Narrator<'a> {
    fn explore(&mut self, search: &mut Search<'_, Puzzle>) -> ControlFlow<()> {
        while let Some(mut next) = self.next_move() {
            search.work(self.board.digits().len())?;
            match next {
                Move::NoCandidate(_) | Move::NoPlace(..) => return self.make(&next),
                Move::Guess(cell, digit) => {
                    search.guess()?;
                    let before = self.board.moment();
                    self.make(&next)?;
                    self.explore(search)?;
                    self.board.go_back_to(before);
                    next = Move::Backtrack(cell, digit);
                }
                _ => {}
            }
            self.make(&next)?;
        }
        search.found_digits(self.board.digits())
    }

    /// The easiest move, unless the board is full.
    fn next_move(&self) -> Option<Move<'a>> {
        let Self { on, board, .. } = self;
        let cell = board.open().min_by_key(|&cell| board.marks(cell).len())?;
        let Some(digit) = board.marks(cell).digits().next() else {
            return Some(Move::NoCandidate(cell));
        };
        let is_alone = board.marks(cell).len() == 1;
        let hidden_single = |house: &'a Vec<u16>| {
            let digit = techniques::with_one_place(board, house).digits().next()?;
            Some(Move::HiddenSingle(board.places(house, u64::only(digit)).next()?, digit, house))
        };
        // Boxes come before lines, because they are easier to see.
        let (lines, others) = board.houses().split_at(2 * board.side());
        let houses = others.iter().chain(lines).filter(|_| on.contains(Technique::HiddenSingle));
        let eliminate =
            |technique| Some(Move::Eliminate(technique, techniques::find(technique, board)?));
        (is_alone && on.contains(Technique::NakedSingle))
            .then_some(Move::NakedSingle(cell, digit))
            .or_else(|| houses.into_iter().find_map(hidden_single))
            .or_else(|| {
                board.digit_without_place().map(|(digit, house)| Move::NoPlace(digit, house))
            })
            .or_else(|| on.iter().find_map(eliminate))
            .or(Some(if is_alone { Move::Forced(cell, digit) } else { Move::Guess(cell, digit) }))
    }

    fn make(&mut self, what: &Move<'_>) -> ControlFlow<()> {
        let (board, guessed_in) = (&mut self.board, self.open_guesses.last().copied());
        let cells = 0..board.digits().len();
        self.steps += 1;
        let mut step = PuzzleStep {
            number: self.steps,
            text: what.sentence(board, guessed_in),
            digits: board.digits().into(),
            candidates: cells.map(|cell| board.marks(cell)).collect(),
            ..PuzzleStep::default()
        };
        let by = |technique: Technique| (Some(technique), technique.name());
        (step.technique, step.name) = match *what {
            Move::NakedSingle(..) => by(Technique::NakedSingle),
            Move::HiddenSingle(..) => by(Technique::HiddenSingle),
            Move::Eliminate(technique, ref found) => {
                found.cells.iter().for_each(|&cell| board.remove(cell, found.digits));
                by(technique)
            }
            Move::Guess(..) => {
                self.open_guesses.push(self.steps);
                (None, "guess")
            }
            Move::Forced(..) => (None, "forced"),
            Move::NoCandidate(_) | Move::NoPlace(..) => (None, "contradiction"),
            Move::Backtrack(cell, digit) => {
                board.remove(cell, u64::only(digit));
                step.undoes = self.open_guesses.pop();
                (None, "backtrack")
            }
        };
        if let Move::NakedSingle(cell, digit)
        | Move::HiddenSingle(cell, digit, _)
        | Move::Guess(cell, digit)
        | Move::Forced(cell, digit) = *what
        {
            board.place(cell, digit);
            step.placements.push((cell, digit));
        }
        let lost = |cell: usize| {
            (step.candidates[cell] & !board.marks(cell)).digits().map(move |digit| (cell, digit))
        };
        (step.eliminations, step.depth) =
            (board.open().flat_map(lost).collect(), self.open_guesses.len());
        if (self.read)(&step) { Continue(()) } else { Break(()) }
    }
}
