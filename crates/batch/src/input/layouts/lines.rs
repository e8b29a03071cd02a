//! One puzzle a line, perhaps with an id before it, and a solution or a note after it.

use ninefold_core::Grid;

use super::{Cut, Parse, Sample, Syntax};
use crate::input::{
    InputFormat, Layout, ReadOptions, cells,
    column_names::{is_answer_name, is_puzzle_name},
    columns::{Columns, is_complete},
    error::Fault,
    likeness::{self, FEWEST_BLANKS, blank_count, could_hide_grid, is_other_puzzle, is_solved},
    records::Values,
    scan::{self, Scan, without_line_end},
};
use crate::text::counted;

pub(super) const WITH_SOLUTIONS: &str = "counting those titled as solutions";

struct Cutter;

#[derive(Default)]
struct Parser {
    /// Whether puzzles have their solutions beside them. A lone full grid is then no puzzle.
    has_solutions: bool,
    kept: Vec<String>,
}

/// Lines with nothing above the first record.
pub(in crate::input) fn plain() -> Syntax {
    let mut layout = Layout::new(InputFormat::Lines, "one puzzle a line");
    layout.columns = Columns::fixed(&["puzzle"], &ReadOptions::default());
    Syntax::new(layout, Cutter, Parser::default())
}

pub(in crate::input) fn detect(sample: Sample<'_>, options: &ReadOptions) -> Syntax {
    let mut syntax = plain();
    let (mut titles, mut count) = (0, None);
    for (offset, line) in scan::lines(sample.text, true) {
        let text = line.content.trim_ascii();
        // pandas calls a column without a name 0.
        let is_heading =
            || offset == 0 && text == b"0" || is_title(text) && stands_out(&sample.text[offset..]);
        if count.is_none() && is_count(text) {
            count = Some(String::from_utf8_lossy(text));
        } else if is_ignored(text) || is_heading() {
            titles += u64::from(!is_ignored(text));
            syntax.layout.preamble.extend(&sample.text[offset..offset + line.length]);
        } else {
            break;
        }
        syntax.start = offset + line.length;
    }
    if titles > 0 {
        syntax.layout.mention(&format!("below {}", counted(titles, "title line")));
    }
    if let Some(count) = count {
        syntax.layout.mention(&format!("below a count of {count}"));
    }
    let lines = scan::lines(&sample.text[syntax.start..], true).map(|(_, line)| line.content);
    let parts: Vec<_> = lines.filter(|line| !is_ignored(line)).map(Parts::of).collect();
    let paired = parts.iter().filter(|it| !it.solution.is_empty()).count();
    let unpaired = parts.iter().filter(|it| it.solution.is_empty() && !is_solved(it.puzzle));
    let has_solutions = paired > unpaired.count();
    if parts.iter().any(|it| is_solution_title(it.id) && is_solved(it.puzzle)) {
        syntax.layout.mention(WITH_SOLUTIONS);
    }
    let mut names = vec!["id", "puzzle", "solution", "note"];
    names.retain(|&name| name != "solution" || has_solutions);
    syntax.layout.columns = Columns::fixed(&names, options);
    if has_solutions && parts.iter().any(|it| could_hide_grid(&it.note(true))) {
        syntax.layout.columns.replies.push(names.len() - 1);
    }
    let kept = syntax.layout.other_columns().to_vec();
    syntax.parser = std::sync::Arc::new(Parser { has_solutions, kept });
    syntax
}

impl Cut for Cutter {
    fn cut(&mut self, scan: &mut Scan<'_>) -> Result<(), Fault> {
        while let Some(line) = scan.peek_line() {
            scan.pass_line(line, !is_ignored(line.content));
        }
        Ok(())
    }
}

impl Parse for Parser {
    fn parse(&self, _: &[u8], text: &[u8], values: &mut Values) -> Result<Grid, String> {
        let line = without_line_end(text);
        if self.kept.is_empty()
            && let Some(grid) = leading_puzzle(line)
            && (line.len() == 81 && !self.has_solutions || !is_complete(&grid))
        {
            return Ok(grid);
        }
        let parts = Parts::of(line);
        values.push(parts.id);
        for name in &self.kept {
            match name.as_str() {
                "id" => values.push(parts.id),
                "puzzle" => values.push(parts.puzzle),
                "solution" => values.push(parts.solution),
                _ => values.push(&parts.note(self.has_solutions)),
            }
        }
        let grid = parts.sole_grid()?;
        if self.has_solutions && parts.solution.is_empty() && is_complete(&grid) {
            return Err("a solution without its puzzle".into());
        }
        Ok(grid)
    }

