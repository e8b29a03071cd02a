//! Puzzles of any shape have one form exactly when a transformation turns one into the other.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Mutex,
};

use ninefold_core::{Puzzle, Random, Shape, SolverSpec, Task, Transform};

/// Every kind of box and rule that fits the side.
fn shapes(side: usize, random: &mut Random) -> Vec<Shape> {
    let mut regions = Vec::from_iter((0..side * side).map(|cell| cell / side));
    let stripes = Shape::jigsaw(&regions);
    random.shuffle(&mut regions);
    let heights = (2..side).filter(|&rows| side.is_multiple_of(rows));
    let boxes = heights.map(|rows| Shape::with_boxes(rows, side / rows));
    let plain = boxes.chain([stripes, Shape::jigsaw(&regions)]).map(Result::unwrap);
    let with_windows = plain.flat_map(|it| it.and_windows().into_iter().chain([it]));
    with_windows.flat_map(|it| [it.and_diagonals(), it]).collect()
}

/// Grids that are empty, full, highly symmetric or random, as clues and as pencil marks.
fn puzzles(shape: &Shape, random: &mut Random) -> Vec<Puzzle> {
    let (side, (rows, columns)) = (shape.side(), shape.boxes().unwrap_or((1, shape.side())));
    let all = u64::MAX >> (64 - side);
    let full =
        |row: usize, column: usize| 1 << ((row % rows * columns + row / rows + column) % side);
    let puzzle = |kind| {
        let cell = |cell| match (kind, cell / side, cell % side) {
            (1, row, column) => full(row, column),
            (2, row, column) if cell > 0 => full(row, column),
            (3, row, column) if row == column => 1 << row,
            (4, row, column) if random.below(3) == 0 => full(row, column),
            (5, ..) if random.below(side * side) < 3 => 1 << random.below(3),
            (6, ..) => 1 << random.below(2),
            (7, row, column) => all ^ full(row, column),
            (8, ..) => random.below(usize::MAX) as u64 & all,
            (9, ..) if random.below(side * side) < 4 => [0, 3, all ^ 1][random.below(3)],
            _ => all,
        };
        Puzzle::from_candidates(shape, (0..side * side).map(cell).collect()).unwrap()
    };
    (0..10).map(puzzle).collect()
}

fn shuffled(puzzle: &Puzzle, random: &mut Random) -> Puzzle {
    Transform::for_shape(puzzle.shape(), random).apply(puzzle)
}

#[test]
fn shuffled_copies_have_one_form_at_every_size() {
    let random = &mut Random::new(1, 0);
    for side in 4..=25 {
        for shape in shapes(side, random) {
            for puzzle in puzzles(&shape, random) {
                let form = puzzle.canonical().unwrap();
                assert_eq!(form.clash().is_some(), puzzle.clash().is_some(), "{puzzle}");
                for copy in [shuffled(&puzzle, random), shuffled(&puzzle, random), form.clone()] {
                    assert_eq!(copy.canonical().unwrap(), form, "{puzzle}");
                }
            }
        }
    }
}

#[test]
fn the_largest_grids_have_forms() {
    let random = &mut Random::new(1, 0);
    for puzzle in puzzles(&Shape::new(64).unwrap(), random) {
        assert_eq!(shuffled(&puzzle, random).canonical().unwrap(), puzzle.canonical().unwrap());
    }
}

/// Every arrangement of the cells that repeated shuffling reaches: for each cell, its source.
fn arrangements(shape: &Shape, random: &mut Random) -> BTreeSet<Vec<usize>> {
    let (side, cells) = (shape.side(), shape.cells());
    let sample = |_| {
        let transform = Transform::for_shape(shape, random);
        let mut sources = vec![0; cells];
        for source in 0..cells {
            let digits = Vec::from_iter((0..cells).map(|cell| u8::from(cell == source)));
            let moved = transform.apply(&Puzzle::from_digits(shape, &digits).unwrap());
            sources[moved.digits().position(|digit| digit != 0).unwrap()] = source;
        }
        sources
    };
    let generators = Vec::from_iter((0..3 * side).map(sample));
    let (mut found, mut new) = (BTreeSet::new(), vec![Vec::from_iter(0..cells)]);
    while let Some(arrangement) = new.pop() {
        for sources in &generators {
            let next = Vec::from_iter(sources.iter().map(|&cell| arrangement[cell]));
            new.extend(found.insert(next.clone()).then_some(next));
        }
    }
    found
}

