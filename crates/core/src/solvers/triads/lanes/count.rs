//! Counts one puzzle's solutions in all lanes at once. The lanes share one trail: each leaves its
//! other branches there, and takes any branch when it has finished its own.

use fearless_simd::{dispatch, prelude::*};

use super::{boxes::Boxes, transfer::SLOTS};
use crate::{
    VectorLevel,
    mask::ones,
    solvers::triads::{
        board::BoxBoard,
        branch::{Guess, survey},
        houses::Houses,
        trail::BoardTrail,
    },
};

/// A stretch of counting takes about a millisecond.
const SWEEPS: u64 = 2048;

/// Where solutions are this rare, `band`'s better guesses are worth more than the lanes.
const SWEEPS_WITHOUT_SOLUTION: u64 = 64;

/// Counts solutions for a stretch, and leaves the rest of the search on the trail.
pub(in crate::solvers::triads) fn count_some(level: VectorLevel, trail: &mut BoardTrail) -> u64 {
    dispatch!(level.level, simd => count(simd, trail))
}

#[inline(always)]
fn count<S: Simd>(simd: S, trail: &mut BoardTrail) -> u64 {
    let mut boxes = Boxes::new(simd);
    // How many solutions each lane's solution will stand for, and the lanes where that is not 1.
    let (mut worth, mut doubled) = ([1_u64; 64], 0_u64);
    let mut boards = [BoxBoard::EMPTY; SLOTS];
    let (mut busy, mut solutions, mut sweeps, mut last_find) = (0_u64, 0, 0, 0);
    loop {
        if sweeps < SWEEPS && sweeps - last_find < SWEEPS_WITHOUT_SOLUTION {
            let (idle, mut new) = (!busy & Boxes::<S>::LANES, 0);
            let boards = trail.pop_up_to(idle.count_ones() as usize);
            for lane in ones(idle).take(boards.len()) {
                worth[lane] = 1;
                new |= 1 << lane;
            }
            boxes.load(simd, new, |lane| &boards[(new >> lane >> 1).count_ones() as usize]);
            busy |= new;
        } else {
            // The trail cannot store `worth`, so doubled lanes run to their end.
            for lane in ones(busy & !doubled) {
                boxes.save(lane, trail.push());
            }
            busy = doubled;
        }
        if busy == 0 {
            break;
        }

        let stopped = boxes.settle(simd, &Houses::NONE, busy, &mut sweeps);
        for lane in ones(stopped.solved) {
            (solutions, last_find) = (solutions + worth[lane], sweeps);
        }
        let mut waiting = stopped.at_rest;
        while waiting != 0 {
            let moved = boxes.unload(simd, &mut waiting, &mut boards);
            for (board, lane) in boards.iter().zip(ones(moved)) {
                let survey = survey(simd, board);
                let guess = Guess::in_cell(board, survey.tightest);
                boxes.place(simd, lane, guess.first);
                // With only pairs left, each digit has two places in a unit, so the cells that a guess
                // fills can all swap to their other digits: both branches have as many solutions.
                if survey.has_only_pairs {
                    worth[lane] *= 2;
                    doubled |= 1 << lane;
                } else {
                    guess.rule_out(simd, board, trail.push());
                }
            }
        }
        busy &= !(stopped.solved | stopped.broken);
        doubled &= busy;
    }
    solutions
}
