//! Characters and words in text that need not be UTF-8.

/// The delimiters that spreadsheets write.
pub(crate) const SHEET_DELIMITERS: &[u8] = b",;\t";

/// Whether a character may stand between cells, or between a puzzle and a note.
pub(crate) fn is_separator(character: char) -> bool {
    matches!(
        character,
        ',' | ';' | ':' | '|' | '!' | '/' | '"' | '\'' | '=' | '(' | ')' | '[' | ']' | '{' | '}'
    ) || matches!(character, '│' | '┃' | '║' | '，' | '｜' | '\u{feff}' | '\u{200b}')
        || character.is_whitespace()
}

/// Each character with its offset. A byte that is not UTF-8 counts as one U+FFFD.
pub(crate) fn characters(text: &[u8]) -> impl Iterator<Item = (usize, char)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (start, &byte) = (next, text.get(next)?);
        let decoded = if byte.is_ascii() {
            Some(char::from(byte))
        } else {
            text[start..text.len().min(start + 4)].utf8_chunks().next()?.valid().chars().next()
        };
        next += decoded.map_or(1, char::len_utf8);
        Some((start, decoded.unwrap_or(char::REPLACEMENT_CHARACTER)))
    })
}

/// The stretches of `text` between separators, each with its offset.
pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut characters = characters(text);
    std::iter::from_fn(move || {
        let (start, _) = characters.find(|&(_, c)| !is_separator(c))?;
        let end = characters.find(|&(_, c)| is_separator(c)).map_or(text.len(), |(end, _)| end);
        Some((start, &text[start..end]))
    })
}

/// The characters that are not separators.
pub(crate) fn symbols(text: &[u8]) -> impl Iterator<Item = char> {
    characters(text).map(|(_, c)| c).filter(|&c| !is_separator(c))
}

/// Whether the words of `text` all have one length.
pub(crate) fn is_evenly_grouped(text: &[u8]) -> bool {
    let mut sizes = words(text).map(|(_, word)| characters(word).count());
    let first = sizes.next();
    sizes.all(|size| Some(size) == first)
}

/// The stretches of `line` between a spreadsheet's delimiters. Quotes mean nothing here.
pub(crate) fn sheet_fields(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| SHEET_DELIMITERS.contains(byte))
}

/// Joined files have byte-order marks at the start of later lines too.
#[inline]
pub(crate) fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

pub(crate) fn trim_separators(text: &[u8]) -> &[u8] {
    let text = without_bom(text);
    let is_text = |byte: &u8| !b" \t,;:|=\"'".contains(byte);
    let start = text.iter().position(is_text).unwrap_or(text.len());
    &text[start..text.iter().rposition(is_text).map_or(start, |last| last + 1)]
}
