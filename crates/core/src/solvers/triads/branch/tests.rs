//! The vector code against a scalar twin, which is written from the definition and shares no code
//! or constant with it.

use fearless_simd::dispatch;

use super::{Guess, cheapest, cheapest_of_both, survey};
use crate::{
    Grid, Random, Search, Task, Transform, VectorLevel,
    solvers::triads::{
        band,
        board::{BoxBoard, Candidate},
        grids::Given,
        houses::Houses,
        trail::BoardTrail,
    },
};

/// A box, a place in it, and a digit.
type Placement = (usize, usize, u8);

#[derive(Debug)]
struct Cell {
    box_index: usize,
    place_in_box: usize,
    digits: Vec<u8>,
}

impl Cell {
    fn row(&self) -> usize {
        self.box_index / 3 * 3 + self.place_in_box / 3
    }

    fn column(&self) -> usize {
        self.box_index % 3 * 3 + self.place_in_box % 3
    }

    /// What this cell adds to the reach of a candidate that it shares with the other.
    fn weight_for(&self, other: &Self) -> i32 {
        let lines =
            i32::from(self.row() == other.row()) + i32::from(self.column() == other.column());
        if self.box_index == other.box_index { 2 - 4 * lines } else { lines }
    }
}

/// By the place in the box, and then by the box: the order in which ties are broken.
fn cells_of(board: &BoxBoard) -> Vec<Cell> {
    let cell = |box_index, place_in_box| {
        let is_candidate = |digit: &u8| board.get(box_index, place_in_box) >> (digit - 1) & 1 == 1;
        Cell { box_index, place_in_box, digits: (1..=9).filter(is_candidate).collect() }
    };
    (0..81).map(|index| cell(index % 9, index / 9)).collect()
}

fn cost(open: &[&Cell], cell: &Cell, digit: u8) -> u32 {
    let sharing = open.iter().filter(|other| other.digits.contains(&digit));
    let reach: i32 = sharing.map(|other| other.weight_for(cell)).sum();
    (27.0 * 0.887_f64.powi(reach.clamp(-7, 8) + 7)).round() as u32
}

/// The candidates of the cheapest choice.
fn cheapest_choice(open: &[&Cell]) -> Vec<Placement> {
    let mut choices: Vec<(u32, Vec<(&Cell, u8)>)> = Vec::new();
    for line_of in [Cell::row, Cell::column] {
        for (line, digit) in (0..9).flat_map(|line| (1..=9).map(move |digit| (line, digit))) {
            let places = open.iter().filter(|it| line_of(it) == line && it.digits.contains(&digit));
            choices.push((3, places.map(|&cell| (cell, digit)).collect()));
        }
    }
    for &cell in open {
        choices.push((4, cell.digits.iter().map(|&digit| (cell, digit)).collect()));
    }
    choices.retain(|(_, candidates)| !candidates.is_empty());
    let (_, candidates) = (choices.into_iter())
        .min_by_key(|(thirds, all)| {
            thirds * all.iter().map(|it| cost(open, it.0, it.1)).sum::<u32>()
        })
        .unwrap();
    candidates.iter().map(|&(cell, digit)| (cell.box_index, cell.place_in_box, digit)).collect()
}

#[derive(Debug, PartialEq)]
struct Findings {
    guess: (Placement, Option<Placement>),
    tightest: (usize, usize),
    candidates: usize,
    has_only_pairs: bool,
}

fn by_scalars(board: &BoxBoard) -> Findings {
    let cells = cells_of(board);
    let open: Vec<_> = cells.iter().filter(|cell| cell.digits.len() > 1).collect();
    let tightest = open.iter().min_by_key(|cell| cell.digits.len()).unwrap();
    let choice = cheapest_choice(&open);
    Findings {
        guess: (choice[0], (choice.len() == 2).then(|| choice[1])),
        tightest: (tightest.box_index, tightest.place_in_box),
        candidates: cells.iter().map(|cell| cell.digits.len()).sum(),
        has_only_pairs: open.iter().all(|cell| cell.digits.len() == 2),
    }
}

