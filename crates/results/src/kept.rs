//! The names of columns that results keep from their inputs.

use std::collections::BTreeSet;

use crate::row::COLUMNS;

/// The prefix of a kept column whose name Ninefold also uses.
pub const KEPT_MARK: &str = "input_";

/// What a report can group by without any column.
const FACTS: [&str; 4] = ["difficulty", "er", "size", "density"];

/// Whether Ninefold uses this name for a column or a grouping of its own.
pub fn is_our_name(name: &str) -> bool {
    FACTS.iter().chain(COLUMNS).any(|ours| ours.eq_ignore_ascii_case(name.trim()))
}

/// The names that results can be grouped by if they keep these columns, for a message.
pub fn grouping_names<'a>(columns: impl Iterator<Item = &'a str>) -> String {
    let marked = |name| format!(", {}{name}", if is_our_name(name) { KEPT_MARK } else { "" });
    let columns = BTreeSet::from_iter(columns).into_iter().take(20);
    FACTS.join(", ") + ", clues, dataset" + &String::from_iter(columns.map(marked))
}

/// The index of the column with this name, in any letter case. With the [`KEPT_MARK`], a name also
/// stands for the column without it.
pub fn column_named(name: &str, columns: impl Iterator<Item = impl AsRef<str>>) -> Option<usize> {
    let columns = Vec::from_iter(columns.map(|column| column.as_ref().trim().to_lowercase()));
    let name = name.trim().to_lowercase();
    let place = |name: &str| columns.iter().position(|column| column == name);
    place(&name).or_else(|| place(name.strip_prefix(KEPT_MARK)?))
}
