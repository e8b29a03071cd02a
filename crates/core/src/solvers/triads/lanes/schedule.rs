//! What each lane does between two sweeps.

use std::time::Duration;

use fearless_simd::prelude::*;

use super::{
    boxes::{Boxes, Stopped},
    transfer::SLOTS,
};
use crate::{
    Grid, Halt, Outcome, Search, Task, VectorLevel,
    mask::ones,
    solvers::triads::{
        band,
        board::BoxBoard,
        branch::{Guess, cheapest, cheapest_of_both},
        grids::{Given, write_solution},
        houses::Houses,
        trail::BoardTrail,
    },
};

/// Sweeps between two looks at the clock and the cancel flag: about 100 µs.
const POLL_INTERVAL: u64 = 256;

/// A puzzle's work is counted in sweeps of one lane. These are the measured costs, in that unit,
/// of taking up a puzzle and of a guess with the backtracking that it brings.
const PUZZLE_WORK: u64 = 5;
const GUESS_WORK: u64 = 11;

#[derive(Default)]
pub(super) struct Lane {
    /// The puzzle's position among the outcomes.
    slot: usize,
    first_sweep: u64,
    started: Option<Duration>,
    trail: BoardTrail,
}

pub(super) struct Batch<'a> {
    pub(super) level: VectorLevel,
    pub(super) extra: &'a Houses<9>,
    pub(super) lanes: &'a mut Vec<Lane>,
    pub(super) task: &'a Task<'a>,
    pub(super) outcomes: &'a mut Vec<Outcome>,
}

