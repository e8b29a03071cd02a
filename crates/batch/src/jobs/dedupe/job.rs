//! The workers' part: each record's canonical form. Only the sink knows which record came first.

use super::classes::Fingerprint;
use crate::{
    pipeline::{Claim, Job},
    sources::Batch,
};

/// What the sink needs of a record besides its fingerprint.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Nothing,
    /// The puzzle on a line of its own.
    Line,
    /// The record as it stands, and the text around it.
    Text,
}

/// A piece of work. Its bytes hold, for each record, the text before it, its text and its id.
#[derive(Default)]
pub(super) struct Piece {
    pub(super) source: usize,
    entries: Vec<Entry>,
}

struct Entry {
    line: u64,
    puzzle: Result<Fingerprint, String>,
    lengths: [u32; 3],
}

pub(super) struct Seen<'a> {
    pub(super) line: u64,
    pub(super) puzzle: Result<Fingerprint, String>,
    pub(super) before: &'a [u8],
    pub(super) text: &'a [u8],
    pub(super) id: &'a [u8],
}

impl Piece {
    /// The records. When they have all been taken, `bytes` is the text after the last.
    pub(super) fn records<'a>(self, bytes: &mut &'a [u8]) -> impl Iterator<Item = Seen<'a>> {
        self.entries.into_iter().map(|Entry { line, puzzle, lengths }| {
            let [before, text, id] = lengths.map(|length| {
                let (part, rest) = bytes.split_at(length as usize);
                *bytes = rest;
                part
            });
            Seen { line, puzzle, before, text, id }
        })
    }
}

/// Each chunk has one item more than it has records: the text after the last.
impl Job<Batch> for Wanted {
    type Worker = ();
    type Note = Piece;

    fn worker(&self) {}

    fn work(
        &self,
        (): &mut (),
        batch: &Batch,
        claim: &mut Claim<'_>,
        output: &mut Vec<u8>,
    ) -> Piece {
        let mut piece = Piece { source: batch.source, entries: Vec::new() };
        for index in claim.by_ref() {
            let before = if *self == Self::Text { batch.records.text_before(index) } else { b"" };
            output.extend_from_slice(before);
            if index == batch.records.len() {
                continue;
            }
            let (record, start) = (batch.records.get(index), output.len());
            match (self, record.puzzle()) {
                (Self::Text, _) => output.extend_from_slice(record.text()),
                (Self::Line, Ok(puzzle)) => output.extend(puzzle.to_ascii().iter().chain(b"\n")),
                _ => {}
            }
            let lengths = [before.len(), output.len() - start, record.id().len()];
            output.extend_from_slice(record.id());
            piece.entries.push(Entry {
                line: record.line(),
                puzzle: record.puzzle().map(Fingerprint::of).map_err(Into::into),
                lengths: lengths.map(|length| length as u32),
            });
        }
        claim.vouch(claim.taken().len());
        piece
    }
}
