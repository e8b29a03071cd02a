//! Turns what a backtracking solver notes into the steps of an explanation, in the terms that
//! `logic` uses. It decides nothing: its candidates are only there to be shown.

use std::{
    mem,
    ops::ControlFlow::{self, Break},
};

use super::{
    bitmask::MaskedGrid,
    geometry::{Geometry, Mask},
    logic::{PuzzleStep, Technique, and},
    progress::{DeadEnd, Event, Progress, Why},
};
use crate::{Position, Puzzle, Search, shapes::symbol};

pub(super) struct Narrator<'n, 'a> {
    puzzle: &'n Puzzle,
    search: &'n mut Search<'a, Puzzle>,
    /// How the solver chooses a digit, and a cell.
    phrases: [&'static str; 2],
    /// It says whether to go on.
    read: &'n mut dyn FnMut(&PuzzleStep) -> bool,
    is_read: bool,
    /// The latest step. Between steps, its board is the present one.
    step: PuzzleStep,
    /// Each cell that has changed, with its candidates from before.
    trail: Vec<(usize, u64)>,
    open_guesses: Vec<Guess>,
    is_guessing: bool,
}

struct Guess {
    step: u64,
    cell: usize,
    digit: u8,
    trail: usize,
}

impl<'n, 'a> Narrator<'n, 'a> {
    /// `None` if two clues clash.
    pub(super) fn new(
        puzzle: &'n Puzzle,
        search: &'n mut Search<'a, Puzzle>,
        phrases: [&'static str; 2],
        read: &'n mut dyn FnMut(&PuzzleStep) -> bool,
    ) -> Option<Self> {
        let (grid, empty) = MaskedGrid::new(puzzle)?;
        let mut candidates = vec![0; grid.digits().len()];
        empty.into_iter().for_each(|cell| candidates[cell] = grid.candidates(cell));
        let step = PuzzleStep { digits: grid.cells, candidates, ..PuzzleStep::default() };
        let (trail, open_guesses) = (Vec::new(), Vec::new());
        Some(Self {
            puzzle,
            search,
            phrases,
            read,
            is_read: true,
            step,
            trail,
            open_guesses,
            is_guessing: false,
        })
    }

    fn put(&mut self, cell: usize, digit: u8, why: Why) {
        let (symbol, side) = (self.symbol(digit), self.puzzle.side());
        let placed = format!("{} = {symbol}", Position::of(cell, side));
        let alone = || format!("{placed}: the only candidate left in this cell");
        let (kind, text) = match why {
            Why::NakedSingle => (Ok(Technique::NakedSingle), alone()),
            Why::HiddenSingle(house) => {
                let house = self.puzzle.shape().house_name(house);
                let text = format!("{placed}: the only place for {symbol} in {house}");
                (Ok(Technique::HiddenSingle), text)
            }
            Why::Chosen if mem::take(&mut self.is_guessing) => {
                let (step, trail) = (self.step.number + 1, self.trail.len());
                self.open_guesses.push(Guess { step, cell, digit, trail });
                (Err("guess"), format!("try {placed}: {}", self.choice(cell)))
            }
            Why::Chosen => (Err("forced"), alone()),
        };
        let loses = |&peer: &usize| peer != cell && self.step.candidates[peer].contains(digit);
        let mut peers = Vec::from_iter(self.puzzle.shape().neighbours(cell).filter(loses));
        peers.sort_unstable();
        peers.dedup();
        self.step.placements.push((cell, digit));
        self.step.eliminations.extend(peers.into_iter().map(|peer| (peer, digit)));
        self.tell(kind, text);
    }

    fn choice(&self, cell: usize) -> String {
        let ([value, place], candidates) = (self.phrases, self.step.candidates[cell]);
        let place = if self.step.name == "backtrack" { "the same cell" } else { place };
        let digits = and(candidates.digits().map(|digit| self.symbol(digit)));
        match candidates.len() {
            1 => format!("the only candidate in {place}"),
            _ => format!("{value} of {digits}, in {place}"),
        }
    }

    fn fail(&mut self, dead_end: DeadEnd) {
        let cause = match dead_end {
            DeadEnd::NoCandidate(cell) => {
                format!("{} has no candidate left", Position::of(cell, self.puzzle.side()))
            }
            DeadEnd::NoPlace(digit, house) => {
                let house = self.puzzle.shape().house_name(house);
                format!("{house} has no place left for {}", self.symbol(digit))
            }
        };
        let text = match self.open_guesses.last() {
            None => format!("{cause} and no guess is open, so the puzzle has no solution"),
            Some(guess) => format!("{cause}, so the guess in step {} fails", guess.step),
        };
        self.tell(Err("contradiction"), text);
    }

    fn backtrack(&mut self, Guess { step, cell, digit, trail }: Guess) {
        let (symbol, at) = (self.symbol(digit), Position::of(cell, self.puzzle.side()));
        self.go_back_to(trail, step);
        self.step.eliminations.push((cell, digit));
        let text = format!(
            "remove {symbol} from {at}: trying it led to a contradiction, so step {step} and all \
             that followed are undone"
        );
        self.tell(Err("backtrack"), text);
    }

    fn go_back_to(&mut self, trail: usize, step: u64) {
        for (cell, candidates) in self.trail.drain(trail..).rev() {
            (self.step.digits[cell], self.step.candidates[cell]) = (0, candidates);
        }
        self.step.undoes = Some(step);
    }

    /// Shows the step with the board that it acts on, and then applies it.
    fn tell(&mut self, kind: Result<Technique, &'static str>, text: String) {
        let step = &mut self.step;
        (step.technique, step.name) = (kind.ok(), kind.map_or_else(|name| name, Technique::name));
        (step.number, step.depth, step.text) = (step.number + 1, self.open_guesses.len(), text);
        self.is_read = self.is_read && (self.read)(step);
        for (cell, digit) in step.placements.drain(..) {
            self.trail.push((cell, mem::take(&mut step.candidates[cell])));
            step.digits[cell] = digit;
        }
        for (cell, digit) in step.eliminations.drain(..) {
            self.trail.push((cell, step.candidates[cell]));
            step.candidates[cell] ^= u64::only(digit);
        }
        step.undoes = None;
    }

    fn symbol(&self, digit: u8) -> String {
        symbol(digit, self.puzzle.side())
    }
}

impl Progress for Narrator<'_, '_> {
    fn guess(&mut self) -> ControlFlow<()> {
        self.work(0)?;
        self.is_guessing = true;
        self.search.guess()
    }

