//! Finds the one mark, such as `x`, that an input has for every blank.

use std::collections::BTreeMap;

use bstr::ByteSlice;

use crate::{
    cells::{Alphabet, Sizer},
    error::Fault,
    records::Records,
    text::symbols,
};

/// What `read` gives in the notation that was given. If that finds no blank, `text` may have a mark of
/// its own, which a phrase for the summary then names.
pub(super) fn with_own_mark<T>(
    text: &[u8],
    sizer: &Sizer,
    read: impl Fn(&Sizer) -> Result<T, Fault>,
    records_of: impl Fn(&T) -> &Records,
) -> Result<(T, Option<String>), Fault> {
    let found = read(sizer);
    if sizer.alphabet.is_usual() && found.as_ref().ok().is_none_or(|it| is_missed(records_of(it))) {
        for mark in candidates(text) {
            if let Ok(alphabet) = Alphabet::new(None, Some(&mark))
                && let Ok(reading) = read(&Sizer { alphabet, ..sizer.clone() })
                && is_the_only(&mark, records_of(&reading))
            {
                return Ok((reading, Some(format!("with {mark} for a blank"))));
            }
        }
    }
    found.map(|it| (it, None))
}

/// Whether no record is a puzzle with a blank, and not all are full grids.
fn is_missed(records: &Records) -> bool {
    let puzzles = || records.iter().filter_map(|record| record.puzzle().ok());
    puzzles().count() < records.len().max(1) && puzzles().all(|it| it.blank_count() == 0)
}

/// `-1`, and the character that most often stands beside a digit without being one or a blank.
fn candidates(text: &[u8]) -> impl Iterator<Item = String> {
    let (mut counts, mut before, usual) =
        (BTreeMap::<&[u8], usize>::new(), &b"."[..], Alphabet::usual());
    for symbol in symbols(text) {
        for (stray, digit) in [(symbol, before), (before, symbol)] {
            if usual.digit(stray).is_none_or(|it| it > 9) && digit[0].is_ascii_digit() {
                *counts.entry(stray).or_default() += 1;
            }
        }
        before = symbol;
    }
    let commonest = counts
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .map(|it| it.0.to_str_lossy().into_owned());
    text.contains_str("-1").then(|| "-1".into()).into_iter().chain(commonest)
}

/// Whether `records`, read with `mark` as a blank, have blanks that are all written so.
fn is_the_only(mark: &str, records: &Records) -> bool {
    let mark = mark.to_ascii_lowercase();
    let mut counts = records.iter().filter_map(|record| {
        let fields =
            records.plan.columns.puzzle.clone().map(|at| record.text_at(at).to_ascii_lowercase());
        Some((record.puzzle().ok()?, fields.map(|it| it.find_iter(&mark).count()).sum::<usize>()))
    });
    // Fewer blanks suggest a solution with a stray letter.
    counts.clone().any(|(puzzle, _)| puzzle.blank_count() * 11 >= puzzle.shape().cells() * 2)
        && counts.all(|(puzzle, marks)| marks >= puzzle.blank_count())
}
