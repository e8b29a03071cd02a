//! The tokens that JSON and Python lists share.
//!
//! `serde_json` reads only the escapes in strings. As a parser it would refuse what Python and
//! JavaScript write (`None`, `NaN`, single quotes, comments, calls, NumPy's lists without commas),
//! and stop at its first error, which would lose every record after a bad one.

use std::{borrow::Cow, ops::Range};

use memchr::{memchr2, memchr3};

/// How deep brackets may nest.
pub(super) const DEPTH_LIMIT: usize = 64;
pub(super) const TOO_DEEP: &str = "brackets nest deeper than the limit of 64";
pub(super) const UNBALANCED: &str = "the brackets do not match";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    List,
    Object,
    Close,
    /// A string, a number or a name.
    Scalar,
    /// `:` or `=`.
    Assign,
    Comma,
    /// A comment, a parenthesis, or the name of a call such as `np.array(`.
    Aside,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Symbol,
    pub(super) span: Range<usize>,
}

/// The tokens of `text`. Unless it is `at_end`, one that might go on is left out.
pub(super) fn tokens(text: &[u8], at_end: bool) -> impl Iterator<Item = Token> + Clone {
    scan::<false>(text, at_end)
}

/// The same, but of a [plain list](plain_list) only its outer brackets.
pub(super) fn skimmed(text: &[u8]) -> impl Iterator<Item = Token> {
    scan::<true>(text, true)
}

fn scan<const SKIMS: bool>(text: &[u8], at_end: bool) -> impl Iterator<Item = Token> + Clone {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next + text[next..].iter().position(|byte| !byte.is_ascii_whitespace())?;
        let (kind, length) = first_token(&text[start..]);
        let plain = (SKIMS && kind == Symbol::List).then(|| plain_list(&text[start..])).flatten();
        next = start + plain.map_or(length, |(_, length)| length - 1);
        (at_end || next < text.len()).then_some(Token { kind, span: start..next })
    })
    .filter(|token| token.kind != Symbol::Aside)
}

fn first_token(text: &[u8]) -> (Symbol, usize) {
    match text {
        [b'[', ..] => (Symbol::List, 1),
        [b'{', ..] => (Symbol::Object, 1),
        [b']' | b'}', ..] => (Symbol::Close, 1),
        [b':' | b'=', ..] => (Symbol::Assign, 1),
        [b',', ..] => (Symbol::Comma, 1),
        [b'(' | b')' | b';', ..] => (Symbol::Aside, 1),
        [b'#' | b'`', ..] | [b'/', b'/', ..] => {
            (Symbol::Aside, memchr2(b'\n', b'\r', text).unwrap_or(text.len()))
        }
        [b'"' | b'\'', ..] => (Symbol::Scalar, string_length(text)),
        _ => {
            let ends = |byte: &u8| byte.is_ascii_whitespace() || b"[]{}():=,;\"'#".contains(byte);
            match text.iter().position(ends) {
                Some(end) if text[end] == b'(' => (Symbol::Aside, end + 1),
                end => (Symbol::Scalar, end.unwrap_or(text.len())),
            }
        }
    }
}

/// A string that is not closed ends with its line.
fn string_length(text: &[u8]) -> usize {
    let mut position = 1;
    while let Some(found) = memchr3(text[0], b'\n', b'\r', &text[position..]) {
        position += found;
        if text[position] != text[0] {
            return position;
        }
        let backslashes = text[..position].iter().rev().take_while(|&&byte| byte == b'\\').count();
        position += 1;
        if backslashes % 2 == 0 {
            return position;
        }
    }
    text.len()
}

/// A scalar's text, without quotes and escapes.
pub(crate) fn unquote(scalar: &[u8]) -> Cow<'_, [u8]> {
    let ([b'"', inside @ .., b'"'] | [b'\'', inside @ .., b'\'']) = scalar else {
        return scalar.into();
    };
    let unescaped = inside.contains(&b'\\').then(|| serde_json::from_slice::<String>(scalar).ok());
    unescaped.flatten().map_or(inside.into(), |text| text.into_bytes().into())
}

