//! Sudoku Explainer's rating, and its steps.

use std::{
    collections::BTreeSet,
    convert::Infallible,
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use ninefold_core::{
    AnyGrid, Band, ChainNode, Explainer, GenerateError, Generator, Grid, Halt, PuzzleKind, Random,
    SeRange, SeRater, SeRating, SeTechnique, Solver, Step, Task, Transform,
};

/// Rare techniques and nested chains. The ratings are those of sukaku-forge 0.6.0. The last two
/// puzzles are Arto Inkala's of 2012, and jpf's Easter Monster.
const RARE: &str = "\
..6..3..4.2.7...5.......8..6..5....8..9.....1312...5.....1963.......82...94...... 4.7/1.2/1.2
...8..52.1.8.2..747..1...9...9.......6.7..1.....4...57...6.....69...3....2..179.. 5.0/1.2/1.2
9.8...26...61..9.5.............72.4....5..1.279........8..9....3.....65.16..4.... 5.2/1.2/1.2
8593.2.....6.8.............9..41.6....4..81......9...4.6...3.7..75....8...8..73.5 5.4/1.2/1.2
......6..81.......5..3.8..16...2...7.......3..97....5...125.9.3....6.....3.8..7.. 5.8/1.2/1.2
2.........1..8..7......95..96...4.....3..27.....3.64..7.95...28...2...5..8.....9. 5.9/1.2/1.2
...71..............5.23.9....2....3.8..5..62.9....38...9...2.1.5....8..6.1.95..7. 6.2/1.2/1.2
..6..3....4.5.....9....84.2754.........1..........79....7....6.8..4....5.29.8..7. 7.5/1.2/1.2
4..5....1.....7.9..1..3.2...8...63......5...2..6..3..79...4.1....7.......2.6....9 9.4/9.4/6.7
...8.......2..54...1..3...67..6....8..4..87...8.....3..9......1..5.7....2....49.. 9.9/6.7/6.7
7..4.......8..1.9..1..5...3..25..7...8...6.1.....3...66...8.4...7.........19.2... 10.0/1.2/1.2
8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.. 10.7/10.7/9.7
1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1 11.6/11.6/10.8";

fn rated(lines: &'static str) -> impl Iterator<Item = (Grid, &'static str)> {
    let records = lines.lines().filter(|line| !line.starts_with('#'));
    records.map(|line| (line[..81].parse().unwrap(), line[81..].trim()))
}

fn steps(puzzle: Grid) -> Vec<Step> {
    let mut steps = Vec::new();
    let keep = |step: &Step| {
        steps.push(step.clone());
        Ok::<_, Infallible>(())
    };
    let Ok(outcome) = Explainer::SE.explain(&AnyGrid::Classic(puzzle), &Task::default(), keep);
    assert_eq!((outcome.solutions(), outcome.guesses()), (1, 0), "{puzzle}");
    steps
}

/// The rare puzzles, equivalents of all but the slowest, and some that are generated.
fn varied_puzzles() -> Vec<Grid> {
    let (random, rare) = (&mut Random::new(1, 0), || rated(RARE).map(|it| it.0));
    let mut puzzles = Generator::new(31).puzzles(0..400).unwrap();
    puzzles.extend(rare().chain(rare().take(11).map(|it| Transform::random(random).apply(&it))));
    puzzles
}

#[test]
fn ratings_equal_those_of_sudoku_explainer() {
    let (mut rater, mut count) = (SeRater::default(), 0);
    for (puzzle, rating) in
        rated(include_str!("../fixtures/minimal-se-ratings.txt")).chain(rated(RARE))
    {
        assert_eq!(rater.rate(&puzzle, &Task::default()).to_string(), rating, "{puzzle}");
        count += 1;
    }
    assert!(count > 2000);
}

#[test]
fn no_step_goes_against_the_solution_and_the_steps_give_the_rating() {
    let (mut rater, mut techniques) = (SeRater::default(), BTreeSet::new());
    for puzzle in varied_puzzles() {
        let outcome = Band::default().solve(&puzzle, &Task::default());
        let is_true =
            |&(cell, digit): &(usize, u8)| outcome.solution().unwrap().digits()[cell] == digit;
        let mut rating = SeRating::default();
        for step in steps(puzzle) {
            assert!(step.placement.iter().all(is_true), "{puzzle}: {}", step.text);
            assert!(!step.eliminations.iter().any(is_true), "{puzzle}: {}", step.text);
            assert!(step.placement.is_some() || !step.eliminations.is_empty());
            check_chain(&step.chain, Some(&step.candidates));
            rating.add_step(step.rating.unwrap(), step.placement.is_some());
            techniques.insert(step.kind.name());
        }
        // Only the rating is found with shortcuts.
        assert_eq!(rating, rater.rate(&puzzle, &Task::default()), "{puzzle}");
    }
    let unused = Vec::from_iter(
        SeTechnique::all().map(SeTechnique::name).filter(|it| !techniques.contains(it)),
    );
    assert_eq!(unused, ["nested-4", "nested-5"]);
}

/// Each node follows from its parents by the rules. An inner chain has fewer `candidates`, which are not known.
fn check_chain(nodes: &[ChainNode], candidates: Option<&[u64]>) {
    let units = |cell: usize, digit: u8| {
        let houses =
            [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3].map(|house| (house, digit));
        [(cell, 0), houses[0], houses[1], houses[2]]
    };
    let all = (0..81).flat_map(|cell| (1..=9).map(move |digit| (cell, digit)));
    for (at, node) in nodes.iter().enumerate() {
        let (own, parents) = (
            (node.cell, node.digit),
            Vec::from_iter(node.parents.iter().map(|&it| &nodes[..at][it])),
        );
        let named = BTreeSet::from_iter(parents.iter().map(|it| (it.cell, it.digit)));
        let has_all_parents =
            |unit| named.iter().all(|&(cell, digit)| units(cell, digit).contains(&unit));
        let shared =
            Vec::from_iter(units(own.0, own.1).into_iter().filter(|&it| has_all_parents(it)));
        match (&parents[..], candidates) {
            ([], _) => {}
            ([parent], _) if parent.is_on => {
                assert!(!node.is_on && !shared.is_empty() && !named.contains(&own))
            }
            (_, Some(candidates)) if node.is_on => {
                let is_left =
                    |&(cell, digit): &(usize, u8)| candidates[cell] >> (digit - 1) & 1 == 1;
                let others = |unit| {
                    all.clone()
                        .filter(is_left)
                        .filter(move |&it| it != own && units(it.0, it.1).contains(&unit))
                };
                assert!(parents.iter().all(|it| !it.is_on));
                assert!(
                    shared.iter().any(|&unit| others(unit).eq(named.iter().copied())),
                    "{node:?}"
                );
            }
            _ => assert!(parents.iter().all(|it| !it.is_on)),
        }
        check_chain(&node.inner, None);
    }
}

#[test]
fn chains_are_written_as_the_forums_write_them() {
    let first = |range: &str| {
        let puzzle = Generator::new(1).with_se(range.parse().unwrap()).puzzles(0..1).unwrap()[0];
        steps(puzzle).into_iter().find(|it| it.rating == range.parse().ok()).unwrap().text
    };
    assert_eq!(
        first("7.1"),
        "r1c4 = 4: (4=8)r1c4 - (8)r1c5 = (8)r5c5 - (4)r5c5 = (4)r8c5 - (4)r9c4 = (4)r1c4, so one end is \
         true, and both are this candidate"
    );
    assert_eq!(
        Vec::from_iter(first("8.3").lines()),
        [
            "remove 5 from r7c5: this follows from each candidate of r8c1",
            "if r8c1=2 -> r8c6=5 (last in cell) -> r7c5<>5 (by r8c6=5)",
            "if r8c1=3 -> r7c2=5 (last in cell) -> r7c5<>5 (by r7c2=5)",
            "if r8c1=9 -> r7c5=9 (last in box 8) -> r7c5<>5 (by r7c5=9)",
        ]
    );
}

#[test]
fn a_time_out_gives_a_lower_bound() {
    let ((puzzle, _), mut rater) = (rated(RARE).nth(11).unwrap(), SeRater::default());
    let whole = rater.rate(&puzzle, &Task::default());
    for ticks in [0, 10, 1000] {
        let count = AtomicU64::new(0);
        let clock = || Duration::from_secs(count.fetch_add(1, Ordering::Relaxed));
        let part =
            rater.rate(&puzzle, &Task::default().with_timeout(Duration::from_secs(ticks), &clock));
        assert_eq!(part.halt, Some(Halt::Time));
        assert!(
            part.er.get() >= 6.5
                && part.er <= whole.er
                && part.ep <= whole.ep
                && part.ed <= whole.ed
        );
    }
    assert_eq!(rater.rate(&puzzle, &Task::default()), whole);
}

#[test]
fn generated_puzzles_are_in_their_range_in_any_batch() {
    for (range, lowest, highest) in
        [("1.2", 1.2, 1.2), ("2.6-4.4", 2.6, 4.4), ("7.3-8.5", 7.3, 8.5)]
    {
        let generator = Generator::new(5).with_se(range.parse().unwrap());
        for generator in [generator, generator.with_kind(PuzzleKind::Unique).with_clues(26)] {
            let puzzles = generator.puzzles(0..6).unwrap();
            assert_eq!(puzzles[4..], generator.puzzles(4..6).unwrap());
            for puzzle in puzzles {
                let rating = SeRater::default().rate(&puzzle, &Task::default()).er.get();
                assert!((lowest..=highest).contains(&rating), "{puzzle}");
            }
        }
    }
}

#[test]
fn a_range_that_cannot_be_met_is_refused() {
    for wrong in ["", "hard", "7.25", "0.5-2", "8.5-7.0", "7-13"] {
        assert!(wrong.parse::<SeRange>().is_err(), "{wrong}");
    }
    let generator = |range: &str| Generator::new(1).with_se(range.parse().unwrap());
    let other_shape = generator("7").with_shape("x".parse().unwrap());
    for refused in [
        generator("6.3-6.4"),
        generator("10-11"),
        generator("2").with_kind(PuzzleKind::Hard),
        other_shape,
    ] {
        assert!(matches!(refused.check(), Err(GenerateError::Refused(_))));
    }
    let easy = generator("7").with_kind(PuzzleKind::Easy).with_max_attempts(20);
    assert_eq!(easy.puzzles(0..1), Err(GenerateError::TooRare(20)));
}
