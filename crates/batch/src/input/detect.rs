//! Chooses a layout from the start of an input.

use super::{
    Chunk, InputFormat, RECORD_LIMIT, ReadOptions, Records, cells,
    columns::is_complete,
    error::Fault,
    layouts::{
        Sample, Syntax, grids,
        line_parts::Parts,
        lines, nested, objects,
        table::{self, DELIMITERS},
        xml,
    },
    no_puzzle,
    scan::{Scan, count_line_ends, first_line},
    window::Window,
};

/// The lines in a first sample. Only if they hold no puzzle is a longer one taken.
const SAMPLE_LINES: usize = 200;
const LONG_SAMPLE_LINES: usize = 20_000;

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
    if options.format.is_none_or(|format| format == InputFormat::Lines)
        && options.column.is_none()
        && first.content_lines().next().is_some_and(|line| cells::plain_grid(line).is_some())
    {
        return Ok(lines::detect(first, options));
    }
    choose(sample(window, SAMPLE_LINES), options)
        .or_else(|_| choose(sample(window, LONG_SAMPLE_LINES), options))
}

/// The layout of a typed puzzle that has a mistake.
pub(super) fn mistyped(text: &[u8], options: &ReadOptions) -> Syntax {
    let sample = Sample { text, at_end: true, overflows: false };
    match grids::detect(sample, options) {
        (2.., grids) => grids,
        _ => lines::plain(),
    }
}

/// The text up to the end of `wanted` lines that are not comments, or up to the limit.
fn sample(window: &mut Window, wanted: usize) -> Sample<'_> {
    let (mut end, mut found, mut at_end, mut overflows) = (0, 0, false, false);
    while found < wanted {
        let text = window.text();
        let is_whole = window.at_end() && text.len() <= RECORD_LIMIT;
        if let Some(line) = first_line(&text[end..text.len().min(RECORD_LIMIT)], is_whole) {
            end += line.length;
            found += usize::from(!lines::is_ignored(line.content));
        } else if text.len() > RECORD_LIMIT {
            overflows = end < RECORD_LIMIT / 2;
            // One long line may be a whole JSON or XML document.
            if overflows && memchr::memchr3(b'[', b'"', b'<', &text[end..RECORD_LIMIT]).is_some() {
                end = RECORD_LIMIT;
            }
            break;
        } else if !window.grow() {
            (end, at_end) = (window.text().len(), window.at_end());
            break;
        }
    }
    Sample { text: &window.text()[..end], at_end, overflows }
}

fn choose(sample: Sample<'_>, options: &ReadOptions) -> Result<Syntax, Refusal> {
    let other = |cause: String| Refusal::Other(cause.into());
    if sample.text.starts_with(b"version https://git-lfs") {
        return Err(other("is a Git LFS pointer, not the data: run `git lfs pull`".into()));
    }
    let build = || candidate(sample, options).map_err(other);
    let records = rehearse(build()?, sample);
    // Whoever names the format of a long input may know that its puzzles come later.
    let is_vouched_for = options.format.is_some() && !sample.at_end && !records.is_empty();
    if !is_vouched_for && records.iter().all(|record| record.puzzle().is_err()) {
        return Err(no_puzzle::refusal(sample, &records));
    }
    let syntax = build()?;
    let has_names = syntax.layout.has_columns() || syntax.layout.format == InputFormat::Json;
    if options.column.is_some() && !has_names {
        return Err(other(format!("--column needs a table, and this is {}", syntax.layout)));
    }
    Ok(syntax)
}

fn candidate(sample: Sample<'_>, options: &ReadOptions) -> Result<Syntax, String> {
    let missing = |what: &str| Err(format!("no puzzle found: there is no {what}"));
    match options.format {
        Some(InputFormat::Lines) => Ok(lines::detect(sample, options)),
        Some(InputFormat::Grid) => Ok(grids::detect(sample, options).1),
        Some(InputFormat::Xml) => Ok(xml::syntax(options)),
        Some(InputFormat::JsonLines) => objects::json_lines(sample, options),
        Some(InputFormat::Json) => {
            nested::detect(sample, options).unwrap_or_else(|| missing("list with a grid"))
        }
        Some(InputFormat::Csv) => {
            any_table(sample, options).unwrap_or_else(|| missing("field with a grid"))
        }
        None if xml::is_xml(sample) => Ok(xml::syntax(options)),
        None if objects::is_json_lines(sample) => objects::json_lines(sample, options),
        None => nested::detect(sample, options).unwrap_or_else(|| flat_layout(sample, options)),
    }
}

/// Whichever of a table, grids and lines reads the most puzzles.
fn flat_layout(sample: Sample<'_>, options: &ReadOptions) -> Result<Syntax, String> {
    let parts: Vec<_> = sample.content_lines().map(Parts::of).collect();
    let as_lines =
        parts.iter().filter(|it| it.grid().is_ok_and(|grid| !is_complete(&grid))).count();
    let (grid_rows, grids) = grids::detect(sample, options);
    if let Some((rows, table)) = table::detect(sample, DELIMITERS, options)
        && rows * 2 > as_lines.max(grid_rows / 9)
    {
        return table;
    }
    if grid_rows > 4 * as_lines.max(1) {
        return Ok(grids);
    }
    let has_rivals = parts.iter().filter(|parts| parts.has_rival).count() * 2 > as_lines;
    let table = (has_rivals || options.column.is_some()).then(|| any_table(sample, options));
    table.flatten().unwrap_or_else(|| Ok(lines::detect(sample, options)))
}

fn any_table(sample: Sample<'_>, options: &ReadOptions) -> Option<Result<Syntax, String>> {
    table::detect(sample, &[DELIMITERS, b": "].concat(), options).map(|(_, table)| table)
}

/// Reads the sample as if it were the whole input.
fn rehearse(mut syntax: Syntax, sample: Sample<'_>) -> Records {
    let (above, text) = sample.text.split_at(syntax.start);
    let mut scan = Scan::new(text, true, 1 + count_line_ends(above));
    // A fault is reported when the real reading comes to it.
    let _ = syntax.cutter.cut(&mut scan);
    Chunk { text: text.to_vec(), frames: scan.frames, parser: syntax.parser }.parse()
}
