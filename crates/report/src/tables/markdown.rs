use super::table::{Cell, Content, Table};

impl Table {
    pub(crate) fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let escaped = |row: &Vec<Cell>| line(row.iter().map(|cell| escape(&cell.text)).collect());
        let rule = |content| if content == Content::Number { "---:" } else { ":---" };
        format!(
            "{}{}{}\nTable: {}\n",
            escaped(&self.headings()),
            line(self.columns.iter().map(|column| rule(column.content).into()).collect()),
            self.rows.iter().map(escaped).collect::<String>(),
            escape(&self.caption()),
        )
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
