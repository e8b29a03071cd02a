//! Escapes users' text, so that a terminal or a spreadsheet shows it and does not act on it.

use std::{borrow::Cow, path::Path, sync::LazyLock};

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

/// `text` with each absolute path cut down to its last part, since the rest often names a person.
pub fn without_folders(text: &str) -> String {
    let (mut shortened, mut rest) = (String::new(), text);
    while let Some(slash) = rest.find('/') {
        shortened += &rest[..slash];
        rest = &rest[slash..];
        let before = shortened.chars().next_back().unwrap_or(' ');
        let is_quoted = matches!(before, '"' | '\'') && rest.contains(before);
        let end = if is_quoted { rest.find(before) } else { end_of_bare_path(rest) };
        let path;
        (path, rest) = rest.split_at(end.unwrap_or(rest.len()));
        match path.trim_end_matches('/').rsplit_once('/') {
            Some((folder, name))
                if !folder.is_empty() && !before.is_alphanumeric() && before != '.' =>
            {
                shortened.extend(["…/", name]);
            }
            _ => shortened += path,
        }
    }
    shortened + rest
}

/// A path goes on after a space if the next word looks like the rest of one, as in `/home/Ada Byron/s.py`.
fn end_of_bare_path(text: &str) -> Option<usize> {
    let goes_on = |rest: &str| {
        let word = rest.split(char::is_whitespace).next().unwrap_or_default();
        word.starts_with(char::is_alphanumeric) && word.contains('/')
    };
    let mut spaces = text.match_indices(char::is_whitespace);
    spaces.find(|&(at, space)| space != " " || !goes_on(&text[at + 1..])).map(|(at, _)| at)
}

/// `text` behind an apostrophe if a spreadsheet would take it for a formula.
pub fn guard_formula(text: &str) -> Cow<'_, str> {
    if is_formula(text.as_bytes()) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`guard_formula`].
#[inline]
pub fn unguard_formula(text: &[u8]) -> &[u8] {
    text.strip_prefix(b"'").filter(|rest| is_formula(rest)).unwrap_or(text)
}

/// Appends `text` as a CSV field, guarded and quoted as it needs.
///
/// `needs_quotes` is for a table whose delimiter is not a comma, when `text` has that delimiter.
pub fn write_field(output: &mut Vec<u8>, text: &[u8], needs_quotes: bool) {
    static QUOTING: LazyLock<csv_core::Writer> = LazyLock::new(csv_core::Writer::new);
    let guard: &[u8] = if is_formula(text) { b"'" } else { b"" };
    if !needs_quotes && !QUOTING.should_quote(text) {
        output.extend_from_slice(guard);
        return output.extend_from_slice(text);
    }
    output.push(b'"');
    output.extend_from_slice(guard);
    let start = output.len();
    output.resize(start + 2 * text.len(), 0);
    let (_, _, written) = csv_core::quote(text, &mut output[start..], b'"', b'\\', true);
    output.truncate(start + written);
    output.push(b'"');
}

/// Whether a spreadsheet would take `text` for a formula, but for any apostrophes before it.
pub fn is_formula(text: &[u8]) -> bool {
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
    fn absolute_paths_lose_their_folders() {
        for (text, expected) in [
            (r#"File "/home/Ada Byron/s.py", line 3"#, r#"File "…/s.py", line 3"#),
            ("/bin/sh: 1: /home/ada/x: not found", "…/sh: 1: …/x: not found"),
            ("no /home/Ada Byron/s.py or /a/b", "no …/s.py or …/b"),
            ("at f (file:///home/ada/s.js:3:1)", "at f (file:…/s.js:3:1)"),
            ("class/sub/ada.py and ./a/b: 1 / 2", "class/sub/ada.py and ./a/b: 1 / 2"),
        ] {
            assert_eq!(without_folders(text), expected);
        }
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("Zoë\u{1b}[2J\n\u{9b}\u{202e}"), r"Zoë\u{1b}[2J\n\u{9b}\u{202e}");
    }

    #[test]
    fn formulas_are_guarded_and_numbers_are_not() {
        for formula in ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "-inf", "-", "'=1"] {
            assert_eq!(guard_formula(formula), format!("'{formula}"));
            assert_eq!(unguard_formula(guard_formula(formula).as_bytes()), formula.as_bytes());
        }
        for harmless in ["-1", "+1.5", "-1e-3", "a=b", "", "'tis", "'-1"] {
            assert_eq!(guard_formula(harmless), harmless);
            assert_eq!(unguard_formula(harmless.as_bytes()), harmless.as_bytes());
        }
    }
}
