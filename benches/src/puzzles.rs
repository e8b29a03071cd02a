//! Making puzzles, and finding their canonical forms, on one thread.

use criterion::{BatchSize, Criterion, Throughput};
use ninefold_core::{Generator, Grid, Lanes, PuzzleKind, Random, Solver, Symmetry, Task};

use crate::setup::{dataset, equivalents};

pub(crate) fn bench(criterion: &mut Criterion) {
    generate(criterion);
    canonical(criterion);
}

fn generate(criterion: &mut Criterion) {
    let of_kind = |kind| Generator::new(1).with_kind(kind);
    let mut group = criterion.benchmark_group("generate");
    for (name, generator, count) in [
        ("easy", of_kind(PuzzleKind::Easy), 512),
        ("minimal", of_kind(PuzzleKind::Minimal), 512),
        ("minimal-rotate180", Generator::new(1).with_symmetry(Symmetry::Rotate180), 512),
        ("hard", of_kind(PuzzleKind::Hard), 1),
        ("multiple", of_kind(PuzzleKind::Multiple), 512),
        ("unsolvable", of_kind(PuzzleKind::Unsolvable), 32),
    ] {
        let mut next = 0;
        group.throughput(Throughput::Elements(count)).bench_function(name, |bencher| {
            bencher.iter(|| {
                next += count;
                generator.puzzles(next - count..next).expect("puzzles")
            });
        });
    }
    group.finish();
}

fn canonical(criterion: &mut Criterion) {
    const GRIDS: usize = 100;
    let minimal = dataset("minimal");
    let outcomes = Lanes::default().solve_all(&minimal[..GRIDS], &Task::default());
    let solved = outcomes.iter().filter_map(|outcome| outcome.solution().copied()).collect();
    let mut group = criterion.benchmark_group("canonical");
    group.throughput(Throughput::Elements(GRIDS as u64));
    for (name, grids) in [
        ("empty", vec![Grid::EMPTY]),
        ("minimal", minimal),
        ("easy", dataset("easy")),
        ("solved", solved),
    ] {
        let random = &mut Random::new(1, 0);
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(
                || equivalents(&grids, GRIDS, random),
                |batch| batch.iter().map(Grid::canonical).max(),
                BatchSize::PerIteration,
            );
        });
    }
    group.finish();
}
