//! A table, apart from the format in which it is written.

use std::collections::BTreeSet;

use ninefold_text::printable;
use unicode_width::UnicodeWidthStr;

use crate::{
    label::Label,
    stats::{Bound, Bounded},
    words::{about_rough, sentences, signed},
};

#[derive(Default)]
pub(crate) struct ReportTable {
    /// The last part of its files' names.
    pub(crate) kind: &'static str,
    pub(super) title: String,
    /// How to read it.
    guide: String,
    /// Warnings that even the shortest caption includes.
    pub(crate) cautions: String,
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
    /// Sentences that explain the signs in the text.
    pub(super) signs: Vec<String>,
}

impl Cell {
    /// A number, after its sign if it is only a bound.
    pub(super) fn bounded(figure: Bounded, format: fn(f64) -> String) -> Self {
        let sign = match figure.bound {
            Bound::Exact => "",
            Bound::AtLeast => "A ≥ marks a lower bound, from unfinished puzzles.",
            Bound::AtMost => "A ≤ marks an upper bound, from unfinished puzzles.",
            Bound::Capped => {
                "A ≈ marks a ratio with unfinished puzzles on both sides, which holds only for this \
                 time-out."
            }
        };
        Self { signs: vec![sign.into()], ..signed(figure, format).into() }
    }

    /// Adds a dagger if the number rests on few puzzles.
    pub(super) fn rough_if(mut self, is_rough: bool) -> Self {
        if is_rough {
            self.text.push('†');
            self.signs.push(about_rough("A figure with †"));
        }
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

    fn column<C: Into<Cell>>(
        mut self,
        heading: &str,
        is_numeric: bool,
        cell: impl Fn(R) -> C,
    ) -> Self {
        self.table.columns.push(Column { heading: printable(heading).into(), is_numeric });
        self.table
            .rows
            .iter_mut()
            .zip(&self.items)
            .for_each(|(row, &it)| row.push(cell(it).into()));
        self
    }

    /// `guide` has the sentences that say how to read the table.
    pub(super) fn finish(self, kind: &'static str, title: &str, guide: &[&str]) -> ReportTable {
        ReportTable { kind, title: printable(title).into(), guide: sentences(guide), ..self.table }
    }
}

impl ReportTable {
    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// What its signs mean, and its cautions.
    pub(super) fn short_notes(&self) -> String {
        let signs = BTreeSet::from_iter(self.rows.iter().flatten().flat_map(|cell| &cell.signs));
        printable(&sentences(signs.into_iter().chain([&self.cautions]))).into()
    }

    pub(super) fn notes(&self) -> String {
        sentences([&*printable(&self.guide), &self.short_notes()])
    }

    pub(super) fn caption(&self) -> String {
        sentences([format!("{}.", self.title), self.notes()])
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
