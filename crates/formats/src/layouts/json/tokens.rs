//! The tokens that JSON and Python lists share.
//!
//! `serde_json` reads only the escapes in strings. As a parser it would refuse what Python and
//! JavaScript write: `None`, `NaN`, single quotes, comments, calls, and NumPy's lists without commas.

use std::ops::Range;

use memchr::{memchr2, memchr3};

use crate::text::unquote_json;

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
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next + text[next..].iter().position(|byte| !byte.is_ascii_whitespace())?;
        let (kind, length) = first_token(&text[start..]);
        next = start + length;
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

/// The length of the value that starts `text`. `None` if it does not end there.
pub(super) fn value_length(text: &[u8], at_end: bool) -> Option<usize> {
    if !matches!(text, [b'[' | b'{', ..]) {
        return tokens(text, at_end).next().map(|token| token.span.end);
    }
    // Only brackets, strings and comments matter, so the numbers of a list are passed quickly.
    let (mut depth, mut next) = (0, 0);
    loop {
        next += text[next..].iter().position(|byte| {
            matches!(byte, b'[' | b'{' | b']' | b'}' | b'"' | b'\'' | b'#' | b'/')
        })?;
        let (kind, length) = if text[next] == b'/' && !text[next..].starts_with(b"//") {
            (Symbol::Aside, 1)
        } else {
            first_token(&text[next..])
        };
        depth = depth + usize::from(matches!(kind, Symbol::List | Symbol::Object))
            - usize::from(kind == Symbol::Close);
        next += length;
        if depth == 0 {
            return Some(next);
        }
    }
}

/// Whether brackets nest deeper than the limit.
pub(super) fn is_too_deep(text: &[u8]) -> bool {
    let step = |depth: &mut usize, token: Token| {
        *depth = (*depth + usize::from(matches!(token.kind, Symbol::List | Symbol::Object)))
            .saturating_sub((token.kind == Symbol::Close).into());
        Some(*depth)
    };
    tokens(text, true).scan(0, step).any(|depth| depth > DEPTH_LIMIT)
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
        Some((key, rest.split_off(..value_length(rest, true).unwrap_or(rest.len()))?))
    };
    std::iter::from_fn(next).filter(|(_, value)| *value != b",")
}

pub(super) fn key_name(key: &[u8]) -> String {
    String::from_utf8_lossy(&unquote_json(&key[..key.len().min(200)])).into()
}

pub(super) fn is_index(key: &[u8]) -> bool {
    let key = unquote_json(key);
    !key.is_empty() && key.iter().all(u8::is_ascii_digit)
}

/// The key in the text that leads to a value.
pub(super) fn key_in(title: &[u8]) -> &[u8] {
    tokens(title, true).next().map_or(&[], |key| &title[key.span])
}

/// A string's text, or a list without its comments and escapes, as the cell parser reads it.
pub(super) fn plain_value(value: &[u8]) -> std::borrow::Cow<'_, [u8]> {
    if !value.starts_with(b"[") || memchr3(b'#', b'/', b'\\', value).is_none() {
        return if matches!(value, b"null" | b"None") {
            Default::default()
        } else {
            unquote_json(value)
        };
    }
    Vec::from_iter(tokens(value, true).map(|token| unquote_json(&value[token.span])))
        .join(&b' ')
        .into()
}
