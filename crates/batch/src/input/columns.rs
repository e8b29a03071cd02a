//! Which column of a table, or which key of an object, holds what.

use std::ops::Range;

use ninefold_core::Grid;

use super::{
    ReadOptions, cells,
    column_names::{ID_NAMES, is_answer_name, words_of},
};

/// A row of the sample on which detection works.
pub(super) type Row = Vec<Vec<u8>>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Columns {
    pub(crate) names: Vec<String>,
    /// Whether the names are the input's own.
    pub(crate) named: bool,
    /// One column, or 81.
    pub(crate) puzzle: Range<usize>,
    /// The other places that hold a grid, such as the solution.
    pub(crate) grids: Vec<Range<usize>>,
    /// The columns without a whole grid that could still be answers, such as a model's replies.
    pub(crate) replies: Vec<usize>,
    pub(super) id: Option<usize>,
    /// Whether columns were asked for, even if there are none to keep.
    pub(super) keeps: bool,
    pub(super) kept: Vec<usize>,
    pub(super) kept_names: Vec<String>,
}

impl Columns {
    /// Columns whose roles a layout fixes.
    pub(super) fn fixed(names: &[&str], options: &ReadOptions) -> Self {
        let at = |name| names.iter().position(|&other| other == name);
        let columns = Self {
            names: names.iter().map(|&name| name.into()).collect(),
            puzzle: at("puzzle").map_or(0..1, |at| at..at + 1),
            grids: at("solution").map(|at| at..at + 1).into_iter().collect(),
            id: at("id"),
            ..Self::default()
        };
        columns.keeping(options)
    }

    /// Finds the roles from the names, if there are any, and from some rows.
    pub(super) fn infer(
        header: Option<Vec<String>>,
        rows: &[Row],
        options: &ReadOptions,
    ) -> Result<Self, String> {
        let named = header.is_some();
        let mut names = header.unwrap_or_default();
        let unnamed_index = names.first().is_some_and(|name| name.is_empty() || name == "#");
        let filled = |row: &Row| row.iter().rposition(|field| !field.trim_ascii().is_empty());
        let width = rows.iter().filter_map(filled).max().map_or(1, |last| last + 1);
        let is_wide = rows.iter().filter(|row| has_lone_cells(row)).count() * 2 > rows.len();
        names.resize(names.len().max(if is_wide { usual_width(rows) } else { width }), "".into());
        for (name, number) in names.iter_mut().zip(1..).filter(|(name, _)| name.is_empty()) {
            *name = format!("column_{number}");
        }
        let mut columns = Self { names, named, ..Self::default() };
        let chosen = options.column.as_deref().map(|column| columns.find(column)).transpose()?;
        if is_wide && columns.names.len() >= 81 {
            columns.place_cells(rows, chosen)?;
        } else {
            let answer = options.answer_column.as_deref().and_then(|name| columns.find(name).ok());
            columns.place_fields(rows, chosen, answer)?;
        }
        let is_free = |at: &usize| !columns.places().any(|place| place.contains(at));
        let id_named = |id| columns.names.iter().position(|name| words_of(name).join(" ") == id);
        let first = (!named || unnamed_index).then_some(0);
        columns.id = ID_NAMES.iter().filter_map(|&id| id_named(id)).chain(first).find(is_free);
        Ok(columns.keeping(options))
    }

