//! A puzzle that arrives line by line from a terminal.

use ninefold_core::{Grid, ShapeSpec};

use crate::{
    cells::{Alphabet, CellSyntax},
    text::{asides, has_alphanumeric, symbols},
};

/// A puzzle that is being typed: nine rows, or one line of 81 cells.
#[derive(Clone, Debug, Default)]
pub struct TypedGrid {
    digits: Vec<u8>,
}

impl TypedGrid {
    /// Takes a line, and gives the puzzle once it is whole, ready for the next. Blank lines and
    /// rules are passed over. A bad line changes nothing, so it can be typed again.
    pub fn push_line(&mut self, line: &str) -> Result<Option<Grid>, String> {
        let (line, syntax) = (
            line.trim_end_matches(['\r', '\n']).as_bytes(),
            CellSyntax::new(&Alphabet::usual(), 9, ShapeSpec::default()),
        );
        let row = syntax.split_row(line).and_then(|cells| syntax.values_of(cells.into_iter()));
        // No rule stands inside a band, so nine dashes there are a row.
        let is_rule = !has_alphanumeric(line)
            && line.iter().any(|it| b"-=+".contains(it))
            && (row.is_err() || self.rows().is_multiple_of(3));
        if asides::is_ignored(line)
            || is_rule
            || !has_alphanumeric(line) && !line.contains(&b'.') && row.is_err()
        {
            return Ok(None);
        }
        let is_whole = self.digits.is_empty() && symbols(line).count() >= syntax.fewest_cells();
        self.digits.extend(if is_whole {
            syntax.digits(line)?
        } else {
            CellSyntax::digits_of(row?)
        });
        let grid = self.digits[..].try_into().ok().and_then(Grid::from_digits);
        Ok(grid.inspect(|_| self.digits.clear()))
    }

    /// How many rows have been taken.
    pub fn rows(&self) -> usize {
        self.digits.len() / 9
    }
}
