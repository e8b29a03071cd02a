//! What a caller can say about how to read an input.

use std::sync::Arc;

use ninefold_core::ShapeSpec;

use crate::notation::{Notation, shaped::Alphabet};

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
    /// Whether a table's text has been guarded against spreadsheets, whatever its header.
    pub is_guarded: bool,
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
    /// Every column, but only in a table: plain lines are far quicker to read without columns.
    AllInTables,
}

impl Request {
    /// `None` unless the cells could be written as those of classic puzzles are.
    pub(crate) fn notation(&self) -> Result<Option<Notation>, String> {
        let is_possible = self.side()?.is_none_or(|side| side == 9) && !self.shape.is_jigsaw;
        is_possible
            .then(|| Notation::new(self.symbols.as_deref(), self.blanks.as_deref()))
            .transpose()
    }

    pub(crate) fn alphabet(&self) -> Result<Arc<Alphabet>, String> {
        Alphabet::new(self.symbols.as_deref(), self.blanks.as_deref()).map(Arc::new)
    }

    /// The side, if it is given or follows from the boxes or the symbols.
    pub(crate) fn side(&self) -> Result<Option<usize>, String> {
        let symbols =
            self.symbols.as_ref().map(|_| self.alphabet()).transpose()?.and_then(|it| it.side);
        let side = self.shape.known_side().or(symbols);
        if let Some((side, count)) = side.zip(symbols).filter(|(side, count)| side != count) {
            return Err(format!("{count} symbols were given, where a grid has {side} digits"));
        }
        self.shape.check(side.unwrap_or(9)).map_err(|it| it.to_string())?;
        Ok(side)
    }
}
