//! Builds a CSV file column by column, so that each name stands beside its values.

use itertools::Itertools;
use ninefold_results::csv_line;

use crate::{
    folder::Sheet,
    stats::{Bound, Estimate},
};

/// A CSV file with one row for each `R`.
pub(super) struct SheetBuilder<R> {
    header: Vec<String>,
    rows: Vec<(R, Vec<Field>)>,
}

enum Field {
    Value(String, Bound),
    /// The names of the row's columns whose values have this bound.
    ColumnsWith(Bound),
}

impl<R: Copy> SheetBuilder<R> {
    pub(super) fn new(items: impl IntoIterator<Item = R>) -> Self {
        Self { header: Vec::new(), rows: items.into_iter().map(|it| (it, Vec::new())).collect() }
    }

    fn column(mut self, name: &str, field: impl Fn(R) -> Option<Field>) -> Self {
        self.header.push(name.into());
        for (item, fields) in &mut self.rows {
            fields.push(field(*item).unwrap_or(Field::Value(String::new(), Bound::Exact)));
        }
        self
    }

    pub(super) fn optional<T: ToString>(self, name: &str, value: impl Fn(R) -> Option<T>) -> Self {
        self.column(name, |it| Some(Field::Value(value(it)?.to_string(), Bound::Exact)))
    }

    pub(super) fn plain<T: ToString>(self, name: &str, value: impl Fn(R) -> T) -> Self {
        self.optional(name, |it| Some(value(it)))
    }

    /// A number that may be only a bound, written in full.
    pub(super) fn bounded(self, name: &str, value: impl Fn(R) -> Option<Estimate>) -> Self {
        self.column(name, |it| value(it).map(|it| Field::Value(it.value.to_string(), it.bound)))
    }

    /// The same, rounded to six digits.
    pub(super) fn rounded(self, name: &str, value: impl Fn(R) -> Option<Estimate>) -> Self {
        self.bounded(name, |it| value(it).map(|it| Estimate { value: six_digits(it.value), ..it }))
    }

    /// Three columns: the value, and the two ends of its interval.
    pub(super) fn estimate(self, name: &str, value: impl Fn(R) -> Option<Estimate>) -> Self {
        self.rounded(name, &value)
            .optional(&format!("{name}_low"), |it| Some(six_digits(value(it)?.interval?.0)))
            .optional(&format!("{name}_high"), |it| Some(six_digits(value(it)?.interval?.1)))
    }

    /// A column that names those whose values have this bound, so that they can stay numeric.
    pub(super) fn columns_with(self, name: &str, bound: Bound) -> Self {
        self.column(name, |_| Some(Field::ColumnsWith(bound)))
    }

    pub(super) fn finish(self, name: &'static str, is_needed: bool) -> Sheet {
        let line = |texts: &[String]| csv_line(texts.iter().map(String::as_str));
        let mut csv = line(&self.header);
        for (_, fields) in &self.rows {
            let text = |field: &Field| match field {
                Field::Value(text, _) => text.clone(),
                Field::ColumnsWith(wanted) => (self.header.iter().zip(fields))
                    .filter(|(_, it)| matches!(it, Field::Value(_, bound) if bound == wanted))
                    .map(|(name, _)| name)
                    .join(" "),
            };
            csv.extend(line(&Vec::from_iter(fields.iter().map(text))));
        }
        Sheet { name, header: self.header, csv: is_needed.then_some(csv) }
    }
}

pub(super) fn six_digits(value: f64) -> f64 {
    format!("{value:.5e}").parse().unwrap_or(value)
}
