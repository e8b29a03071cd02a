//! What each lane does between two sweeps.

use std::time::Duration;

use fearless_simd::prelude::*;

use super::{
    boards::{Board, Boards},
    branch,
    sweep::sweep,
};
use crate::{Grid, Halt, Outcome, Task, bits::ones};

/// Sweeps between two looks at the clock and the cancel flag: about 100 µs.
const POLL_INTERVAL: u64 = 256;

#[derive(Default)]
pub(super) struct Lane {
    /// The puzzle's position among the outcomes.
    slot: usize,
    first_sweep: u64,
    started: Option<Duration>,
    /// The boards to come back to, each without the digit that was guessed.
    stack: Vec<Board>,
}

#[inline(always)]
pub(super) fn run<S: Simd>(
    simd: S,
    lanes: &mut Vec<Lane>,
    puzzles: &mut dyn Iterator<Item = &Grid>,
    task: &Task<'_>,
    outcomes: &mut Vec<Outcome>,
) {
    lanes.resize_with(S::u16s::LEN, Lane::default);
    let mut puzzles = puzzles.fuse();
    let mut boards = Boards::new(simd);
    let mut busy = 0_u64;
    for sweeps in 0_u64.. {
        let mut idle = !busy & ((1 << S::u16s::LEN) - 1);
        while idle != 0
            && let Some(puzzle) = puzzles.next()
        {
            if task.is_cancelled() {
                outcomes.push(Outcome { halt: Some(Halt::Cancelled), ..Outcome::NOTHING });
                continue;
            }
            let index = idle.trailing_zeros() as usize;
            boards.start(index, puzzle);
            let lane = &mut lanes[index];
            (lane.slot, lane.first_sweep, lane.started) = (outcomes.len(), sweeps, None);
            lane.stack.clear();
            outcomes.push(Outcome::NOTHING);
            (busy, idle) = (busy | 1 << index, idle & (idle - 1));
        }
        if busy == 0 {
            return;
        }

        let swept = sweep(simd, &mut boards);
        let at_rest = busy & !swept.broken & !swept.changed;
        let mut finished = 0;
        for index in ones(at_rest & !swept.open) {
            let outcome = &mut outcomes[lanes[index].slot];
            if outcome.first.is_none() {
                outcome.first = Some(boards.solution(index));
            }
            outcome.solutions += 1;
            finished |= u64::from(outcome.solutions == task.limit()) << index;
        }
        for index in ones(at_rest & swept.open) {
            let lane = &mut lanes[index];
            let outcome = &mut outcomes[lane.slot];
            if outcome.guesses == task.max_guesses {
                outcome.halt = Some(Halt::Guesses);
                finished |= 1 << index;
                continue;
            }
            outcome.guesses += 1;
            let mut board = [0; 81];
            boards.save(index, &mut board);
            let cell = branch::choose(&board);
            let lowest = board[cell] & board[cell].wrapping_neg();
            board[cell] ^= lowest;
            boards.set(index, cell, lowest);
            lane.stack.push(board);
        }
        for index in ones((busy & swept.broken | at_rest & !swept.open) & !finished) {
            match lanes[index].stack.pop() {
                Some(board) => boards.restore(index, &board),
                None => finished |= 1 << index,
            }
        }
        if sweeps % POLL_INTERVAL == POLL_INTERVAL - 1 {
            for index in ones(busy & !finished) {
                let lane = &mut lanes[index];
                let halt = task.poll(&mut lane.started);
                outcomes[lane.slot].halt = halt;
                finished |= u64::from(halt.is_some()) << index;
            }
        }
        for index in ones(finished) {
            outcomes[lanes[index].slot].work = sweeps + 1 - lanes[index].first_sweep;
        }
        busy &= !finished;
    }
}
