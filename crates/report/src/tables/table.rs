//! A table, apart from how it is written.

use ninefold_batch::text::printable;
use unicode_width::UnicodeWidthStr;

pub(crate) struct Table {
    /// The last part of its files' names.
    pub(crate) kind: &'static str,
    pub(super) title: String,
    pub(super) notes: String,
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<Vec<String>>,
}

pub(super) struct Column {
    pub(super) heading: String,
    pub(super) content: Content,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Solver,
    Text,
    Number,
}

impl Table {
    pub(super) fn new(kind: &'static str, title: &str, notes: &str) -> Self {
        let (title, notes) = (printable(title).into(), printable(notes.trim_start()).into());
        Self { kind, title, notes, columns: Vec::new(), rows: Vec::new() }
    }

    pub(super) fn columns(mut self, content: Content, headings: &[&str]) -> Self {
        let column = |heading: &&str| Column { heading: printable(heading).into(), content };
        self.columns.extend(headings.iter().map(column));
        self
    }

    pub(super) fn rows(mut self, rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let clean = |row: Vec<String>| row.iter().map(|cell| printable(cell).into()).collect();
        self.rows.extend(rows.into_iter().map(clean));
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn caption(&self) -> String {
        format!("{}. {}", self.title, self.notes).trim_end().into()
    }

    pub(super) fn headings(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.heading.clone()).collect()
    }

    /// The width of each column's widest cell, in characters.
    pub(super) fn widths(&self) -> Vec<usize> {
        let widest = |(place, column): (usize, &Column)| {
            self.rows.iter().map(|row| row[place].width()).fold(column.heading.width(), usize::max)
        };
        self.columns.iter().enumerate().map(widest).collect()
    }
}
