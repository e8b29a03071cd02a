//! Tells a table's titles and header from its first records.

use super::{
    Sample,
    fields::{Dialect, Extent},
    lines,
};
use crate::input::{
    cells,
    column_names::{is_answer_name, is_puzzle_name},
    columns::{Row, has_lone_cells, usual_width},
    likeness::{could_hide_grid, is_lost_value, is_number, is_solved},
    scan::{first_line, without_line_end},
};

/// A sample read as a table with one delimiter.
pub(super) struct Outline {
    pub(super) delimiter: u8,
    pub(super) names: Option<Vec<String>>,
    /// The header as it is written.
    pub(super) header: Vec<u8>,
    pub(super) titles: u64,
    /// Where the records start.
    pub(super) start: usize,
    pub(super) rows: Vec<Row>,
}

struct SampleRow<'a> {
    text: &'a [u8],
    end: usize,
    fields: Row,
}

impl Outline {
    /// `None` if no row has anything like a grid.
    pub(super) fn of(sample: Sample<'_>, delimiter: u8) -> Option<Self> {
        let all = split(sample, delimiter);
        let is_comment = |row: &SampleRow<'_>| {
            lines::is_comment(row.text)
                && (row.fields.len() < 2
                    || !row.fields[1..].iter().any(|it| cells::resembles_grid(it))
                    || cells::resembles_grid(&row.fields[0]))
        };
        let is_data = |row: &SampleRow<'_>| !is_comment(row) && holds_grid(&row.fields);
        let first_data = all.iter().position(is_data)?;
        let data: Vec<_> =
            all.iter().filter(|row| is_data(row)).map(|row| row.fields.clone()).collect();
        let above = &all[..first_data];
        let header = find_header(above, &data);
        let is_title = |row: &SampleRow<'_>| {
            is_comment(row)
                || lines::is_blank(row.text)
                || filled(&row.fields) < 2
                    && lines::is_title(row.text)
                    && !is_like_records(&row.fields, &data)
        };
        let skipped =
            header.map_or_else(|| above.iter().take_while(|it| is_title(it)).count(), |at| at + 1);
        let titles =
            above[..header.unwrap_or(skipped)].iter().filter(|it| !lines::is_ignored(it.text));
        Some(Self {
            delimiter,
            names: header.map(|at| names(&above[at].fields, &data)),
            header: header.map_or_else(Vec::new, |at| above[at].text.to_vec()),
            titles: titles.count() as u64,
            start: skipped.checked_sub(1).map_or(0, |last| above[last].end),
            rows: data,
        })
    }

    /// How well the delimiter fits: the rows in which it sets off a whole grid, then whether it
    /// gives a header, then the rows that it splits at all.
    pub(super) fn rank(&self) -> (usize, bool, usize) {
        let is_whole =
            |row: &&Row| has_lone_cells(row) || row.iter().any(|it| cells::grid(it).is_ok());
        let split = self.rows.iter().filter(|row| row.len() > 1);
        let has_header = self.names.as_ref().is_some_and(|names| names.len() > 1);
        (split.clone().filter(is_whole).count(), has_header, split.count())
    }
}

