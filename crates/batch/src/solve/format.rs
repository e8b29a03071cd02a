/// How result rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// CSV with a header.
    Csv,
    /// One JSON object a line, with the same columns.
    Jsonl,
    /// One line a record: its solution, or else its status.
    Lines,
    /// The verdict in words, and the solution drawn.
    Grid,
}

ninefold_core::names!(Format {
    Csv => "csv",
    Jsonl => "jsonl",
    Lines => "lines",
    Grid => "grid",
});

impl Format {
    pub(super) fn has_columns(self) -> bool {
        matches!(self, Self::Csv | Self::Jsonl)
    }
}
