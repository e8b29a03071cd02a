//! The text layouts in which a `--program` can be given its puzzle.

use ninefold_core::AnyGrid;

/// How a puzzle is written for a program. A blank is 0 unless the name says dots.
#[expect(missing_docs, reason = "the names say it")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    LineDots,
    Line,
    Spaced,
    Rows,
    RowsDots,
    Commas,
    SpacedDots,
    CommasDots,
    LineSpaced,
    LineCommas,
}

ninefold_core::names!(Layout {
    LineDots => "line-dots",
    Line => "line",
    Spaced => "spaced",
    Rows => "rows",
    RowsDots => "rows-dots",
    Commas => "commas",
    SpacedDots => "spaced-dots",
    CommasDots => "commas-dots",
    LineSpaced => "line-spaced",
    LineCommas => "line-commas",
});

impl Layout {
    /// The puzzle's text, without a final newline. Regions and pencil marks fit only the one-line
    /// notation, so such puzzles ignore the layout.
    pub(super) fn write(self, puzzle: &AnyGrid) -> String {
        let (shape, digits) = (puzzle.shape(), puzzle.digits());
        if shape.spec().is_jigsaw || puzzle.shaped().is_some_and(|it| it.has_pencil_marks()) {
            return puzzle.to_string();
        }
        let blank = match self {
            Self::LineDots | Self::RowsDots | Self::SpacedDots | Self::CommasDots => ".",
            _ => "0",
        };
        let cells_per_line = match self {
            Self::LineDots | Self::Line | Self::LineSpaced | Self::LineCommas => digits.len(),
            _ => shape.side(),
        };
        let number = |&digit: &u8| if digit == 0 { blank.into() } else { digit.to_string() };
        let numbers = |cells: &[u8]| Vec::from_iter(cells.iter().map(number));
        let line = |cells: &[u8]| match self {
            Self::Spaced | Self::SpacedDots | Self::LineSpaced => numbers(cells).join(" "),
            Self::Commas | Self::CommasDots | Self::LineCommas => numbers(cells).join(","),
            _ => shape.spell(cells.iter().copied()).replace('.', blank),
        };
        Vec::from_iter(digits.chunks(cells_per_line).map(line)).join("\n")
    }
}
