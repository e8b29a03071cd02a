//! OpenSudoku XML: each `<game>` element has a puzzle in its `data` attribute.

use memchr::{memchr, memchr_iter, memmem};
use ninefold_core::Grid;

use super::{
    layout::Layout,
    sample::Sample,
    syntax::{Cut, Syntax},
};
use crate::input::{
    columns::roles::Columns,
    error::Fault,
    notation::cells,
    options::{InputFormat, ReadOptions},
    records::{chunk::Parse, scan::Scan, values::Values},
};

#[derive(Default)]
struct Cutter {
    is_inside_root: bool,
}

struct Parser;

pub(crate) fn is_xml(sample: Sample<'_>) -> bool {
    let mut tags = memchr_iter(b'<', sample.text).map(|at| &sample.text[at..]);
    sample.text.trim_ascii_start().starts_with(b"<") && tags.any(|tag| is_tag(tag, b"<game"))
}

pub(crate) fn syntax(options: &ReadOptions) -> Syntax {
    let mut layout = Layout::new(InputFormat::Xml, "OpenSudoku XML");
    layout.columns = Columns::fixed(&["puzzle"], options);

    Syntax::new(layout, Cutter::default(), Parser)
}

fn is_tag(text: &[u8], start: &[u8]) -> bool {
    text.get(..start.len()).is_some_and(|name| name.eq_ignore_ascii_case(start))
        && text
            .get(start.len())
            .is_none_or(|&next| next.is_ascii_whitespace() || b"/>".contains(&next))
}

/// The length of the markup that starts `text`. A broken tag ends where the next one starts.
fn markup_length(text: &[u8]) -> Option<usize> {
    for (open, close) in [(&b"<!--"[..], &b"-->"[..]), (b"<![CDATA[", b"]]>")] {
        if text.starts_with(open) {
            return Some(memmem::find(text, close)? + close.len());
        }
    }
    let mut quote = None;
    for (at, &byte) in text.iter().enumerate().skip(1) {
        match (byte, quote) {
            (b'<', _) => return Some(text[..at].trim_ascii_end().len()),
            (b'>', None) => return Some(at + 1),
            (b'"' | b'\'', None) => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
    }
    None
}

/// The length of the `<game>` element that starts `text`, with its end tag if that comes next.
fn game_length(text: &[u8]) -> Option<usize> {
    let length = markup_length(text)?;
    if text[..length].ends_with(b"/>") {
        return Some(length);
    }
    let next = length + memchr(b'<', &text[length..])?;
    let end = next + markup_length(&text[next..])?;
    Some(if is_tag(&text[next..end], b"</game") { end } else { length })
}

impl Cut for Cutter {
    fn cut(&mut self, scan: &mut Scan<'_>) -> Result<(), Fault> {
        while scan.has_room() {
            let Some(start) = memchr(b'<', scan.rest()) else { break };
            scan.skip(start);
            let text = scan.rest();
            let whole = |length: Option<usize>| length.or(scan.at_end.then_some(text.len()));
            let Some(length) = whole(markup_length(text)).filter(|_| scan.has_room()) else {
                break;
            };
            if is_tag(text, b"<game") {
                let Some(length) = whole(game_length(text)) else { break };
                scan.take(0, length, None);
                continue;
            }
            self.is_inside_root |= is_tag(text, b"<opensudoku");
            self.is_inside_root &= !is_tag(text, b"</opensudoku");
            scan.skip(length);
        }
        if scan.at_end && scan.has_room() {
            scan.skip(scan.rest().len());
            if self.is_inside_root {
                return Err(Fault::at(scan.line, "</opensudoku> is missing: the file is cut off"));
            }
        }
        Ok(())
    }
}

impl Parse for Parser {
    fn parse(&self, _: &[u8], text: &[u8], _: &mut Values) -> Result<Grid, String> {
        let mut rest = text;
        while let Some(equals) = memchr(b'=', rest) {
            let name = rest[..equals].trim_ascii_end().rsplit(u8::is_ascii_whitespace).next();
            let [quote @ (b'"' | b'\''), value @ ..] = rest[equals + 1..].trim_ascii_start() else {
                return Err("an attribute has no quotes".into());
            };
            let end = memchr(*quote, value).ok_or("an attribute's quote is not closed")?;
            if name.is_some_and(|name| name.eq_ignore_ascii_case(b"data")) {
                return cells::grid(&value[..end]);
            }
            rest = &value[end + 1..];
        }
        Err("the game has no data attribute".into())
    }
}
