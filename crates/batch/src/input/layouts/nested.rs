//! JSON documents and Python lists. The records are the values at one depth of brackets.

use std::{borrow::Cow, sync::Arc};

use ninefold_core::Grid;

use super::{
    Cut, Parse, Sample, Syntax, objects,
    tokens::{self, DEPTH_LIMIT, Kind, TOO_DEEP, Token, tokens, unquote, weight},
};
use crate::input::{
    InputFormat, Layout, ReadOptions,
    column_names::{is_answer_name, is_puzzle_name},
    columns::{Columns, is_complete},
    error::Fault,
    records::Values,
    scan::Scan,
};

/// An object with this many grids is a map from ids to puzzles, and not one record.
pub(super) const MAP_SIZE: usize = 5;

#[derive(Clone)]
struct Cutter {
    depth: usize,
    /// The key of the list that holds the first puzzle.
    home: String,
    has_objects: bool,
    /// Whether each record is a list of two strings: a puzzle and its solution.
    has_pairs: bool,
    open: Vec<Container>,
}

#[derive(Clone)]
struct Container {
    kind: Kind,
    key: String,
    line: u64,
    has_records: bool,
}

struct Parser {
    kept: usize,
    has_pairs: bool,
}

/// `None` unless the sample has a grid, and a bracket or an assignment leads to it.
pub(in crate::input) fn detect(
    sample: Sample<'_>,
    options: &ReadOptions,
) -> Option<Result<Syntax, String>> {
    let cutter = match locate(sample.text)? {
        Ok(cutter) => cutter,
        Err(cause) => return Some(Err(cause.into())),
    };
    let is_json = matches!(sample.text.trim_ascii(), [b'[' | b'{', ..]);
    let mut layout = Layout::new(InputFormat::Json, if is_json { "JSON" } else { "Python lists" });
    let parser = if cutter.has_objects {
        let mut scan = Scan::new(sample.text, true, 1);
        // The sample may stop inside a bracket.
        let _ = cutter.clone().cut(&mut scan);
        let examples = scan.frames.iter().map(|at| &sample.text[at.body as usize..at.end as usize]);
        objects::parser(examples, &mut layout, options)
    } else {
        layout.columns = Columns::fixed(&["id", "puzzle"], options);
        Ok(Arc::new(Parser { kept: layout.other_columns().len(), has_pairs: cutter.has_pairs })
            as _)
    };
    Some(parser.map(|parser| Syntax { layout, start: 0, cutter: Box::new(cutter), parser }))
}

/// A bracket that is open while the first grid is sought.
struct Bracket {
    kind: Kind,
    key: String,
    start: usize,
    /// The cells in a list so far, or `None` inside a list of solutions.
    cells: Option<usize>,
}

fn locate(text: &[u8]) -> Option<Result<Cutter, &'static str>> {
    let (mut open, mut key, mut scalar) = (Vec::<Bracket>::new(), 0..0, 0..0);
    for Token { kind, span } in tokens(text, true) {
        let cells = match kind {
            Kind::List | Kind::Object if open.len() == DEPTH_LIMIT => {
                return starts_code(text, open[0].start).then_some(Err(TOO_DEEP));
            }
            Kind::List | Kind::Object => {
                let key = name(&text[key]);
                let counts = open.last().is_none_or(|outer| outer.cells.is_some())
                    && !(kind == Kind::List && is_answer_name(&key));
                open.push(Bracket { kind, key, start: span.start, cells: counts.then_some(0) });
                0
            }
            Kind::Close => open.pop().and_then(|inner| inner.cells).unwrap_or(0),
            Kind::Scalar => weight(&text[span.clone()]),
            _ => 0,
        };
        (key, scalar) = (if kind == Kind::Assign { scalar } else { 0..0 }, span);
        let Some(&Bracket { start, .. }) = open.first() else { continue };
        let Some(Bracket { kind, cells: Some(total), .. }) = open.last_mut() else { continue };
        *total += if *kind == Kind::List { cells } else { 0 };
        if cells.max(*total) >= 64 {
            // The innermost bracket is the grid itself, unless one string held all its cells.
            open.truncate(open.len() - usize::from(cells < 64));
            return starts_code(text, start).then(|| Ok(cutter_inside(open, text)));
        }
    }
    None
}

fn cutter_inside(mut open: Vec<Bracket>, text: &[u8]) -> Cutter {
    let is_record = |it: &mut Bracket| it.kind == Kind::Object && !is_map(&text[it.start..]);
    let has_objects = open.pop_if(is_record).is_some();
    let is_pair = |it: &mut Bracket| {
        pair(&text[it.start..])
            .is_some_and(|[a, b]| !a.starts_with(b"[") && is_solved(a) != is_solved(b))
    };
    let has_pairs = !has_objects && open.pop_if(is_pair).is_some();
    let home = open.last().map(|list| list.key.clone()).unwrap_or_default();
    Cutter { depth: open.len(), home, has_objects, has_pairs, open: Vec::new() }
}

/// The two values of a list that has no more.
fn pair(list: &[u8]) -> Option<[&[u8]; 2]> {
    let mut rest = list.strip_prefix(b"[")?;
    let mut value_before = |end: Kind| {
        let text = &rest[tokens(rest, true).next()?.span.start..];
        let (value, after) = text.split_at(tokens::value_length(text, true)?);
        rest = &after[tokens(after, true).next().filter(|next| next.kind == end)?.span.end..];
        Some(value)
    };
    Some([value_before(Kind::Comma)?, value_before(Kind::Close)?])
}

fn is_solved(value: &[u8]) -> bool {
    tokens::grid(value).is_ok_and(|grid| is_complete(&grid))
}

