//! JSON objects, whose keys are read as a table's columns, and JSON Lines.

use std::{borrow::Cow, collections::HashMap, sync::Arc};

use ninefold_core::Grid;

use super::{
    Parse, Sample, Syntax, lines,
    nested_shape::{MAP_SIZE, is_index},
    tokens::{self, DEPTH_LIMIT, Kind, TOO_DEEP, Token, UNBALANCED, unquote},
};
use crate::input::{
    InputFormat, Layout, ReadOptions, cells,
    columns::{Columns, Row},
    records::Values,
};

const MOST_KEYS: usize = 500;

/// A key, after those of the objects around it, and its value as it is written.
type Member<'a> = (Cow<'a, [u8]>, &'a [u8]);

struct Objects {
    columns: Columns,
    column_of: HashMap<Vec<u8>, usize>,
}

/// Whether at least half the lines are objects, and no list stands around them.
pub(in crate::input) fn is_json_lines(sample: Sample<'_>) -> bool {
    let has_grid = |line: &&[u8]| {
        let grids =
            |all: Vec<Member<'_>>| all.iter().filter(|it| tokens::grid(it.1).is_ok()).count();
        members(line).is_ok_and(|all| (1..MAP_SIZE).contains(&grids(all)))
    };
    let is_object = |line: &&[u8]| line.len() > 2 && line.trim_ascii_start().starts_with(b"{");
    let is_whole = |line: &&[u8]| !line.trim_ascii_end().ends_with(b",");
    let objects = || sample.content_lines().filter(is_object).filter(is_whole);
    // pandas writes a whole table on one line, with each column a map from row numbers.
    let is_table = |line: &[u8]| {
        let is_row =
            |(key, _): &Member<'_>| key.rsplit(|&byte| byte == b'.').next().is_some_and(is_index);
        members(line).is_ok_and(|all| all.iter().all(is_row))
    };
    objects().any(|line| has_grid(&line))
        && (objects().count() > 1 || !objects().any(is_table))
        && objects().count() * 2 >= sample.content_lines().count()
        && sample.content_lines().last().is_some_and(|line| !line.trim_ascii().starts_with(b"]"))
        && sample.content_lines().next().is_some_and(|line| !line.starts_with(b"["))
}

pub(in crate::input) fn json_lines(
    sample: Sample<'_>,
    options: &ReadOptions,
) -> Result<Syntax, String> {
    let mut layout = Layout::new(InputFormat::JsonLines, "JSON Lines");
    let parser = parser(sample.content_lines(), &mut layout, options)?;
    Ok(Syntax { layout, parser, ..lines::plain() })
}

/// A parser for objects like `examples`, whose columns it enters in `layout`.
pub(super) fn parser<'a>(
    examples: impl Iterator<Item = &'a [u8]>,
    layout: &mut Layout,
    options: &ReadOptions,
) -> Result<Arc<dyn Parse>, String> {
    let (mut names, mut column_of, mut rows) = (Vec::new(), HashMap::new(), Vec::new());
    for members in examples.filter_map(|text| members(text).ok()).take(1000) {
        let mut row = Row::new();
        for (key, value) in members {
            if names.len() < MOST_KEYS && !column_of.contains_key(&*key) {
                column_of.insert(key.to_vec(), names.len());
                names.push(String::from_utf8_lossy(&key).into_owned());
            }
            if let Some(&at) = column_of.get(&*key) {
                row.resize(names.len(), Vec::new());
                row[at] = field(value).into();
            }
        }
        rows.push(row);
    }
    if names.is_empty() {
        return Err("no puzzle found: there is no whole JSON object".into());
    }
    layout.columns = Columns::infer(Some(names), &rows, options)?;
    layout.mention(&layout.columns.describe(&layout.columns.puzzle).replacen("column ", "key ", 1));
    Ok(Arc::new(Objects { columns: layout.columns.clone(), column_of }))
}

/// A value as a table would hold it.
fn field(value: &[u8]) -> Cow<'_, [u8]> {
    match value {
        b"null" | b"None" => Cow::default(),
        [b'[', ..] => tokens::grid(value).map_or(value.into(), |it| it.to_ascii().to_vec().into()),
        _ => unquote(value),
    }
}

