use unicode_width::UnicodeWidthStr;

use super::table::{Content, Table};

impl Table {
    /// Indented, aligned columns, without the caption.
    pub(crate) fn terminal(&self) -> String {
        let widths = self.widths();
        let line = |row: &Vec<String>| {
            let mut line = String::new();
            for ((cell, column), width) in row.iter().zip(&self.columns).zip(&widths) {
                let padding = " ".repeat(width - cell.width());
                line += &match column.content {
                    Content::Number => format!("  {padding}{cell}"),
                    _ => format!("  {cell}{padding}"),
                };
            }
            format!("{}\n", line.trim_end())
        };
        [self.headings()].iter().chain(&self.rows).map(line).collect()
    }
}
