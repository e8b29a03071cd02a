//! Decides in input order which records stay.

use std::{mem, sync::Arc};

use ninefold_formats::{Copies, Form, Record, Splicer};
use ninefold_results::{Fields, Name, Row};

use super::{
    classes::{Classes, Match, Place},
    row::{Assessed, Keys},
    summary::{Counts, DUPLICATE, LEAK, SHARED_SOLUTION},
};
use crate::{
    Error, Remedy,
    driver::{Batch, Piece, RecordWriter, Source},
    results,
};

pub(super) struct Deduplicator<'a> {
    /// The files to check against, and then the inputs.
    sources: &'a [Arc<Source>],
    first_input: usize,
    current_input: usize,
    form: Form,
    pub(super) writer: RecordWriter<'a>,
    copies: Copies,
    classes: Classes,
    /// The solutions of the puzzles to check against.
    solutions: Classes,
    splicer: Splicer,
    /// The rows for the records that were dropped, if they are wanted.
    pub(super) dropped: Option<Vec<u8>>,
    pub(super) counts: Counts,
}

/// A record that goes, and why.
struct Dropped<'a> {
    dataset: &'a Name,
    record: Record<'a>,
    reason: &'static str,
    /// Whether it is an exact copy, and of which record.
    copy: Option<(bool, &'a Name, u64)>,
    error: &'a str,
}

impl<'a> Deduplicator<'a> {
    pub(super) fn new(
        sources: &'a [Arc<Source>],
        first_input: usize,
        form: Form,
        writer: RecordWriter<'a>,
        lists_dropped: bool,
    ) -> Self {
        let model = sources.get(first_input).filter(|_| form == Form::Layout);
        Self {
            sources,
            first_input,
            current_input: first_input,
            form,
            writer,
            copies: Copies::default(),
            classes: Classes::default(),
            solutions: Classes::default(),
            splicer: Splicer::new(model.map(|first| &*first.plan)),
            dropped: lists_dropped
                .then(|| results::Format::Csv.header(Dropped::COLUMNS.iter().copied())),
            counts: Counts::default(),
        }
    }

    pub(super) fn take(&mut self, piece: &mut Piece<Vec<Assessed>>) -> Result<(), Error> {
        let (first, gathered) = (piece.first, mem::take(&mut piece.data));
        let Batch { source, records, .. } = &*piece.batch;
        if source.index < self.first_input {
            for (row, index) in gathered.into_iter().zip(first..) {
                self.counts.against += 1;
                self.counts.unread_against += u64::from(row.is_err());
                let Keys { puzzle, solution, is_unsolved } = row.unwrap_or_default();
                self.counts.unsolved_against += u64::from(is_unsolved);
                self.counts.has_solutions |= solution.is_some();
                let place = Place::new(source.index, records.get(index).line());
                puzzle.map(|it| self.classes.enter(it, place)).transpose()?;
                solution.map(|it| self.solutions.enter(it, place)).transpose()?;
            }
            return Ok(());
        }
        if mem::replace(&mut self.current_input, source.index) != source.index {
            self.splicer.next_input();
        }
        let end = first + gathered.len();
        for (row, index) in gathered.into_iter().zip(first..) {
            self.pass_text(records.text_before(index));
            self.filter(source, records.get(index), &row, &mut piece.text)?;
        }
        if end == records.len() {
            self.pass_text(records.text_before(end));
        }
        if self.splicer.has_unpaired() {
            let cause = "has solutions or other values apart from their puzzles, which would no longer pair up";
            return Err(Remedy::PuzzlesAlone.of(source.error(cause)));
        }
        self.writer.write(&piece.batch, &mut self.copies, &mut self.splicer.take_settled(false))
    }

    /// Writes the text that follows the last record.
    pub(super) fn finish(&mut self) -> Result<(), Error> {
        self.writer.write_text(&self.splicer.take_settled(true))
    }

    fn pass_text(&mut self, text: &[u8]) {
        self.splicer.between(if self.form == Form::Layout { text } else { b"" });
    }

    /// The record because of which this one goes, and the reason. One that stays is entered.
    fn earlier(
        &mut self,
        keys: Keys,
        place: Place,
    ) -> Result<Option<(&'static str, Match)>, Error> {
        let Some(puzzle) = keys.puzzle else { return Ok(None) };
        let shared = keys.solution.and_then(|it| self.solutions.find(it));
        let same = match shared.is_some() || self.counts.keeps_duplicates {
            true => self.classes.find(puzzle),
            false => self.classes.enter(puzzle, place)?,
        };
        let reason =
            |it: &Match| if it.place.source() < self.first_input { LEAK } else { DUPLICATE };
        Ok(same.map(|it| (reason(&it), it)).or(shared.map(|it| (SHARED_SOLUTION, it))))
    }

    fn filter(
        &mut self,
        source: &Source,
        record: Record<'_>,
        row: &Assessed,
        text: &mut Vec<u8>,
    ) -> Result<(), Error> {
        let earlier = match *row {
            Ok(keys) => self.earlier(keys, Place::new(source.index, record.line()))?,
            Err(_) => None,
        };
        let (reason, error) = match (row, &earlier) {
            (Err(rejection), _) => rejection.words(),
            (_, Some((reason, _))) => (*reason, ""),
            (Ok(_), None) => {
                self.counts.kept += 1;
                self.copies.keep(record, self.form, text);
                self.splicer.keep(text);
                text.clear();
                return Ok(());
            }
        };
        self.splicer.drop_record();
        let copy = earlier.map(|(_, it)| {
            (it.is_exact, &self.sources[it.place.source()].dataset, it.place.line())
        });
        self.counts.drop(reason, copy.is_some_and(|(is_exact, ..)| is_exact));
        if let Some(rows) = &mut self.dropped {
            let row = Dropped { dataset: &source.dataset, record, reason, copy, error };
            results::Format::Csv.write(&row, std::iter::empty(), rows);
        }
        Ok(())
    }
}

impl Row for Dropped<'_> {
    const COLUMNS: &'static [&'static str] =
        &["dataset", "line", "id", "reason", "copy", "matched_dataset", "matched_line", "error"];

    fn fields<F: Fields>(&self, to: F) -> F {
        to.name(self.dataset)
            .number(Some(self.record.line()))
            .text(self.record.id())
            .word(self.reason)
            .word(
                self.copy.map_or("", |(is_exact, ..)| if is_exact { "exact" } else { "disguised" }),
            )
            .text(self.copy.map_or("", |(_, dataset, _)| dataset.as_str()).as_bytes())
            .number(self.copy.map(|(.., line)| line))
            .text(self.error.as_bytes())
    }
}
