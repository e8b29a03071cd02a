//! Colour refinement. A colour is a hash of what a row, a column or a digit can know of the puzzle
//! without any line's number or any digit's name. Equivalent puzzles therefore get the same colours,
//! and a collision of hashes could only make the search longer.

use crate::{Puzzle, Shape, Transform, mask::ones, random::scramble, transform::Reordering};

/// A puzzle, perhaps mirrored or transposed, as a graph. Its vertices are the rows, then the columns,
/// then the digits.
pub(super) struct Graph<'a> {
    side: usize,
    reordering: &'a Reordering,
    cells: Vec<Cell>,
    /// The work of one round of refinement.
    pub(super) steps: u64,
}

/// A cell that is not blank.
struct Cell {
    row: u8,
    column: u8,
    /// How many candidates it has.
    count: u8,
    /// Those, or the digits that it lacks if they are fewer.
    digits: u64,
}

impl<'a> Graph<'a> {
    pub(super) fn new(puzzle: &Puzzle, view: &Transform, reordering: &'a Reordering) -> Self {
        let (side, all) = (puzzle.shape.side(), puzzle.shape.all_digits());
        let candidates = puzzle.candidates();
        let (mut cells, mut steps) = (Vec::with_capacity(side * side), (side * side) as u64);
        for row in 0..side {
            let source = |column| candidates[view.source(row, column, side)];
            let filled = (0..side).fold(0, |set, at| set | u64::from(source(at) != all) << at);
            for column in ones(filled) {
                let (set, count) = (source(column), source(column).count_ones() as usize);
                let digits = if 2 * count > side { all ^ set } else { set };
                steps += 1 + count.min(side - count) as u64;
                cells.push(Cell {
                    row: row as u8,
                    column: column as u8,
                    count: count as u8,
                    digits,
                });
            }
        }
        Self { side, reordering, cells, steps }
    }

    /// One round: each vertex adds to its colour those of the vertices that it meets.
    pub(super) fn refine(&self, colours: &mut [u64]) {
        let side = self.side;
        let mut sums = [0_u64; 3 * Shape::MAX_SIDE];
        let mut add = |vertex: usize, hash| sums[vertex] = sums[vertex].wrapping_add(hash);
        for cell in &self.cells {
            let lines = [usize::from(cell.row), side + usize::from(cell.column)];
            let digits = || ones(cell.digits).map(|digit| 2 * side + digit);
            let around = sum(digits().map(|it| colours[it])).wrapping_add(cell.count.into());
            let hash = scramble(colours[lines[0]].wrapping_add(colours[lines[1]]) ^ around);
            add(lines[0], hash);
            add(lines[1], hash);
            digits().for_each(|digit| add(digit, hash));
        }
        for (start, size) in self.bands() {
            let hash = scramble(sum(colours[start..start + size].iter().copied()));
            (start..start + size).for_each(|line| add(line, hash));
        }
        if let Reordering::MirroredBands(_) = self.reordering {
            for line in 0..side {
                // A row moves with the column of its number, and opposite its mirror image.
                add(line, colours[side + line] ^ scramble(colours[side - 1 - line]));
                add(side + line, colours[line]);
            }
        }
        for (colour, sum) in colours.iter_mut().zip(sums) {
            *colour = scramble(*colour ^ sum.rotate_left(32));
        }
    }

    /// Adds to each line's colour how its parts in the boxes overlap those of the other lines in its
    /// band. In a full grid every line meets every digit, so refinement alone tells none apart.
    pub(super) fn compare_box_parts(&self, colours: &mut [u64]) {
        let (side, Some(sizes)) = (self.side, self.box_sizes()) else { return };
        let mut parts = vec![0; 2 * side * side];
        for cell in &self.cells {
            let (row, column) = (usize::from(cell.row), usize::from(cell.column));
            parts[row * side + column / sizes[1]] |= cell.digits;
            parts[(side + column) * side + row / sizes[0]] |= cell.digits;
        }
        for (start, size) in self.bands() {
            let parts = |line: usize| &parts[line * side..][..size];
            for (a, b) in (start..start + size).flat_map(|a| (start..a).map(move |b| (a, b))) {
                // The same table of overlaps, summed once by its rows and once by its columns.
                let mut totals = [[0_u64; Shape::MAX_SIDE / 2]; 2];
                for (i, one) in parts(a).iter().enumerate() {
                    for (j, other) in parts(b).iter().enumerate() {
                        let count = u64::from((one & other).count_ones());
                        let hash = if i == j { 0 } else { count * count * count };
                        totals[0][i] += hash;
                        totals[1][j] += hash;
                    }
                }
                let hashes = totals.map(|it| sum(it[..size].iter().map(|&total| scramble(total))));
                colours[a] = colours[a].wrapping_add(scramble(hashes[0] ^ scramble(hashes[1])));
                colours[b] = colours[b].wrapping_add(scramble(hashes[1] ^ scramble(hashes[0])));
            }
        }
    }

    fn box_sizes(&self) -> Option<[usize; 2]> {
        match *self.reordering {
            Reordering::Bands(sizes) => Some(sizes),
            Reordering::MirroredBands(size) => Some([size; 2]),
            Reordering::Neighbours(_) => None,
        }
    }

    /// The first line and the size of each band and stack that can move.
    fn bands(&self) -> impl Iterator<Item = (usize, usize)> {
        let (side, sizes) = (self.side, self.box_sizes().into_iter().flatten());
        sizes.zip([0, side]).flat_map(move |(size, first)| {
            (first..first + side).step_by(size).map(move |start| (start, size))
        })
    }
}

/// The colours before refinement, which differ for lines that can never change places.
pub(super) fn first_colours(side: usize, reordering: &Reordering) -> Vec<u64> {
    let class = |vertex: usize| match reordering {
        Reordering::Neighbours(firsts) if vertex < 2 * side => firsts[vertex % side].into(),
        _ => 0,
    };
    (0..3 * side).map(|vertex| scramble((vertex / side * side + class(vertex)) as u64)).collect()
}

/// A hash of hashes that does not depend on their order.
pub(super) fn sum(hashes: impl Iterator<Item = u64>) -> u64 {
    hashes.fold(0, u64::wrapping_add)
}