fn split(sample: Sample<'_>, delimiter: u8) -> Vec<SampleRow<'_>> {
    /// Bounds the memory that a sample of empty fields takes.
    const MOST_FIELDS: usize = 100_000;
    let dialect = Dialect { delimiter, width: 2 };
    let (mut rows, mut start, mut field_count) = (Vec::new(), 0, 0);
    while let Some(line) =
        first_line(&sample.text[start..], true).filter(|_| field_count < MOST_FIELDS)
    {
        let extent = (!lines::is_comment(line.content))
            .then(|| dialect.first_row(&sample.text[start..], true));
        let length = match extent.flatten() {
            Some(Extent::Row(length) | Extent::UnclosedQuote(length)) => length,
            None => line.length,
        };
        let text = without_line_end(&sample.text[start..start + length]);
        let fields: Row = dialect.fields(text).take(MOST_FIELDS / 5).map(Into::into).collect();
        (start, field_count) = (start + length, field_count + fields.len());
        rows.push(SampleRow { text, end: start, fields });
    }
    rows
}

fn holds_grid(row: &Row) -> bool {
    has_lone_cells(row) || row.iter().any(|field| cells::resembles_grid(field))
}

fn filled(row: &Row) -> usize {
    row.iter().filter(|field| !field.trim_ascii().is_empty()).count()
}

/// The header among the rows above the first grid. Rows after it are damaged records.
fn find_header(above: &[SampleRow<'_>], data: &[Row]) -> Option<usize> {
    let width = usual_width(data);
    let least_filled = data.iter().map(filled).min().unwrap_or(0).clamp(1, 3).min(width);
    let rank = |row: &SampleRow<'_>| {
        let fields = &row.fields;
        let names = || fields.iter().map(|field| String::from_utf8_lossy(field));
        let is_known =
            |name: &str| name.len() < 30 && (is_puzzle_name(name) || is_answer_name(name));
        let known = names().filter(|name| is_known(name)).count();
        let is_exact = names().any(|name| is_known(&name) && name.split_whitespace().count() == 1);
        let is_words = !fields.iter().any(|field| is_number(field) || is_lost_value(field));
        let is_wide = filled(fields) >= 2.min(width) || fields[0].is_empty() && is_exact;
        let is_header = match lines::is_comment(row.text) {
            true => is_exact && fields.len() == width && width > 1,
            false => {
                is_exact && (is_wide || width <= 2)
                    || is_wide && is_words && filled(fields) + 1 >= least_filled
            }
        };
        (is_header && !is_like_records(fields, data) || is_numbering(fields)).then_some((
            is_wide,
            is_exact,
            fields.len() == width,
            known,
            filled(fields).min(width),
        ))
    };
    let ranked = above.iter().enumerate().filter_map(|(at, row)| Some((rank(row)?, at)));
    ranked.max_by_key(|&(rank, at)| (rank, usize::MAX - at)).map(|(_, at)| at)
}

/// Whether a row without a grid is a record all the same: it has the remains of a grid, or a
/// value that differs from one below it only in its numbers, as `a1` does from `a2`.
fn is_like_records(row: &Row, data: &[Row]) -> bool {
    let shape = |field: &[u8]| {
        let masked = |&byte: &u8| if byte.is_ascii_digit() { b'0' } else { byte };
        let mut shape: Vec<_> = field.trim_ascii().iter().map(masked).collect();
        shape.dedup_by(|a, b| (*a, *b) == (b'0', b'0'));
        shape
    };
    row.len() > 1
        && row.iter().enumerate().any(|(at, field)| {
            let own = shape(field);
            let mut below = data.iter().take(20).filter_map(|row| row.get(at));
            could_hide_grid(field) || !own.is_empty() && below.any(|it| shape(it) == own)
        })
}

/// Whether a row counts its columns, as pandas does for columns without names.
fn is_numbering(row: &Row) -> bool {
    let numbers = || row.iter().skip_while(|field| field.is_empty());
    let counts_from =
        |first: usize| numbers().zip(first..).all(|(it, n)| *it == n.to_string().as_bytes());
    row.len() > 1 && numbers().count() > 0 && (counts_from(0) || row.len() >= 81 && counts_from(1))
}

fn names(header: &Row, data: &[Row]) -> Vec<String> {
    let name = |field: &Vec<u8>| String::from_utf8_lossy(field).trim().to_owned();
    let mut names: Vec<_> = header.iter().map(name).collect();
    if let Some(first) = names[0].strip_prefix('#').filter(|rest| !rest.is_empty()) {
        names[0] = first.trim().to_owned();
    }
    while names.pop_if(|name| name.is_empty()).is_some() {}
    if lacks_first_name(header.len(), &names, data) {
        names.insert(0, String::new());
    }
    names
}

/// R writes no name above its column of row names. A header that is one field short is read so,
/// unless its names fit the rows better as they stand.
fn lacks_first_name(width: usize, names: &[String], data: &[Row]) -> bool {
    if usual_width(data) != width + 1 {
        return false;
    }
    let rows = || data.iter().filter(|row| row.len() == width + 1).take(20);
    let fits = |(name, field): &(&String, &Vec<u8>)| {
        could_hide_grid(field)
            && if is_solved(field) { is_answer_name(name) } else { is_puzzle_name(name) }
    };
    let fit = |fields: &[Vec<u8>]| {
        let is_sound =
            cells::grid_of_cells(fields.iter().take(81)).is_ok_and(|it| it.clash().is_none());
        names.iter().zip(fields).filter(fits).count() + usize::from(is_sound)
    };
    let [in_place, shifted] = [0, 1].map(|by| rows().map(|row| fit(&row[by..])).sum::<usize>());
    let has_row_name = |row: &Row| !could_hide_grid(&row[0]) && !row[width].is_empty();
    shifted > in_place || shifted == in_place && rows().all(has_row_name)
}
