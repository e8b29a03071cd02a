//! Grids of nine rows, with or without frames, titles and blank lines.

pub(crate) mod line_kind;

use std::ops::{Range, RangeInclusive};

use ninefold_core::Grid;

use self::line_kind::{Blanks, LineKind, padding, unpadded};
use super::{
    layout::Layout,
    lines::parts::Parts,
    sample::Sample,
    syntax::{Cut, Syntax},
};
use crate::input::{
    columns::roles::Columns,
    error::Fault,
    notation::{
        asides, cells,
        characters::trim_separators,
        line_ends::{first_line, line_contents, whole_lines},
    },
    options::{InputFormat, ReadOptions},
    records::{chunk::Parse, scan::Scan, values::Values},
};

/// How many rows with nothing between their grids are looked at together.
const LONGEST_RUN: usize = 900;
/// Text further above a grid than this many bytes is not its title.
const LONGEST_TITLE: usize = 4096;
/// This many lines of a few cells each are a damaged or a smaller grid, and no title.
const FEWEST_SCRAPS: usize = 3;

const UNSURE: &str = "a row is missing or extra here, and nothing marks where each grid starts";

#[derive(Clone, Copy, Default)]
struct Grids {
    blanks: Blanks,
    padding: usize,
    /// How many blank lines may stand inside a grid, as they do between bands.
    inner_gap: usize,
    /// Whether a row of empty fields follows each grid, as a spreadsheet writes a blank line.
    has_spacers: bool,
    /// Whether the titles are bare numbers.
    is_numbered: bool,
}

/// A row, with the rules and blank lines below it.
struct Row<'a> {
    content: &'a [u8],
    start: usize,
    end: usize,
}

enum Block<'a> {
    Text(usize),
    /// A record that needs no counting of rows.
    Single(Range<usize>),
    Run(Vec<Row<'a>>),
}

/// The layout, and how many whole rows the sample has.
pub(crate) fn detect(sample: Sample<'_>, options: &ReadOptions) -> (usize, Syntax) {
    let padding = padding(sample.content_lines());
    let lines = || whole_lines(sample.text, true).map(|(_, line)| unpadded(line.content, padding));
    let mut grids = Grids { padding, ..Grids::default() };
    lines().for_each(|line| grids.blanks.observe(line));
    let kinds: Vec<_> = lines().map(|line| grids.blanks.classify(line)).collect();
    let rows: Vec<_> =
        lines().zip(&kinds).filter(|it| *it.1 == LineKind::Row).map(|it| it.0).collect();
    grids.inner_gap = inner_gap(&kinds);
    let fragments = kinds.iter().filter(|&&kind| kind == LineKind::Fragment).count();
    grids.is_numbered = fragments > (rows.len() / 18).max(1);
    grids.has_spacers = rows.len() >= 10
        && (rows.len() >= 60 || matches!(rows.len() % 10, 0 | 9))
        && rows.iter().skip(9).step_by(10).take(6).all(|row| asides::is_blank(row));
    let mut layout = Layout::new(InputFormat::Grid, "grids of nine rows");
    let mut titles = lines().zip(&kinds).filter(|it| *it.1 == LineKind::Text).map(|it| it.0);
    if titles.any(asides::is_solution_title) {
        layout.mention_solutions();
    }
    layout.columns = Columns::fixed(&["id", "puzzle"], options);

    let count = first_line(sample.text, true).filter(|line| asides::is_count(line.content));
    let start = count.filter(|line| line.content.len() > 4 && rows.len() % 9 == 1);
    let syntax = Syntax::new(layout, grids, grids);
    let whole_rows = rows.iter().filter(|row| cells::row(row).is_ok()).count();
    (whole_rows, Syntax { start: start.map_or(0, |line| line.length), ..syntax })
}