    fn kept_count(&self) -> usize {
        self.kept.len()
    }
}

#[inline]
fn leading_puzzle(line: &[u8]) -> Option<Grid> {
    let ends_there = matches!(line.get(81), None | Some(b' ' | b'\t' | b',' | b';' | b':' | b'#'));
    let is_alone = || blank_count(&line[81..]) < FEWEST_BLANKS;
    cells::plain_grid(line.get(..81).filter(|_| ends_there && is_alone())?)
}

/// A line taken apart.
pub(in crate::input) struct Parts<'a> {
    line: &'a [u8],
    id: &'a [u8],
    puzzle: &'a [u8],
    puzzle_start: usize,
    solution: &'a [u8],
    /// Whether a second grid with blanks could be the puzzle too.
    pub(in crate::input) has_rival: bool,
}

impl<'a> Parts<'a> {
    pub(in crate::input) fn of(line: &'a [u8]) -> Self {
        let before_remark = |(start, word): (usize, &'a [u8])| {
            let has_remark = word.get(81) == Some(&b'#');
            (start, if has_remark { &word[..81] } else { word })
        };
        let words = || cells::words(line).map(before_remark);
        let mut grids = words().filter(|(_, word)| word.len() >= 40 && cells::resembles_grid(word));
        let (puzzle, other) = match (grids.next(), grids.next()) {
            (Some(first), Some(second)) if is_solved(first.1) && !is_solved(second.1) => {
                (second, first.1)
            }
            (Some(only), None) if is_solved(only.1) => {
                remains_beside(line, only).map_or((only, &[][..]), |remains| (remains, only.1))
            }
            (Some(first), second) => (first, second.map_or(&[][..], |(_, word)| word)),
            (None, _) => {
                let is_long =
                    |word| cells::census(word).0 >= 60 || likeness::has_odd_blanks(word, 81);
                let is_rounded = |word| cells::is_rounded(word) && !cells::is_rounded(line);
                let long = words().find(|&(_, word)| is_long(word) || is_rounded(word));
                let uncommented = line.split(|&byte| byte == b'#').next();
                (
                    long.unwrap_or((0, uncommented.filter(|it| it.len() > 81).unwrap_or(line))),
                    &[][..],
                )
            }
        };
        let id_end = if other.is_empty() { puzzle.0 } else { puzzle.0.min(offset_in(line, other)) };
        Self {
            line,
            id: trim_separators(&line[..id_end]),
            puzzle: puzzle.1,
            puzzle_start: puzzle.0,
            solution: other,
            has_rival: !is_solved(other) && cells::grid(other).is_ok(),
        }
    }

    pub(in crate::input) fn grid(&self) -> Result<Grid, String> {
        if let Some(grid) = cells::plain_grid(self.puzzle) {
            return Ok(grid);
        }
        cells::grid_at(self.puzzle, cells::characters(&self.line[..self.puzzle_start]).count())
    }

    /// The grid, unless a second puzzle on the line would be lost as a note.
    pub(super) fn sole_grid(&self) -> Result<Grid, String> {
        let grid = self.grid()?;
        let (before, rest) = self.line.split_at(self.puzzle_start);
        let mut others = cells::words(before).chain(
            cells::words(&rest[self.puzzle.len()..])
                .take_while(|(_, word)| !word.starts_with(b"#")),
        );
        if others.any(|(_, word)| word.len() >= 40 && is_other_puzzle(word, self.puzzle)) {
            return Err("two puzzles on one line".into());
        }
        Ok(grid)
    }

    pub(super) fn resembles_puzzle(&self) -> bool {
        cells::resembles_grid(self.puzzle)
    }

    /// What follows the id, without the puzzle, and without the solution if that has a column.
    fn note(&self, without_solution: bool) -> Vec<u8> {
        let span =
            |part: &[u8]| offset_in(self.line, part)..offset_in(self.line, part) + part.len();
        let mut taken: Vec<_> =
            [self.id, self.puzzle, if without_solution { self.solution } else { &[] }]
                .into_iter()
                .filter(|part| !part.is_empty())
                .map(span)
                .collect();
        taken.sort_by_key(|span| span.start);
        taken.push(self.line.len()..self.line.len());
        let mut start = 0;
        let between = taken.into_iter().map(|span| {
            trim_separators(&self.line[std::mem::replace(&mut start, span.end)..span.start])
        });
        between.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&b' ')
    }
}

