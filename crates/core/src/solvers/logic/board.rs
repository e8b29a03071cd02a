//! What the search needs of a grid with pencil marks.

use crate::{
    Technique, Techniques,
    solvers::{
        geometry::Geometry,
        techniques::{self, Elimination, Marks},
    },
};

/// A grid with its pencil marks. A classic puzzle has a bitboard, on which the search is three
/// times as fast, and any other has a general board. Both use the same techniques.
pub(in crate::solvers) trait Board {
    type Puzzle: Geometry;
    /// The techniques that it can apply in bulk, when nobody reads the steps.
    const SHORTCUTS: Techniques;

    fn cell_count(&self) -> usize;
    /// The number of cells that are not filled yet.
    fn open_count(&self) -> usize;
    /// The digit in each cell, with 0 for an open one.
    fn digits(&self) -> impl AsRef<[u8]>;
    /// The candidates of an open cell. Digit `d` is bit `d - 1`.
    fn candidates(&self, cell: usize) -> u64;
    fn marks(&self) -> Marks<'_, Self::Puzzle>;
    /// The first of the open cells with the fewest candidates, unless the board is full.
    fn tightest_cell(&self) -> Option<usize>;
    /// Whether some cell has no candidate, or some house has no place for a digit.
    fn is_dead_end(&self) -> bool;
    fn is_full(&self) -> bool;

    /// Fills a cell. By elimination, the digit leaves the rest of its houses.
    fn place(&mut self, cell: usize, digit: u8);
    /// Rubs out these candidates in a cell, if it is open.
    fn remove(&mut self, cell: usize, digits: u64);
    /// Applies those of its `SHORTCUTS` that are on, many finds at a time, until they run out or a
    /// cell has no candidate. Returns the hardest technique that it needed.
    fn take_shortcuts(&mut self, on: Techniques) -> Option<Technique>;
    /// Runs `trial`, and takes back what it changes.
    fn on_trial<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> T;

    /// Makes the easiest elimination that these techniques find, and returns it. It passes over
    /// those that are `exhausted`.
    #[inline]
    fn eliminate(
        &mut self,
        on: Techniques,
        exhausted: Techniques,
    ) -> Option<(Technique, Elimination)> {
        if on.without(exhausted) == Techniques::NONE {
            return None;
        }
        let (technique, found) = techniques::eliminate(on, exhausted, &self.marks())?;
        found.cells.iter().for_each(|&cell| self.remove(cell, found.digits));
        Some((technique, found))
    }
}
