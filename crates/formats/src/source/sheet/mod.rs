//! A sheet as the CSV that a spreadsheet would save, with a line for each row from the first.
//!
//! The blanks at the edge of a drawn grid show only in its borders. So if a sheet has borders, a row
//! without them is an empty line, and otherwise it is a row of empty fields that may be part of a grid.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, BufReader, Write},
    iter,
    ops::Range,
    sync::Arc,
};

use calamine::{DataRef, DataType, Dimensions, XlsxCellFormula, XlsxCellReader, XlsxError};
use ninefold_text::{Produced, is_formula, write_field};
use self_cell::{MutBorrow, self_cell};

use super::{
    window::Bytes,
    workbook::{Book, Workbook, damaged},
};
use crate::text::asides::UNSAVED_FORMULA;

/// The format's own limits.
const MOST_ROWS: u32 = 1 << 20;
const MOST_COLUMNS: u32 = 1 << 14;
/// So many values are looked at for the columns that are in use.
const SAMPLE: usize = 20_000;
/// More empty rows than these are no part of a grid.
const LONGEST_GAP: u32 = 64;
/// So many empty lines may be a grid's last, where it has no borders.
const EDGE: u32 = 2;

type Cell<'a> = XlsxCellFormula<'a>;
type CellReader<'a> = XlsxCellReader<'a, BufReader<File>>;
type Cells<'a> = (CellReader<'a>, Option<Cell<'a>>);

self_cell!(
    /// A sheet's reader and the cell that it has read ahead, with the workbook that they borrow.
    struct Borrowed {
        owner: MutBorrow<Book>,
        #[not_covariant]
        dependent: Cells,
    }
);

/// Gives the workbook back when it is dropped.
struct Sheet(Option<Borrowed>, Arc<Workbook>);

impl Sheet {
    fn open(workbook: &Arc<Workbook>, index: usize) -> io::Result<Self> {
        let cells = Borrowed::try_new(MutBorrow::new(workbook.take()?), |book| {
            book.borrow_mut().worksheet_cells_reader(&workbook.sheets[index]).map(|it| (it, None))
        });
        Ok(Self(Some(cells.map_err(damaged)?), workbook.clone()))
    }

    fn with<T>(&mut self, read: impl for<'a> FnOnce(&mut Cells<'a>) -> T) -> T {
        self.0.as_mut().expect("it is open").with_dependent_mut(|_, cells| read(cells))
    }
}

impl Drop for Sheet {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(|it| self.1.put_back(it.into_owner().into_inner()));
    }
}

/// The part of a sheet that is in use.
struct Extent {
    columns: Range<u32>,
    /// The rows with borders, if the sheet draws its grids so.
    framed_rows: BTreeSet<u32>,
    is_drawn: bool,
}

impl Extent {
    fn of(workbook: &Arc<Workbook>, index: usize) -> io::Result<Self> {
        let (columns, grid_columns, is_drawn, written) =
            Sheet::open(workbook, index)?.with(|(reader, _)| {
                let sample: Vec<_> = iter::from_fn(|| next_value(reader).transpose())
                    .take(SAMPLE)
                    .collect::<Result<_, _>>()?;
                let lines = Vec::from_iter(sample.chunk_by(|a, b| a.pos.0 == b.pos.0));
                let is_digit = |cell: &Cell<'_>| {
                    is_unsaved(cell) || cell.value.as_f64().is_some_and(|it| it <= 64.0)
                };
                let digits = Vec::from_iter(lines.iter().filter(|line| line.iter().all(is_digit)));
                let grid_columns =
                    span(digits.iter().flat_map(|line| line.iter().map(|cell| cell.pos.1)));
                let is_drawn =
                    2 * digits.len() > lines.len() && (2..=64).contains(&grid_columns.len());
                // A program that writes a grid's blanks too leaves a range of just its size.
                let Dimensions { start, end } = reader.dimensions();
                let (rows, width) =
                    (start.0..end.0.saturating_add(1), end.1.saturating_sub(start.1) as usize + 1);
                let highest =
                    sample.iter().filter_map(|cell| cell.value.as_f64()).fold(0.0, f64::max);
                let is_exact = is_drawn
                    && digits.len() == lines.len()
                    && rows.len() == width
                    && highest == width as f64;
                let written = is_exact.then(|| (rows, start.1..end.1 + 1));
                // A table's empty columns count too, unless whole rows have been formatted.
                let claimed =
                    Some(reader.dimensions()).filter(|it| it.end != (0, 0) && it.end.1 < 1000);
                let claimed = claimed.into_iter().flat_map(|it| [it.start.1, it.end.1]);
                Ok::<_, io::Error>((
                    span(sample.iter().map(|cell| cell.pos.1).chain(claimed)),
                    grid_columns,
                    is_drawn,
                    written,
                ))
            })?;
        let (mut framed_rows, mut framed_columns) = (BTreeSet::new(), BTreeSet::new());
        Sheet::open(workbook, index)?
            .with(|(reader, _)| {
                let has_borders = |it: &calamine::Style| {
                    it.borders.as_ref().is_some_and(|it| it.has_visible_borders())
                };
                let is_due = is_drawn && reader.styles().iter().any(has_borders);
                while is_due && let Some((row, column, style)) = reader.next_style_id()? {
                    if has_borders(&reader.styles()[style]) {
                        framed_rows.insert(row);
                        framed_columns.insert(column);
                    }
                }
                Ok::<_, XlsxError>(())
            })
            .map_err(damaged)?;
        if let Some((rows, columns)) = written.filter(|_| framed_rows.is_empty()) {
            (framed_rows, framed_columns) = (rows.collect(), columns.collect());
        }
        let framed = span(framed_columns.iter().copied());
        let is_framed = framed.start <= grid_columns.start
            && grid_columns.end <= framed.end
            && framed.len() <= 70;
        framed_rows.retain(|_| is_framed);
        let columns = match (is_drawn, is_framed) {
            (false, _) => columns,
            (true, true) => framed,
            (true, false) => grid_columns.start.saturating_sub(EDGE)..grid_columns.end + EDGE,
        };
        Ok(Self { columns: columns.start..columns.end.min(MOST_COLUMNS), framed_rows, is_drawn })
    }
}

