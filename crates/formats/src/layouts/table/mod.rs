//! Tables: a row for each puzzle, which has one column or 81.

mod fields;
mod header;

use std::borrow::Cow;

use memchr::memchr;
use ninefold_core::Grid;
use ninefold_text::{counted, unguard_formula};

use self::{
    fields::Dialect,
    header::{TopRow, find_header, header_names, is_guess},
};
use super::syntax::{Cut, Syntax};
use crate::{
    columns::{Columns, Row, has_lone_cells, infer_columns, usual_width},
    error::Fault,
    notation::{
        Spelling, asides, cells, count_line_ends, first_line, resembles_grid, without_bom,
        without_line_end, words,
    },
    plan::Plan,
    records::{Parse, Sample, Scan, Values},
    request::{Carry, InputFormat, Request},
};

/// Bounds the memory that a sample of empty fields takes.
const MOST_FIELDS: usize = 100_000;

/// A sample read as a table with one delimiter.
struct Outline<'a> {
    delimiter: u8,
    top: Vec<TopRow<'a>>,
    /// Which of the top rows is the header.
    header: Option<usize>,
    /// The rows with anything like a grid.
    data: Vec<Row>,
}

#[derive(Clone)]
struct Table {
    dialect: Dialect,
    columns: Columns,
    /// Joined files repeat their header.
    header: Vec<u8>,
    /// Whether its text was guarded against spreadsheets, as the caller's own output is.
    is_guarded: bool,
    /// A row with fewer fields than the header and the usual row is ragged.
    least_width: usize,
    refuses_ragged_rows: bool,
}

/// The table that reads the most puzzles with one of `delimiters`, and how many it reads.
pub(crate) fn detect(
    sample: Sample<'_>,
    delimiters: &[u8],
    request: &Request,
) -> Option<(usize, Result<Syntax, Fault>)> {
    let outlines = delimiters.iter().rev().filter_map(|&delimiter| Outline::of(sample, delimiter));
    let outline = outlines.max_by_key(Outline::rank)?;
    Some((outline.rank().0, syntax(sample, outline, request)))
}

impl<'a> Outline<'a> {
    fn of(sample: Sample<'a>, delimiter: u8) -> Option<Self> {
        let dialect = Dialect { delimiter, width: 2 };
        let (mut top, mut data, mut rest, mut field_count) = (vec![], vec![], sample.text, 0);
        while let Some(line) = first_line(rest, true).filter(|_| field_count < MOST_FIELDS) {
            let is_comment = asides::is_comment(line.content);
            let length = if is_comment { line.length } else { dialect.first_row(rest, true)?.0 };
            let text = rest.split_off(..length)?;
            let fields = dialect.fields(without_line_end(text)).take(MOST_FIELDS / 5);
            let fields: Row = fields.map(Into::into).collect();
            field_count += fields.len();
            // An id such as `#12` does not make its row a comment.
            let is_data = match fields.iter().position(|field| resembles_grid(field)) {
                Some(at) => at > 0 || !is_comment,
                None => !is_comment && has_lone_cells(&fields),
            };
            if is_data {
                data.push(fields);
            } else if data.is_empty() {
                top.push(TopRow { line: text, fields });
            }
        }
        (!data.is_empty()).then(|| Self { delimiter, header: find_header(&top, &data), top, data })
    }

    /// How well the delimiter fits: the rows in which it sets off a whole grid, then whether it
    /// gives a header, then the rows that it splits at all.
    fn rank(&self) -> (usize, bool, usize) {
        let is_whole =
            |row: &&Row| has_lone_cells(row) || row.iter().any(|it| cells::grid(it).is_ok());
        let split = self.data.iter().filter(|row| row.len() > 1);
        let has_header = self.names().is_some_and(|names| names.len() > 1);
        (split.clone().filter(is_whole).count(), has_header, split.count())
    }

    fn names(&self) -> Option<Vec<String>> {
        self.header.map(|at| header_names(&self.top[at].fields, &self.data))
    }
}