/// What may be left of a puzzle on the line of a full grid. Each comes with its offset.
fn remains_beside<'a>(line: &'a [u8], (start, full): (usize, &[u8])) -> Option<(usize, &'a [u8])> {
    let sides = [&line[..start], &line[start + full.len()..]];
    let words = sides.into_iter().flat_map(cells::words).map(|(_, word)| word);
    let remains = words.chain(sides).find(|text| could_hide_grid(text))?;
    Some((offset_in(line, remains), remains))
}

fn offset_in(whole: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

pub(super) fn trim_separators(text: &[u8]) -> &[u8] {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let is_text = |byte: &u8| !b" \t,;:|=\"'".contains(byte);
    let start = text.iter().position(is_text).unwrap_or(text.len());
    &text[start..text.iter().rposition(is_text).map_or(start, |last| last + 1)]
}

/// Whether a line is blank or a comment. `""` is neither: it is how CSV writes one empty field.
#[inline]
pub(in crate::input) fn is_ignored(line: &[u8]) -> bool {
    !matches!(line.first(), Some(b'.' | b'0'..=b'9' | b'{'))
        && (is_blank(line) && line != b"\"\"" || is_comment(line))
}

/// Whether a line has nothing but spaces and delimiters. Ctrl-Z ends old DOS files.
pub(super) fn is_blank(line: &[u8]) -> bool {
    let is_filler = |c: char| matches!(c, ',' | ';' | '"' | '\u{1a}' | '\u{feff}');
    cells::characters(line).all(|(_, c)| c.is_whitespace() || is_filler(c))
}

pub(super) fn is_comment(line: &[u8]) -> bool {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    let is_marked = matches!(line, [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..]);
    // The mark may have taken the place of a puzzle's first cell.
    let is_damaged_puzzle =
        || line.len() == 81 && cells::census(line) == (80, 1) && has_digit(line);
    is_marked && !is_lost_value(line) && !is_damaged_puzzle()
}

fn has_digit(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_digit)
}

fn is_lost_value(text: &[u8]) -> bool {
    likeness::is_lost_value(text.split(|byte| b",;\t".contains(byte)).next().unwrap_or(text))
}

pub(super) fn is_count(text: &[u8]) -> bool {
    matches!(text, [b'1'..=b'9', ..]) && text.len() <= 8 && text.iter().all(u8::is_ascii_digit)
}

/// Whether a line above the first record is words or an underline, and not a damaged puzzle.
pub(in crate::input) fn is_title(line: &[u8]) -> bool {
    let letters = cells::characters(line).filter(|(_, c)| c.is_alphabetic()).count();
    let has_long_run = cells::words(line).any(|(_, word)| {
        let (cells, strays) = cells::census(word);
        cells >= 20 && (cells > strays || cells + strays > 70) || cells::is_rounded(word)
    });

    let is_words = letters >= 2 && !has_long_run && cells::census(line).0 < 40 + letters;
    is_underline(line) || is_words && !is_lost_value(line)
}

pub(super) fn is_solution_title(title: &[u8]) -> bool {
    title.len() < 30 && is_answer_name(&String::from_utf8_lossy(title))
}

fn is_underline(line: &[u8]) -> bool {
    line.len() != 81 && line.iter().all(|byte| b"=-~*_ ".contains(byte))
}

/// Whether the words that start `text` are written as a heading is: capitalised, set off from
/// what follows, or the names of its columns. Other words may be a lost first record.
fn stands_out(text: &[u8]) -> bool {
    let mut lines = scan::lines(text, true).map(|(_, line)| line.content);
    let line = String::from_utf8_lossy(lines.next().unwrap_or_default());
    let names = || line.split_whitespace();
    let is_header =
        names().any(is_puzzle_name) && names().all(|it| is_puzzle_name(it) || is_answer_name(it));
    let is_lower_case = line.chars().find(|c| c.is_alphabetic()).is_some_and(char::is_lowercase);
    is_header || !is_lower_case || lines.next().is_some_and(is_underline)
}
