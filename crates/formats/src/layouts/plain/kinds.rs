//! What each line among drawn grids is.

use std::ops::Range;

use bstr::ByteSlice;

use crate::{
    cells::CellSyntax,
    layouts::Sample,
    text::{
        all_bytes, asides, has_alphanumeric, line_contents, sheet_fields, spanning, symbols,
        trim_separators, words,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineKind {
    /// An empty line or a comment.
    Gap,
    /// A line of a frame, or between bands.
    Rule,
    /// A title or a note.
    Text,
    /// A title such as `12`, or what is left of a row.
    Label,
    /// A spreadsheet's row of empty fields, which may be a row of blanks or a gap.
    Empty,
    Row,
    DamagedRow,
    /// A puzzle on one line.
    Whole,
}

/// How one input draws its grids.
#[derive(Clone)]
pub(super) struct Style {
    pub(super) syntax: CellSyntax,
    pub(super) is_drawn: bool,
    margin: Option<usize>,
    /// How rows write a blank, which tells a row of blanks from a rule or a gap.
    blank: Vec<u8>,
    /// How many empty lines may stand inside a grid, as they do between bands.
    pub(super) inner_gap: usize,
    /// How many rows of empty fields stand between two grids.
    pub(super) spacers: usize,
}

impl Style {
    pub(super) fn of_lines(syntax: &CellSyntax) -> Self {
        Self {
            syntax: syntax.clone(),
            is_drawn: false,
            margin: None,
            blank: b".".into(),
            inner_gap: 0,
            spacers: 0,
        }
    }

    pub(super) fn of_grids(sample: Sample<'_>, syntax: &CellSyntax, margin: Option<usize>) -> Self {
        let mut style = Self { is_drawn: true, margin, ..Self::of_lines(syntax) };
        let rows = sample
            .content_lines()
            .map(|line| style.read(line))
            .filter(|it| it.1 == LineKind::Row && has_alphanumeric(it.0));
        let blank = rows
            .flat_map(|(row, _)| syntax.split_row(row).unwrap_or_default())
            .find(|it| syntax.digit(it) == Some(0));
        style.blank = blank.unwrap_or(b".").into();
        let kinds = Vec::from_iter(
            line_contents(sample.text)
                .map(|line| style.read(line).1)
                .filter(|&it| it != LineKind::Rule),
        );
        Self {
            inner_gap: inner_gap(&kinds, syntax.side),
            spacers: spacers(&kinds, syntax.side),
            ..style
        }
    }

    /// A line without the empty fields beside its grid, and what it is.
    pub(super) fn read<'a>(&self, line: &'a [u8]) -> (&'a [u8], LineKind) {
        let inside = |left: usize| {
            let fields = Vec::from_iter(sheet_fields(line));
            let columns = left..left + self.syntax.side;
            let is_beside =
                |(at, field): (usize, &&[u8])| !columns.contains(&at) && !field.is_empty();
            let last = fields
                .get(columns.end - 1)
                .filter(|_| !fields.iter().enumerate().any(is_beside))?;
            Some(spanning(line, fields[left], last))
        };
        let line = self.margin.and_then(inside).unwrap_or(line);
        (line, self.kind(line))
    }

    fn kind(&self, line: &[u8]) -> LineKind {
        let (syntax, side) = (&self.syntax, self.syntax.side);
        let is_usual = side == 9 && syntax.alphabet.side.is_none() && !syntax.has_marks;
        let count = || line.iter().filter(|it| matches!(it, b'.' | b'0'..=b'9')).count();
        if is_usual
            && count() == side
            && all_bytes(line, |it| matches!(it, b'.' | b'0'..=b'9' | b' ' | b'|'))
        {
            return LineKind::Row;
        } else if self.blank.is_empty()
            && sheet_fields(line).count() == side
            && sheet_fields(line).all(asides::is_blank)
        {
            return LineKind::Empty;
        } else if asides::is_blank(line) {
            return LineKind::Gap;
        }
        let count = symbols(line).count();
        let cells = syntax.split_row(line).unwrap_or_default();
        if !has_alphanumeric(line) {
            let is_blank = |it: &[u8]| {
                it == self.blank || [".", "．", "·"].iter().any(|dot| it == dot.as_bytes())
            };
            return match symbols(line).all(is_blank)
                || !cells.is_empty() && cells.iter().all(|it| is_blank(it))
            {
                true if !cells.is_empty() && count > 0 => LineKind::Row,
                true if count == syntax.cells() => LineKind::Whole,
                true if 2 * count > side && count < 2 * side && line.contains(&b'.') => {
                    LineKind::DamagedRow
                }
                _ if asides::is_comment(line) && count != side => LineKind::Gap,
                _ => LineKind::Rule,
            };
        }
        let has_both_cases =
            line.iter().any(u8::is_ascii_lowercase) && line.iter().any(u8::is_ascii_uppercase);
        let are_labels = syntax.spec.is_jigsaw
            && !has_both_cases
            && cells.iter().all(|it| has_alphanumeric(it) && it.len() <= 2);
        let (valid, strays) = syntax.count_cells(line);
        let are_names = |cells: &[&[u8]]| {
            cells.first() != cells.last() && !cells.iter().any(|it| syntax.is_cell(it))
        };
        let is_near =
            count.abs_diff(side) <= 2 || words(line).count().abs_diff(side) <= 1 && side > 6;
        let is_sheet_row = || {
            sheet_fields(line).count() >= side
                && sheet_fields(line).any(|it| syntax.digit(it) > Some(0) && it[0].is_ascii_digit())
        };
        match () {
            _ if !cells.is_empty() && (are_labels || cells.iter().all(|it| syntax.is_cell(it))) => {
                LineKind::Row
            }
            // A Markdown table must have a header, which may name the columns.
            _ if line.trim_ascii_start().starts_with(b"|") && are_names(&cells) => LineKind::Rule,
            _ if asides::is_comment(line)
                && !is_sheet_row()
                && (count != side || line.iter().any(u8::is_ascii_alphabetic)) =>
            {
                LineKind::Gap
            }
            _ if count >= syntax.fewest_cells()
                && words(line).any(|it| syntax.resembles_grid(it) || syntax.has_odd_blanks(it)) =>
            {
                LineKind::Whole
            }
            _ if count >= syntax.cells()
                && count < 4 * side * side
                && !syntax.has_marks
                && syntax.is_grid(line) =>
            {
                LineKind::Whole
            }
            _ if is_sheet_row()
                || side > 9 && is_near && !has_both_cases && 4 * strays <= valid =>
            {
                LineKind::DamagedRow
            }
            _ if words(line).any(is_word) => LineKind::Text,
            _ if count <= 3 || asides::is_size(line) || is_date(line) => LineKind::Label,
            _ if asides::is_count(line.trim_ascii()) && count.abs_diff(side) > 1 => LineKind::Label,
            _ if strays > 1 && !is_near && !line.iter().any(|it| b".- ,".contains(it)) => {
                LineKind::Label
            }
            _ => LineKind::DamagedRow,
        }
    }
}

/// Letters that are not all alike, as marks for a blank are, and then perhaps a number: `Grid`, `No.`, `id_12`.
fn is_word(word: &[u8]) -> bool {
    let letters = Vec::from_iter(word.chars().take_while(|c| c.is_alphabetic()));
    let mut rest = word.chars().skip(letters.len()).skip_while(|c| ".#_-?".contains(*c));
    let is_prose = letters.iter().filter(|c| c.is_lowercase()).count() > 3;
    letters.iter().any(|&c| c != letters[0]) && (is_prose || rest.all(|c| c.is_ascii_digit()))
}

fn is_date(line: &[u8]) -> bool {
    matches!(
        trim_separators(line),
        [b'1' | b'2', _, _, _, b'-', b'0' | b'1', _, b'-', b'0'..=b'3', _]
    )
}

/// The usual gap, if most gaps come after fewer rows than half a grid has.
fn inner_gap(kinds: &[LineKind], side: usize) -> usize {
    let groups = Vec::from_iter(kinds.chunk_by(LineKind::eq));
    let blocks = || groups.iter().filter(|group| group[0] == LineKind::Row);
    let is_gap = |it: &&[&[LineKind]]| {
        [it[0][0], it[1][0], it[2][0]] == [LineKind::Row, LineKind::Gap, LineKind::Row]
    };
    let are_apart =
        3 * blocks().filter(|block| 2 * block.len() <= side).count() > 2 * blocks().count();
    groups.windows(3).filter(is_gap).map(|it| it[1].len()).min().filter(|_| are_apart).unwrap_or(0)
}

/// An empty row may also belong to a grid, so spacers must come at regular places.
fn spacers(kinds: &[LineKind], side: usize) -> usize {
    let filled =
        || (0..kinds.len()).filter(|&at| matches!(kinds[at], LineKind::Row | LineKind::DamagedRow));
    let (Some(first), Some(last)) = (filled().next(), filled().next_back()) else { return 0 };
    let fits = |&spacers: &usize| {
        let is_regular = |top: usize| {
            let mut between =
                (top..last.min(top + 7 * side)).filter(|at| (at - top) % (side + spacers) >= side);
            last >= top + side + spacers && between.all(|at| kinds[at] == LineKind::Empty)
        };
        (first.saturating_sub(2)..=first).any(is_regular)
    };
    (1..=3).rev().find(fits).unwrap_or(0)
}

/// The columns of a sheet that most of its rows of digits use, and the fewest fields that they have.
fn used_columns(sample: Sample<'_>) -> Option<(Range<usize>, usize)> {
    let is_digits = |line: &&[u8]| {
        sheet_fields(line).count() > 4
            && sheet_fields(line).all(|it| it.len() <= 4)
            && line.iter().any(u8::is_ascii_digit)
    };
    let rows = Vec::from_iter(sample.content_lines().filter(is_digits));
    let used = rows
        .iter()
        .flat_map(|row| sheet_fields(row).enumerate().filter(|it| !it.1.is_empty()).map(|it| it.0));
    let used = Vec::from_iter(used);
    Some((
        *used.iter().min()?..used.iter().max()? + 1,
        rows.iter().map(|row| sheet_fields(row).count()).min()?,
    ))
}

/// Each side and left margin with which grids could stand in a sheet that is wider than they are.
pub(crate) fn margins(sample: Sample<'_>) -> Vec<(usize, usize)> {
    let Some((used, width)) = used_columns(sample) else { return Vec::new() };
    // Up to two columns at a grid's edges may be all blanks.
    let sides = (used.len()..=used.len() + 2).filter(|&side| side < width);
    sides
        .flat_map(|side| {
            (used.end.saturating_sub(side)..=used.start.min(width - side))
                .map(move |left| (side, left))
        })
        .collect()
}
