//! Starts an outside solver's engines, and tests the solver off the clock.

use std::{slice, time::Duration};

use ninefold_core::AnyGrid;
use ninefold_results::{Outside, Timing};
use ninefold_text::counted;

use super::{
    external::External, fingerprint::fingerprint, plugin::Plugin, program::Program,
    spec::OutsideSolver, test_puzzles,
};
use crate::{
    Error,
    solving::{Engine, EngineConfig, Engines},
};

/// Returns an engine for each thread, and what the manifest says of the solver. The tests use puzzles
/// of the same shape as `example`.
pub(crate) fn start(
    solver: &OutsideSolver,
    threads: usize,
    config: &EngineConfig,
    example: &AnyGrid,
) -> Result<(Engines, Outside), Error> {
    let warm_up = &test_puzzles::warm_up(example);
    let mut engines = match solver {
        OutsideSolver::External(command) => {
            replicate(External::start(command, config, warm_up)?, threads, External::another)
        }
        OutsideSolver::Plugin { library, symbol, host } => {
            let first = Plugin::start(host, library, symbol, config, warm_up)?;
            replicate(first, threads, Plugin::another)
        }
        OutsideSolver::Program { launch, layout, host } => {
            let first = Program::start(host, launch, *layout, config, warm_up)?;
            replicate(first, threads, Program::another)
        }
    }?;
    let false_count = false_count(&mut *engines[0], example, config.task.limit);
    // The tests are not part of the solver's time.
    engines[0].take_elapsed();
    Ok((engines, Outside { hash: fingerprint(solver), false_count, ..Outside::default() }))
}

/// `first`, followed by as many further engines as there are other threads.
fn replicate<E: Engine + 'static>(
    first: E,
    threads: usize,
    another: fn(&E) -> Result<E, Error>,
) -> Result<Engines, Error> {
    let others = (1..threads).map(|_| another(&first)).collect::<Result<Vec<_>, _>>()?;
    Ok([first].into_iter().chain(others).map(|engine| Box::new(engine) as _).collect())
}

/// Describes the first false count that the solver gives for a puzzle with several solutions. Most
/// datasets have no such puzzle, and would reward a solver that always stops at the first solution.
fn false_count(engine: &mut dyn Engine, example: &AnyGrid, limit: u64) -> Option<String> {
    for (puzzle, solutions) in test_puzzles::ambiguous(example, limit) {
        let answer = engine.answer(slice::from_ref(&puzzle), Duration::ZERO, Timing::Amortised);
        let said = answer.first().filter(|answer| answer.failure.is_none())?.solutions;
        if said != solutions {
            let said = counted(said, "solution");
            let at_least = if solutions == limit { "at least " } else { "" };
            return Some(format!(
                "it said {said} of a test puzzle that has {at_least}{solutions}: {puzzle}"
            ));
        }
    }
    None
}