/// The usual gap, if most gaps come after fewer rows than a grid has.
fn inner_gap(kinds: &[LineKind]) -> usize {
    let rows_in = |block: &[LineKind]| block.iter().filter(|&&kind| kind == LineKind::Row).count();
    let sizes: Vec<_> =
        kinds.split(|&it| it == LineKind::Blank).map(rows_in).filter(|&n| n > 0).collect();
    if sizes.iter().filter(|&&size| size <= 3).count() * 3 <= sizes.len() * 2 {
        return 0;
    }
    let groups: Vec<_> = kinds.chunk_by(|a, b| a == b).collect();
    let gaps =
        groups.windows(3).filter(|it| it[0][0] == LineKind::Row && it[1][0] == LineKind::Blank);
    gaps.map(|it| it[1].len()).min().unwrap_or(0)
}

impl Cut for Grids {
    fn cut(&mut self, scan: &mut Scan<'_>) -> Result<(), Fault> {
        while scan.has_room() && !scan.rest().is_empty() {
            match self.first_block(scan.rest(), scan.at_end) {
                Some(Block::Text(length)) => scan.skip(length),
                Some(Block::Single(span)) => scan.take(span.start, span.end, None),
                Some(Block::Run(rows)) => self.take_run(&rows, scan),
                None => break,
            }
        }
        Ok(())
    }
}

impl Grids {
    /// `None` if more text is needed to tell where the block ends.
    fn first_block(self, text: &[u8], at_end: bool) -> Option<Block<'_>> {
        let (mut rows, mut gap) = (Vec::<Row<'_>>::new(), 0);
        let mut scraps = Vec::<Range<usize>>::new();
        let joined = |scraps: &[Range<usize>]| {
            let is_grid = scraps.len() >= FEWEST_SCRAPS;
            is_grid.then(|| Block::Single(scraps[0].start..scraps[scraps.len() - 1].end))
        };
        for (start, line) in whole_lines(text, at_end) {
            let content = unpadded(line.content, self.padding);
            let row = Row { content, start, end: start + line.length };
            let (kind, count) = (self.blanks.classify(content), rows.len());
            gap = if kind == LineKind::Blank { gap + 1 } else { 0 };
            match kind {
                LineKind::Fragment if count == 0 && scraps.len() < LONGEST_RUN => {
                    scraps.push(start..row.end)
                }
                LineKind::Rule => {}
                _ if scraps.len() >= FEWEST_SCRAPS => return joined(&scraps),
                _ => scraps.clear(),
            }
            match (kind, rows.last_mut()) {
                (LineKind::Puzzle, None) => return Some(Block::Single(start..row.end)),
                (LineKind::Row, Some(last)) if self.has_spacers && count == 9 => {
                    if asides::is_blank(row.content) {
                        last.end = row.end;
                    }
                    return Some(Block::Run(rows));
                }
                (LineKind::Row, _) if count == LONGEST_RUN => {
                    rows.truncate(sure_boundary(&rows));
                    return Some(Block::Run(rows));
                }
                (LineKind::Row, _) => rows.push(row),
                (_, None) if start > LONGEST_TITLE && scraps.is_empty() => {
                    return Some(Block::Text(start));
                }
                (_, None) => {}
                (LineKind::Fragment, _) if count < 8 || count % 9 != 0 && !self.is_numbered => {
                    rows.push(row)
                }
                (LineKind::Rule | LineKind::Blank, Some(last)) => {
                    last.end = row.end;
                    if gap > self.inner_gap {
                        return Some(Block::Run(rows));
                    }
                }
                _ => return Some(Block::Run(rows)),
            }
        }
        let rest = if rows.is_empty() { Block::Text(text.len()) } else { Block::Run(rows) };
        at_end.then(|| joined(&scraps).unwrap_or(rest))
    }

