//! The canonical form, which the Enjoy Sudoku forum calls row minlex.
//!
//! The result is spelled out one triad (three cells of a row) at a time. The search keeps every
//! partial arrangement that spells the smallest text so far, extends each in all possible ways,
//! and drops those that fall behind. Choices are put off for as long as they make no difference,
//! much as graph canonisers refine a partition:
//!
//! - A row is chosen when it is reached. Of two equal rows or bands, only the first is tried.
//! - Columns of a stack that agree in all rows so far are *tied*: one arrangement stands for all
//!   their orders, until a row tells them apart.
//! - A digit is labelled where it first appears, with the lowest free label.
//!
//! Nothing here assumes that the digits obey the rules.

mod arrangement;
mod latin;

use arrangement::{Arrangement, Leaders, ORDERS, View};

use crate::Grid;

impl Grid {
    /// The one grid that stands for all that are equivalent to this one: the lexicographically
    /// smallest of its 3,359,232 arrangements with the digits relabelled, a blank counting as 0.
    ///
    /// Two grids have the same form exactly when a [`Transform`](crate::Transform) turns one into
    /// the other. The grid may have any number of solutions, and its clues may clash.
    ///
    /// ```
    /// use ninefold_core::Grid;
    ///
    /// let grid: Grid = format!("7..4{}", ".".repeat(77)).parse()?;
    /// assert_eq!(grid.canonical().to_string(), format!("{}1..2", ".".repeat(77)));
    /// # Ok::<(), ninefold_core::InputError>(())
    /// ```
    #[must_use]
    pub fn canonical(&self) -> Grid {
        let views = [View::new(self, 9, 1), View::new(self, 1, 9)];
        let (mut current, mut leaders) = (Vec::with_capacity(128), Leaders::new());
        for view in &views {
            current.extend(ORDERS.map(|stacks| Arrangement::new(view, stacks)));
        }
        let mut result = Grid::EMPTY;
        let (triads, mut spelled) = (result.0.as_chunks_mut().0, 0);
        if views.iter().all(View::has_every_digit_in_every_row) {
            current.iter().for_each(|start| latin::offer_fourth_triads(start, &mut leaders));
            let opening = [[1, 2, 3], [4, 5, 6], [7, 8, 9], leaders.take(&mut current)];
            spelled = opening.len();
            triads[..spelled].copy_from_slice(&opening);
        }
        for (index, triad) in triads.iter_mut().enumerate().skip(spelled) {
            for arrangement in &current {
                match index % 3 {
                    0 => arrangement.next_rows().for_each(|next| next.extend(0, &mut leaders)),
                    stack => arrangement.extend(stack, &mut leaders),
                }
            }
            *triad = leaders.take(&mut current);
        }
        result
    }
}
