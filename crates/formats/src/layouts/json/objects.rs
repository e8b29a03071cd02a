//! JSON objects, whose keys are read as a table's columns.

use std::{borrow::Cow, collections::HashMap, sync::Arc};

use ninefold_core::Grid;

use super::{
    spelling,
    tokens::{DEPTH_LIMIT, Symbol, TOO_DEEP, Token, UNBALANCED, key_in, skimmed, unquote},
};
use crate::{
    columns::{Columns, Row, infer_columns},
    error::Fault,
    notation::{Spelling, cells, without_bom},
    plan::Plan,
    records::{Parse, Values},
    request::Request,
};

const MOST_COLUMNS: usize = 500;
const MOST_KEYS: usize = 10_000;

/// A key, after those of the objects around it, and its value as it is written.
pub(super) type Member<'a> = (Cow<'a, [u8]>, &'a [u8]);

struct Objects {
    columns: Columns,
    column_of: HashMap<Vec<u8>, usize>,
}

/// A parser for objects like `examples`, whose columns it enters in `plan`.
pub(super) fn parser<'a>(
    examples: impl Iterator<Item = &'a [u8]>,
    plan: &mut Plan,
    request: &Request,
) -> Result<Arc<dyn Parse>, Fault> {
    let (mut names, mut column_of, mut rows) = (Vec::new(), HashMap::new(), Vec::new());
    let mut first_fault = None;
    let whole = |text| members(text).map_err(|cause| _ = first_fault.get_or_insert(cause)).ok();
    for members in examples.filter_map(whole).take(1000) {
        let mut row = Row::new();
        for (key, value) in members {
            if names.len() < MOST_COLUMNS && !column_of.contains_key(&*key) {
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
        let cause = first_fault.map(|cause| format!(": {cause}")).unwrap_or_default();
        return Err(format!("no puzzle found: there is no whole JSON object{cause}").into());
    }
    plan.columns = infer_columns(Some(names), &rows, request)?;
    plan.mention(&plan.columns.describe(&plan.columns.puzzle).replacen("column ", "key ", 1));
    Ok(Arc::new(Objects { columns: plan.columns.clone(), column_of }))
}

/// A value as a table would hold it.
fn field(value: &[u8]) -> Cow<'_, [u8]> {
    match value {
        b"null" | b"None" => Cow::default(),
        [b'[', ..] => {
            spelling::grid(value).map_or(value.into(), |it| it.to_ascii().to_vec().into())
        }
        _ => unquote(value),
    }
}

/// The same, but a list stays as it is, since its `0` may be a digit.
fn as_written(value: &[u8]) -> Cow<'_, [u8]> {
    if value.starts_with(b"[") { value.into() } else { field(value) }
}

impl Parse for Objects {
    fn parse(&self, title: &[u8], text: &[u8], values: &mut Values) -> Result<Grid, String> {
        match self.read(title, text, field, values)?[..] {
            [Some(b"null")] => Err("the puzzle is null".into()),
            [Some(value)] => spelling::grid(value),
            ref all => cells::grid_of_cells(all.iter().map(|value| unquote(value.unwrap_or(b"?")))),
        }
    }

    fn cells<'a>(
        &self,
        _: &Spelling,
        title: &[u8],
        text: &'a [u8],
        values: &mut Values,
    ) -> Result<Cow<'a, [u8]>, String> {
        Ok(unquote(self.read(title, text, as_written, values)?[0].unwrap_or_default()))
    }

    fn add_values(&self, title: &[u8], [text, _]: [&[u8]; 2], values: &mut Values) {
        let _ = self.read(title, text, as_written, values);
    }
}

impl Objects {
    /// Adds the values, and gives those of the puzzle's keys.
    fn read<'a>(
        &self,
        title: &[u8],
        text: &'a [u8],
        field: impl Fn(&[u8]) -> Cow<'_, [u8]>,
        values: &mut Values,
    ) -> Result<Vec<Option<&'a [u8]>>, String> {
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
        values.push(&id.map_or_else(|| key_in(title), field_at));
        kept.iter().flatten().for_each(|&at| values.push(&field_at(at)));
        // Keys that the first objects lacked have no column. They join the last, so none is lost.
        if kept.is_some() && !extras.is_empty() {
            if !self.columns.can_keep_extras() {
                return Err(format!("key {} has no column", cells::excerpt(&extras[0].0)));
            }
            for (key, value) in extras {
                values.extend_last(&[b",", &key[..], b"=", &field(value)].concat());
            }
        }
        match row[puzzle.clone()] {
            [None] => Err(format!("there is no key {}", self.columns.label(puzzle.start))),
            _ => {
                row.truncate(puzzle.end);
                row.drain(..puzzle.start);
                Ok(row)
            }
        }
    }
}

pub(crate) fn members(text: &[u8]) -> Result<Vec<Member<'_>>, String> {
    let text = without_bom(text);
    let mut tokens = skimmed(text);
    if tokens.next().is_none_or(|first| first.kind != Symbol::Object) {
        return Err("not a JSON object".into());
    }
    let (mut members, mut outer) = (Vec::new(), Vec::<Cow<'_, [u8]>>::new());
    loop {
        let key = tokens.next().ok_or(UNBALANCED)?;
        match key.kind {
            Symbol::Comma => continue,
            Symbol::Close if outer.pop().is_some() => continue,
            Symbol::Close if tokens.all(|rest| rest.kind == Symbol::Comma) => return Ok(members),
            Symbol::Close => return Err("text follows the object".into()),
            Symbol::Scalar if tokens.next().is_some_and(|next| next.kind == Symbol::Assign) => {}
            _ => return Err(format!("{} is not a key", cells::excerpt(&text[key.span]))),
        }
        let name = unquote(&text[key.span]);
        let Token { kind, mut span } = tokens.next().ok_or(UNBALANCED)?;
        match kind {
            Symbol::Object if outer.len() + 1 == DEPTH_LIMIT => return Err(TOO_DEEP.into()),
            Symbol::Object => {
                // Every member repeats this name, so a long one would multiply.
                outer.push(name[..name.len().min(40)].to_vec().into());
                continue;
            }
            Symbol::List => span.end = list_end(&mut tokens)?,
            Symbol::Scalar => {}
            _ => return Err(format!("key {} has no value", cells::excerpt(&name))),
        }
        if members.len() == MOST_KEYS {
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
            Symbol::List | Symbol::Object if depth == DEPTH_LIMIT => return Err(TOO_DEEP),
            Symbol::List | Symbol::Object => depth += 1,
            Symbol::Close if depth == 1 => return Ok(token.span.end),
            Symbol::Close => depth -= 1,
            _ => {}
        }
    }
    Err(UNBALANCED)
}