/// Whether the bracket at `start` opens the text or is assigned, and so is no part of a table.
fn starts_code(text: &[u8], start: usize) -> bool {
    tokens(&text[..start], true).last().is_none_or(|before| {
        text[before.span.start] == b'=' || before.kind == Kind::Close && text.starts_with(b"[")
    })
}

fn is_map(object: &[u8]) -> bool {
    let (mut rest, mut grids) = (&object[1..], 0);
    while grids < MAP_SIZE
        && let Some((_, value)) = next_entry(rest, true).filter(|(_, it)| it.kind != Kind::Close)
    {
        rest = &rest[value.span.start..];
        let length = tokens::value_length(rest, true).unwrap_or(rest.len()).max(1);
        grids += usize::from(tokens::grid(&rest[..length]).is_ok());
        rest = &rest[length..];
    }
    grids >= MAP_SIZE
}

/// The next token, after its key if it has one. `None` if there is none, or none yet.
fn next_entry(text: &[u8], at_end: bool) -> Option<(Option<Token>, Token)> {
    let mut tokens = tokens(text, at_end);
    let first = tokens.next()?;
    if first.kind != Kind::Scalar {
        return Some((None, first));
    }
    match tokens.next().map(|next| (next.kind == Kind::Assign).then(|| tokens.next())) {
        Some(Some(Some(value))) => Some((Some(first), value)),
        Some(None) => Some((None, first)),
        _ => at_end.then_some((None, first)),
    }
}

fn name(key: &[u8]) -> String {
    String::from_utf8_lossy(&unquote(&key[..key.len().min(200)])).into()
}

/// The key in the text that leads to a value.
pub(super) fn name_in(title: &[u8]) -> Cow<'_, [u8]> {
    tokens(title, true).next().map(|key| unquote(&title[key.span])).unwrap_or_default()
}

impl Cut for Cutter {
    fn cut(&mut self, scan: &mut Scan<'_>) -> Result<(), Fault> {
        while scan.has_room() {
            let text = scan.rest();
            let Some((key, value)) = next_entry(text, scan.at_end) else {
                return if scan.at_end { self.finish(scan) } else { Ok(()) };
            };
            let start = key.as_ref().unwrap_or(&value).span.start;
            let key = key.map(|key| name(&text[key.span])).unwrap_or_default();
            match value.kind {
                Kind::List | Kind::Object | Kind::Scalar if self.open.len() == self.depth => {
                    let Some(end) = value_end(text, start, value.span.start, scan.at_end) else {
                        break;
                    };
                    scan.skip(start);
                    if self.is_record(&key, &text[value.span.start..end]) {
                        self.open.iter_mut().for_each(|it| it.has_records = true);
                        scan.take(value.span.start - start, end - start, None);
                    } else {
                        scan.skip(end - start);
                    }
                    continue;
                }
                kind @ (Kind::List | Kind::Object) => {
                    self.open.push(Container { kind, key, line: scan.line, has_records: false });
                }
                Kind::Close => drop(self.open.pop()),
                // A puzzle that stands outside the records' list must not pass unseen.
                Kind::Scalar
                    if !self.is_solution(&key) && weight(&text[value.span.clone()]) > 60 =>
                {
                    scan.skip(start);
                    scan.take(value.span.start - start, value.span.end - start, None);
                    continue;
                }
                _ => {}
            }
            scan.skip(value.span.end);
        }
        Ok(())
    }
}

/// The end of a value, and of any call that was opened between `start` and it.
fn value_end(text: &[u8], start: usize, value: usize, at_end: bool) -> Option<usize> {
    let end = value + tokens::value_length(&text[value..], at_end)?;
    if start == value || !text[start..value].trim_ascii().ends_with(b"(") {
        return Some(end);
    }
    match text[end..].iter().position(|byte| b")[".contains(byte)) {
        Some(at) if text[end + at] == b')' => Some(end + at + 1),
        None if !at_end => None,
        _ => Some(end),
    }
}

impl Cutter {
    fn is_solution(&self, key: &str) -> bool {
        let outer = self.open.last().filter(|it| !it.has_records).map_or("", |it| &it.key);
        [key, outer].iter().any(|key| !key.is_empty() && is_answer_name(key))
    }

    fn is_record(&self, key: &str, value: &[u8]) -> bool {
        let has_place = match self.open.last() {
            Some(list) if list.kind == Kind::List => list.has_records || list.key == self.home,
            Some(map) => map.has_records && value.starts_with(b"{") == self.has_objects,
            None => self.has_objects && value.starts_with(b"{"),
        };
        let least = || if value.starts_with(b"[") && is_puzzle_name(key) { 2 } else { 18 };
        !self.is_solution(key) && (has_place || weight(value) >= least())
    }

    fn finish(&self, scan: &mut Scan<'_>) -> Result<(), Fault> {
        scan.skip(scan.rest().len());
        match self.open.first() {
            Some(open) => {
                Err(Fault::at(open.line, "a bracket is never closed: the file is cut off"))
            }
            None => Ok(()),
        }
    }
}

impl Parse for Parser {
    fn parse(&self, title: &[u8], text: &[u8], values: &mut Values) -> Result<Grid, String> {
        let id = name_in(title);
        values.push(&id);
        if self.kept > 0 {
            values.push(&id);
        }
        if self.has_pairs {
            let [first, second] = pair(text).ok_or("not a pair of a puzzle and its solution")?;
            return tokens::grid(if is_solved(first) { second } else { first });
        }
        let end = tokens::value_length(text, true).unwrap_or(text.len());
        tokens::grid(&text[..end])
    }

    fn kept_count(&self) -> usize {
        self.kept
    }
}