    fn take_run(self, mut rows: &[Row<'_>], scan: &mut Scan<'_>) {
        if rows.len() > 9 && rows.len() % 9 == 1 && is_heading(rows) {
            rows = &rows[1..];
        }
        let suspects = suspects(rows);
        let (count, mut passed) = (grid_count(rows), 0);
        for index in 0..count {
            let from_front = |index: usize| index * 9;
            let from_back = |index: usize| rows.len() - (count - index) * 9;
            let edge =
                |index| if index <= *suspects.end() { from_front(index) } else { from_back(index) };
            let (first, last) = (&rows[edge(index)], &rows[edge(index + 1) - 1]);
            let is_unsure = suspects.contains(&index) && suspects.start() < suspects.end();
            let took_spacer = self.has_spacers
                && asides::is_blank(last.content)
                && whole_lines(&scan.rest()[last.start - passed..last.end - passed], true).count()
                    == 1
                && !(scan.at_end && last.end - passed == scan.rest().len());
            let fault = (is_unsure || took_spacer).then_some(UNSURE);
            scan.take(first.start - passed, last.end - passed, fault);
            if scan.overflowed {
                return;
            }
            passed = last.end;
        }
    }
}

/// Whether the first row is really a title such as a date, or the empty row below a title.
fn is_heading(rows: &[Row<'_>]) -> bool {
    let line = rows[0].content;
    if asides::is_blank(line) {
        return rows[0].start > 0 && is_sound(&rows[1..10]) && !asides::is_blank(rows[9].content);
    }
    cells::row(line).is_err() && (line.len() < 7 || line.contains(&b'-'))
}

fn grid_count(rows: &[Row<'_>]) -> usize {
    ((rows.len() + 4) / 9).max(1)
}

/// Whether nine rows make a grid whose clues agree. Rows of two grids seldom do.
fn is_sound(rows: &[Row<'_>]) -> bool {
    let row = |row: &Row<'_>| cells::row(row.content).unwrap_or_default();
    let digits: Vec<_> = rows.iter().flat_map(row).collect();
    digits.try_into().is_ok_and(|digits| cells::from_digits(digits).clash().is_none())
}

/// The grids that could be the one with a wrong number of rows. Those before them are counted
/// from the front of the run, and those after them from its back.
fn suspects(rows: &[Row<'_>]) -> RangeInclusive<usize> {
    let last = grid_count(rows) - 1;
    if rows.len().is_multiple_of(9) {
        return last..=last;
    }
    let latest = rows.chunks(9).take(last).take_while(|grid| is_sound(grid)).count();
    let earliest = last - rows.rchunks(9).take(last).take_while(|grid| is_sound(grid)).count();
    earliest.min(latest)..=earliest.max(latest)
}

/// A place near the end of an unfinished run where one grid ends and the next starts.
fn sure_boundary(rows: &[Row<'_>]) -> usize {
    let ends = || (rows.len() - 180..=rows.len()).rev();
    let follows_sound_grids = |&end: &usize| rows[..end].rchunks(9).take(8).all(is_sound);
    ends().step_by(9).chain(ends()).find(follows_sound_grids).unwrap_or(rows.len())
}

impl Parse for Grids {
    fn parse(&self, title: &[u8], text: &[u8], values: &mut Values) -> Result<Grid, String> {
        let is_title = |line: &&[u8]| {
            !asides::is_ignored(line) && !matches!(self.blanks.classify(line), LineKind::Rule)
        };
        let titles = line_contents(title).filter(is_title);
        let id = trim_separators(titles.last().unwrap_or_default());
        values.push_id_column(id);
        let lines = line_contents(text).map(|line| unpadded(line, self.padding));
        let mut lines = lines.map(|line| (line, self.blanks.classify(line))).peekable();
        if let Some(&(line, LineKind::Puzzle)) = lines.peek() {
            return Parts::of(line).sole_grid();
        }
        let rows = lines.filter(|(_, kind)| !matches!(kind, LineKind::Blank | LineKind::Rule));
        cells::grid_of_rows(rows.map(|(line, _)| line).take(if self.has_spacers {
            9
        } else {
            usize::MAX
        }))
    }
}
