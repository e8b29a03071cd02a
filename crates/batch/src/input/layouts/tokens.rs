//! The tokens that JSON and Python lists share, and the grids that they spell.
//!
//! A strict parser stops at its first error, which would lose every record after a bad one.

use std::{borrow::Cow, ops::Range};

use memchr::{memchr2, memchr3};
use ninefold_core::Grid;

use crate::{
    input::{cells, likeness},
    text::counted,
};

/// How deep brackets may nest.
pub(super) const DEPTH_LIMIT: usize = 64;
pub(super) const TOO_DEEP: &str = "brackets nest deeper than the limit of 64";
pub(super) const UNBALANCED: &str = "the brackets do not match";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    List,
    Object,
    Close,
    /// A string, a number or a name.
    Scalar,
    /// `:` or `=`.
    Assign,
    Comma,
    /// A comment, a parenthesis, or the name of a call such as `np.array(`.
    Aside,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) span: Range<usize>,
}

/// The tokens of `text`. Unless it is `at_end`, one that might go on is left out.
pub(super) fn tokens(text: &[u8], at_end: bool) -> impl Iterator<Item = Token> + Clone {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next + text[next..].iter().position(|byte| !byte.is_ascii_whitespace())?;
        let (kind, length) = first_token(&text[start..]);
        next = start + length;
        (at_end || next < text.len()).then_some(Token { kind, span: start..next })
    })
    .filter(|token| token.kind != Kind::Aside)
}

fn first_token(text: &[u8]) -> (Kind, usize) {
    match text {
        [b'[', ..] => (Kind::List, 1),
        [b'{', ..] => (Kind::Object, 1),
        [b']' | b'}', ..] => (Kind::Close, 1),
        [b':' | b'=', ..] => (Kind::Assign, 1),
        [b',', ..] => (Kind::Comma, 1),
        [b'(' | b')' | b';', ..] => (Kind::Aside, 1),
        [b'#' | b'`', ..] | [b'/', b'/', ..] => {
            (Kind::Aside, memchr2(b'\n', b'\r', text).unwrap_or(text.len()))
        }
        [b'"' | b'\'', ..] => (Kind::Scalar, string_length(text)),
        _ => {
            let ends = |byte: &u8| byte.is_ascii_whitespace() || b"[]{}():=,;\"'#".contains(byte);
            match text.iter().position(ends) {
                Some(end) if text[end] == b'(' => (Kind::Aside, end + 1),
                end => (Kind::Scalar, end.unwrap_or(text.len())),
            }
        }
    }
}

/// A string that is not closed ends with its line.
fn string_length(text: &[u8]) -> usize {
    let mut position = 1;
    while let Some(found) = memchr3(text[0], b'\n', b'\r', &text[position..]) {
        position += found;
        if text[position] != text[0] {
            return position;
        }
        let backslashes = text[..position].iter().rev().take_while(|&&byte| byte == b'\\').count();
        position += 1;
        if backslashes % 2 == 0 {
            return position;
        }
    }
    text.len()
}

/// A scalar's text, without quotes and escapes.
pub(super) fn unquote(scalar: &[u8]) -> Cow<'_, [u8]> {
    let ([b'"', inside @ .., b'"'] | [b'\'', inside @ .., b'\'']) = scalar else {
        return scalar.into();
    };
    let unescaped = inside.contains(&b'\\').then(|| serde_json::from_slice::<String>(scalar).ok());
    unescaped.flatten().map_or(inside.into(), |text| text.into_bytes().into())
}

/// Roughly how many cells a value has, whatever its shape.
pub(crate) fn weight(value: &[u8]) -> usize {
    let scalars = tokens(value, true).filter(|token| token.kind == Kind::Scalar);
    let weigh = |token: Token| {
        let text = unquote(&value[token.span]);
        match cells::census(&text) {
            _ if cells::lone_cell(&text).is_some() => 1,
            (cells @ 7..=11, 0) => cells,
            _ if cells::resembles_grid(&text) || likeness::has_odd_blanks(&text, 81) => 81,
            _ => 0,
        }
    };
    scalars.map(weigh).sum()
}

