//! Divides a run of rows into grids, so that a missing or an extra row spoils only one.

use std::ops::RangeInclusive;

use super::style::Style;
use crate::input::{
    notation::{asides, cells, line_ends::whole_lines},
    records::scan::Scan,
};

const UNSURE: &str = "a row is missing or extra here, and nothing marks where each grid starts";

/// A row, with the rules and blank lines below it.
pub(super) struct GridRow<'a> {
    pub(super) content: &'a [u8],
    pub(super) start: usize,
    pub(super) end: usize,
}

pub(super) fn take_run(style: Style, mut rows: &[GridRow<'_>], scan: &mut Scan<'_>) {
    if rows.len() > 9 && rows.len() % 9 == 1 && is_heading(rows) {
        rows = &rows[1..];
    }
    let suspects = suspects(rows);
    let (count, mut passed) = (grid_count(rows), 0);
    for index in 0..count {
        let from_front = |index: usize| index * 9;
        let from_back = |index: usize| rows.len() - (count - index) * 9;
        let edge =
            |index| if index <= *suspects.end() { from_front(index) } else { from_back(index) };
        let (first, last) = (&rows[edge(index)], &rows[edge(index + 1) - 1]);
        let is_unsure = suspects.contains(&index) && suspects.start() < suspects.end();
        let took_spacer = style.has_spacers
            && asides::is_blank(last.content)
            && whole_lines(&scan.rest()[last.start - passed..last.end - passed], true).count() == 1
            && !(scan.at_end && last.end - passed == scan.rest().len());
        let fault = (is_unsure || took_spacer).then_some(UNSURE);
        scan.take(first.start - passed, last.end - passed, fault);
        if scan.overflowed {
            return;
        }
        passed = last.end;
    }
}

/// Whether the first row is really a title such as a date, or the empty row below a title.
fn is_heading(rows: &[GridRow<'_>]) -> bool {
    let line = rows[0].content;
    if asides::is_blank(line) {
        return rows[0].start > 0 && is_sound(&rows[1..10]) && !asides::is_blank(rows[9].content);
    }
    cells::row(line).is_err() && (line.len() < 7 || line.contains(&b'-'))
}

fn grid_count(rows: &[GridRow<'_>]) -> usize {
    ((rows.len() + 4) / 9).max(1)
}

/// Whether nine rows make a grid whose clues agree. Rows of two grids seldom do.
fn is_sound(rows: &[GridRow<'_>]) -> bool {
    let row = |row: &GridRow<'_>| cells::row(row.content).unwrap_or_default();
    let digits: Vec<_> = rows.iter().flat_map(row).collect();
    digits.try_into().is_ok_and(|digits| cells::from_digits(digits).clash().is_none())
}

/// The grids that could be the one with a wrong number of rows. Those before them are counted
/// from the front of the run, and those after them from its back.
fn suspects(rows: &[GridRow<'_>]) -> RangeInclusive<usize> {
    let last = grid_count(rows) - 1;
    if rows.len().is_multiple_of(9) {
        return last..=last;
    }
    let latest = rows.chunks(9).take(last).take_while(|grid| is_sound(grid)).count();
    let earliest = last - rows.rchunks(9).take(last).take_while(|grid| is_sound(grid)).count();
    earliest.min(latest)..=earliest.max(latest)
}

/// A place near the end of an unfinished run where one grid ends and the next starts.
pub(super) fn sure_boundary(rows: &[GridRow<'_>]) -> usize {
    let ends = || (rows.len() - 180..=rows.len()).rev();
    let follows_sound_grids = |&end: &usize| rows[..end].rchunks(9).take(8).all(is_sound);
    ends().step_by(9).chain(ends()).find(follows_sound_grids).unwrap_or(rows.len())
}
