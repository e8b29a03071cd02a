//! A sparse matrix whose columns are circular, doubly linked lists. A node that is unlinked keeps
//! its own links, so undoing the removals in reverse order puts everything back.
//!
//! Two of Knuth's lists are arrays here. A row is four nodes side by side, and the shortest column
//! is found by one vectorised pass over the sizes.

const COLUMNS: usize = 324;
/// The nodes in each row.
const WIDTH: usize = 4;

/// A column's rank is its number, plus `ONE_ROW` for each of its rows, plus `COVERED` while it is
/// covered. The lowest rank then belongs to the first of the shortest open columns.
type Rank = i16;
const ONE_ROW: Rank = 1 << 9;
const COVERED: Rank = 1 << 14;

#[derive(Clone, Copy)]
struct Node {
    up: u16,
    down: u16,
    column: u16,
}

pub(super) struct Matrix {
    /// The head of each column, and then the rows.
    nodes: Vec<Node>,
    ranks: [Rank; COLUMNS],
}

impl Default for Matrix {
    fn default() -> Self {
        Self { nodes: Vec::with_capacity(COLUMNS + 729 * WIDTH), ranks: [0; COLUMNS] }
    }
}

impl Matrix {
    /// Leaves every column open and empty.
    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.nodes.extend((0..COLUMNS as u16).map(|i| Node { up: i, down: i, column: i }));
        self.ranks = std::array::from_fn(|column| column as Rank);
    }

    pub(super) fn push_row(&mut self, columns: [usize; WIDTH]) {
        for column in columns {
            let (last, head) = (self.nodes[column].up, column as u16);
            self.nodes.push(Node { up: last, down: head, column: head });
            self.link(self.nodes.len() - 1);
        }
    }

    /// The number of a node's row, in the order in which rows were pushed.
    pub(super) fn row_of(node: usize) -> usize {
        (node - COLUMNS) / WIDTH
    }

    /// The next node of a column. The head, whose number is the column's, follows the last.
    pub(super) fn down(&self, node: usize) -> usize {
        self.nodes[node].down.into()
    }

    /// The open column with the fewest rows, unless all are covered.
    pub(super) fn shortest_column(&self) -> Option<usize> {
        let lowest = self.ranks.iter().fold(COVERED, |lowest, &rank| lowest.min(rank));
        (lowest < COVERED).then_some((lowest % ONE_ROW) as usize)
    }

    /// Covers the other columns of the row of `node`.
    pub(super) fn choose(&mut self, node: usize) {
        for other in rest_of_row(node) {
            self.cover(self.nodes[other].column.into());
        }
    }

    pub(super) fn unchoose(&mut self, node: usize) {
        for other in rest_of_row(node).rev() {
            self.uncover(self.nodes[other].column.into());
        }
    }

    /// Closes a column, and takes its rows out of all other columns.
    #[inline]
    pub(super) fn cover(&mut self, column: usize) {
        self.ranks[column] += COVERED;
        let mut node = self.down(column);
        while node != column {
            rest_of_row(node).for_each(|other| self.unlink(other));
            node = self.down(node);
        }
    }

    #[inline]
    pub(super) fn uncover(&mut self, column: usize) {
        let mut node = usize::from(self.nodes[column].up);
        while node != column {
            rest_of_row(node).rev().for_each(|other| self.link(other));
            node = self.nodes[node].up.into();
        }
        self.ranks[column] -= COVERED;
    }

    fn unlink(&mut self, node: usize) {
        let Node { up, down, column } = self.nodes[node];
        self.nodes[usize::from(up)].down = down;
        self.nodes[usize::from(down)].up = up;
        self.ranks[usize::from(column)] -= ONE_ROW;
    }

    fn link(&mut self, node: usize) {
        let Node { up, down, column } = self.nodes[node];
        self.nodes[usize::from(up)].down = node as u16;
        self.nodes[usize::from(down)].up = node as u16;
        self.ranks[usize::from(column)] += ONE_ROW;
    }
}

/// A row starts at a multiple of four, so its nodes differ in their two lowest bits alone.
fn rest_of_row(node: usize) -> impl DoubleEndedIterator<Item = usize> {
    (1..WIDTH).map(move |offset| node ^ offset)
}