pub(crate) fn members(text: &[u8]) -> Result<Vec<Member<'_>>, String> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let mut tokens = tokens::tokens(text, true);
    if tokens.next().is_none_or(|first| first.kind != Kind::Object) {
        return Err("not a JSON object".into());
    }
    let (mut members, mut outer) = (Vec::new(), Vec::<Cow<'_, [u8]>>::new());
    loop {
        let key = tokens.next().ok_or(UNBALANCED)?;
        match key.kind {
            Kind::Comma => continue,
            Kind::Close if outer.pop().is_some() => continue,
            Kind::Close if tokens.all(|rest| rest.kind == Kind::Comma) => return Ok(members),
            Kind::Close => return Err("text follows the object".into()),
            Kind::Scalar if tokens.next().is_some_and(|next| next.kind == Kind::Assign) => {}
            _ => return Err(format!("{} is not a key", cells::excerpt(&text[key.span]))),
        }
        let name = unquote(&text[key.span]);
        let Token { kind, mut span } = tokens.next().ok_or(UNBALANCED)?;
        match kind {
            Kind::Object if outer.len() + 1 == DEPTH_LIMIT => return Err(TOO_DEEP.into()),
            Kind::Object => {
                // Every member repeats this name, so a long one would multiply.
                outer.push(name[..name.len().min(40)].to_vec().into());
                continue;
            }
            Kind::List => span.end = list_end(&mut tokens)?,
            Kind::Scalar => {}
            _ => return Err(format!("key {} has no value", cells::excerpt(&name))),
        }
        if members.len() == 20 * MOST_KEYS {
            return Err("an object has more than the limit of 10,000 keys".into());
        }
        let path = || [&outer.join(&b'.')[..], &name].join(&b'.').into();
        members.push((if outer.is_empty() { name } else { path() }, &text[span]));
    }
}

fn list_end(tokens: impl Iterator<Item = Token>) -> Result<usize, &'static str> {
    let mut depth = 1;
    for token in tokens {
        match token.kind {
            Kind::List | Kind::Object if depth == DEPTH_LIMIT => return Err(TOO_DEEP),
            Kind::List | Kind::Object => depth += 1,
            Kind::Close if depth == 1 => return Ok(token.span.end),
            Kind::Close => depth -= 1,
            _ => {}
        }
    }
    Err(UNBALANCED)
}

impl Parse for Objects {
    fn parse(&self, title: &[u8], text: &[u8], values: &mut Values) -> Result<Grid, String> {
        let Columns { names, puzzle, id, kept, .. } = &self.columns;
        let (mut row, mut extras) = (vec![None; names.len()], Vec::new());
        for (key, value) in members(text)? {
            match self.column_of.get(&*key) {
                Some(&at) if row[at].is_none() => row[at] = Some(value),
                Some(at) if puzzle.contains(at) => {
                    return Err("the puzzle's key stands twice".into());
                }
                _ => extras.push((key, value)),
            }
        }
        let field_at = |at: usize| field(row[at].unwrap_or_default());
        values.push(&id.map_or_else(|| super::nested::name_in(title), field_at));
        kept.iter().for_each(|&at| values.push(&field_at(at)));
        // Keys that the first objects lacked have no column. They join the last, so none is lost.
        if self.columns.keeps && !extras.is_empty() {
            if kept.last().is_none_or(|last| puzzle.contains(last)) {
                return Err(format!("key {} has no column", cells::excerpt(&extras[0].0)));
            }
            for (key, value) in extras {
                values.extend_last(&[b",", &key[..], b"=", &field(value)].concat());
            }
        }
        match row[puzzle.clone()] {
            [Some(value)] => tokens::grid(value),
            [None] => Err(format!("there is no key {}", self.columns.label(puzzle.start))),
            _ => cells::grid_of_cells(puzzle.clone().map(|at| unquote(row[at].unwrap_or(b"?")))),
        }
    }

    fn kept_count(&self) -> usize {
        self.columns.kept.len()
    }
}