fn syntax(sample: Sample<'_>, outline: Outline<'_>, request: &Request) -> Result<Syntax, Fault> {
    let (names, Outline { delimiter, top, header, data }) = (outline.names(), outline);
    let titles = header.unwrap_or_else(|| top.iter().take_while(|it| it.is_title(&data)).count());
    let (titles, header) = (&top[..titles], header.map(|at| &top[at]));
    let above = titles.iter().map(|title| title.line.len()).sum();
    let start = above + header.map_or(0, |header| header.line.len());
    let header_width = names.as_ref().map(Vec::len);
    let width = usual_width(&data, header_width);
    let least_width = width.min(header_width.unwrap_or(0));
    let carry = if request.carry == Carry::AllInTables { Carry::All } else { request.carry };
    let columns = infer_columns(names, &data, &Request { carry, ..request.clone() })?;
    let kind = match delimiter {
        b',' => "CSV",
        b';' => "CSV (semicolons)",
        b'\t' => "CSV (tabs)",
        b'|' => "CSV (bars)",
        b':' => "CSV (colons)",
        _ => "CSV (spaces)",
    };
    let with = if columns.named { "with" } else { "without" };
    let mut plan = Plan::new(InputFormat::Csv, format!("{kind} {with} a header"));
    plan.mention_titles(titles.iter().filter(|it| !asides::is_ignored(it.text())).count());
    plan.mention(&columns.describe(&columns.puzzle));
    let is_guess = header.is_some_and(|header| is_guess(&header.fields, &data));
    let header = header.map_or_else(Vec::new, |header| header.text().to_vec());
    if is_guess {
        let line = 1 + count_line_ends(&sample.text[..above]);
        plan.mention(&format!("taking line {line} ({}) for the header", cells::excerpt(&header)));
    }
    plan.preamble = sample.text[..start].to_vec();
    (plan.columns, plan.delimiter) = (columns.clone(), Some(delimiter));
    let is_guarded = request.is_guarded || columns.are(request.own_columns);
    let dialect = Dialect { delimiter, width };
    let refuses_ragged_rows = carry == Carry::AllInPlace;
    let table = Table { dialect, columns, header, is_guarded, least_width, refuses_ragged_rows };
    Ok(Syntax { start, ..Syntax::new(plan, table.clone(), table) })
}

impl Cut for Table {
    fn cut(&mut self, scan: &mut Scan<'_>) -> Result<(), Fault> {
        while let Some(line) = scan.peek_line() {
            let text = scan.rest();
            // A lone quote is blank as a line, but it opens a field.
            let is_record = self.is_record(line.content) || line.content.trim_ascii() == b"\"";
            if !is_record || memchr(b'"', line.content).is_none() {
                scan.pass_line(line, is_record);
                continue;
            }
            let Some((length, fault)) = self.dialect.first_row(text, scan.at_end) else {
                break;
            };
            if without_line_end(&text[..length]) == self.header {
                scan.skip(length);
            } else {
                scan.take(0, length, fault);
            }
        }
        Ok(())
    }
}

impl Table {
    #[inline]
    fn is_record(&self, line: &[u8]) -> bool {
        if !asides::is_ignored(line) {
            let is_markdown_rule =
                line.starts_with(b"|") && line.iter().all(|it| b"|-: ".contains(it));
            return !is_markdown_rule && without_bom(line) != self.header;
        }
        // An id such as `#12` does not make its row a comment.
        let is_whole_row = || {
            let id = self.dialect.fields(line).next().unwrap_or_default();
            let mut rest = self.dialect.fields(line).skip(1);
            rest.any(|field| resembles_grid(&field))
                || !id.contains(&b' ') && self.dialect.fields(line).count() == self.dialect.width
        };
        self.columns.puzzle.start > 0 && !asides::is_blank(line) && is_whole_row()
    }

    fn field_grid(&self, field: &[u8]) -> Result<Grid, String> {
        cells::field_grid(field).or_else(|cause| {
            // Without a header this may be a list whose notes are set off in several ways.
            let is_list = !self.columns.named && self.columns.puzzle.start == 0;
            let first = words(field).next().filter(|_| is_list);
            first.and_then(|(_, word)| cells::grid(word).ok()).ok_or(cause)
        })
    }

    fn push_value(&self, value: &[u8], values: &mut Values) {
        values.push(if self.is_guarded { unguard_formula(value) } else { value });
    }

