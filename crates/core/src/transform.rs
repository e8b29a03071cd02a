use crate::{Grid, Random};

/// A change of a grid that keeps its logic: bands, stacks, the rows of a band and the columns of
/// a stack are reordered, the grid may be transposed, and its digits are relabelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform {
    /// Cell `(r, c)` of the result comes from index `row_offsets[r] + column_offsets[c]`.
    row_offsets: [u8; 9],
    column_offsets: [u8; 9],
    labels: [u8; 10],
}

impl Transform {
    /// One of the 3,359,232 × 9! transformations, each equally likely.
    pub fn random(random: &mut Random) -> Self {
        let (row_stride, column_stride) = if random.below(2) == 0 { (9, 1) } else { (1, 9) };
        let row_offsets = random_lines(random).map(|line| line * row_stride);
        let column_offsets = random_lines(random).map(|line| line * column_stride);
        let mut labels = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        random.shuffle(&mut labels[1..]);
        Self { row_offsets, column_offsets, labels }
    }

    /// The equivalent of `grid`. A puzzle's solutions become the new puzzle's solutions.
    pub fn apply(&self, grid: &Grid) -> Grid {
        let mut result = Grid::EMPTY;
        for (cells, row) in result.0.as_chunks_mut::<9>().0.iter_mut().zip(self.row_offsets) {
            for (cell, column) in cells.iter_mut().zip(self.column_offsets) {
                *cell = self.labels[usize::from(grid.0[usize::from(row + column)])];
            }
        }
        result
    }
}

/// A random order of nine lines that keeps each group of three together.
fn random_lines(random: &mut Random) -> [u8; 9] {
    let mut groups = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    random.shuffle(&mut groups);
    for group in &mut groups {
        random.shuffle(group);
    }
    std::array::from_fn(|line| groups[line / 3][line % 3])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solution_follows_its_puzzle() {
        let solution: Grid =
            "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
                .parse()
                .unwrap();
        let puzzle = Grid(std::array::from_fn(|i| if i % 4 == 0 { solution.0[i] } else { 0 }));
        for stream in 0..200 {
            let transform = Transform::random(&mut Random::new(1, stream));
            let moved = transform.apply(&puzzle);
            assert_ne!(moved, puzzle);
            assert_eq!(moved.clue_count(), puzzle.clue_count());
            assert_eq!(moved.verify(&transform.apply(&solution)), Ok(()));
        }
    }

    #[test]
    fn a_pair_of_clues_goes_everywhere_equally_often() {
        let mut pair = Grid::EMPTY;
        (pair.0[0], pair.0[1]) = (1, 2);
        let (mut places, mut in_one_row) = ([[0; 9]; 81], 0);
        for stream in 0..72_900 {
            let moved = Transform::random(&mut Random::new(2, stream)).apply(&pair);
            let clues: Vec<_> = moved.clues().collect();
            in_one_row += usize::from(clues[0].0.row() == clues[1].0.row());
            for (cell, digit) in clues {
                places[cell.index()][usize::from(digit) - 1] += 1;
            }
        }
        assert!(places.as_flattened().iter().all(|count| (140..260).contains(count)));
        assert!((35_900..37_000).contains(&in_one_row));
    }
}
