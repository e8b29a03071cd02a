//! Tables: what they hold, and one file for each way of writing them.

pub(crate) mod contents;
mod html;
mod latex;
mod markdown;
mod terminal;

use ninefold_batch::text::printable;

pub(crate) struct Table {
    /// The last part of its files' names.
    pub(crate) kind: &'static str,
    title: String,
    notes: String,
    columns: Vec<Column>,
    rows: Vec<Vec<String>>,
}

struct Column {
    heading: String,
    content: Content,
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Solver,
    Text,
    Number,
}

impl Table {
    fn new(kind: &'static str, title: &str, notes: &str) -> Self {
        let (title, notes) = (printable(title).into(), printable(notes.trim_start()).into());
        Self { kind, title, notes, columns: Vec::new(), rows: Vec::new() }
    }

    fn columns(mut self, content: Content, headings: &[&str]) -> Self {
        let column = |heading: &&str| Column { heading: printable(heading).into(), content };
        self.columns.extend(headings.iter().map(column));
        self
    }

    fn rows(mut self, rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let clean = |row: Vec<String>| row.iter().map(|cell| printable(cell).into()).collect();
        self.rows.extend(rows.into_iter().map(clean));
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    fn caption(&self) -> String {
        format!("{}. {}", self.title, self.notes).trim_end().into()
    }

    fn headings(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.heading.clone()).collect()
    }

    /// The width of each column's widest cell, in characters.
    fn widths(&self) -> Vec<usize> {
        use unicode_width::UnicodeWidthStr;
        let widest = |(place, column): (usize, &Column)| {
            self.rows.iter().map(|row| row[place].width()).fold(column.heading.width(), usize::max)
        };
        self.columns.iter().enumerate().map(widest).collect()
    }
}
