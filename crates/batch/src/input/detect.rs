//! Chooses a layout from the start of an input.

use super::{
    Chunk, InputFormat, RECORD_LIMIT, ReadOptions, Records, cells,
    error::Fault,
    layouts::{
        Sample, Syntax,
        lines::{self, Parts},
        table::{self, DELIMITERS},
    },
    reader::TOO_LONG,
    scan::{self, Scan, count_line_ends, first_line},
    window::Window,
};

/// The lines in a first sample. Only if they hold no puzzle is a longer one taken.
const SAMPLE_LINES: usize = 200;

pub(super) enum Refusal {
    /// Nothing in the input is like a puzzle.
    NoPuzzle(Fault),
    Other(Fault),
}

/// Reads as much as it needs into `window`. The result depends on the text alone, and not on the
/// pieces in which it arrives.
pub(super) fn detect(window: &mut Window, options: &ReadOptions) -> Result<Syntax, Refusal> {
    // A program that writes one puzzle and waits for its answer must not wait for ever.
    let first = sample(window, 1);
    let is_bare = |(_, line): (_, scan::Line<'_>)| {
        line.content.len() <= 83 && cells::grid(line.content).is_ok()
    };
    if options.format.is_none_or(|format| format == InputFormat::Lines)
        && options.column.is_none()
        && scan::lines(first.text, true)
            .last()
            .is_some_and(|line| is_bare(line) && !line.1.content.contains(&b'"'))
    {
        return Ok(lines::detect(first, options));
    }
    choose(sample(window, SAMPLE_LINES), options)
        .or_else(|_| choose(sample(window, usize::MAX), options))
}

/// The layout of a typed puzzle that has a mistake.
pub(super) fn mistyped(_text: &[u8]) -> Syntax {
    lines::plain()
}

/// The text up to the end of `wanted` lines that are not comments, or up to the limit.
fn sample(window: &mut Window, wanted: usize) -> Sample<'_> {
    let (mut end, mut found) = (0, 0);
    while found < wanted {
        let text = window.text();
        let whole = window.at_end() && text.len() <= RECORD_LIMIT;
        if let Some(line) = first_line(&text[end..text.len().min(RECORD_LIMIT)], whole) {
            end += line.length;
            found += usize::from(!lines::is_ignored(line.content));
        } else if text.len() > RECORD_LIMIT {
            // One long line may be a whole JSON or XML document.
            end = if end < RECORD_LIMIT / 2 { RECORD_LIMIT } else { end };
            break;
        } else if !window.grow() {
            let at_end = window.at_end();
            return Sample {
                text: &window.text()[..if found == 0 { window.text().len() } else { end }],
                at_end,
            };
        }
    }
    Sample { text: &window.text()[..end], at_end: false }
}

fn choose(sample: Sample<'_>, options: &ReadOptions) -> Result<Syntax, Refusal> {
    let other = |cause: String| Refusal::Other(cause.into());
    if sample.text.starts_with(b"version https://git-lfs") {
        return Err(other(
            "is a Git LFS pointer, not the data: fetch that with `git lfs pull`".into(),
        ));
    }
    let build = || candidate(sample, options).map_err(other);
    let records = rehearse(build()?, sample);
    if records.iter().any(|record| record.puzzle().is_ok()) {
        return build();
    }
    Err(no_puzzle(sample, &records))
}

fn candidate(sample: Sample<'_>, options: &ReadOptions) -> Result<Syntax, String> {
    let parts: Vec<_> = scan::lines(sample.text, true)
        .filter(|(_, line)| !lines::is_ignored(line.content))
        .map(|(_, line)| Parts::of(line.content))
        .collect();
    let as_lines = parts.iter().filter(|parts| parts.grid().is_ok()).count();
    let needs_column =
        options.column.is_some() || parts.iter().filter(|it| it.has_rival).count() * 2 > as_lines;
    let is_table = options.format == Some(InputFormat::Csv);
    if is_table || options.format.is_none() {
        match table::detect(sample, DELIMITERS, options) {
            Some((rows, table)) if rows * 2 > as_lines => return table,
            _ if needs_column || is_table => {
                if let Some((_, table)) = table::detect(sample, b",;\t|: ", options) {
                    return table;
                }
            }
            _ => {}
        }
    }
    Ok(lines::detect(sample, options))
}

/// Reads the sample as if it were the whole input.
fn rehearse(mut syntax: Syntax, sample: Sample<'_>) -> Records {
    let (above, text) = sample.text.split_at(syntax.start);
    let mut scan = Scan::new(text, true, 1 + count_line_ends(above));
    // A fault is reported when the real reading comes to it.
    let _ = syntax.cutter.cut(&mut scan);
    Chunk { text: text.to_vec(), frames: scan.frames, parser: syntax.parser }.parse()
}

fn no_puzzle(sample: Sample<'_>, records: &Records) -> Refusal {
    let last_line = scan::lines(sample.text, true).last();
    if !sample.at_end && last_line.is_some_and(|(_, line)| line.length > RECORD_LIMIT / 2) {
        let fault = Fault::at(1 + count_line_ends(sample.text), TOO_LONG);
        return Refusal::Other(fault);
    }
    if sample.text.contains(&0) {
        return Refusal::NoPuzzle("no puzzle found: this is not a text file".into());
    }
    let near_miss = records.iter().find(|record| cells::census(record.text()).0 >= 70);
    let Some(record) = near_miss.or(records.iter().next()) else {
        let is_empty = sample.text.trim_ascii().is_empty();
        return Refusal::NoPuzzle(
            if is_empty { "no puzzle found: it is empty" } else { "no puzzle found" }.into(),
        );
    };
    let cause = record.puzzle().err().unwrap_or_default();
    let fault = Fault::at(record.line(), format!("no puzzle found: {cause}"));
    if near_miss.is_some() { Refusal::Other(fault) } else { Refusal::NoPuzzle(fault) }
}
