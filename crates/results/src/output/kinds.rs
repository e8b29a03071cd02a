//! The types that Ninefold's own columns have in Parquet.

use ninefold_parquet::ColumnType;

use crate::row::COLUMNS;

/// Each table with numbers starts with these, and ends its own columns with `error`, or in a result
/// file with the `steps` that follow it.
const FIRST: [&str; 3] = ["dataset", "line", "id"];

/// A column that is kept from an input is text, whatever its name.
pub(super) fn kinds_of(header: &[String]) -> Vec<ColumnType> {
    let is_ours = header.iter().take(FIRST.len()).eq(FIRST);
    let own = header.iter().position(|name| is_ours && name == "error").unwrap_or(0);
    let kind = |(at, name): (usize, &String)| match name.as_str() {
        "steps" if at + 1 == COLUMNS.len() && header.iter().take(at + 1).eq(COLUMNS) => {
            ColumnType::Integer
        }
        _ if at >= own => ColumnType::Text,
        "line" | "repeat" | "solutions" | "clues" | "guesses" | "time_ns" | "blanks"
        | "blanks_correct" | "matched_line" => ColumnType::Integer,
        "effort" | "er" | "ep" | "ed" => ColumnType::Float,
        "minimal" => ColumnType::Boolean,
        _ => ColumnType::Text,
    };
    header.iter().enumerate().map(kind).collect()
}