    fn found(&mut self, digits: &[u8]) -> ControlFlow<()> {
        self.search.found_digits(digits)
    }

    fn give_up(&mut self) -> ControlFlow<()> {
        self.search.give_up()
    }

    /// Writing steps is slow, and may wait for a reader, so the clock is read every time.
    fn work(&mut self, _: usize) -> ControlFlow<()> {
        if self.is_read { self.search.check_time() } else { Break(()) }
    }

    // Inlined, it would swell each of a search's thousands of stack frames.
    #[inline(never)]
    fn note(&mut self, event: Event) {
        match event {
            Event::Put(cell, digit, why) => self.put(cell, digit, why),
            // One step takes back a guess, with whatever was forced after it.
            Event::TakeBack(cell) => {
                if let Some(guess) = self.open_guesses.pop_if(|guess| guess.cell == cell) {
                    self.backtrack(guess);
                }
            }
            // A forced cell fails with the dead end that followed it.
            Event::DeadEnd(_) if self.step.name == "contradiction" => {}
            Event::DeadEnd(dead_end) => self.fail(dead_end),
            Event::Restart => {
                self.open_guesses.clear();
                self.go_back_to(0, 1);
                let text = "this run has had its share of dead ends, so every step is undone";
                self.tell(Err("restart"), text.into());
            }
        }
    }
}
