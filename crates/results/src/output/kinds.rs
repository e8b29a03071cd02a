//! The types that Ninefold's own columns have in Parquet.

use ninefold_parquet::ColumnType;

/// Each table with numbers starts with these, and has `error` as its last own column.
const FIRST: [&str; 3] = ["dataset", "line", "id"];

/// A column that is kept from an input is text, whatever its name.
pub(super) fn kinds_of(header: &[String]) -> Vec<ColumnType> {
    let is_ours = header.iter().take(FIRST.len()).eq(FIRST);
    let own = header.iter().position(|name| is_ours && name == "error").unwrap_or(0);
    let kind = |(at, name): (usize, &String)| match name.as_str() {
        _ if at >= own => ColumnType::Text,
        "line" | "repeat" | "solutions" | "clues" | "guesses" | "time_ns" | "blanks"
        | "blanks_correct" | "matched_line" => ColumnType::Integer,
        "effort" => ColumnType::Float,
        "minimal" => ColumnType::Boolean,
        _ => ColumnType::Text,
    };
    header.iter().enumerate().map(kind).collect()
}
