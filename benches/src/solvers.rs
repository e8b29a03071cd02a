//! Each solver on each dataset, in memory, proving uniqueness.

use std::time::{Duration, Instant};

use criterion::{BatchSize, Criterion, Throughput};
use ninefold_core::{Grid, Random, Solver, SolverSpec, Task};

use crate::setup::{dataset, equivalents};

const DATASETS: [&str; 5] = ["easy", "minimal", "hard", "multiple", "unsolvable"];
const PUZZLES: usize = 1000;

/// A solver that cannot finish one pass in this time is left out for that dataset.
const PATIENCE: Duration = Duration::from_secs(2);

pub(crate) fn bench(criterion: &mut Criterion) {
    for name in DATASETS {
        let puzzles = dataset(name);
        let mut group = criterion.benchmark_group(format!("solvers/{name}"));
        group.throughput(Throughput::Elements(PUZZLES as u64));
        for spec in SolverSpec::built_in() {
            let (mut solver, random) = (spec.build(), &mut Random::new(1, 0));
            if !can_finish(solver.as_mut(), &equivalents(&puzzles, PUZZLES, random)) {
                eprintln!("solvers/{name}/{}: left out, as too slow", spec.name());
                continue;
            }
            group.bench_function(spec.name(), |bencher| {
                bencher.iter_batched_ref(
                    || equivalents(&puzzles, PUZZLES, random),
                    |batch| solver.solve_all(batch, &Task::default()),
                    BatchSize::PerIteration,
                );
            });
        }
        group.finish();
    }
}

fn can_finish(solver: &mut dyn Solver, puzzles: &[Grid]) -> bool {
    let start = Instant::now();
    let clock = || start.elapsed();
    let task = Task::default().with_timeout(PATIENCE, &clock);
    puzzles.iter().all(|grid| solver.solve(grid, &task).halt().is_none() && clock() < PATIENCE)
}
