//! A table, apart from the format in which it is written.

use ninefold_text::printable;
use unicode_width::UnicodeWidthStr;

use crate::{
    label::Label,
    stats::{Bound, Estimate},
    topic::{Topic, Topics},
    words::{interval, remark, sentences, signed},
};

#[derive(Default)]
pub(crate) struct ReportTable {
    /// The last part of its files' names.
    pub(crate) kind: &'static str,
    pub(crate) title: String,
    /// How to read it.
    pub(super) guide: String,
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<Vec<Cell>>,
}

pub(super) struct Column {
    pub(super) heading: String,
    pub(super) is_numeric: bool,
}

#[derive(Default)]
pub(super) struct Cell {
    pub(super) text: String,
    /// The solver whose symbol stands before the text, where the format has symbols.
    pub(super) solver: Option<String>,
    topics: Topics,
}

impl Cell {
    /// A number, after its sign if it is only a bound.
    pub(super) fn bounded(figure: Estimate, format: fn(f64) -> String) -> Self {
        let is_bound = figure.bound != Bound::Exact;
        Self::from(signed(figure, format)).marked_if(is_bound, "", Topic::Unfinished)
    }

    pub(super) fn interval(estimate: Estimate, format: fn(f64) -> String) -> Self {
        Self::from(interval(estimate, format)).marked_if(true, "", Topic::Interval)
    }

    /// Adds a dagger if the number rests on few puzzles.
    pub(super) fn rough_if(self, is_rough: bool) -> Self {
        self.marked_if(is_rough, "†", Topic::Rough)
    }

    /// Adds a sign, which the caveat on `topic` explains.
    pub(super) fn marked_if(mut self, applies: bool, sign: &str, topic: Topic) -> Self {
        self.text += remark(applies, sign);
        self.topics.extend(applies.then_some(topic));
        self
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self { text: printable(text).into(), ..Self::default() }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<Label<'_>> for Cell {
    fn from(label: Label) -> Self {
        Self { solver: Some(label.name.into()), ..label.to_string().into() }
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or("–".into(), T::into)
    }
}

/// Builds a table with one row for each `R`, column by column.
pub(super) struct TableBuilder<R> {
    items: Vec<R>,
    table: ReportTable,
}

impl<R: Copy> TableBuilder<R> {
    pub(super) fn new(items: impl IntoIterator<Item = R>) -> Self {
        let items = Vec::from_iter(items);
        let rows = items.iter().map(|_| Vec::new()).collect();
        Self { items, table: ReportTable { rows, ..ReportTable::default() } }
    }

    pub(super) fn text<C: Into<Cell>>(self, heading: &str, cell: impl Fn(R) -> C) -> Self {
        self.column(heading, false, cell)
    }

    pub(super) fn number<C: Into<Cell>>(self, heading: &str, cell: impl Fn(R) -> C) -> Self {
        self.column(heading, true, cell)
    }

    /// A column of numbers for each solver.
    pub(super) fn each_solver<C: Into<Cell>>(
        self,
        solvers: &[Label],
        cell: impl Fn(R, &str) -> C,
    ) -> Self {
        solvers
            .iter()
            .fold(self, |table, it| table.number(&it.to_string(), |row| cell(row, it.name)))
    }

    fn column<C: Into<Cell>>(
        mut self,
        heading: &str,
        is_numeric: bool,
        cell: impl Fn(R) -> C,
    ) -> Self {
        self.table.columns.push(Column { heading: printable(heading).into(), is_numeric });
        for (row, &item) in self.table.rows.iter_mut().zip(&self.items) {
            row.push(cell(item).into());
        }
        self
    }

    /// `guide` has the sentences that say how to read the table.
    pub(super) fn finish(self, kind: &'static str, title: &str, guide: &[&str]) -> ReportTable {
        let guide = printable(&sentences(guide)).into();
        ReportTable { kind, title: printable(title).into(), guide, ..self.table }
    }
}

impl ReportTable {
    pub(crate) fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn topics(&self) -> Topics {
        self.rows.iter().flatten().flat_map(|cell| &cell.topics).copied().collect()
    }

    pub(super) fn headings(&self) -> Vec<Cell> {
        self.columns.iter().map(|column| column.heading.as_str().into()).collect()
    }

    /// The width of each column's widest cell, in characters.
    pub(super) fn widths(&self) -> Vec<usize> {
        let widest = |(index, column): (usize, &Column)| {
            let cells = self.rows.iter().map(|row| row[index].text.width());
            cells.fold(column.heading.width(), usize::max)
        };
        self.columns.iter().enumerate().map(widest).collect()
    }
}
