//! The rating of one record.

use std::sync::atomic::AtomicBool;

use ninefold_core::{AnyGrid, Difficulty, Grade, Grid, Halt, Rating, Task, Technique};
use ninefold_results::{Fields, Row, Status, TaskRecord, Verdict};

use crate::{
    driver::{Checked, Item},
    solving::{Failure, task_of},
};

pub(crate) struct Rater<'a> {
    task: Task<'a>,
    record: TaskRecord,
    skip_effort: bool,
}

impl<'a> Rater<'a> {
    pub(crate) fn new(task: &TaskRecord, cancel: &'a AtomicBool, skip_effort: bool) -> Self {
        Self { task: task_of(task, cancel), record: task.clone(), skip_effort }
    }

    fn rate(&self, puzzle: &Grid) -> Result<(Grade, Option<f64>), Halt> {
        if self.skip_effort {
            return Ok((Grade::of(puzzle), None));
        }
        Rating::of(puzzle, &self.task).map(|rating| (rating.grade(), Some(rating.effort())))
    }
}

pub(crate) struct Rated<'a> {
    item: Item<'a>,
    pub(super) verdict: Verdict,
    /// Only a puzzle with one solution has one.
    pub(super) grade: Option<Grade>,
    pub(super) effort: Option<f64>,
}

impl Rater<'_> {
    /// `None` if the job was cancelled.
    pub(crate) fn row<'a>(
        &self,
        item: Item<'a>,
        checked: Option<Checked<'a>>,
    ) -> Option<Rated<'a>> {
        let verdict = checked?.verdict;
        let unique = item
            .record
            .puzzle()
            .ok()
            .and_then(AnyGrid::classic)
            .filter(|_| verdict.status == Status::Unique);
        let unrated = Rated { item, verdict, grade: None, effort: None };
        Some(match unique.map(|puzzle| self.rate(puzzle)) {
            None => unrated,
            Some(Ok((grade, effort))) => Rated { grade: Some(grade), effort, ..unrated },
            Some(Err(halt)) => {
                Rated { verdict: Failure::of(halt)?.verdict(&self.record), ..unrated }
            }
        })
    }
}

impl Row for Rated<'_> {
    const COLUMNS: &'static [&'static str] = &[
        "dataset",
        "line",
        "id",
        "status",
        "clues",
        "puzzle",
        "difficulty",
        "hardest_technique",
        "effort",
        "error",
    ];

    fn fields<F: Fields>(&self, to: F) -> F {
        let (record, grade) = (self.item.record, self.grade);
        to.name(&self.item.source().dataset)
            .number(Some(record.line()))
            .text(record.id())
            .word(self.verdict.status.name())
            .number(record.puzzle().ok().map(|puzzle| puzzle.clue_count() as u64))
            .puzzle(record.puzzle().ok())
            .word(grade.map_or("", |grade| grade.difficulty().name()))
            .word(grade.map_or("", hardest_technique))
            .decimal(self.effort)
            .text(self.verdict.error.as_bytes())
    }
}

fn hardest_technique(grade: Grade) -> &'static str {
    let otherwise = if grade.difficulty() == Difficulty::Easy { "none" } else { "guess" };
    grade.hardest_technique().map_or(otherwise, Technique::name)
}