    /// The column with this name, or this number counted from 1.
    pub(crate) fn find(&self, column: &str) -> Result<usize, String> {
        let wanted = column.trim();
        let matching = |same: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.names.len()).filter(|&at| same(&self.names[at])).collect()
        };
        let mut found = matching(&|name| name == wanted);
        if found.is_empty() {
            found = matching(&|name| name.to_lowercase() == wanted.to_lowercase());
        }
        match (&found[..], wanted.parse::<usize>()) {
            (_, Ok(number @ 1..)) if number <= self.names.len() => Ok(number - 1),
            ([only], _) => Ok(*only),
            ([], _) => {
                let all = self.list(0..self.names.len());
                Err(format!("there is no column {wanted:?}; the columns are {all}"))
            }
            _ => Err(format!("several columns are named {wanted:?}: give the number of one")),
        }
    }

    /// A column as messages name it.
    pub(crate) fn label(&self, at: usize) -> String {
        if self.named { cells::excerpt(self.names[at].as_bytes()) } else { (at + 1).to_string() }
    }

    pub(crate) fn list(&self, columns: impl Iterator<Item = usize>) -> String {
        let mut labels: Vec<_> = columns.take(21).map(|at| self.label(at)).collect();
        labels.iter_mut().skip(20).for_each(|label| *label = "…".into());
        labels.join(", ")
    }

    /// A grid's place, for a summary.
    pub(crate) fn describe(&self, place: &Range<usize>) -> String {
        match place.len() {
            1 => format!("column {}", self.label(place.start)),
            _ => format!("a cell in each of columns {} to {}", place.start + 1, place.end),
        }
    }

    /// The puzzle's place, and those of the other grids.
    pub(crate) fn places(&self) -> impl Iterator<Item = &Range<usize>> {
        std::iter::once(&self.puzzle).chain(&self.grids)
    }

    fn keeping(mut self, options: &ReadOptions) -> Self {
        let is_other = |at: &usize| !self.puzzle.contains(at) && Some(*at) != self.id;
        let is_kept = |at: &usize| options.whole_rows || options.keep_columns && is_other(at);
        self.kept = (0..self.names.len()).filter(is_kept).collect();
        self.kept_names = self.kept.iter().map(|&at| self.names[at].clone()).collect();
        self.keeps = options.keep_columns || options.whole_rows;
        self
    }

    pub(super) fn ambiguous(&self, columns: &[usize]) -> String {
        let columns = self.list(columns.iter().copied());
        format!("columns {columns} could each be the puzzle: choose one with --column")
    }

    /// Finds 81 columns of cells. Read from a wrong first column, clues nearly always clash.
    fn place_cells(&mut self, rows: &[Row], chosen: Option<usize>) -> Result<(), String> {
        let last_start = self.names.len() - 81;
        let count = |start: usize, complete: bool| {
            let grid = |row: &Row| cells::grid_of_cells(row.get(start..start + 81)?.iter()).ok();
            let fits = |grid: &Grid| is_complete(grid) == complete && grid.clash().is_none();
            rows.iter().take(16).filter_map(grid).filter(fits).count()
        };
        let at_edge = |&start: &usize| start % 81 < 8 || (last_start - start) % 81 < 8;
        let starts: Vec<_> = (0..=last_start.min(250)).filter(at_edge).collect();
        let alike = |start: usize| {
            let stem = |at: usize| self.names[at].replace(|c: char| c.is_ascii_digit(), "");
            self.named && stem(start) == stem(start + 1) && stem(start + 79) == stem(start + 80)
        };
        let score = |start: usize| {
            (alike(start) && !is_answer_name(&self.names[start]), count(start, false))
        };
        let best = starts.iter().map(|&start| score(start)).max();
        let tied: Vec<_> = starts.iter().copied().filter(|&at| Some(score(at)) == best).collect();
        let start = match (chosen, &tied[..]) {
            (Some(start), _) if start > last_start => {
                return Err("--column must name the first of the puzzle's 81 columns".into());
            }
            (Some(start), _) | (None, &[start]) => start,
            _ => return Err(self.ambiguous(&tied).replace("each be", "each start")),
        };
        let beside = [start.checked_sub(81), Some(start + 81).filter(|&at| at <= last_start)];
        let apart = starts.iter().copied().filter(|other| other.abs_diff(start) >= 81);
        let solution = apart.chain(beside.into_iter().flatten()).max_by_key(|&at| count(at, true));
        self.grids = solution.map(|at| at..at + 81).into_iter().collect();
        self.puzzle = start..start + 81;
        Ok(())
    }
}

/// Whether a row gives each cell a field of its own.
pub(super) fn has_lone_cells(row: &Row) -> bool {
    let filled = row.iter().filter(|field| !field.trim_ascii().is_empty());
    row.iter().filter(|field| cells::lone_cell(field).is_some()).count() >= 72
        && filled.clone().any(|field| cells::lone_cell(field).is_some())
        && !filled.clone().any(|field| cells::resembles_grid(field))
}

/// The commonest number of fields. Between equals, the one nearest to 81 wins.
pub(super) fn usual_width(rows: &[Row]) -> usize {
    let rank = |&width: &usize| {
        (rows.iter().filter(|row| row.len() == width).count(), usize::MAX - width.abs_diff(81))
    };
    let widths: std::collections::BTreeSet<_> = rows.iter().map(Vec::len).collect();
    widths.into_iter().max_by_key(rank).unwrap_or(0)
}

#[inline]
pub(super) fn is_complete(grid: &Grid) -> bool {
    grid.clue_count() == 81
}
