//! The part of a sheet that is in use. The blanks at a grid's edge show in nothing else.

use std::ops::Range;

use calamine::{Cell, DataRef, DataType, Dimensions};

/// A sheet that claims more columns has been formatted whole.
const WIDEST: u32 = 1000;
const SIDES: Range<usize> = 4..65;

pub(super) struct Extent {
    pub(super) rows: Range<u32>,
    pub(super) columns: Range<u32>,
    /// Whether every row of its grids has a cell, so that the other rows are gaps.
    pub(super) is_framed: bool,
}

type Cells<'a> = [Cell<DataRef<'a>>];

impl Extent {
    /// The columns of its grids, if the sheet has those drawn. Otherwise all that it claims, or that
    /// its first cells take.
    pub(super) fn of(claimed: Dimensions, sample: &Cells<'_>) -> Self {
        let is_claimed = claimed.end != (0, 0) && claimed.end.1 < WIDEST;
        let corners = [claimed.start, claimed.end].into_iter().filter(|_| is_claimed);
        let places = sample.iter().map(Cell::get_position).chain(corners);

        let lines = sample.chunk_by(|a, b| a.get_position().0 == b.get_position().0);
        let filled = Vec::from_iter(lines.filter(|line| !line.iter().all(is_blank)));
        let digits = Vec::from_iter(
            filled.iter().copied().filter(|line| line.iter().all(is_blank_or_digit)),
        );
        let drawn = span(digits.iter().flat_map(|line| columns_of(line)));
        let is_drawn = 2 * digits.len() > filled.len() && SIDES.contains(&drawn.len());
        // The sample may end inside a line.
        let has_borders = digits.iter().rev().skip(1).all(|line| line.len() == drawn.len());
        let is_framed = is_drawn && (has_borders || [digits.len(), drawn.len()] == [9, 9]);
        let is_sure = is_framed || is_drawn && drawn.len() == 9;
        Self {
            rows: span(places.clone().map(|place| place.0)),
            columns: if is_sure { drawn } else { span(places.map(|place| place.1.min(WIDEST))) },
            is_framed,
        }
    }
}

fn is_blank(cell: &Cell<DataRef<'_>>) -> bool {
    cell.get_value().is_empty()
}

/// Whether a grid may have it.
pub(super) fn is_blank_or_digit(cell: &Cell<DataRef<'_>>) -> bool {
    is_blank(cell) || cell.get_value().as_f64().is_some_and(|it| it < SIDES.end as f64)
}

fn columns_of<'a>(line: &'a Cells<'_>) -> impl Iterator<Item = u32> + Clone + 'a {
    line.iter().map(|cell| cell.get_position().1)
}

fn span(all: impl Iterator<Item = u32> + Clone) -> Range<u32> {
    all.clone().min().unwrap_or(0)..all.max().map_or(0, |last| last.saturating_add(1))
}
