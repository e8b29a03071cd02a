//! Lines that are no records, and values that stand for a lost one.

use bstr::ByteSlice;

use super::words::{sheet_fields, symbols, trim_separators, without_bom, words};

/// How a workbook's formula without a saved value is written, before the name of its cell.
pub(crate) const UNSAVED_FORMULA: &str = "#UNSAVED_";

/// The cause, if `text` starts with such a formula.
pub(crate) fn unsaved_formula(text: &[u8]) -> Option<String> {
    let cell = words(text.strip_prefix(UNSAVED_FORMULA.as_bytes())?).next()?;
    Some(format!("the formula in {:.10} has no saved value", cell.to_str_lossy()))
}

/// Whether a line is blank or a comment. `""` is neither: it is how CSV writes one empty field.
#[inline]
pub(crate) fn is_ignored(line: &[u8]) -> bool {
    !matches!(line.first(), Some(b'.' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'{'))
        && (is_blank(line) && line != b"\"\"" || is_comment(line))
}

/// Whether a line has nothing but spaces and delimiters. Ctrl-Z ends old DOS files.
pub(crate) fn is_blank(line: &[u8]) -> bool {
    let is_filler = |c: char| matches!(c, ',' | ';' | '"' | '\u{1a}' | '\u{feff}');
    line.chars().all(|c| c.is_whitespace() || is_filler(c))
}

pub(crate) fn is_comment(line: &[u8]) -> bool {
    let line = without_bom(line).trim_ascii();
    let is_marked = matches!(line, [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..]);
    // The mark may have taken the place of a puzzle's first cell.
    let is_damaged_puzzle = || {
        line.len() >= 16
            && line.len().isqrt().pow(2) == line.len()
            && line[1..].iter().all(|it| matches!(it, b'.' | b'0'..=b'9' | b'A'..=b'Z'))
            && line.iter().any(u8::is_ascii_digit)
    };
    is_marked && !starts_with_lost_value(line) && !is_damaged_puzzle()
}

pub(crate) fn is_count(text: &[u8]) -> bool {
    matches!(text, [b'1'..=b'9', ..]) && text.len() <= 8 && text.iter().all(u8::is_ascii_digit)
}

/// Whether a line gives a grid's size, as `9`, `2 3` or `4x4` do.
pub(crate) fn is_size(line: &[u8]) -> bool {
    let numbers = line.split(|byte| b"xX \t,".contains(byte)).filter(|it| !it.is_empty());
    matches!(trim_separators(line), [b'1'..=b'9'] | [b'1'..=b'9', .., b'0'..=b'9'])
        && trim_separators(line).len() <= 7
        && numbers.clone().count() <= 2
        && numbers.into_iter().all(|it| it.len() <= 2 && is_count(it))
}

/// Whether a line is words or an underline, and not a damaged puzzle.
pub(crate) fn is_title(line: &[u8]) -> bool {
    let letters = line.chars().filter(|c| c.is_alphabetic()).count();
    let cells = |text| {
        symbols(text).filter(|it| matches!(it, [b'0'..=b'9' | b'.' | b'-' | b'_' | b'*'])).count()
    };
    let is_cells = |word| {
        cells(word) >= 14 && (2 * cells(word) > word.len() || word.len() > 70) || is_rounded(word)
    };
    let is_words = letters >= 2 && !words(line).any(is_cells) && cells(line) < 14 + 2 * letters;
    is_underline(line) || is_words && !starts_with_lost_value(line)
}

pub(crate) fn is_underline(line: &[u8]) -> bool {
    line.len() != 81 && line.iter().all(|byte| b"=-~*_ ".contains(byte))
}

/// Whether a field is what programs write in place of a value that they have lost.
pub(crate) fn is_lost_value(field: &[u8]) -> bool {
    const MARKS: &str =
        r"#DIV/0! #NULL! #NAME? #VALUE! #NUM! #N/A #REF! NaN null None NA N/A <NA> \N";
    MARKS.split(' ').any(|mark| mark.as_bytes().eq_ignore_ascii_case(field.trim_ascii()))
        || field.starts_with(UNSAVED_FORMULA.as_bytes())
}

/// Whether `text` is a number such as `4.30021E+78`, which is what a spreadsheet leaves of a grid.
pub(crate) fn is_rounded(text: &[u8]) -> bool {
    let [mantissa @ .., b'e' | b'E', b'+', b'1'..=b'8', b'0'..=b'9'] = text.trim_ascii() else {
        return false;
    };
    !mantissa.is_empty() && mantissa.iter().all(|byte| b"0123456789.,".contains(byte))
}

/// A spreadsheet keeps 15 digits of a number, and may write the rest as zeros.
#[inline]
pub(crate) fn is_padded_number(field: &[u8]) -> bool {
    // A fold has no branch to mispredict.
    let is_zeros = |digits: &[u8]| digits.iter().fold(0, |odd, digit| odd | digit ^ b'0') == 0;
    field.len() >= 36 && is_zeros(&field[15..]) && field[0] > b'0' && !is_zeros(&field[12..15])
}

fn starts_with_lost_value(line: &[u8]) -> bool {
    sheet_fields(line).next().is_some_and(is_lost_value)
}
