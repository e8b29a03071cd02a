//! Divides a run of rows into grids, so that a missing or an extra row spoils as few as it can.

use std::ops::Range;

use super::kinds::{LineKind, Style};

const IN_DOUBT: &str = "its place among the empty rows is in doubt, or a row is missing";

/// A row, with the rules and empty lines below it.
#[derive(Clone)]
pub(super) struct Row<'a> {
    pub(super) content: &'a [u8],
    pub(super) kind: LineKind,
    pub(super) span: Range<usize>,
}

/// Some rows of a run that make one record, and a fault that only their neighbours show.
pub(super) type Part = (Range<usize>, Option<&'static str>);

impl Row<'_> {
    pub(super) fn is_empty(&self) -> bool {
        self.kind == LineKind::Empty
    }

    fn is_damaged(&self) -> bool {
        !matches!(self.kind, LineKind::Row | LineKind::Empty)
    }
}

impl Style {
    /// Whether rows make a grid whose clues agree. Rows of two grids seldom do.
    pub(super) fn is_sound(&self, rows: &[Row<'_>]) -> bool {
        let syntax = &self.syntax;
        let digits = |row: &Row<'_>| {
            let cells = syntax.split_row(row.content).ok().filter(|_| !row.is_damaged());
            let digits =
                cells.map(|cells| cells.iter().map(|it| syntax.digit(it).unwrap_or(0)).collect());
            digits.unwrap_or(vec![0; syntax.side])
        };
        rows.len() == syntax.side
            && !syntax.has_clash(&Vec::from_iter(rows.iter().flat_map(digits)))
    }

    /// The records of a run, in their order. Rows that are in none are empty.
    pub(super) fn divide(&self, rows: &[Row<'_>], follows_grid: bool) -> Vec<Part> {
        let (side, mut parts, mut start) = (self.syntax.side, Vec::new(), 0);
        while rows[start..].iter().any(Row::is_empty) {
            let Some(first) = (start..rows.len()).find(|&at| !rows[at].is_empty()) else {
                return parts;
            };
            let spacers = if parts.is_empty() && !follows_grid { 0 } else { self.spacers };
            let Some(part) = self.place(rows, start..first, spacers) else { break };
            start = part.0.end;
            parts.push(part);
        }
        let end =
            rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1).max(start);
        let end = if (rows.len() - start).is_multiple_of(side) { rows.len() } else { end };
        // Two or more damaged rows together may be a puzzle of another size.
        let is_odd = |at: usize| (start..end).contains(&at) && rows[at].is_damaged();
        let is_apart = |at: usize| is_odd(at) && (is_odd(at + 1) || is_odd(at.wrapping_sub(1)));
        let is_boundary = |&at: &usize| {
            at == end || !(end - start).is_multiple_of(side) && is_apart(at - 1) != is_apart(at)
        };
        let mut from = start;
        for to in (start + 1..=end).filter(is_boundary) {
            parts.extend(
                self.count_off(&rows[from..to]).map(|it| (from + it.start..from + it.end, None)),
            );
            from = to;
        }
        parts
    }

    /// The grid that has the first row below the `empty` ones, of which its top may be some.
    /// `None` if rows have to be counted to find it.
    fn place(&self, rows: &[Row<'_>], empty: Range<usize>, spacers: usize) -> Option<Part> {
        let (side, first) = (self.syntax.side, empty.end);
        let tops = (empty.start.max((first + 1).saturating_sub(side))..=first)
            .filter(|top| top + side <= rows.len());
        let rank = |top: usize| {
            let below = &rows[top + side..];
            let ends_there =
                below.iter().all(Row::is_empty) || self.spacers > 0 && below[0].is_empty();
            let is_regular = top == empty.start + spacers
                && (empty.start > 0
                    || top == first
                    || !below.iter().any(Row::is_empty)
                    || self.spacers > 0);
            let fills_side = top == first && !rows[top + side - 1].is_empty();
            (
                (
                    self.is_sound(&rows[top..top + side]),
                    ends_there,
                    fills_side && ends_there,
                    is_regular,
                    fills_side,
                ),
                top,
            )
        };
        let mut ranked = Vec::from_iter(tops.map(rank));
        ranked.sort();
        let next_empty = (first..rows.len()).find(|&at| rows[at].is_empty()).unwrap_or(rows.len());
        match ranked.pop() {
            Some(((is_sound, ends_there, ..), _))
                if !is_sound && !ends_there && self.spacers == 0 =>
            {
                None
            }
            Some((rank @ (is_sound, ends_there, ..), top)) => {
                let is_tied = ranked.last().is_some_and(|it| it.0 == rank);
                // Where a row is missing, a spacer takes its place. One row too many leaves no spacer below.
                let took_spacer = top < first && top - empty.start < spacers
                    || !ends_there && rows[top + side - 1].is_empty() && self.spacers > 0;
                let is_long =
                    self.spacers > 0 && (top + side + 1..top + 2 * side - 2).contains(&next_empty);
                Some(match is_long || !is_sound && !ends_there {
                    true => (first..next_empty, None),
                    false => (top..top + side, (is_tied || took_spacer).then_some(IN_DOUBT)),
                })
            }
            None => None,
        }
    }

    /// Counts off sound grids from both ends. Where the counts overlap, neither is trusted, and the
    /// rows in doubt are one record.
    fn count_off(&self, rows: &[Row<'_>]) -> impl Iterator<Item = Range<usize>> + use<> {
        let (side, count) = (self.syntax.side, rows.len());
        let (mut start, mut end) = (0, 0);
        if !count.is_multiple_of(side) {
            // The damaged grid has between a half and one and a half times its rows.
            let others = count.saturating_sub(side.div_ceil(2)) / side;
            let front =
                rows.chunks(side).take(others).take_while(|grid| self.is_sound(grid)).count();
            let back =
                rows.rchunks(side).take(others).take_while(|grid| self.is_sound(grid)).count();
            (start, end) =
                (side * front.min(others - back), count - side * back.min(others - front));
        }
        let grids = move |rows: Range<usize>| rows.step_by(side).map(move |top| top..top + side);
        grids(0..start).chain((start < end).then_some(start..end)).chain(grids(end..count))
    }

    /// A place near the end of an unfinished run where one grid ends and the next starts.
    pub(super) fn sure_boundary(&self, rows: &[Row<'_>]) -> usize {
        let side = self.syntax.side;
        let ends = || (rows.len() - 20 * side..=rows.len()).rev();
        let follows_sound_grids =
            |&end: &usize| rows[..end].rchunks(side).take(8).all(|grid| self.is_sound(grid));
        ends().step_by(side).chain(ends()).find(follows_sound_grids).unwrap_or(rows.len())
    }
}
