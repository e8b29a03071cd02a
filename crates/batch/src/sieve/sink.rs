//! The sink's part: which records stay, in input order.

use super::{
    classes::{Classes, Fingerprint, Match, Place},
    job::{Piece, Seen},
    rejection::Rejection,
    splice::Splicer,
    summary::Summary,
};
use crate::{Error, output::CsvRow, sources::Source};

pub(super) const DROPPED_COLUMNS: [&str; 8] =
    ["dataset", "line", "id", "reason", "copy", "matched_dataset", "matched_line", "error"];

pub(super) struct Sink {
    /// The files of `--against`, and then the inputs.
    sources: Vec<Source>,
    first_input: usize,
    current_input: usize,
    classes: Classes,
    pub(super) splicer: Splicer,
    /// The rows for the records that were dropped, if they are wanted.
    pub(super) dropped: Option<Vec<u8>>,
    pub(super) summary: Summary,
}

impl Sink {
    pub(super) fn new(
        against: &[Source],
        inputs: &[Source],
        splicer: Splicer,
        summary: Summary,
    ) -> Self {
        Self {
            sources: [against, inputs].concat(),
            first_input: against.len(),
            current_input: 0,
            classes: Classes::default(),
            splicer,
            dropped: None,
            summary,
        }
    }

    /// Takes records of a file that the inputs are checked against.
    pub(super) fn learn(&mut self, mut bytes: &[u8], piece: Piece) -> Result<(), Error> {
        let source = piece.source;
        for Seen { line, puzzle, .. } in piece.records(&mut bytes) {
            self.summary.against += 1;
            match puzzle {
                Ok(puzzle) => _ = self.enter(puzzle, Place::new(source, line))?,
                Err(Rejection { cause, .. }) => {
                    self.summary.unread_against += 1;
                    self.summary.account.problems.add(|| self.sources[source].place(line), &cause);
                }
            }
        }
        Ok(())
    }

    /// Takes records of an input.
    pub(super) fn sift(&mut self, mut bytes: &[u8], piece: Piece) -> Result<(), Error> {
        if std::mem::replace(&mut self.current_input, piece.source) != piece.source {
            self.splicer.next_input();
        }
        let source = self.first_input + piece.source;
        for record in piece.records(&mut bytes) {
            self.summary.records += 1;
            self.splicer.between(record.before);
            let found = match &record.puzzle {
                Ok(puzzle) if self.summary.keeps_duplicates => {
                    puzzle.and_then(|puzzle| self.classes.find(puzzle)).map(Ok)
                }
                Ok(puzzle) => self.enter(*puzzle, Place::new(source, record.line))?.map(Ok),
                Err(rejection) => Some(Err(rejection)),
            };
            if let Some(reason) = found {
                self.splicer.drop_record();
                self.report(source, &record, reason);
            } else {
                self.summary.kept += 1;
                self.splicer.keep(record.text);
            }
        }
        self.splicer.between(bytes);
        if self.splicer.has_unpaired() {
            let cause = "has solutions apart from their puzzles, which would no longer pair up: \
                         --lines writes the puzzles alone";
            return Err(self.sources[source].input.error(cause).into());
        }
        Ok(())
    }

    fn enter(&mut self, puzzle: Option<Fingerprint>, place: Place) -> Result<Option<Match>, Error> {
        puzzle.map_or(Ok(None), |puzzle| self.classes.enter(puzzle, place))
    }

    fn report(&mut self, source: usize, record: &Seen<'_>, reason: Result<Match, &Rejection>) {
        let Self { sources, summary, .. } = self;
        let row = self.dropped.as_mut().map(|rows| {
            CsvRow(rows).text(sources[source].input.dataset()).number(record.line).text(record.id)
        });
        let row = match reason {
            Ok(Match { place, is_exact }) => {
                let (reason, copies) = match place.source() < self.first_input {
                    true => ("leak", &mut summary.leaks),
                    false => ("duplicate", &mut summary.duplicates),
                };
                let copy = copies.add(is_exact);
                let dataset = sources[place.source()].input.dataset();
                row.map(|row| {
                    row.plain(reason).plain(copy).text(dataset).number(place.line()).plain("")
                })
            }
            Err(Rejection { reason, cause, is_problem }) => {
                *summary.rejected.entry(reason).or_default() += 1;
                if *is_problem {
                    summary.account.problems.add(|| sources[source].place(record.line), cause);
                }
                row.map(|row| row.plain(reason).plain("").plain("").plain("").text(cause))
            }
        };
        row.into_iter().for_each(CsvRow::end);
    }
}
