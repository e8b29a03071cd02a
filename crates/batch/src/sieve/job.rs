//! The workers' part: each record's faults and canonical form. Only the sink knows which record
//! came first.

use super::{
    classes::Fingerprint,
    rejection::{Inspector, Rejection},
};
use crate::{
    input::Record,
    pipeline::{Claim, Job},
    results::Status,
    sources::Batch,
};

/// Records that are inspected together, to fill the vector lanes.
const HANDFUL: usize = 256;

pub(super) struct SieveJob<I> {
    pub(super) wanted: Wanted,
    /// Finding a puzzle's class takes longer than all the rest.
    pub(super) needs_classes: bool,
    pub(super) inspector: I,
}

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
    puzzle: Result<Option<Fingerprint>, Rejection>,
    lengths: [u32; 3],
}

pub(super) struct Seen<'a> {
    pub(super) line: u64,
    pub(super) puzzle: Result<Option<Fingerprint>, Rejection>,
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
impl<I: Inspector> Job<Batch> for SieveJob<I> {
    type Worker = I::Tools;
    type Note = Piece;

    fn worker(&self) -> I::Tools {
        self.inspector.tools()
    }

    fn work(
        &self,
        tools: &mut I::Tools,
        batch: &Batch,
        claim: &mut Claim<'_>,
        output: &mut Vec<u8>,
    ) -> Piece {
        let mut piece = Piece { source: batch.source, entries: Vec::new() };
        loop {
            let items: Vec<_> = claim.by_ref().take(HANDFUL).collect();
            let indices = items.iter().filter(|&&index| index < batch.records.len());
            let records: Vec<_> = indices.map(|&index| batch.records.get(index)).collect();
            let Some(rejections) = self.inspector.inspect(tools, batch.source, &records) else {
                return piece;
            };
            let mut inspected = records.into_iter().zip(rejections);
            for &index in &items {
                let is_text = self.wanted == Wanted::Text;
                let before = if is_text { batch.records.text_before(index) } else { b"" };
                output.extend_from_slice(before);
                let entry =
                    |(record, rejection)| self.enter(record, rejection, before.len(), output);
                piece.entries.extend(inspected.next().map(entry));
            }
            claim.vouch(claim.taken().len());
            if items.len() < HANDFUL {
                return piece;
            }
        }
    }
}

impl<I> SieveJob<I> {
    /// Appends a record's text and id, which follow `before` bytes that are no record.
    fn enter(
        &self,
        record: Record<'_>,
        rejection: Option<Rejection>,
        before: usize,
        output: &mut Vec<u8>,
    ) -> Entry {
        let start = output.len();
        match (self.wanted, record.puzzle()) {
            (Wanted::Text, _) => output.extend_from_slice(record.text()),
            (Wanted::Line, Ok(puzzle)) => output.extend(puzzle.to_ascii().iter().chain(b"\n")),
            _ => {}
        }
        let lengths = [before, output.len() - start, record.id().len()];
        output.extend_from_slice(record.id());
        let puzzle = match (record.puzzle(), rejection) {
            (Err(cause), _) => Err(Rejection::of(Status::Malformed, cause)),
            (_, Some(rejection)) => Err(rejection),
            (Ok(puzzle), None) => Ok(self.needs_classes.then(|| Fingerprint::of(puzzle))),
        };
        Entry { line: record.line(), puzzle, lengths: lengths.map(|length| length as u32) }
    }
}
