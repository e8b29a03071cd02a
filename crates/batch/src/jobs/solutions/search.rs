//! The search of one puzzle: a listing on one thread, or a count on all.

use std::{
    io::Write,
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use ninefold_core::{Grid, Solutions};
use ninefold_results::Output;

use super::Format;
use crate::{Error, runner::Context};

/// The solutions of one puzzle so far. It looks for one more than the limit, which tells an
/// exact count from a bound.
pub(super) struct Enumeration<'a> {
    found: AtomicU64,
    pub(super) limit: u64,
    pub(super) context: &'a Context,
}

impl<'a> Enumeration<'a> {
    pub(super) fn new(limit: u64, context: &'a Context) -> Self {
        Self { found: AtomicU64::new(0), limit, context }
    }

    pub(super) fn add(&self, solutions: u64) {
        self.found.fetch_add(solutions, Relaxed);
        self.context.progress.advance(solutions, 0);
    }

    pub(super) fn within_limit(&self) -> u64 {
        self.found.load(Relaxed).min(self.limit)
    }

    pub(super) fn is_past_limit(&self) -> bool {
        self.found.load(Relaxed) > self.limit
    }

    fn wants_more_of(&self, search: &Solutions) -> bool {
        !search.is_exhausted() && !self.is_past_limit() && !self.context.is_cancelled()
    }

    pub(super) fn list(
        &self,
        puzzle: &Grid,
        format: Format,
        output: &mut Output,
    ) -> Result<(), Error> {
        let (mut search, mut text) = (Solutions::new(puzzle), Vec::new());
        while self.wants_more_of(&search) {
            let (room, mut found) = (self.limit - self.within_limit(), 0);
            text.clear();
            search.visit_some(|solution| {
                found += 1;
                match format {
                    _ if found > room => {}
                    Format::Grid => _ = writeln!(text, "{solution:#}"),
                    _ => text.extend(solution.to_ascii().iter().chain(b"\n")),
                }
            });
            self.add(found);
            self.context.write(output, &text)?;
        }
        Ok(())
    }

    pub(super) fn count(&self, puzzle: &Grid) {
        let mut search = Solutions::new(puzzle);
        // Most puzzles end here, sooner than a thread could be woken.
        self.add(search.count_some());
        if self.wants_more_of(&search) {
            let idle = AtomicUsize::new(self.context.threads() - 1);
            self.context.pool.scope(|scope| self.count_and_share(search, &idle, scope));
        }
    }

    fn count_and_share<'s>(
        &'s self,
        mut search: Solutions,
        idle: &'s AtomicUsize,
        scope: &rayon::Scope<'s>,
    ) {
        while self.wants_more_of(&search) {
            if idle.fetch_update(Relaxed, Relaxed, |threads| threads.checked_sub(1)).is_ok() {
                match search.split() {
                    Some(part) => scope.spawn(move |scope| self.count_and_share(part, idle, scope)),
                    None => _ = idle.fetch_add(1, Relaxed),
                }
            }
            self.add(search.count_some());
        }
        idle.fetch_add(1, Relaxed);
    }
}
