//! OpenSudoku XML: each `<game>` element has a puzzle in its `data` or `cells_data` attribute.

use memchr::{memchr, memchr_iter, memmem};
use ninefold_text::counted;
use quick_xml::{
    escape::unescape,
    events::attributes::{AttrError, Attributes},
    parser::{ElementParser, Parser as _},
};

use super::{Cut, Layout, Sample};
use crate::{
    cells::{Size, Sizer},
    columns::Columns,
    error::Fault,
    records::{Fields, Plan, Scan, Split},
    request::{InputFormat, Request},
    text::excerpt,
};

#[derive(Clone, Default)]
struct Cutter {
    is_inside_root: bool,
}

struct Games {
    cells: usize,
}

pub(crate) fn is_xml(sample: Sample<'_>) -> bool {
    let mut tags = memchr_iter(b'<', sample.text).map(|at| &sample.text[at..]);
    sample.text.trim_ascii_start().starts_with(b"<") && tags.any(|tag| is_tag(tag, b"<game"))
}

pub(crate) fn layout(sample: Sample<'_>, sizer: &Sizer, request: &Request) -> Layout {
    let mut scan = Scan::new(sample.text, true, 1);
    let _ = Cutter::default().cut(&mut scan);
    let usual = Games { cells: sizer.usual().side.pow(2) };
    let sizes = scan
        .frames
        .iter()
        .take(200)
        .filter_map(|it| sizer.size_of(&usual.clues(it.body(sample.text)).ok()?));
    let syntax = sizer.syntax(Size::ranked(sizes).first().map_or(sizer.usual(), |it| it.0));
    let games = Games { cells: syntax.cells() };
    let plan = Plan::new("OpenSudoku XML", Columns::fixed(&["puzzle"], request), syntax);
    Layout::new(InputFormat::Xml, plan, Cutter::default(), games)
}

fn is_tag(text: &[u8], start: &[u8]) -> bool {
    text.get(..start.len()).is_some_and(|name| name.eq_ignore_ascii_case(start))
        && text
            .get(start.len())
            .is_none_or(|&next| next.is_ascii_whitespace() || b"/>".contains(&next))
}

/// The length of the markup that starts `text`. `None` if more text is needed to tell.
///
/// A broken tag ends where the next one starts. `quick_xml::Reader` would follow its open quote
/// into the next games, and refuse legacy encodings.
fn markup_length(text: &[u8]) -> Option<usize> {
    for (open, close) in [(&b"<!--"[..], &b"-->"[..]), (b"<![CDATA[", b"]]>")] {
        if text.starts_with(open) {
            return Some(memmem::find(text, close)? + close.len());
        }
    }
    let next = memchr(b'<', &text[1..]).map(|at| at + 1);
    let tag = &text[..next.unwrap_or(text.len())];
    let end = ElementParser::default().feed(tag).map(|end| end + 1);
    end.or(next.map(|_| tag.trim_ascii_end().len()))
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

impl Split for Games {
    fn split(&self, _: &[u8], body: &[u8], fields: &mut Fields) -> Result<(), String> {
        self.clues(body).map(|clues| fields.push_assembled(&clues))
    }
}

impl Games {
    fn clues(&self, text: &[u8]) -> Result<Vec<u8>, String> {
        let tag = String::from_utf8_lossy(text);
        for attribute in Attributes::new(&tag, "<game".len()).with_checks(false) {
            let attribute = match attribute {
                // A word without a value spoils nothing.
                Err(AttrError::ExpectedEq(_)) => continue,
                other => other.map_err(|cause| format!("a damaged attribute: {cause}"))?,
            };
            if ["data", "cells_data"].iter().any(|name| attribute.key.0.eq_ignore_ascii_case(name))
            {
                return match attribute.value.strip_prefix("version:") {
                    Some(game) => {
                        saved_clues(&unescape(game).map_err(|it| it.to_string())?, self.cells)
                    }
                    None => Ok(attribute.value.as_bytes().into()),
                };
            }
        }
        Err("the game has no data attribute".into())
    }
}

/// The clues of a game that the app has saved: a version, and then the fields of each cell. The
/// first is its value, and the last says whether it is editable. Notes and a colour stand between.
fn saved_clues(game: &str, cells: usize) -> Result<Vec<u8>, String> {
    // Version 2 doubles some of its bars.
    let mut fields =
        game.split(|c: char| c == '|' || c.is_whitespace()).filter(|it| !it.is_empty());
    let width = match fields.next().unwrap_or_default() {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        other => {
            let version = excerpt(other.as_bytes());
            return Err(format!("a saved game of version {version}, where 1 to 5 are read"));
        }
    };
    let fields: Vec<_> = fields.collect();
    if fields.len() != cells * width {
        let count = counted(fields.len() as u64, "field");
        return Err(format!("{count} where a saved game has {}", cells * width));
    }
    let clues = fields.chunks(width).map(|cell| match cell[width - 1] {
        "0" => Ok(cell[0]),
        "1" => Ok("0"),
        other => {
            Err(format!("{} where 0 or 1 says if a cell is editable", excerpt(other.as_bytes())))
        }
    });
    Ok(clues.collect::<Result<Vec<_>, _>>()?.join(" ").into())
}