// In these methods, a set of lanes is a `u64` with one bit for each.
impl Batch<'_> {
    #[inline(always)]
    pub(super) fn run<S: Simd>(mut self, simd: S, puzzles: &mut dyn Iterator<Item = Given<'_>>) {
        let width = S::u16s::LEN;
        self.lanes.resize_with(width, Lane::default);
        let mut puzzles = puzzles.fuse();
        let mut boxes = Boxes::new(simd);
        let mut next_poll = POLL_INTERVAL;
        let mut boards = [BoxBoard::EMPTY; SLOTS];
        let (mut busy, mut returning, mut sweeps) = (0_u64, 0, 0);
        loop {
            let new = self.take_up(simd, !busy & Boxes::<S>::LANES, &mut puzzles, sweeps);
            boxes.load(simd, new | returning & busy, |index| self.lanes[index].trail.popped());
            busy |= new;
            // Lanes idle only when the puzzles have run out. Sweeping them soon costs more than
            // `band` does.
            if busy.count_ones() as usize <= width / 2 {
                for index in ones(busy) {
                    boxes.save(index, self.lanes[index].trail.push());
                }
                return self.finish_stragglers(busy, sweeps);
            }
            let Stopped { broken, solved, at_rest } =
                boxes.settle(simd, self.extra, busy, &mut sweeps);

            let (mut finished, first_solved) = self.count_solutions(solved);
            finished |= self.count_guesses(at_rest);
            let mut waiting = first_solved | at_rest & !finished;
            while waiting != 0 {
                let moved = boxes.unload(simd, &mut waiting, &mut boards);
                self.record_or_guess(simd, boards.iter().zip(ones(moved)), solved, &mut boxes);
            }
            returning = broken | solved & !finished;
            finished |= self.backtrack(returning, broken);
            if sweeps >= next_poll {
                next_poll += POLL_INTERVAL;
                finished |= self.poll(busy & !finished);
            }
            self.count_work(finished, sweeps);
            busy &= !finished;
        }
    }

    /// Gives puzzles to idle lanes, and returns the lanes that got one.
    #[inline(always)]
    fn take_up<'p, S: Simd>(
        &mut self,
        simd: S,
        idle: u64,
        puzzles: &mut impl Iterator<Item = Given<'p>>,
        sweeps: u64,
    ) -> u64 {
        if self.task.is_cancelled() {
            self.outcomes.extend(puzzles.by_ref().map(|_| Outcome::CANCELLED));
        }
        let mut taken = 0;
        for index in ones(idle) {
            let Some(puzzle) = puzzles.next() else { break };
            let lane = &mut self.lanes[index];
            (lane.slot, lane.first_sweep, lane.started) = (self.outcomes.len(), sweeps, None);
            lane.trail.clear();
            puzzle.write(simd, lane.trail.push());
            lane.trail.pop();
            self.outcomes.push(Outcome::NOTHING);
            taken |= 1 << index;
        }
        taken
    }

    /// Returns the lanes that have reached the limit, and those that have their first solution.
    #[inline(always)]
    fn count_solutions(&mut self, solved: u64) -> (u64, u64) {
        let (mut finished, mut first) = (0, 0);
        for index in ones(solved) {
            let lane = &mut self.lanes[index];
            let outcome = &mut self.outcomes[lane.slot];
            outcome.solutions += 1;
            lane.trail.note_solution();
            finished |= u64::from(outcome.solutions == self.task.limit()) << index;
            first |= u64::from(outcome.solutions == 1) << index;
        }
        (finished, first)
    }

    /// Records the boards that are solved, and guesses on the others.
    #[inline(always)]
    fn record_or_guess<'b, S: Simd>(
        &mut self,
        simd: S,
        boards: impl Iterator<Item = (&'b BoxBoard, usize)>,
        solved: u64,
        boxes: &mut Boxes<S>,
    ) {
        // The widest vectors estimate two boards at once, so a board waits for a partner.
        let mut unpaired = None;
        for (board, index) in boards {
            let lane = &mut self.lanes[index];
            if solved >> index & 1 == 1 {
                write_solution(
                    &board.load(simd),
                    self.outcomes[lane.slot].first.insert(Grid::EMPTY),
                );
            } else if let Some(guess) = lane.trail.quick_guess(simd, board) {
                self.guess(simd, (board, index), guess, boxes);
            } else if S::u16s::LEN < 32 {
                self.guess(simd, (board, index), cheapest(simd, board), boxes);
            } else if let Some(partner @ (other, _)) = unpaired.take() {
                let guesses = cheapest_of_both(simd, [board, other]);
                self.guess(simd, (board, index), guesses[0], boxes);
                self.guess(simd, partner, guesses[1], boxes);
            } else {
                unpaired = Some((board, index));
            }
        }
        if let Some(last @ (board, _)) = unpaired {
            self.guess(simd, last, cheapest(simd, board), boxes);
        }
    }

    #[inline(always)]
    fn guess<S: Simd>(
        &mut self,
        simd: S,
        (board, index): (&BoxBoard, usize),
        guess: Guess,
        boxes: &mut Boxes<S>,
    ) {
        boxes.place(simd, index, self.lanes[index].trail.branch(simd, board, guess));
    }

    /// Returns the lanes with nothing left to search.
    #[inline(always)]
    fn backtrack(&mut self, lanes: u64, broken: u64) -> u64 {
        let mut finished = 0;
        for index in ones(lanes) {
            let trail = &mut self.lanes[index].trail;
            if broken >> index & 1 == 1 {
                trail.note_dead_end();
            }
            finished |= u64::from(trail.pop().is_none()) << index;
        }
        finished
    }

    /// Returns the lanes that may guess no more.
    #[inline(always)]
    fn count_guesses(&mut self, lanes: u64) -> u64 {
        let mut finished = 0;
        for index in ones(lanes) {
            let outcome = &mut self.outcomes[self.lanes[index].slot];
            if outcome.guesses == self.task.max_guesses {
                outcome.halt = Some(Halt::Guesses);
                finished |= 1 << index;
            } else {
                outcome.guesses += 1;
            }
        }
        finished
    }

    /// Returns the lanes that must give up.
    #[cold]
    fn poll(&mut self, lanes: u64) -> u64 {
        let mut finished = 0;
        for index in ones(lanes) {
            let lane = &mut self.lanes[index];
            let halt = self.task.poll(&mut lane.started);
            self.outcomes[lane.slot].halt = halt;
            finished |= u64::from(halt.is_some()) << index;
        }
        finished
    }

    #[inline(always)]
    fn count_work(&mut self, lanes: u64, sweeps: u64) {
        for index in ones(lanes) {
            let lane = &self.lanes[index];
            let outcome = &mut self.outcomes[lane.slot];
            outcome.work +=
                PUZZLE_WORK + (sweeps - lane.first_sweep) + GUESS_WORK * outcome.guesses;
        }
    }

    /// Hands each lane's search, as it stands, to `band`.
    #[inline(never)]
    fn finish_stragglers(mut self, busy: u64, sweeps: u64) {
        // A puzzle's clock stands still while it waits for those before it.
        let now = self.task.now();
        for index in ones(busy) {
            let lane = &mut self.lanes[index];
            let outcome = &mut self.outcomes[lane.slot];
            let spent = now
                .zip(lane.started)
                .map_or(Duration::ZERO, |(now, then)| now.saturating_sub(then));
            let task = self.task.after(spent);
            *outcome = Search::resume(&task, *outcome, |search| {
                band::explore(self.level, self.extra, &mut lane.trail, search)
            });
        }
        self.count_work(busy, sweeps);
    }
}