/// The least, over all arrangements, of the places of the digits and the cells of the regions.
fn brute_force(puzzle: &Puzzle, arrangements: &BTreeSet<Vec<usize>>) -> [Vec<u128>; 2] {
    let (side, mut regions) = (puzzle.shape().side(), vec![0; puzzle.shape().cells()]);
    for (number, region) in puzzle.shape().houses().skip(2 * side).take(side).enumerate() {
        region.for_each(|cell| regions[cell] = 1 << number);
    }
    let places = |sets: &[u64], sources: &[usize]| {
        let of =
            |bit| sources.iter().fold(0, |all, &it| all << 1 | u128::from(sets[it] >> bit & 1));
        let mut places = Vec::from_iter((0..side).map(of));
        places.sort_unstable();
        places
    };
    let arranged = |it: &Vec<_>| [puzzle.candidates(), &regions].map(|sets| places(sets, it));
    arrangements.iter().map(arranged).min().unwrap()
}

/// A form that is in its puzzle's class never joins two classes, and one that all its class share
/// never splits one.
#[test]
fn the_classes_of_small_shapes_equal_those_of_brute_force() {
    let random = &mut Random::new(2, 0);
    for side in [4, 5, 6, 9] {
        for shape in shapes(side, random).iter().filter(|&it| *it != Shape::new(9).unwrap()) {
            let arrangements = arrangements(shape, random);
            let (mut pairs, mut classes) = (HashSet::new(), HashSet::new());
            for puzzle in (0..5).flat_map(|_| puzzles(shape, random)).collect::<Vec<_>>() {
                let (form, class) =
                    (puzzle.canonical().unwrap(), brute_force(&puzzle, &arrangements));
                assert_eq!(brute_force(&form, &arrangements), class, "{puzzle}");
                for copy in [(); 8].map(|()| shuffled(&puzzle, random)) {
                    pairs.insert((copy.canonical().unwrap().to_string(), class.clone()));
                }
                classes.insert(class);
            }
            assert_eq!(pairs.len(), classes.len(), "{shape}");
        }
    }
}

#[test]
fn small_plain_grids_get_their_smallest_equivalent() {
    let random = &mut Random::new(3, 0);
    for shape in [(2, 2), (2, 3), (3, 2)].map(|(a, b)| Shape::with_boxes(a, b).unwrap()) {
        let arrangements = arrangements(&shape, random);
        let puzzles = (0..10).flat_map(|_| puzzles(&shape, random));
        for puzzle in puzzles.filter(|it| !it.has_pencil_marks()) {
            let digits = Vec::from_iter(puzzle.digits());
            let labelled = |sources: &Vec<usize>| {
                let mut seen = vec![0];
                Vec::from_iter(sources.iter().map(|&cell| {
                    seen.extend((!seen.contains(&digits[cell])).then_some(digits[cell]));
                    seen.iter().position(|&it| it == digits[cell]).unwrap() as u8
                }))
            };
            let form = Vec::from_iter(puzzle.canonical().unwrap().digits());
            assert_eq!(Some(form), arrangements.iter().map(labelled).min(), "{puzzle}");
        }
    }
}

#[test]
fn full_grids_fall_into_the_known_number_of_classes() {
    for (rows, columns, known) in [(2, 2, 2), (2, 3, 49), (3, 2, 49)] {
        let shape = Shape::with_boxes(rows, columns).unwrap();
        let (side, forms) = (shape.side(), Mutex::new([HashSet::new(), HashSet::new()]));
        let note = |digits: &[u8]| {
            // The pencil marks that rule a grid out take the general search, and have its classes.
            let clues = Puzzle::from_digits(&shape, digits).unwrap();
            let marks = clues.candidates().iter().map(|set| set ^ ((1 << side) - 1)).collect();
            let both = [clues, Puzzle::from_candidates(&shape, marks).unwrap()];
            for (forms, puzzle) in forms.lock().unwrap().iter_mut().zip(both) {
                forms.insert(puzzle.canonical().unwrap().to_string());
            }
        };
        // Renaming and reordering can give any grid this first row and the cell below its start.
        let mut start =
            Vec::from_iter((1..=side * side).map(|at| if at <= side { at as u8 } else { 0 }));
        start[side] = columns as u8 + 1;
        let mut solver = "dlx".parse::<SolverSpec>().unwrap().build_for_shapes().unwrap();
        let task = Task::default().with_limit(u64::MAX).with_listener(&note);
        solver.solve(&Puzzle::from_digits(&shape, &start).unwrap(), &task);
        assert_eq!(forms.into_inner().unwrap().map(|it| it.len()), [known; 2], "{shape}");
    }
}
