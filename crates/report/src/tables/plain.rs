//! Writes a table as plain text: Markdown, or aligned columns for a terminal.

use unicode_width::UnicodeWidthStr;

use super::table::{Cell, ReportTable};

impl ReportTable {
    pub(crate) fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let escaped = |row: &Vec<Cell>| line(row.iter().map(|cell| escape(&cell.text)).collect());
        let rule = |is_numeric| if is_numeric { "---:" } else { ":---" };
        format!(
            "{}{}{}\nTable: {}\n",
            escaped(&self.headings()),
            line(self.columns.iter().map(|column| rule(column.is_numeric).into()).collect()),
            self.rows.iter().map(escaped).collect::<String>(),
            escape(&self.caption()),
        )
    }

    /// Indented, aligned columns, without the caption.
    pub(crate) fn terminal(&self) -> String {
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
        [self.headings()].iter().chain(&self.rows).map(line).collect()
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