/// The grid in a string of 81 cells, a list of 81 cells, or a list of nine rows.
pub(crate) fn grid(value: &[u8]) -> Result<Grid, String> {
    if !value.starts_with(b"[") {
        return cells::grid(&unquote(value));
    }
    let (mut items, mut row_starts, mut depth) = (Vec::with_capacity(81), Vec::new(), 0);
    let mut short_row = None;
    for token in tokens(value, true) {
        match (token.kind, depth) {
            (Kind::List, 0) => depth = 1,
            (Kind::List, 1) => {
                row_starts.push(items.len());
                depth = 2;
            }
            (Kind::Close, 1 | 2) => {
                let length = row_starts.last().map(|start| items.len() - start);
                if let Some(length) = length.filter(|&length| depth == 2 && length != 9) {
                    short_row.get_or_insert((row_starts.len(), length));
                }
                depth -= 1;
            }
            (Kind::Scalar, 1 | 2) => items.push(unquote(&value[token.span])),
            (Kind::Comma, _) => {}
            _ => return Err(UNBALANCED.into()),
        }
    }
    match (short_row, row_starts.len(), items.len()) {
        _ if depth != 0 => Err(UNBALANCED.into()),
        (Some((row, length)), ..) => {
            Err(format!("row {row}: {} where a row has 9", counted(length as u64, "cell")))
        }
        (_, 0, 2..=12) => grid_of_rows(&items),
        (_, 0 | 9, _) => cells::grid_of_cells(items.iter()),
        (_, rows, _) => Err(format!("{} where a grid has 9", counted(rows as u64, "row"))),
    }
}

fn grid_of_rows(rows: &[Cow<'_, [u8]>]) -> Result<Grid, String> {
    let row = |(text, number): (&Cow<'_, [u8]>, usize)| {
        cells::row(text).map_err(|cause| format!("row {number}: {cause}"))
    };
    let rows: Vec<_> = rows.iter().zip(1..).map(row).collect::<Result<_, _>>()?;
    let wrong_count = |rows: Vec<_>| format!("{} rows where a grid has 9", rows.len());
    rows.try_into().map(cells::from_rows).map_err(wrong_count)
}

/// The length of the value that starts `text`. `None` if more text is needed to tell.
///
/// A value that lacks a closing bracket ends where the next one plainly starts.
pub(super) fn value_length(text: &[u8], at_end: bool) -> Option<usize> {
    // For each open bracket: its kind, and whether a scalar stands directly in it.
    let mut open: Vec<(Kind, bool)> = Vec::new();
    let (mut end, mut end_before, mut previous, mut rows) = (0, 0, Kind::Assign, 0);
    for Token { kind, span } in tokens(text, at_end) {
        let opens = matches!(kind, Kind::List | Kind::Object);
        match (kind, &open[..]) {
            (_, [(Kind::Object, _)]) if opens && previous != Kind::Assign => return Some(end),
            (Kind::List, [(Kind::List, true)]) => return Some(end),
            (Kind::List, [(Kind::List, _), (Kind::List, true)]) => drop(open.pop()),
            (Kind::List, [(Kind::List, _), (Kind::List, false)]) if rows > 1 => {
                return Some(end_before);
            }
            (Kind::Assign, [(Kind::List, _)]) => return Some(end_before.max(1)),
            _ => {}
        }
        rows += usize::from(opens && open.len() == 1);
        match (kind, open.last_mut()) {
            _ if opens => open.push((kind, false)),
            (Kind::Close, _) => drop(open.pop()),
            (Kind::Scalar, Some(innermost)) => innermost.1 = true,
            _ => {}
        }
        if open.is_empty() {
            return Some(span.end);
        }
        if kind != Kind::Comma {
            (end_before, end) = (end, span.end);
        }
        previous = kind;
    }
    at_end.then_some(end)
}
