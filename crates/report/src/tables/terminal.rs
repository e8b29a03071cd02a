use unicode_width::UnicodeWidthStr;

use super::table::{Cell, Content, Table};

impl Table {
    /// Indented, aligned columns, without the caption.
    pub(crate) fn terminal(&self) -> String {
        let widths = self.widths();
        let line = |row: &Vec<Cell>| {
            let mut line = String::new();
            for ((Cell { text, .. }, column), width) in row.iter().zip(&self.columns).zip(&widths) {
                let padding = " ".repeat(width - text.width());
                line += &match column.content {
                    Content::Number => format!("  {padding}{text}"),
                    Content::Text => format!("  {text}{padding}"),
                };
            }
            format!("{}\n", line.trim_end())
        };
        [self.headings()].iter().chain(&self.rows).map(line).collect()
    }
}
