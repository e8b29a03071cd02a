//! Writes a record again with its grids transformed.

use std::ops::Range;

use ninefold_core::{Grid, Transform};

use crate::{
    Error,
    input::{InputFormat, Layout, Record, cells, column_names::is_answer_name, json},
    output::write_field,
    sources::Source,
    text::is_formula,
};

pub(super) enum Form {
    Lines,
    Table { header: Vec<u8>, delimiter: u8, line_end: &'static [u8] },
    JsonLines,
}

impl Form {
    pub(super) fn common_to(sources: &[Source]) -> Result<Self, Error> {
        let Some(first) = sources.first() else { return Ok(Self::Lines) };
        let is_bare = |source: &Source| !source.layout.has_columns();
        if sources.iter().all(is_bare) {
            return Ok(Self::Lines);
        }
        sources.iter().try_for_each(|other| first.refuse_unlike(other))?;
        let layout = &first.layout;
        Ok(match layout.delimiter {
            None => Self::JsonLines,
            Some(delimiter) => {
                let line_end: &[u8] =
                    if layout.preamble.ends_with(b"\r\n") { b"\r\n" } else { b"\n" };
                Self::Table { header: layout.preamble.clone(), delimiter, line_end }
            }
        })
    }

    pub(super) fn header(&self) -> &[u8] {
        if let Self::Table { header, .. } = self { header } else { b"" }
    }

    /// After an error, `output` may end with part of a record.
    #[inline]
    pub(super) fn write(
        &self,
        record: Record<'_>,
        layout: &Layout,
        transform: &Transform,
        output: &mut Vec<u8>,
    ) -> Result<(), String> {
        let puzzle = record.puzzle()?;
        match *self {
            Self::Lines => {
                output.extend_from_slice(&transform.apply(puzzle).to_ascii());
                output.push(b'\n');
            }
            Self::Table { delimiter, line_end, .. } => {
                write_row(record, layout, delimiter, transform, output)?;
                output.pop();
                output.extend_from_slice(line_end);
            }
            Self::JsonLines => write_object(record, layout, transform, output)?,
        }
        Ok(())
    }
}

/// Each field is followed by the delimiter.
fn write_row(
    record: Record<'_>,
    layout: &Layout,
    delimiter: u8,
    transform: &Transform,
    output: &mut Vec<u8>,
) -> Result<(), String> {
    let columns = &layout.columns;
    let mut at = 0;
    while at < columns.names.len() {
        let place = columns.places().find(|place| place.start == at);
        let field = record.field(at);
        let damaged = |cause| format!("column {}: {cause}", columns.label(at));
        if let Some(place) = place.filter(|place| place.len() > 1) {
            let grid = transform.apply(&record.grid_at(place).map_err(damaged)?);
            write_cells(&grid, record, place, delimiter, output);
            at = place.end;
            continue;
        }
        // A column may have had no grid in the rows on which it was detected.
        let is_grid = match place {
            Some(_) => !field.trim_ascii().is_empty(),
            None => field.len() >= 81 && cells::grid(field).is_ok(),
        };
        if is_grid {
            write_grid(
                &transform.apply(&cells::field_grid(field).map_err(damaged)?),
                field,
                output,
            );
        } else {
            let is_guarded = is_formula(field) && field.starts_with(b"'");
            write_field(output, &field[usize::from(is_guarded)..], field.contains(&delimiter));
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
    let mut fields = place.clone().map(|at| record.field(at));
    let blank = fields.find(|field| cells::lone_cell(field) == Some(0)).unwrap_or(b"0");
    for &digit in grid.digits() {
        match digit {
            0 => output.extend_from_slice(blank),
            _ => output.push(b'0' + digit),
        }
        output.push(delimiter);
    }
}

fn write_object(
    record: Record<'_>,
    layout: &Layout,
    transform: &Transform,
    output: &mut Vec<u8>,
) -> Result<(), String> {
    if layout.columns.puzzle.len() > 1 {
        return Err("an object with a key for each cell needs --lines".into());
    }
    let (text, start) = (record.body().trim_ascii(), output.len());
    let mut written = 0;
    for (key, value) in json::members(text)? {
        let grid = match json::grid(value) {
            Ok(grid) => transform.apply(&grid),
            Err(cause)
                if json::weight(value) >= 40 && is_answer_name(&String::from_utf8_lossy(&key)) =>
            {
                return Err(format!("key {}: {cause}", cells::excerpt(&key)));
            }
            Err(_) => continue,
        };
        let offset = value.as_ptr().addr() - text.as_ptr().addr();
        output.extend_from_slice(&text[written..offset]);
        write_value(&grid, value, output);
        written = offset + value.len();
    }
    output.extend_from_slice(&text[written..]);
    if layout.format() == InputFormat::Json {
        output[start..]
            .iter_mut()
            .filter(|byte| b"\r\n".contains(byte))
            .for_each(|byte| *byte = b' ');
    }
    output.push(b'\n');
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
