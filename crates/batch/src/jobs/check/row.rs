//! The verdict on one record. Its puzzle is solved only where the answer is wrong, or a class is due.

use std::borrow::Cow;

use ninefold_core::{AnyGrid, Flaw, Grade, Position};
use ninefold_results::{Fields, Row, Status, TaskRecord};

use super::{
    places::{Group, Places},
    score::{Verdict, blanks_correct},
};
use crate::driver::{Checked, Item, Threads};

pub(crate) struct Scorer<'a> {
    /// For each input.
    pub(super) places: Vec<Places>,
    pub(super) threads: Threads<'a>,
}

impl<'a> Scorer<'a> {
    /// For one input, whose records come with their answers.
    pub(crate) fn of_pairs(threads: Threads<'a>) -> Self {
        Self { places: vec![Places { answer: None, group: None }], threads }
    }
}

pub(crate) struct Scored<'a> {
    item: Item<'a>,
    answer: Option<&'a AnyGrid>,
    pub(super) verdict: Verdict,
    /// The first offending cell.
    cell: Option<Position>,
    pub(super) error: String,
    /// The puzzle's blanks, and how many of them the answer has right.
    pub(super) blanks: Option<[u64; 2]>,
    pub(super) group: Option<Cow<'a, [u8]>>,
}

impl Scorer<'_> {
    /// Which puzzles [`row`](Self::row) needs solved.
    pub(crate) fn needs_solving(&self) -> Box<dyn Fn(Item<'_>) -> bool + Send + Sync> {
        match self.places.iter().any(|it| it.group == Some(Group::Difficulty)) {
            true => Box::new(|_| true),
            false => Box::new(|item| flaw_of(item).is_some()),
        }
    }

    /// `None` if the job was cancelled.
    pub(crate) fn row<'a>(
        &self,
        item: Item<'a>,
        checked: Option<Checked<'a>>,
    ) -> Option<Scored<'a>> {
        let (puzzle, answer) = (item.record.puzzle(), item.record.answer());
        // A puzzle that was not solved has no flawed answer, so it need not be checked again.
        let flaw = checked.as_ref().and_then(|_| flaw_of(item));
        let (verdict, cell, error) = match (puzzle, &answer, flaw) {
            (Err(cause), ..) => (Verdict::Malformed, None, cause.into()),
            (_, Err(cause), _) => (Verdict::Malformed, None, format!("the answer: {cause}")),
            (_, _, None) => (Verdict::Correct, None, String::new()),
            (Ok(puzzle), Ok(answer), Some(flaw)) => {
                let (verdict, cell) = Verdict::of(flaw, puzzle);
                let is_blank = |cell: &Position| {
                    answer.digits()[cell.row() * puzzle.shape().side() + cell.column()] == 0
                };
                let erased = cell.filter(|cell| verdict == Verdict::ClueChanged && is_blank(cell));
                (
                    verdict,
                    cell,
                    erased.map_or_else(
                        || flaw.to_string(),
                        |cell| format!("the clue in {cell} was erased"),
                    ),
                )
            }
        };
        let (answer, measured) = (answer.ok(), checked.as_ref().and_then(|it| it.measurement));
        let blanks = puzzle.ok().map(|puzzle| {
            let blanks = puzzle.blank_count() as u64;
            let right = || {
                answer
                    .as_ref()
                    .zip(measured)
                    .and_then(|(answer, it)| blanks_correct(answer, it, self.threads))
            };
            [blanks, if verdict == Verdict::Correct { blanks } else { right().unwrap_or(0) }]
        });
        let group = self.places[item.source().index].group.map(|group| match group {
            Group::Column(at) => item.record.field(at),
            Group::Difficulty => checked.as_ref().map_or("", |it| self.class(it)).as_bytes().into(),
        });
        (!self.threads.is_cancelled()).then_some(Scored {
            item,
            answer,
            verdict,
            cell,
            error,
            blanks,
            group,
        })
    }

    fn class(&self, checked: &Checked<'_>) -> &'static str {
        match (checked.verdict.status, checked.measurement) {
            (Status::Unique, Some(solved)) => {
                // Only a cancellation stops it, and then there is no row.
                let grade = Grade::of_any(solved.puzzle, &self.threads.task(&TaskRecord::AMPLE));
                grade.map_or("", |grade| grade.difficulty().name())
            }
            (Status::Conflict, _) => Status::Unsolvable.name(),
            (status, _) => status.name(),
        }
    }
}

fn flaw_of(item: Item<'_>) -> Option<Flaw> {
    item.record.puzzle().ok()?.verify(item.record.answer().ok()?).err()
}

impl Row for Scored<'_> {
    const COLUMNS: &'static [&'static str] = &[
        "dataset",
        "line",
        "id",
        "verdict",
        "cell",
        "blanks",
        "blanks_correct",
        "group",
        "puzzle",
        "answer",
        "error",
    ];

    fn fields<F: Fields>(&self, to: F) -> F {
        let record = self.item.record;
        to.name(&self.item.source().dataset)
            .number(Some(record.line()))
            .text(record.id())
            .word(self.verdict.name())
            .word(&self.cell.map(|cell| cell.to_string()).unwrap_or_default())
            .number(self.blanks.map(|[all, _]| all))
            .number(self.blanks.map(|[_, correct]| correct))
            .text(self.group.as_deref().unwrap_or_default().trim_ascii())
            .puzzle(record.puzzle().ok())
            .cells(self.answer)
            .text(self.error.as_bytes())
    }
}
