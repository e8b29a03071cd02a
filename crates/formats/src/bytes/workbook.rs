//! The sheets of an `.xlsx` workbook, each as the CSV that a spreadsheet would save.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, BufReader, Read, Seek, Write},
    path::Path,
};

use calamine::{Cell, DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxCellReader, XlsxError};
use ninefold_text::{Produced, is_formula, write_field};
use self_cell::{MutBorrow, self_cell};
use zip::ZipArchive;

use super::{
    extent::{Extent, is_blank_or_digit},
    window::Bytes,
};

/// The text of all cells is held in memory. This is a full sheet with two grids in each row.
const LARGEST_PART: u64 = 256 << 20;
/// No real sheet packs better, and one that does could hold a cell of any length.
const BEST_PACKING: u64 = 200;
/// The format's own limits.
const MOST_ROWS: u32 = 1 << 20;
const MOST_COLUMNS: u32 = 1 << 14;
/// So many cells are looked at for the columns that are in use.
const SAMPLE: usize = 20_000;
/// More empty rows than these are no part of a grid.
const LONGEST_GAP: u32 = 64;

type Book = Xlsx<BufReader<File>>;
type Cells<'a> = (XlsxCellReader<'a, BufReader<File>>, VecDeque<Cell<DataRef<'a>>>);

self_cell!(
    /// A sheet's reader and the cells that it has read ahead, with the workbook that they borrow.
    struct Sheet {
        owner: MutBorrow<Book>,
        #[not_covariant]
        dependent: Cells,
    }
);

fn refused(cause: String) -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, cause)
}

fn damaged(cause: impl ToString) -> io::Error {
    refused(format!("the workbook is cut off or damaged ({:.100})", cause.to_string()))
}

fn open(path: &Path) -> io::Result<Book> {
    Xlsx::new(BufReader::new(File::open(path)?)).map_err(damaged)
}

/// The names of the sheets that show cells.
pub(super) fn sheet_names(
    path: &Path,
    archive: &mut ZipArchive<impl Read + Seek>,
) -> io::Result<Vec<String>> {
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?;
        let (name, size) = (part.name().map_err(damaged)?.into_owned(), part.size());
        if !name.ends_with(".xml") {
            continue;
        } else if size > LARGEST_PART && !name.contains("worksheets/")
            || size > BEST_PACKING * part.compressed_size().max(LARGEST_PART / 1000)
        {
            let megabytes = size >> 20;
            return Err(refused(format!(
                "the workbook is too large ({name} unpacks to {megabytes} MiB): save it as CSV"
            )));
        }
        // The library stops reading before a part's checksum, and would take a changed digit.
        if io::copy(&mut part.by_ref().take(size + 1), &mut io::sink()).map_err(damaged)? > size {
            return Err(damaged(format!("{name} is longer than it says")));
        }
    }
    let book = open(path)?;
    let sheets = book.sheets_metadata().iter();
    let shown =
        sheets.filter(|it| (it.typ, it.visible) == (SheetType::WorkSheet, SheetVisible::Visible));
    Ok(shown.map(|sheet| sheet.name.clone()).collect())
}

/// A line for each row, from the first. `passed` is told the share of the rows that has been read.
pub(super) fn sheet_text(
    path: &Path,
    name: &str,
    passed: impl Fn(f64) + Send + 'static,
) -> io::Result<Bytes> {
    let mut sheet = Sheet::try_new(MutBorrow::new(open(path)?), |book| {
        let mut reader = book.borrow_mut().worksheet_cells_reader(name)?;
        let sample = std::iter::from_fn(|| reader.next_cell().transpose()).take(SAMPLE);
        let sample = sample.collect::<Result<_, _>>()?;
        Ok::<_, XlsxError>((reader, sample))
    })
    .map_err(damaged)?;
    let (Extent { rows, columns, is_framed }, has_more) =
        sheet.with_dependent_mut(|_, (reader, sample)| {
            (Extent::of(reader.dimensions(), sample.make_contiguous()), sample.len() == SAMPLE)
        });
    let mut row = 0;
    Ok(Box::new(Produced::new(Vec::new(), move |text| {
        sheet.with_dependent_mut(|_, (reader, ahead)| {
            let (mut column, mut has_cells, mut has_text) = (columns.start, false, false);
            let next_row = loop {
                if ahead.is_empty() && has_more {
                    ahead.extend(reader.next_cell().map_err(damaged)?);
                }
                let Some(cell) = ahead.front() else { break None };
                let (its_row, its_column) = cell.get_position();
                if !(row..MOST_ROWS).contains(&its_row) || its_column >= MOST_COLUMNS {
                    return Err(damaged("a cell is out of place"));
                } else if its_row > row {
                    break Some(its_row);
                }
                // A title may stand left of a grid's columns.
                if columns.contains(&its_column) || *cell.get_value() != DataRef::Empty {
                    let place = its_column.max(column + u32::from(has_cells));
                    text.extend((column..place).map(|_| b','));
                    (column, has_cells) = (place, true);
                    has_text |= is_framed && !is_blank_or_digit(cell);
                    write_cell(cell.get_value(), text)?;
                }
                ahead.pop_front();
            };
            let end = next_row.unwrap_or(rows.end.clamp(row + 1, row + LONGEST_GAP));
            for at in row..end {
                let may_be_blanks = at >= rows.start && (at < row + LONGEST_GAP || end - at < 9);
                let is_in_use =
                    if is_framed { at == row && has_cells && !has_text } else { may_be_blanks };
                text.extend((column + 1..columns.end).filter(|_| is_in_use).map(|_| b','));
                text.push(b'\n');
                column = columns.start;
            }
            row = end;
            passed(f64::from(row) / f64::from(rows.end.max(row)));
            Ok(next_row.is_some())
        })
    })))
}

fn write_cell(value: &DataRef<'_>, text: &mut Vec<u8>) -> io::Result<()> {
    let string = match value {
        DataRef::Empty => return Ok(()),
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
