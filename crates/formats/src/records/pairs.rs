//! Puzzles whose answers are the records below them, as in a chat.

use bstr::ByteSlice;
use ninefold_core::{AnyGrid, Grid};

use super::{
    chunk::Chunk,
    record::{Record, Records},
    scan::{Frame, RECORD_LIMIT},
};
use crate::{cells::fills_in, columns::names::is_reference_name, error::Fault, text::excerpt};

/// The positions of a puzzle's record and of its answer's.
type Pair = (usize, Option<usize>);

/// Counts how many of an input's first records fill in the one above.
#[derive(Clone, Debug, Default)]
pub struct PairCount {
    records: usize,
    above: Option<AnyGrid>,
    filled_in: usize,
}

impl PairCount {
    pub(crate) const RECORDS: usize = 200;

    /// Takes the input's next records.
    pub fn add(&mut self, records: &Records) {
        for record in records.iter().take(Self::RECORDS - self.records) {
            let above = std::mem::replace(&mut self.above, record.puzzle().ok().cloned());
            let pair = self.above.as_ref().zip(above).filter(|_| self.records % 2 == 1);
            self.filled_in += usize::from(pair.is_some_and(|(grid, above)| fills_in(grid, &above)));
            self.records += 1;
        }
    }

    /// Whether the records seem to be puzzles and their answers in turn.
    pub fn are_pairs(&self) -> bool {
        self.filled_in * 2 > self.records / 2
    }
}

impl Chunk {
    fn parsed(&self) -> Result<Records, Fault> {
        Self::of_text(&self.plan, &self.text, self.frames.clone()).parse_unchecked()
    }

    pub(crate) fn append(&mut self, later: Self) {
        let offset = self.text.len() as u32;
        self.frames.extend(later.frames.iter().map(|&frame| moved(frame, |at| at + offset)));
        self.text.extend(later.text);
    }

    /// Whether most puzzles have a grid below them that fills them in.
    pub(crate) fn has_pairs(&self) -> Result<bool, Fault> {
        let records = self.parsed()?;
        let mut pairs = pairs(&Vec::from_iter(records.iter()));
        pairs.retain(|&(puzzle, _)| records.get(puzzle).puzzle().is_ok());
        let is_answered = |pair: &&Pair| pair.1.is_some_and(|at| records.get(at).puzzle().is_ok());
        Ok(pairs.iter().filter(is_answered).count() * 2 > pairs.len())
    }

    /// Leaves only the puzzles as records. If the input `has_more`, the last puzzle may have more
    /// below it, and is returned instead.
    pub(crate) fn pair_up(&mut self, has_more: bool) -> Result<Option<Self>, Fault> {
        let records = self.parsed()?;
        let mut pairs = pairs(&Vec::from_iter(records.iter()));
        // One that fills a chunk by itself does not wait, so that memory stays bounded.
        let last = pairs.pop_if(|last| has_more && (last.0 > 0 || self.text.len() < RECORD_LIMIT));
        let rest = last.map(|(puzzle, _)| {
            let start = self.frames[puzzle].start;
            let frames =
                self.frames.drain(puzzle..).map(|frame| moved(frame, |at| at - start)).collect();
            Self::of_text(&self.plan, &self.text.split_off(start as usize), frames)
        });
        pairs.iter().filter_map(|pair| pair.1).try_for_each(|at| refuse_reference(&records, at))?;
        let answer =
            |at: Option<usize>| at.map_or(Err("it is missing"), |at| records.get(at).puzzle());
        self.answers =
            pairs.iter().map(|pair| answer(pair.1).cloned().map_err(Into::into)).collect();
        self.frames = pairs.iter().map(|pair| self.frames[pair.0]).collect();
        Ok(rest)
    }
}

fn moved(frame: Frame, by: impl Fn(u32) -> u32) -> Frame {
    Frame { start: by(frame.start), body: by(frame.body), end: by(frame.end), ..frame }
}

/// In JSON that is read as free text, the last grid of a record may be the right answer and not the model's.
fn refuse_reference(records: &Records, answer: usize) -> Result<(), Fault> {
    let key = records
        .text_before(answer)
        .rsplit_once_str("\":")
        .and_then(|it| it.0.rsplit_once_str("\""));
    match key.map(|it| it.1).filter(|key| {
        key.eq_ignore_ascii_case(b"solution") || is_reference_name(&key.to_str_lossy())
    }) {
        Some(key) => {
            let cause = format!(
                "the last grid stands under {}, which names a reference and not an answer",
                excerpt(key)
            );
            Err(Fault::at(records.get(answer).line(), cause))
        }
        None => Ok(()),
    }
}

/// Each puzzle starts a pair, so a missing or a doubled answer shifts no other.
fn pairs(records: &[Record<'_>]) -> Vec<Pair> {
    let (mut pairs, lost) = (Vec::<Pair>::new(), AnyGrid::Classic(Grid::EMPTY));
    for (at, record) in records.iter().enumerate() {
        let Some((first, answer)) = pairs.last_mut() else {
            pairs.push((at, None));
            continue;
        };
        let puzzle = records[*first].puzzle().unwrap_or(&lost);
        let answers =
            |record: &Record<'_>| record.puzzle().is_ok_and(|grid| fills_in(grid, puzzle));
        let shares_line = record.line() == records[*first].line();
        let is_asked_again = || answer.is_some() && records.get(at + 1).is_some_and(answers);
        match record.puzzle() {
            Ok(_) if answers(record) => *answer = Some(at),
            Ok(echo) if shares_line && echo == puzzle && !is_asked_again() => {}
            Err(_) if answer.is_none() => *answer = Some(at),
            _ => pairs.push((at, None)),
        }
    }
    pairs
}
