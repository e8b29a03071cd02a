//! Writes a record again with its grids transformed.

use std::ops::Range;

use ninefold_core::{AnyGrid, Grid, Random, Transform};
use ninefold_text::{is_formula, unguard_formula, write_field};

use super::{moving::Mover, shaped::ShapedMover};
use crate::{
    layouts::json::{members, spelling, unquote},
    notation::{cells, is_answer_name, line_contents, offset_in, without_bom, words},
    plan::Plan,
    records::Record,
    request::InputFormat,
};

/// Writes the records of inputs that are alike. A table stays a table, objects become JSON Lines,
/// and anything else becomes a puzzle on a line. Grids are written in the usual notation.
pub struct Rewriter<'a>(Option<&'a Plan>);

impl<'a> Rewriter<'a> {
    /// `None` writes the puzzles alone.
    pub fn new(plan: Option<&'a Plan>) -> Self {
        Self(plan.filter(|plan| plan.has_columns()))
    }

    /// What stands above the first record. The names of the columns are guarded as their fields are.
    pub fn header(&self) -> Vec<u8> {
        let Some((plan, delimiter)) = self.0.and_then(|plan| Some((plan, plan.delimiter?))) else {
            return Vec::new();
        };
        let names = line_contents(without_bom(&plan.preamble))
            .last()
            .filter(|_| plan.columns.named)
            .unwrap_or_default();
        let mut header = plan.preamble.clone();
        for name in names.rsplit(|&byte| byte == delimiter) {
            let name = name.strip_prefix(b"\"").unwrap_or(name);
            if is_formula(name) && !name.starts_with(b"'") {
                header.insert(offset_in(&plan.preamble, name), b'\'');
            }
        }
        header
    }

    /// Writes a record that was read by `plan`. After an error, `output` may end with part of it.
    /// It gives the label of a column whose text still has the old puzzle, if there is one.
    #[inline]
    pub fn write(
        &self,
        record: Record<'_>,
        plan: &Plan,
        random: &mut Random,
        output: &mut Vec<u8>,
    ) -> Result<Option<String>, String> {
        let puzzle = record.puzzle()?;
        let Some(first) = self.0 else {
            puzzle.random_equivalent(random).write_line(output);
            output.push(b'\n');
            return Ok(None);
        };
        let stale = match (puzzle, &plan.spelling) {
            (AnyGrid::Classic(puzzle), _) => {
                let transform = &Transform::random(random);
                let mut mover = Mover { puzzle, notation: &plan.notation, transform, stale: None };
                match first.delimiter {
                    Some(delimiter) => write_row(record, plan, delimiter, &mut mover, output)?,
                    None => write_object(record, plan, output, |key, value, output| {
                        write_member(key, value, &mut mover, output)
                    })?,
                }
                mover.stale
            }
            (AnyGrid::Shaped(puzzle), spelling) => {
                let mut mover = ShapedMover::new(
                    puzzle,
                    spelling.as_ref().expect("a shape has its spelling"),
                    random,
                );
                write_shaped(record, plan, &mut mover, output)?;
                mover.stale
            }
        };
        if first.delimiter.is_some() {
            output.pop();
            output.extend_from_slice(if first.preamble.ends_with(b"\r\n") {
                b"\r\n"
            } else {
                b"\n"
            });
        }
        Ok(stale)
    }
}

/// The values in which a record that is a JSON object differs once it is `rewritten`, by position.
pub fn changed_values(
    record: Record<'_>,
    rewritten: &[u8],
) -> Result<Vec<(usize, Vec<u8>)>, String> {
    let pairs = members(record.body())?.into_iter().zip(members(rewritten)?).enumerate();
    Ok(pairs
        .filter(|(_, (old, new))| old.1 != new.1)
        .map(|(at, (_, new))| (at, new.1.into()))
        .collect())
}

fn write_shaped(
    record: Record<'_>,
    plan: &Plan,
    mover: &mut ShapedMover<'_>,
    output: &mut Vec<u8>,
) -> Result<(), String> {
    let columns = &plan.columns;
    if columns.places().any(|place| place.len() > 1) {
        return Err("with a column for each cell, a record cannot carry its rules".into());
    }
    let mut moved = |at: Option<usize>, text: &[u8]| {
        let label = || at.map_or("without a name".into(), |at| columns.label(at));
        let is_due = at.is_some_and(|at| columns.grids.contains(&(at..at + 1)))
            && words(text).nth(1).is_none()
            && text.len() > 4;
        match mover.field(text, at == Some(columns.puzzle.start), label) {
            Err(cause) if is_due => Err(format!("column {}: {cause}", label())),
            moved => Ok(moved.ok()),
        }
    };
    let Some(delimiter) = plan.delimiter else {
        return write_object(record, plan, output, |key, value, output| {
            match moved(
                columns.names.iter().position(|name| name.as_bytes() == key),
                &unquote(value),
            )? {
                Some(list) if value.starts_with(b"[") && list.starts_with('[') => {
                    output.extend(list.bytes())
                }
                Some(text) => output.extend(format!("\"{text}\"").bytes()),
                None => output.extend_from_slice(value),
            }
            Ok(())
        });
    };
    for at in 0..columns.names.len() {
        let text = moved(Some(at), record.field(at))?;
        let text = text.as_ref().map_or(record.field(at), String::as_bytes);
        write_field(output, unguard_formula(text), text.contains(&delimiter));
        output.push(delimiter);
    }
    Ok(())
}