    #[inline]
    fn push_values(&self, row: &[u8], values: &mut Values) -> Result<(), String> {
        let id = self.columns.id.and_then(|at| self.dialect.fields(row).nth(at));
        self.push_value(id.unwrap_or_default().trim_ascii(), values);
        if self.columns.kept.is_some() { self.keep(row, values) } else { Ok(()) }
    }

    /// Adds the kept columns. Fields beyond the last column join it, so that none is lost.
    fn keep(&self, row: &[u8], values: &mut Values) -> Result<(), String> {
        let mut kept = self.columns.kept.iter().flatten().peekable();
        let mut fields = self.dialect.fields(row);
        let mut count = 0;
        for (at, field) in (0..self.columns.names.len()).zip(&mut fields) {
            count += 1;
            if kept.next_if_eq(&&at).is_some() {
                self.push_value(&field, values);
            }
        }
        let mut extras: Vec<Cow<'_, [u8]>> = fields.collect();
        let widths = self.least_width..=self.columns.names.len().max(self.dialect.width);
        let has_odd_width = !widths.contains(&(count + extras.len()));
        while extras.pop_if(|extra| extra.trim_ascii().is_empty()).is_some() {}
        // Without a header, the lines may be puzzles of which only some have notes.
        let is_ragged = self.columns.named && (has_odd_width || !extras.is_empty());
        if !extras.is_empty() && !self.columns.can_keep_extras()
            || is_ragged && self.refuses_ragged_rows
        {
            return Err(self.ragged(row));
        }
        if is_ragged {
            values.mark_ragged();
        }
        for extra in extras {
            values.extend_last(&[self.dialect.delimiter]);
            values.extend_last(&extra);
        }
        Ok(())
    }

    fn ragged(&self, row: &[u8]) -> String {
        let count = counted(self.dialect.fields(row).count() as u64, "field");
        format!("{count} where the other rows have {}", self.dialect.width)
    }

    /// The usual case, quickly: the row starts with a plain puzzle that has blanks.
    #[inline]
    fn leading_puzzle(&self, row: &[u8]) -> Option<Grid> {
        let is_first =
            self.columns.puzzle == (0..1) && row.get(81) == Some(&self.dialect.delimiter);
        let field = row.get(..81).filter(|field| is_first && !cells::is_padded_number(field))?;
        cells::plain_grid(field).filter(|grid| !cells::is_complete(grid))
    }

    fn puzzle(&self, row: &[u8]) -> Result<Grid, String> {
        let place = &self.columns.puzzle;
        let is_ragged = || self.dialect.fields(row).count() != self.dialect.width;
        let mut fields = self.dialect.fields(row).skip(place.start);
        if place.len() > 1 {
            return if is_ragged() {
                Err(self.ragged(row))
            } else {
                cells::grid_of_cells(fields.take(81))
            };
        }
        let grid = self.field_grid(&fields.next().ok_or_else(|| self.ragged(row))?);
        match grid {
            // A missing field may have moved the solution into the puzzle's column.
            Ok(grid) if cells::is_complete(&grid) && is_ragged() => Err(self.ragged(row)),
            Err(cause) if is_ragged() => Err(format!("{cause} ({})", self.ragged(row))),
            grid => grid,
        }
    }
}

impl Parse for Table {
    fn cells<'a>(
        &self,
        _: &Spelling,
        _: &[u8],
        text: &'a [u8],
        values: &mut Values,
    ) -> Result<Cow<'a, [u8]>, String> {
        let row = without_line_end(text);
        self.push_values(row, values)?;
        // A missing field may have moved the solution into the puzzle's column.
        let is_whole = self.dialect.fields(row).count() >= self.least_width;
        self.dialect
            .fields(row)
            .nth(self.columns.puzzle.start)
            .filter(|_| is_whole)
            .ok_or_else(|| self.ragged(row))
    }

    fn parse(&self, _: &[u8], text: &[u8], values: &mut Values) -> Result<Grid, String> {
        let row = without_line_end(text);
        if let Err(ragged) = self.push_values(row, values) {
            return self.puzzle(row).and(Err(ragged));
        }
        self.leading_puzzle(row).map_or_else(|| self.puzzle(row), Ok)
    }
}
