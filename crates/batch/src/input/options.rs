//! What a caller can say about how to read an input.

/// A way of writing puzzles in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// One puzzle a line.
    Lines,
    /// A table with commas, semicolons, tabs or bars between its fields.
    Csv,
    /// Grids of nine rows.
    Grid,
    /// JSON, or Python lists.
    Json,
    /// One JSON object a line.
    JsonLines,
    /// OpenSudoku XML.
    Xml,
}

ninefold_core::names!(InputFormat {
    Lines => "lines",
    Csv => "csv",
    Grid => "grid",
    Json => "json",
    JsonLines => "jsonl",
    Xml => "xml",
});

/// How to read an input.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, in place of the detected one.
    pub format: Option<InputFormat>,
    /// The puzzle's column: its name, or its number counted from 1.
    pub column: Option<String>,
    /// Whether records carry their other columns. A job sets this for itself.
    #[doc(hidden)]
    pub keep_columns: bool,
    /// Whether they carry the puzzle's and the id's columns too.
    pub(crate) whole_rows: bool,
    /// The same, but only in a table: plain lines are far quicker to read without columns.
    pub(crate) whole_table_rows: bool,
    /// Whether a row that carries columns is malformed, and not just doubted, if it is ragged.
    pub(crate) refuses_ragged_rows: bool,
    /// A column that loses any tie for being the puzzle.
    pub(crate) answer_column: Option<String>,
}
