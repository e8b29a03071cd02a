//! Users' text, made harmless for a terminal or a spreadsheet.

use std::{borrow::Cow, path::Path};

/// `text` with its control and direction-changing characters spelled out, for a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_control =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_control) {
        return text.into();
    }
    let spell = |c: char| if is_control(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect::<String>().into()
}

/// A path as it stands in a message.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

/// `text` behind an apostrophe if a spreadsheet would take it for a formula.
pub fn guard_formula(text: &str) -> Cow<'_, str> {
    if is_formula(text.as_bytes()) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`guard_formula`].
pub fn unguard_formula(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_formula(rest.as_bytes())).unwrap_or(text)
}

pub(crate) fn is_formula(text: &[u8]) -> bool {
    // Looking past apostrophes guards a guarded text again, so that undoing is exact.
    let start = text.iter().position(|byte| !b"' \t\r\n".contains(byte));
    let bare = &text[start.unwrap_or(text.len())..];
    let is_number = || {
        bare.last().is_some_and(u8::is_ascii_digit)
            && str::from_utf8(bare).is_ok_and(|bare| bare.parse::<f64>().is_ok())
    };
    matches!(bare, [b'=' | b'+' | b'-' | b'@', ..]) && !is_number()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("Zoë\u{1b}[2J\n\u{9b}\u{202e}"), r"Zoë\u{1b}[2J\n\u{9b}\u{202e}");
    }

    #[test]
    fn formulas_are_guarded_and_numbers_are_not() {
        for formula in ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "-inf", "-", "'=1"] {
            assert_eq!(guard_formula(formula), format!("'{formula}"));
            assert_eq!(unguard_formula(&guard_formula(formula)), formula);
        }
        for harmless in ["-1", "+1.5", "-1e-3", "a=b", "", "'tis", "'-1"] {
            assert_eq!(guard_formula(harmless), harmless);
            assert_eq!(unguard_formula(harmless), harmless);
        }
    }
}
