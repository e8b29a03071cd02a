//! Writes a table as plain text: Markdown, or aligned columns for a terminal.

use unicode_width::UnicodeWidthStr;

use super::table::{Cell, ReportTable};
use crate::words::sentences;

impl ReportTable {
    pub(crate) fn markdown(&self, caveats: &str) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let escaped = |row: &Vec<Cell>| line(row.iter().map(|cell| escape(&cell.text)).collect());
        let rule = |is_numeric| if is_numeric { "---:" } else { ":---" };
        format!(
            "{}{}{}\nTable: {}\n",
            escaped(&self.headings()),
            line(self.columns.iter().map(|column| rule(column.is_numeric).into()).collect()),
            self.rows.iter().map(escaped).collect::<String>(),
            escape(&sentences([&format!("{}.", self.title), &self.guide, caveats])),
        )
    }

    /// Indented, aligned columns, without the caption. Rows after the first `most` are only counted.
    pub(crate) fn terminal(&self, most: usize) -> String {
        let widths = self.widths();
        let line = |row: &Vec<Cell>| {
            let mut line = String::new();
            for ((Cell { text, .. }, column), width) in row.iter().zip(&self.columns).zip(&widths) {
                let padding = " ".repeat(width - text.width());
                line += &match column.is_numeric {
                    true => format!("  {padding}{text}"),
                    false => format!("  {text}{padding}"),
                };
            }
            format!("{}\n", line.trim_end())
        };
        let more =
            (self.rows.len() > most).then(|| format!("  and {} more\n", self.rows.len() - most));
        [self.headings()].iter().chain(self.rows.iter().take(most)).map(line).chain(more).collect()
    }
}

fn escape(text: &str) -> String {
    let escape = |character| match character {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '~' | '$' | '^' | '@' => {
            format!("\\{character}")
        }
        _ => character.to_string(),
    };
    text.chars().map(escape).collect()
}
