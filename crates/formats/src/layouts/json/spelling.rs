//! The grids that JSON and Python values spell.

use ninefold_core::Grid;

use super::tokens::{Symbol, Token, UNBALANCED, plain_list, tokens, unquote};
use crate::notation::{cells, has_odd_blanks, resembles_grid};

/// Roughly how many cells a value has, whatever its shape.
pub(crate) fn weight(value: &[u8]) -> usize {
    let scalars = tokens(value, true).filter(|token| token.kind == Symbol::Scalar);
    let weigh = |token: Token| {
        let text = unquote(&value[token.span]);
        match cells::census(&text) {
            _ if cells::lone_cell(&text).is_some() => 1,
            (cells @ 7..=11, 0) => cells,
            _ if resembles_grid(&text) || has_odd_blanks(&text, 81) => 81,
            _ => 0,
        }
    };
    scalars.map(weigh).sum()
}

/// The grid in a string of 81 cells, a list of 81 cells, or a list of nine rows.
pub(crate) fn grid(value: &[u8]) -> Result<Grid, String> {
    if !value.starts_with(b"[") {
        return cells::grid(&unquote(value));
    } else if let Some((digits, _)) = plain_list(value).filter(|it| it.1 == value.len()) {
        return Ok(cells::from_digits(digits));
    }
    let (mut items, mut row_starts, mut depth) = (Vec::with_capacity(81), Vec::new(), 0);
    let mut short_row = None;
    for token in tokens(value, true) {
        match (token.kind, depth) {
            (Symbol::List, 0) => depth = 1,
            (Symbol::List, 1) => {
                row_starts.push(items.len());
                depth = 2;
            }
            (Symbol::Close, 1 | 2) => {
                let length = row_starts.last().map(|start| items.len() - start);
                if let Some(length) = length.filter(|&length| depth == 2 && length != 9) {
                    short_row.get_or_insert((row_starts.len(), length));
                }
                depth -= 1;
            }
            (Symbol::Scalar, 1 | 2) => items.push(unquote(&value[token.span])),
            (Symbol::Comma, _) => {}
            _ => return Err(UNBALANCED.into()),
        }
    }
    match (short_row, row_starts.len(), items.len()) {
        _ if depth != 0 => Err(UNBALANCED.into()),
        (Some((row, length)), ..) => Err(format!("row {row}: {}", cells::wrong_row_length(length))),
        (_, 0, 2..=12) => cells::grid_of_rows(items.iter()),
        (_, 0 | 9, _) => cells::grid_of_cells(items.iter()),
        (_, rows, _) => Err(cells::wrong_row_count(rows)),
    }
}

pub(super) fn is_solved(value: &[u8]) -> bool {
    grid(value).is_ok_and(|grid| cells::is_complete(&grid))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_list_is_read_as_its_tokens_are() {
        let digits: [u8; 81] = std::array::from_fn(|at| (at * 7 % 10) as u8);
        for list in [format!("{digits:?}"), format!("{:?}", digits.as_chunks::<9>().0)] {
            let plain = list.replace(' ', "").into_bytes();
            assert_eq!(plain_list(&plain), Some((digits, plain.len())));
            for (at, byte) in (1..plain.len()).flat_map(|at| b"5,[]x".map(|byte| (at, byte))) {
                let mut changed = plain.clone();
                changed[at] = byte;
                let spaced = [b"[ ", &changed[1..]].concat();
                assert_eq!(grid(&changed), grid(&spaced));
            }
        }
    }
}
