//! Reads the start of an input, the same from a pipe as from a file.

use memchr::memchr3;

use crate::{
    layouts::Sample,
    records::RECORD_LIMIT,
    source::Window,
    text::{asides, first_line},
};

/// The text up to the end of `wanted` lines that are not comments, or up to the limit.
pub(super) fn take_sample(window: &mut Window, wanted: usize) -> Sample<'_> {
    let (mut end, mut found, mut at_end, mut overflows) = (0, 0, false, false);
    while found < wanted {
        let text = window.text();
        let is_whole = window.at_end() && text.len() <= RECORD_LIMIT;
        if let Some(line) = first_line(&text[end..text.len().min(RECORD_LIMIT)], is_whole) {
            end += line.length;
            found += usize::from(!asides::is_ignored(line.content));
        } else if text.len() > RECORD_LIMIT {
            overflows = end < RECORD_LIMIT / 2;
            // One long line may be a whole JSON or XML document.
            if overflows && memchr3(b'[', b'"', b'<', &text[end..RECORD_LIMIT]).is_some() {
                end = RECORD_LIMIT;
            }
            break;
        } else if !window.grow() {
            (end, at_end) = (window.text().len(), window.at_end());
            break;
        }
    }
    Sample { text: &window.text()[..end], at_end, overflows }
}
