//! Which single column holds the puzzle, and which others could hold answers.

use super::{roles::Columns, rows::Row};
use crate::input::notation::{
    cells::{self, is_complete},
    characters::words,
    column_names::{is_answer_name, is_descriptive_name, is_puzzle_name, words_of},
    likeness::{could_hide_grid, is_lost_value, is_number, resembles_grid, resembles_puzzle},
};

/// How many of a column's fields in the sample are of each kind.
#[derive(Clone, Copy, Default)]
struct Tally {
    open: usize,
    complete: usize,
    /// Damaged grids of any kind.
    damaged: usize,
    /// Damaged grids with many blanks.
    spoilt: usize,
    /// Fields that are no grid but could hide one.
    unreadable: usize,
    /// Those of them with enough cells for an answer.
    attempts: usize,
    /// Other fields that are not numbers, and those of them with several words.
    texts: usize,
    sentences: usize,
    /// Fields that are neither empty nor marked as lost.
    filled: usize,
}

impl Tally {
    fn add(&mut self, field: &[u8]) {
        let is_filled = !field.trim_ascii().is_empty() && !is_lost_value(field);
        self.filled += usize::from(is_filled);
        match could_hide_grid(field).then(|| cells::grid(field)) {
            Some(Ok(grid)) if is_complete(&grid) => self.complete += 1,
            Some(Ok(_)) => self.open += 1,
            Some(Err(_)) => {
                self.unreadable += 1;
                self.damaged += usize::from(resembles_grid(field));
                self.spoilt += usize::from(resembles_puzzle(field));
                self.attempts += usize::from(cells::census(field).0 >= 40);
            }
            None if is_filled && !is_number(field) => {
                self.texts += 1;
                self.sentences += usize::from(words(field).count() > 2);
            }
            None => {}
        }
    }
}

pub(super) fn place_fields(
    columns: &mut Columns,
    rows: &[Row],
    chosen: Option<usize>,
    answer: Option<usize>,
) -> Result<(), String> {
    let mut tallies = vec![Tally::default(); columns.names.len()];
    for row in rows {
        tallies.iter_mut().zip(row).for_each(|(tally, field)| tally.add(field));
    }
    let at = match chosen {
        Some(at) => at,
        None => unless_solutions(columns, choose(columns, &tallies, answer)?, &tallies, answer)?,
    };
    let has_grids = |other: &usize| {
        let Tally { open, complete, damaged, .. } = tallies[*other];
        open + complete > 0 || damaged > 0 && is_answer_name(&columns.names[*other])
    };
    let (grids, rest): (Vec<_>, Vec<_>) =
        (0..tallies.len()).filter(|&other| other != at).partition(has_grids);
    columns.replies =
        rest.into_iter().filter(|&at| could_reply(columns, at, tallies[at])).collect();
    (columns.puzzle, columns.grids) =
        (at..at + 1, grids.into_iter().map(|at| at..at + 1).collect());
    Ok(())
}

/// A model may answer in words alone, or not at all, so only a name tells its column from one of
/// remarks.
fn could_reply(columns: &Columns, at: usize, tally: Tally) -> bool {
    let is_index = at == 0 && (!columns.named || columns.names[0] == "column_1");
    let is_unexplained = !is_index && !is_descriptive_name(&columns.names[at]);
    let words = if columns.named { tally.texts + tally.unreadable } else { tally.sentences };
    let is_silent = columns.named && tally.filled == 0;
    tally.attempts + tally.damaged > 0 || is_unexplained && (words > 0 || is_silent)
}

/// A column of damaged puzzles wins over one of whole solutions: its rows are then malformed.
fn choose(columns: &Columns, tallies: &[Tally], answer: Option<usize>) -> Result<usize, String> {
    let name = |at: usize| columns.names[at].as_str();
    let has_any = |tally: Tally| tally.open + tally.complete + tally.damaged > 0;
    let tests: [&dyn Fn(usize, Tally) -> bool; 6] = [
        &|at, tally| tally.open > 0 && is_puzzle_name(name(at)),
        &|at, tally| has_any(tally) && words_of(name(at)).len() == 1 && is_puzzle_name(name(at)),
        &|_, tally| tally.open + tally.spoilt > tally.complete,
        &|_, tally| tally.open > 0 || tally.damaged > tally.complete,
        &|at, _| is_puzzle_name(name(at)),
        &|_, tally| has_any(tally),
    ];
    let eligible = || (0..tallies.len()).filter(|&at| !is_answer_name(name(at)));
    for test in tests {
        match eligible().filter(|&at| test(at, tallies[at])).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => return Ok(only),
            [at, other] | [other, at] if Some(other) == answer => return Ok(at),
            ref several => return Err(columns.ambiguous(several, "be")),
        }
    }
    let all = columns.list(0..columns.names.len());
    Err(format!("no column holds puzzles; to read one of {all}, name it with --column"))
}

/// Refuses a column of full grids while another could be the puzzles that they solve.
fn unless_solutions(
    columns: &Columns,
    at: usize,
    tallies: &[Tally],
    answer: Option<usize>,
) -> Result<usize, String> {
    let could_be_puzzles = |&other: &usize| {
        let Tally { open, complete, unreadable, filled, .. } = tallies[other];
        let is_lost = filled == 0
            && !is_puzzle_name(&columns.names[at])
            && !is_descriptive_name(&columns.names[other]);
        other != at
            && Some(other) != answer
            && !is_answer_name(&columns.names[other])
            && (open + unreadable > complete || is_lost)
    };
    let Tally { open, complete, damaged, unreadable, .. } = tallies[at];
    let is_full = complete > open;
    if is_full && unreadable >= complete + damaged {
        return Err(format!(
            "column {} mixes full grids with damaged or embedded puzzles, as a chat does: \
             to read it all the same, name it with --column",
            columns.label(at)
        ));
    }
    let Some(other) = (0..tallies.len()).find(could_be_puzzles).filter(|_| is_full) else {
        return Ok(at);
    };
    Err(format!(
        "column {} has full grids, which may be the solutions of damaged or embedded puzzles \
         in column {}: choose one with --column",
        columns.label(at),
        columns.label(other)
    ))
}
