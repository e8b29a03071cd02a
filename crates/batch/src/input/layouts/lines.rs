//! One puzzle a line, perhaps with an id before it, and a solution or a note after it.

use ninefold_core::Grid;

use super::{Cut, Parse, Sample, Syntax, line_parts::Parts};
use crate::input::{
    InputFormat, Layout, ReadOptions, cells,
    column_names::{is_answer_name, is_puzzle_name},
    columns::{Columns, is_complete},
    error::Fault,
    likeness::{self, FEWEST_BLANKS, blank_count, could_hide_grid, is_solved},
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
