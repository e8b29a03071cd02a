//! Chooses a layout from the start of an input.

pub(super) mod refusal;
mod sampling;

use self::{
    refusal::{Refusal, no_puzzle},
    sampling::take_sample,
};
use super::{
    layouts::{
        grids,
        json::{document, json_lines},
        lines::{self, parts::Parts},
        sample::Sample,
        syntax::Syntax,
        table::{self, DELIMITERS},
        xml,
    },
    notation::{
        cells::{self, is_complete},
        line_ends::count_line_ends,
    },
    options::{InputFormat, ReadOptions},
    records::{parsed::Records, scan::Scan},
    source::window::Window,
};

/// The lines in a first sample. Only if they hold no puzzle is a longer one taken.
const SAMPLE_LINES: usize = 200;
const LONG_SAMPLE_LINES: usize = 20_000;

/// Reads as much as it needs into `window`. The result depends on the text alone, and not on the
/// pieces in which it arrives.
pub(super) fn detect(window: &mut Window, options: &ReadOptions) -> Result<Syntax, Refusal> {
    // A program that writes one puzzle and waits for its answer must not wait for ever.
    let first = take_sample(window, 1);
    if options.format.is_none_or(|format| format == InputFormat::Lines)
        && options.column.is_none()
        && first.content_lines().next().is_some_and(|line| cells::plain_grid(line).is_some())
    {
        return Ok(lines::detect(first, options));
    }
    choose(take_sample(window, SAMPLE_LINES), options)
        .or_else(|_| choose(take_sample(window, LONG_SAMPLE_LINES), options))
}

/// The layout of a typed puzzle that has a mistake.
pub(super) fn mistyped(text: &[u8], options: &ReadOptions) -> Syntax {
    let sample = Sample { text, at_end: true, overflows: false };
    match grids::detect(sample, options) {
        (2.., grids) => grids,
        _ => lines::plain(),
    }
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
        return Err(no_puzzle(sample, &records));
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
        Some(InputFormat::JsonLines) => json_lines::syntax(sample, options),
        Some(InputFormat::Json) => {
            document::detect(sample, options).unwrap_or_else(|| missing("list with a grid"))
        }
        Some(InputFormat::Csv) => {
            any_table(sample, options).unwrap_or_else(|| missing("field with a grid"))
        }
        None if xml::is_xml(sample) => Ok(xml::syntax(options)),
        None if json_lines::is_json_lines(sample) => json_lines::syntax(sample, options),
        None => document::detect(sample, options).unwrap_or_else(|| flat_layout(sample, options)),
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
    syntax.chunk(text, scan.frames).parse()
}
