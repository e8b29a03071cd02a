//! Says why an input has no puzzle.

use crate::{
    error::{Fault, Kind, Lead},
    layouts::xml,
    notation::{
        asides, cells, could_hide_grid, count_line_ends, has_odd_blanks, is_puzzle_name,
        resembles_grid, whole_grids, words,
    },
    records::{Record, Records, Sample, TOO_LONG},
    request::{InputFormat, Request},
};

/// Refuses what only stands for the data, or holds it, although it may read as text.
pub(super) fn refuse_wrapper(start: &[u8]) -> Result<(), &'static str> {
    if start.starts_with(b"version https://git-lfs") {
        Err("is a Git LFS pointer, not the data: run `git lfs pull`")
    } else if start.get(257..262) == Some(b"ustar") && start[..257].contains(&0) {
        Err("is a tar archive: unpack it first")
    } else {
        Ok(())
    }
}

/// `records` are those of the sample, which are all malformed.
pub(super) fn no_puzzle(sample: Sample<'_>, records: &Records) -> Fault {
    let nothing = |cause: &str| Kind::NoPuzzle.because(format!("no puzzle found{cause}"));
    if sample.overflows {
        return Fault::at(1 + count_line_ends(sample.text), TOO_LONG);
    }
    let near_miss = records.iter().find(|record| is_near_miss(record.text()));

    let has_header = records.iter().next().is_some_and(is_header);
    let telling = near_miss
        .or_else(|| records.iter().find(|record| could_hide_grid(record.text())))
        .or_else(|| records.iter().nth(has_header.into()));
    match telling {
        _ if sample.text.contains(&0) => nothing(": this is not a text file"),
        None if sample.at_end && sample.text.trim_ascii().is_empty() => nothing(": it is empty"),
        None if has_header => nothing(": there is only a header"),
        None => nothing(""),
        Some(record) => {
            let cause = notation(sample).or(record.puzzle().err()).unwrap_or_default();
            let scope = if sample.at_end { "" } else { " near the start" };
            let kind = if near_miss.is_some() { Kind::Other } else { Kind::NoPuzzle };
            Fault::at(record.line(), kind.because(format!("no puzzle found{scope}: {cause}")))
        }
    }
}

fn is_near_miss(text: &[u8]) -> bool {
    resembles_grid(text)
        || cells::census(text).0 >= 70
        || words(text).any(|(_, word)| cells::is_rounded(word) || has_odd_blanks(word, 81))
}

fn is_header(record: Record<'_>) -> bool {
    let mut names = words(record.text()).map(|(_, word)| String::from_utf8_lossy(word));
    asides::is_title(record.text()) && names.any(|name| is_puzzle_name(&name))
}

/// A way of writing grids that is not read, and shows in the whole better than in one record.
fn notation(sample: Sample<'_>) -> Option<&'static str> {
    let numbers_columns = |line: &[u8]| {
        let labels: Vec<_> = words(line).map(|(_, word)| word).collect();
        labels.len() == 9 && matches!(&labels.concat()[..], b"012345678" | b"123456789")
    };

    let mut lines = sample.content_lines();
    (lines.by_ref().take(2).any(numbers_columns) && lines.count() >= 9).then_some(
        "the grid's columns are numbered: remove the row and column labels \
         (in pandas, header=False, index=False)",
    )
}

/// Adds what the text looks like to any refusal.
pub(super) fn explained(mut fault: Fault, sample: Sample<'_>, request: &Request) -> Fault {
    if request.format == Some(InputFormat::Text) {
        return fault;
    } else if has_other_symbols(sample.text) {
        fault.lead = Some(Lead::Notation);
        return fault;
    }
    let has_loose_grids = whole_grids(sample.text).any(|grid| !cells::is_complete(&grid));
    fault.lead = (request.column.is_none() && has_loose_grids).then_some(Lead::FreeText);
    let start = sample.text.trim_ascii_start();
    let has_grid_field = || words(sample.text).any(|(_, word)| resembles_grid(word));
    const JSON: &str = "this is JSON, in which a puzzle must be a string of 81 cells, a list of 81 \
                    cells, a list of nine rows or an object with a key for each cell";
    // The rows of Parquet come as JSON Lines, and neither is a document.
    let is_json = matches!(start, [b'{' | b'[', ..])
        && request.format != Some(InputFormat::JsonLines)
        && !has_grid_field();
    fault.cause = match fault.kind {
        _ if start.starts_with(b"<") && !xml::is_xml(sample) => {
            "no puzzle found: this is XML, of which only OpenSudoku's <game data=\"…\"/> is read"
                .into()
        }
        Kind::NeedsColumn if is_json && !has_loose_grids => return JSON.into(),
        Kind::NoPuzzle | Kind::Other if is_json => format!("{JSON} ({})", fault.cause),
        Kind::NoPuzzle if fault.line.is_some() => format!(
            "{}; a grid is 81 cells on a line, or nine rows of nine, with . or 0 for a blank",
            fault.cause
        ),
        _ => fault.cause,
    };
    fault
}

/// Whether `text` has numbers just beyond the digits among 81 or more, or grids with letters.
fn has_other_symbols(text: &[u8]) -> bool {
    let all = || words(text).map(|(_, word)| word.strip_suffix(b".0").unwrap_or(word));
    let count = |number: &[u8]| all().filter(|&word| word == number).count();
    let is_lettered = |word: &[u8]| word.len() == 81 && (17..=64).contains(&cells::census(word).1);
    all().any(is_lettered)
        || count(b"-1") + count(b"10") > 1 + 2 * count(b"11")
            && all().filter(|word| word.len() <= 2).count() >= 81
}
