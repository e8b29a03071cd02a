use std::str::FromStr;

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

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Csv, Self::Jsonl, Self::Lines, Self::Grid];

    /// The word after `--format`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Jsonl => "jsonl",
            Self::Lines => "lines",
            Self::Grid => "grid",
        }
    }

    pub(super) fn has_columns(self) -> bool {
        matches!(self, Self::Csv | Self::Jsonl)
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let format = Self::ALL.iter().find(|format| format.name() == name);
        format.copied().ok_or_else(|| format!("no format is named {name:?}"))
    }
}
