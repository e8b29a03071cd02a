//! What a caller can say about how to read an input.

use ninefold_core::ShapeSpec;

use crate::cells::{Alphabet, Sizer};

/// A way of writing puzzles in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// One puzzle a line.
    Lines,
    /// A table with commas, semicolons, tabs or bars between its fields.
    Csv,
    /// Grids with a line for each row.
    Grid,
    /// JSON, or Python lists.
    Json,
    /// One JSON object a line.
    JsonLines,
    /// OpenSudoku XML.
    Xml,
    /// Whole grids among any other text. It is never detected.
    Text,
}

ninefold_core::names!(InputFormat {
    Lines => "lines",
    Csv => "csv",
    Grid => "grid",
    Json => "json",
    JsonLines => "jsonl",
    Xml => "xml",
    Text => "text",
});

/// How to read an input.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The format, in place of the detected one.
    pub format: Option<InputFormat>,
    /// The puzzle's column: its name, or its number counted from 1.
    pub column: Option<String>,
    /// The digits in their order, as characters or as words between commas.
    pub symbols: Option<String>,
    /// More marks for an empty cell, likewise.
    pub blanks: Option<String>,
    /// The size and the rules.
    pub shape: ShapeSpec,
    /// The columns that records carry.
    pub carry: Carry,
    /// A column that loses any tie for being the puzzle.
    pub answer_column: Option<String>,
    /// Whether records that have no answers beside them are read in pairs, if most are filled
    /// in by one below.
    pub pairs: bool,
    /// The header of the tables that the caller writes, so that they read back as they were meant.
    pub own_columns: &'static [&'static str],
    /// The columns that may follow `own_columns` in such a table. They hold no answers.
    pub later_columns: &'static [&'static str],
}

/// The columns that a record carries besides its puzzle and its id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Carry {
    /// None.
    #[default]
    Nothing,
    /// All but those two.
    Others,
    /// Every column.
    All,
    /// Every column, and a row with too few or too many fields is malformed.
    AllInPlace,
}

impl Request {
    /// Refuses symbols and shapes that no puzzle could have.
    pub(crate) fn sizer(&self) -> Result<Sizer, String> {
        let alphabet = Alphabet::new(self.symbols.as_deref(), self.blanks.as_deref())?;
        let side = self.shape.known_side().or(alphabet.side);
        if let Some((side, count)) = side.zip(alphabet.side).filter(|(side, count)| side != count) {
            return Err(format!("{count} symbols were given, where a grid has {side} digits"));
        }
        let is_blank =
            |digit: &String| alphabet.side.is_none() && alphabet.digit(digit.as_bytes()) == Some(0);
        if let Some(digit) = (1..=side.unwrap_or(9)).map(|it| it.to_string()).find(is_blank) {
            return Err(format!("{digit:?} cannot stand for two of the digits and the blank"));
        }
        self.shape.check(side.unwrap_or(9)).map_err(|it| it.to_string())?;
        Ok(Sizer { alphabet, spec: self.shape, side })
    }
}
