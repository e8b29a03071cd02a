//! Each solver on each dataset, in memory, proving uniqueness.

use std::{hint::black_box, time::Instant};

use criterion::{Criterion, SamplingMode, Throughput};
use ninefold_core::{Random, SolverSpec, Task, Transform};

use crate::setup::dataset;

const DATASETS: [&str; 5] = ["easy", "minimal", "hard", "multiple", "unsolvable"];
/// Enough puzzles to keep the lanes full, and few enough for their outcomes to stay in the cache.
const BATCH: usize = 2048;

/// An iteration is one puzzle, so that a slow solver gets few and a batched one gets many at once.
pub(crate) fn bench(criterion: &mut Criterion) {
    for name in DATASETS {
        let puzzles = dataset(name);
        let mut group = criterion.benchmark_group(format!("solvers/{name}"));
        group.throughput(Throughput::Elements(1)).sampling_mode(SamplingMode::Flat);
        for spec in SolverSpec::built_in() {
            let (mut solver, random) = (spec.build(), &mut Random::new(1, 0));
            let mut fresh =
                puzzles.iter().cycle().map(|grid| Transform::random(random).apply(grid));
            group.bench_function(spec.name(), |bencher| {
                bencher.iter_custom(|count| {
                    let batch: Vec<_> = fresh.by_ref().take(count as usize).collect();
                    let mut outcomes = Vec::with_capacity(BATCH);
                    let start = Instant::now();
                    for puzzles in batch.chunks(BATCH) {
                        outcomes.clear();
                        solver.solve_each(&mut puzzles.iter(), &Task::default(), &mut outcomes);
                        black_box(&outcomes);
                    }
                    start.elapsed()
                });
            });
        }
        group.finish();
    }
}