fn placements(Guess { first, other }: Guess) -> (Placement, Option<Placement>) {
    let placement = |Candidate { spot, digit }| {
        (spot.box_index(), usize::from(spot.cell), digit.ilog2() as u8 + 1)
    };
    (placement(first), other.map(placement))
}

fn by_vectors(level: VectorLevel, board: &BoxBoard) -> Findings {
    let (guess, survey) =
        dispatch!(level.level, simd => (cheapest(simd, board), survey(simd, board)));
    Findings {
        guess: placements(guess),
        tightest: (survey.tightest.box_index(), usize::from(survey.tightest.cell)),
        candidates: survey.candidates.into(),
        has_only_pairs: survey.has_only_pairs,
    }
}

fn assert_twins_agree(boards: &[BoxBoard]) -> Vec<Findings> {
    let expected: Vec<_> = boards.iter().map(by_scalars).collect();
    for level in VectorLevel::available() {
        for (board, expected) in boards.iter().zip(&expected) {
            assert_eq!(&by_vectors(level, board), expected, "{level} on {:?}", cells_of(board));
        }
        for (pair, expected) in boards.windows(2).zip(expected.windows(2)) {
            let both = dispatch!(level.level, simd => cheapest_of_both(simd, [&pair[0], &pair[1]]));
            assert_eq!(both.map(placements), [expected[0].guess, expected[1].guess], "{level}");
        }
    }
    expected
}

/// The board at which `band` needs one guess more than these, unless it has finished by then.
fn board_after(guesses: u64, puzzle: &Grid) -> Option<BoxBoard> {
    let mut trail = BoardTrail::default();
    band::start(VectorLevel::best(), &mut trail, Given::Clues(puzzle));
    let task = Task::default().with_limit(u64::MAX).with_max_guesses(guesses);
    Search::run(&task, |search| {
        band::explore(VectorLevel::best(), &Houses::NONE, &mut trail, search)
    });
    trail.pop().copied()
}

#[test]
fn the_twins_agree_on_boards_that_a_search_reaches() {
    let (random, mut boards) = (&mut Random::new(1, 0), Vec::new());
    let hard: Grid =
        "7....8.....12....8.5..3..1...9..4..3......4...8...2.9.5..9......7..6...2.....574."
            .parse()
            .unwrap();
    for _ in 0..200 {
        let puzzle = Transform::random(random).apply(&hard);
        // Fewer clues give looser boards and deeper searches.
        for percent_kept in [100, 90, 70, 20] {
            let thin = |digit| if random.below(100) < percent_kept { digit } else { 0 };
            let puzzle = Grid::from_digits(puzzle.digits().map(thin)).unwrap();
            for guesses in [0, random.below(5), random.below(20), random.below(80)] {
                boards.extend(board_after(guesses as u64, &puzzle));
            }
        }
    }
    let findings = assert_twins_agree(&boards);

    let is_in_one_cell = |it: &Findings| {
        let (first, other) = it.guess;
        other.map(|other| other.2 != first.2)
    };
    for kind in [None, Some(true), Some(false)] {
        assert!(findings.iter().any(|it| is_in_one_cell(it) == kind), "no guess of {kind:?}");
    }
    assert!(findings.iter().any(|it| it.has_only_pairs));
}

/// No search reaches these, but they have the extremes of reach and cost that a byte must hold.
#[test]
fn the_twins_agree_on_boards_of_any_density() {
    let random = &mut Random::new(2, 0);
    let boards = (0..300).map(|case| {
        // From a few digits in each cell to all, and from three digits on the board to nine.
        let (draws, digits) = (case % 20, 3 + case % 7);
        let cells = [(); 81].map(|()| {
            let first = random.below(digits - 1);
            (0..draws).fold(0b11 << first, |set, _| set | 1 << random.below(digits))
        });
        let mut board = BoxBoard::default();
        board.fill(|box_index, place| cells[9 * box_index + place]);
        board
    });
    assert_twins_agree(&boards.collect::<Vec<_>>());
}
