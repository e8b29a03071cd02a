//! Random full grids of any shape. Not all are equally likely.
//!
//! A search cannot fill a large grid, so one is laid out in a pattern and then stirred: a move swaps
//! two digits along a cycle of cells, which keeps every row and column whole. A move stands unless
//! it leaves the other houses with more digits missing, so stirring also mends the diagonals.
//!
//! Every number here is part of what a seed means.

use crate::{
    Outcome, Puzzle, Random, Shape, ShapeSpec, Solver, Task, Techniques,
    generate::options::LONGEST_SEARCHED, solvers::Logic,
};

/// The moves for each cell.
const STIRS: usize = 8;

pub(super) struct FullGrid {
    pub(super) side: usize,
    pub(super) digits: Vec<u8>,
    /// The box or the region of each cell.
    pub(super) regions: Vec<usize>,
    /// Diagonals and windows.
    other_houses: Vec<Vec<u16>>,
    /// The lines of a box, each way.
    reach: [usize; 2],
}

impl FullGrid {
    /// `None` if this attempt failed.
    pub(super) fn random(
        spec: ShapeSpec,
        side: usize,
        random: &mut Random,
        task: &Task<'_>,
    ) -> Option<Self> {
        // A jigsaw grows out of boxes. Where none fit, bands are cut column by column into regions, and
        // each row that is left over is one.
        let height = side.isqrt();
        let ragged = |cell: usize| match (cell / side, cell % side) {
            (row, _) if row >= side - side % height => row,
            (row, column) => row - row % height + (column * height + row % height) / side,
        };
        let boxed = ShapeSpec { is_jigsaw: false, ..spec }.shape::<usize>(side, None);
        let shape = boxed
            .or_else(|_| spec.shape(side, Some(&Vec::from_iter((0..side * side).map(ragged)))))
            .ok()?;
        let mut grid = Self {
            side,
            digits: first_digits(&shape, random, task)?,
            regions: (0..shape.cells())
                .map(|cell| usize::from(shape.houses_around(cell)[2]) - 2 * side)
                .collect(),
            other_houses: shape.all_houses()[3 * side..].into(),
            reach: shape.boxes().map_or([side; 2], Into::into),
        };
        grid.stir(STIRS * shape.cells(), random, task);
        (grid.missing() == 0).then_some(grid)
    }

    pub(super) fn stir(&mut self, moves: usize, random: &mut Random, task: &Task<'_>) {
        let mut missing = self.missing();
        for _ in (0..moves).take_while(|_| !task.is_cancelled()) {
            let pairs = match random.below(3) {
                2 => self.digit_cycle(random),
                way => self.line_cycle(way, random),
            };
            pairs.iter().for_each(|&(one, other)| self.digits.swap(one, other));
            match self.missing() {
                now if now <= missing => missing = now,
                _ => pairs.iter().for_each(|&(one, other)| self.digits.swap(one, other)),
            }
        }
    }

    /// The digits that the regions and the other houses lack.
    fn missing(&self) -> usize {
        let bit = |cell: usize| 1_u64 << (self.digits[cell] - 1);
        let mut in_regions = vec![0; self.side];
        self.regions.iter().enumerate().for_each(|(cell, &region)| in_regions[region] |= bit(cell));
        let in_others = self
            .other_houses
            .iter()
            .map(|house| house.iter().fold(0, |all, &cell| all | bit(cell.into())));
        in_regions
            .into_iter()
            .chain(in_others)
            .map(|digits| self.side - digits.count_ones() as usize)
            .sum()
    }

    /// Opposite cells of two rows of a band, or with `way` 1 of two columns of a stack: each digit that
    /// enters the first line drives the same digit out.
    fn line_cycle(&self, way: usize, random: &mut Random) -> Vec<(usize, usize)> {
        let (side, reach) = (self.side, self.reach[way]);
        let cell =
            |line: usize, at: usize| if way == 0 { line * side + at } else { at * side + line };
        let one = random.below(side);
        let other = one - one % reach + (one + 1 + random.below(reach - 1)) % reach;
        let twin = |&at: &usize| {
            (0..side).find(|&twin| self.digits[cell(one, twin)] == self.digits[cell(other, at)])
        };
        cycle(random.below(side), twin).map(|at| (cell(one, at), cell(other, at))).collect()
    }

    /// The cells of two digits in some rows: each that enters a column drives the same digit out.
    fn digit_cycle(&self, random: &mut Random) -> Vec<(usize, usize)> {
        let side = self.side;
        let one = random.below(side);
        let [one, other] = [one, (one + 1 + random.below(side - 1)) % side].map(|digit| {
            Vec::from_iter(
                (0..side * side).filter(|&cell| usize::from(self.digits[cell]) == digit + 1),
            )
        });
        let twin = |&row: &usize| one.iter().position(|cell| cell % side == other[row] % side);
        cycle(random.below(side), twin).map(|row| (one[row], other[row])).collect()
    }
}

fn cycle(start: usize, next: impl Fn(&usize) -> Option<usize>) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(start), move |at| next(at).filter(|&at| at != start))
}

/// Digits that keep to the rows, the columns, the regions and any windows.
fn first_digits(shape: &Shape, random: &mut Random, task: &Task<'_>) -> Option<Vec<u8>> {
    let side = shape.side();
    let mut names = Vec::from_iter(1..=side as u8);
    random.shuffle(&mut names);
    let pattern = |place: &dyn Fn(usize, usize) -> usize| {
        Some((0..shape.cells()).map(|cell| names[place(cell / side, cell % side) % side]).collect())
    };
    match shape.boxes() {
        _ if shape.spec().has_windows => {}
        Some((rows, columns)) => {
            return pattern(&|row, column| row % rows * columns + row / rows + column);
        }
        // At a prime side this pattern has no short cycles to stir, so it is the last resort.
        None if side > LONGEST_SEARCHED => {
            return pattern(&|row, column| row + column * side.isqrt());
        }
        None => {}
    }
    // Clues that all differ cannot clash, and start each search somewhere else.
    let mut digits = vec![0; shape.cells()];
    names.into_iter().for_each(|digit| digits[random.below(shape.cells())] = digit);
    let task = task.with_limit(1).with_max_guesses(2 * shape.cells() as u64);
    singles(&Puzzle::from_digits(shape, &digits).ok()?, &task).solution().cloned()
}

/// Solves with singles and guesses alone, which no tuning of a solver changes.
pub(super) fn singles(puzzle: &Puzzle, task: &Task<'_>) -> Outcome<Puzzle> {
    Logic(Techniques::SINGLES).solve(puzzle, task)
}
