//! The same for other shapes.

use std::{io::Write, mem, sync::Mutex, time::Duration};

use ninefold_core::{Band, Puzzle, Solver, Task};
use ninefold_results::Output;
use rayon::prelude::*;

use super::{Format, search::Enumeration};
use crate::{Error, lock::lock};

/// Cutting a puzzle into parts makes its proofs longer, so it waits until there are more solutions.
const FEW: u64 = 1000;
/// Parts differ widely in size, so each thread needs many.
const PARTS_FOR_A_THREAD: usize = 32;
const BUFFER_BYTES: usize = 64 << 10;

impl Enumeration<'_> {
    pub(super) fn count_shaped(&self, puzzle: &Puzzle) {
        let few = self.search(puzzle, Task::default().with_limit(FEW + 1), &|| false);
        if few <= FEW || few > self.limit {
            return self.add(few);
        }
        let parts = split(puzzle, PARTS_FOR_A_THREAD * self.context.threads());
        let all = Task::default().with_limit(u64::MAX);
        let count = |part| self.add(self.search(part, all, &|| self.is_past_limit()));
        self.context.pool.install(|| parts.par_iter().with_max_len(1).for_each(count));
    }

    pub(super) fn list_shaped(
        &self,
        puzzle: &Puzzle,
        format: Format,
        output: &mut Output,
    ) -> Result<(), Error> {
        let state = Mutex::new((Vec::new(), &mut *output, Ok(())));
        let write = |digits: &[u8]| {
            let (text, output, written) = &mut *lock(&state);
            self.add(1);
            let _ = match Puzzle::from_digits(puzzle.shape(), digits) {
                _ if self.is_past_limit() => Ok(()),
                Ok(solution) if format == Format::Grid => writeln!(text, "{solution:#}"),
                _ => writeln!(text, "{}", puzzle.shape().spell(digits.iter().copied())),
            };
            if text.len() > BUFFER_BYTES && written.is_ok() {
                *written = self.context.write(output, &mem::take(text));
            }
        };
        let all = Task::default().with_limit(u64::MAX).with_listener(&write);
        self.search(puzzle, all, &|| lock(&state).2.is_err());
        let (text, output, written) = &mut *lock(&state);
        mem::replace(written, Ok(())).and_then(|()| self.context.write(output, text))
    }

    /// The number of solutions, up to the task's limit, or until it `has_enough`.
    fn search(
        &self,
        puzzle: &Puzzle,
        task: Task<'_>,
        has_enough: &(dyn Fn() -> bool + Sync),
    ) -> u64 {
        // Solvers look at their clock now and then, so one that jumps stops them.
        let clock = || if has_enough() { Duration::MAX } else { Duration::ZERO };
        let task = task.with_limit(task.limit().min(self.limit.saturating_add(1)));
        let task = task.with_cancel(&self.context.cancel).with_timeout(Duration::MAX, &clock);
        if has_enough() { 0 } else { Band::default().solve(puzzle, &task).solutions() }
    }
}

/// Puzzles that have each solution once between them.
fn split(puzzle: &Puzzle, wanted: usize) -> Vec<Puzzle> {
    let mut parts = vec![puzzle.clone()];
    for (cell, &marks) in puzzle.candidates().iter().enumerate() {
        if parts.len() >= wanted {
            break;
        }
        let with = |part: &Puzzle, bit: u64| {
            let mut candidates = part.candidates().to_vec();
            candidates[cell] = bit;
            Puzzle::from_candidates(puzzle.shape(), candidates)
                .ok()
                .filter(|it| it.clash().is_none())
        };
        let bits = || (0..u64::BITS).map(|bit| 1 << bit).filter(|bit| marks & bit != 0);
        parts =
            parts.iter().flat_map(|part| bits().filter_map(move |bit| with(part, bit))).collect();
    }
    parts
}