/// Each field is followed by the delimiter.
fn write_row(
    record: Record<'_>,
    plan: &Plan,
    delimiter: u8,
    mover: &mut Mover<'_>,
    output: &mut Vec<u8>,
) -> Result<(), String> {
    let columns = &plan.columns;
    let mut at = 0;
    while at < columns.names.len() {
        let place = columns.places().find(|place| place.start == at);
        let field = record.field(at);
        let damaged = |cause| format!("column {}: {cause}", columns.label(at));
        if let Some(place) = place.filter(|place| place.len() > 1) {
            let grid = mover.grid(&record.classic_grid_at(place).map_err(damaged)?);
            write_cells(&grid, record, place, delimiter, output);
            at = place.end;
            continue;
        }
        // A column may have had no grid in the rows on which it was detected.
        let usual = &mover.respelled(field);
        let grid = (place.is_some() || field.len() >= 81).then(|| cells::field_grid(usual));
        match grid {
            Some(Ok(grid)) => write_grid(&mover.grid(&grid), usual, output),
            unread => {
                let text = mover.text(field, usual, || columns.label(at));
                if let (Some(Err(cause)), Some(_), None, [_, ..]) =
                    (unread, place, &text, field.trim_ascii())
                {
                    return Err(damaged(cause));
                }
                let text = text.as_deref().unwrap_or(field);
                write_field(output, unguard_formula(text), text.contains(&delimiter));
            }
        }
        output.push(delimiter);
        at += 1;
    }
    Ok(())
}

/// Programs that read zeros for blanks seldom read dots, so zeros stay zeros.
#[inline]
fn write_grid(grid: &Grid, original: &[u8], output: &mut Vec<u8>) {
    let has_zeros = memchr::memchr(b'0', original).is_some();
    let blank = if has_zeros { b'0' } else { b'.' };
    output.extend(grid.digits().iter().map(|&digit| if digit == 0 { blank } else { b'0' + digit }));
}

fn write_cells(
    grid: &Grid,
    record: Record<'_>,
    place: &Range<usize>,
    delimiter: u8,
    output: &mut Vec<u8>,
) {
    let mut fields = place.clone().map(|at| record.respelled_field(at));
    let blank = fields.find(|field| cells::lone_cell(field) == Some(0)).unwrap_or(b"0".into());
    for &digit in grid.digits() {
        match digit {
            0 => output.extend_from_slice(&blank),
            _ => output.push(b'0' + digit),
        }
        output.push(delimiter);
    }
}

/// `write_value` takes each key and its value.
fn write_object(
    record: Record<'_>,
    plan: &Plan,
    output: &mut Vec<u8>,
    mut write_value: impl FnMut(&[u8], &[u8], &mut Vec<u8>) -> Result<(), String>,
) -> Result<(), String> {
    if plan.columns.puzzle.len() > 1 {
        return Err("an object with a key for each cell cannot be written again".into());
    }
    let (text, start) = (record.body().trim_ascii(), output.len());
    let mut written = 0;
    for (key, value) in members(text)? {
        let offset = offset_in(text, value);
        output.extend_from_slice(&text[written..offset]);
        written = offset + value.len();
        // A mask of truths moves as one of zeros and ones does.
        if value.starts_with(b"[") && value.iter().all(|byte| b"[], truefals".contains(byte)) {
            let digits = String::from_utf8_lossy(value).replace("true", "1").replace("false", "0");
            let mut moved = Vec::new();
            write_value(&key, digits.as_bytes(), &mut moved)?;
            let truths = String::from_utf8_lossy(&moved).replace('1', "true").replace('0', "false");
            output.extend(truths.bytes());
        } else {
            write_value(&key, value, output)?;
        }
    }
    output.extend_from_slice(&text[written..]);
    if plan.format == InputFormat::Json {
        output[start..]
            .iter_mut()
            .filter(|byte| b"\r\n".contains(byte))
            .for_each(|byte| *byte = b' ');
    }
    output.push(b'\n');
    Ok(())
}

fn write_member(
    key: &[u8],
    value: &[u8],
    mover: &mut Mover<'_>,
    output: &mut Vec<u8>,
) -> Result<(), String> {
    let is_answer =
        || spelling::weight(value) >= 40 && is_answer_name(&String::from_utf8_lossy(key));
    let usual = &mover.respelled(value);
    match spelling::grid(usual)
        .map_err(|cause| (cause, mover.text(value, usual, || cells::excerpt(key))))
    {
        Ok(grid) => write_value(&mover.grid(&grid), usual, output),
        Err((cause, None)) if is_answer() => {
            return Err(format!("key {}: {cause}", cells::excerpt(key)));
        }
        Err((_, text)) => output.extend_from_slice(text.as_deref().unwrap_or(value)),
    }
    Ok(())
}

/// A string stays a string, and a list a list of numbers, flat or in rows.
fn write_value(grid: &Grid, original: &[u8], output: &mut Vec<u8>) {
    let digits = grid.digits();
    match original {
        [b'[', rest @ ..] if rest.contains(&b'[') => {
            output.extend(format!("{:?}", digits.as_chunks::<9>().0).bytes());
        }
        [b'[', ..] => output.extend(format!("{digits:?}").bytes()),
        _ => {
            output.push(b'"');
            write_grid(grid, original, output);
            output.push(b'"');
        }
    }
}