/// `progress` is told the share of the rows that has been read.
pub(super) fn sheet_text(
    workbook: Arc<Workbook>,
    index: usize,
    progress: impl Fn(f64) + Send + 'static,
) -> io::Result<Bytes> {
    let Extent { columns, framed_rows, is_drawn } = Extent::of(&workbook, index)?;
    let (mut sheet, mut row) = (Sheet::open(&workbook, index)?, 0);
    Ok(Box::new(Produced::new(Vec::new(), move |text| {
        sheet.with(|(reader, ahead)| {
            let (mut column, mut has_cells) = (columns.start, false);
            let next_row = loop {
                if ahead.is_none() {
                    *ahead = next_value(reader)?;
                }
                let Some(cell) = ahead.take_if(|it| it.pos.0 <= row) else {
                    break ahead.as_ref().map(|it| it.pos.0);
                };
                if cell.pos.0 < row || cell.pos.1 >= MOST_COLUMNS {
                    return Err(damaged("a cell is out of place"));
                }
                // A title may stand left of a grid's columns.
                let place = cell.pos.1.max(column + u32::from(has_cells));
                text.extend((column..place).map(|_| b','));
                (column, has_cells) = (place, true);
                write_cell(&cell, text)?;
            };
            let last =
                framed_rows.last().map_or(row + EDGE * u32::from(is_drawn), |&last| last.max(row));
            let end = next_row.unwrap_or(last.min(row + LONGEST_GAP) + 1);
            if end > MOST_ROWS + LONGEST_GAP {
                return Err(damaged("a cell is out of place"));
            }
            for at in row..end {
                let is_near = at < row + LONGEST_GAP || end - at <= LONGEST_GAP;
                let may_be_blanks =
                    is_drawn && is_near && (framed_rows.is_empty() || framed_rows.contains(&at));
                let is_in_use = at == row && has_cells || may_be_blanks;
                text.extend((column + 1..columns.end).filter(|_| is_in_use).map(|_| b','));
                text.push(b'\n');
                column = columns.start;
            }
            row = end;
            progress(f64::from(row) / f64::from(reader.dimensions().end.0.max(row)));
            Ok(next_row.is_some())
        })
    })))
}

/// The next cell that is not empty.
fn next_value<'a>(reader: &mut CellReader<'a>) -> io::Result<Option<Cell<'a>>> {
    let mut cells = iter::from_fn(|| reader.next_cell_with_formula().map_err(damaged).transpose());
    // A formula that shows nothing has an empty string as its value.
    let shows = |it: &Cell<'_>| {
        !it.value.is_empty() && it.value.get_string().is_none_or(|text| !text.trim().is_empty())
    };
    cells.find(|cell| cell.as_ref().map_or(true, |it| shows(it) || is_unsaved(it))).transpose()
}

fn is_unsaved(cell: &Cell<'_>) -> bool {
    cell.formula.is_some() && cell.value.is_empty()
}

fn span(all: impl Iterator<Item = u32> + Clone) -> Range<u32> {
    all.clone().min().unwrap_or(0)..all.max().map_or(0, |last| last.saturating_add(1))
}

/// `A` to `Z`, then `AA`.
fn column_name(column: u32) -> String {
    (column / 26).checked_sub(1).map_or(String::new(), column_name)
        + &char::from(b'A' + (column % 26) as u8).to_string()
}

fn write_cell(cell: &Cell<'_>, text: &mut Vec<u8>) -> io::Result<()> {
    let string: &str = match &cell.value {
        DataRef::Empty => {
            &format!("{UNSAVED_FORMULA}{}{}", column_name(cell.pos.1), cell.pos.0 + 1)
        }
        DataRef::SharedString(string) => string,
        DataRef::String(it) | DataRef::DateTimeIso(it) | DataRef::DurationIso(it) => it.as_str(),
        DataRef::Int(number) => return write!(text, "{number}"),
        // A grid that was typed as a number is known by this form.
        DataRef::Float(number) if *number >= 1e21 => &format!("{number:E}").replace('E', "E+"),
        DataRef::Float(number) => return write!(text, "{number}"),
        DataRef::Bool(truth) => return text.write_all(if *truth { b"TRUE" } else { b"FALSE" }),
        DataRef::Error(error) => return write!(text, "{error}"),
        DataRef::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let seconds = (time.as_f64() * 86_400.0).round() as i64;
            return match (time.is_duration() || time.as_f64() < 1.0, (hour, minute, second)) {
                (true, _) => write!(text, "{:02}:{minute:02}:{second:02}", seconds / 3600),
                (_, (0, 0, 0)) => write!(text, "{year}-{month:02}-{day:02}"),
                _ => write!(text, "{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"),
            };
        }
    };
    // Dashes for blanks make no formula, and a guard would spoil the grid.
    if is_formula(string.as_bytes()) && string.bytes().all(|it| b"-0123456789 ".contains(&it)) {
        return text.write_all(string.as_bytes());
    }
    write_field(text, string.as_bytes(), false);
    Ok(())
}
