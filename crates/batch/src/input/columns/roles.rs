//! The columns of an input, each with its role.

use std::ops::Range;

use crate::input::{notation::cells, options::ReadOptions};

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
    pub(in crate::input) id: Option<usize>,
    /// Whether columns were asked for, even if there are none to keep.
    pub(in crate::input) keeps: bool,
    pub(in crate::input) kept: Vec<usize>,
    pub(in crate::input) kept_names: Vec<String>,
}

impl Columns {
    /// Columns whose roles a layout fixes.
    pub(in crate::input) fn fixed(names: &[&str], options: &ReadOptions) -> Self {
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

    /// Every column but the puzzle and the id.
    pub(crate) fn others(&self) -> impl Iterator<Item = usize> {
        (0..self.names.len()).filter(|at| !self.puzzle.contains(at) && Some(*at) != self.id)
    }

    pub(super) fn keeping(mut self, options: &ReadOptions) -> Self {
        self.kept = match options.whole_rows {
            true => (0..self.names.len()).collect(),
            false => self.others().filter(|_| options.keep_columns).collect(),
        };
        self.kept_names = self.kept.iter().map(|&at| self.names[at].clone()).collect();
        self.keeps = options.keep_columns || options.whole_rows;
        self
    }

    /// Whether values beyond the last column can join a kept one, so that none is lost.
    pub(in crate::input) fn can_keep_extras(&self) -> bool {
        self.kept.last().is_some_and(|last| !self.puzzle.contains(last))
    }

    /// Says that several columns could `verb` the puzzle.
    pub(super) fn ambiguous(&self, columns: &[usize], verb: &str) -> String {
        let columns = self.list(columns.iter().copied());
        format!("columns {columns} could each {verb} the puzzle: choose one with --column")
    }
}