/// The digits and the length of a list as Parquet's come: 81 digits, or nine rows, with no spaces.
/// Its tokens would take ten times as long.
pub(super) fn plain_list(text: &[u8]) -> Option<([u8; 81], usize)> {
    let fill = |list: &[u8], digits: &mut [u8]| {
        let (items, last) = (list[1..].as_chunks().0, digits.len() - 1);
        let mut items = digits.iter_mut().zip(items).enumerate();
        list[0] == b'['
            && items.all(|(at, (digit, &[item, end]))| {
                *digit = item.wrapping_sub(b'0');
                *digit <= 9 && end == if at < last { b',' } else { b']' }
            })
    };
    let mut digits = [0; 81];
    if !text.starts_with(b"[[") {
        return fill(text.get(..163)?, &mut digits).then_some((digits, 163));
    }
    let mut rows = text.get(1..181)?.chunks(20).zip(digits.chunks_mut(9)).enumerate();
    rows.all(|(at, (row, digits))| fill(row, digits) && row[19] == if at < 8 { b',' } else { b']' })
        .then_some((digits, 181))
}

/// The length of the value that starts `text`. `None` if more text is needed to tell.
///
/// A value that lacks a closing bracket ends where the next one plainly starts.
pub(super) fn value_length(text: &[u8], at_end: bool) -> Option<usize> {
    // For each open bracket: its kind, and whether a scalar stands directly in it.
    let mut open: Vec<(Symbol, bool)> = Vec::new();
    let (mut end, mut end_before, mut previous, mut rows) = (0, 0, Symbol::Assign, 0);
    for Token { kind, span } in tokens(text, at_end) {
        let opens = matches!(kind, Symbol::List | Symbol::Object);
        match (kind, &open[..]) {
            (_, [(Symbol::Object, _)]) if opens && previous != Symbol::Assign => return Some(end),
            (Symbol::List, [(Symbol::List, true)]) => return Some(end),
            (Symbol::List, [(Symbol::List, _), (Symbol::List, true)]) => drop(open.pop()),
            (Symbol::List, [(Symbol::List, _), (Symbol::List, false)]) if rows > 1 => {
                return Some(end_before);
            }
            (Symbol::Assign, [(Symbol::List, _)]) => return Some(end_before.max(1)),
            _ => {}
        }
        rows += usize::from(opens && open.len() == 1);
        match (kind, open.last_mut()) {
            _ if opens => open.push((kind, false)),
            (Symbol::Close, _) => drop(open.pop()),
            (Symbol::Scalar, Some(innermost)) => innermost.1 = true,
            _ => {}
        }
        if open.is_empty() {
            return Some(span.end);
        }
        if kind != Symbol::Comma {
            (end_before, end) = (end, span.end);
        }
        previous = kind;
    }
    at_end.then_some(end)
}

/// The next token, after its key if it has one. `None` if there is none, or none yet.
pub(super) fn next_entry(text: &[u8], at_end: bool) -> Option<(Option<Token>, Token)> {
    let mut tokens = tokens(text, at_end);
    let first = tokens.next()?;
    if first.kind != Symbol::Scalar {
        return Some((None, first));
    }
    match tokens.next().map(|next| (next.kind == Symbol::Assign).then(|| tokens.next())) {
        Some(Some(Some(value))) => Some((Some(first), value)),
        Some(None) => Some((None, first)),
        _ => at_end.then_some((None, first)),
    }
}

/// The keys and values in the list or object that starts `text`. In a list the keys are empty.
pub(super) fn entries(text: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let mut rest = text.get(1..).unwrap_or_default();
    let next = move || {
        let (key, first) = next_entry(rest, true).filter(|(_, it)| it.kind != Symbol::Close)?;
        let key = &rest[key.map_or(0..0, |key| key.span)];
        rest = &rest[first.span.start..];
        Some((key, rest.split_off(..value_length(rest, true)?.max(1))?))
    };
    std::iter::from_fn(next).filter(|(_, value)| *value != b",")
}

pub(super) fn key_name(key: &[u8]) -> String {
    String::from_utf8_lossy(&unquote(&key[..key.len().min(200)])).into()
}

pub(super) fn is_index(key: &[u8]) -> bool {
    !key.is_empty() && key.iter().all(u8::is_ascii_digit)
}

/// The key in the text that leads to a value.
pub(super) fn key_in(title: &[u8]) -> Cow<'_, [u8]> {
    tokens(title, true).next().map(|key| unquote(&title[key.span])).unwrap_or_default()
}
