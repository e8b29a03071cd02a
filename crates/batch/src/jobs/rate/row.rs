//! The rating of one record.

use std::cell::RefCell;

use ninefold_core::{
    AnyGrid, Difficulty, Grade, Halt, Rating, SeRater, SeRating, SeValue, Task, Technique,
};
use ninefold_results::{Fields, Row, Status, TaskRecord, Verdict};

use super::{BATCH_SIZE, Options};
use crate::{
    driver::{Checked, Item, Threads},
    solving::Failure,
};

pub(crate) struct Rater<'a> {
    task: Task<'a>,
    options: &'a Options,
}

pub(crate) struct Rated<'a> {
    item: Item<'a>,
    pub(super) verdict: Verdict,
    /// Only a puzzle with one solution has one.
    pub(super) grade: Option<Grade>,
    pub(super) effort: Option<f64>,
    pub(super) is_minimal: Option<bool>,
    pub(super) se: Option<SeRating>,
}

/// The same, with the columns of Sudoku Explainer's rating.
pub(crate) struct WithSe<'a>(pub(crate) Rated<'a>);

thread_local!(static SE_RATER: RefCell<SeRater> = RefCell::default());

impl Options {
    /// One puzzle can take Sudoku Explainer's rating a second, so no worker takes several.
    pub(crate) fn batch_size(&self) -> usize {
        if self.se { 1 } else { BATCH_SIZE }
    }

    pub(crate) fn task(&self) -> TaskRecord {
        TaskRecord::new(2, self.timeout, self.max_guesses)
    }
}

impl<'a> Rater<'a> {
    pub(crate) fn new(options: &'a Options, threads: Threads<'a>) -> Self {
        Self { task: threads.task(&options.task()), options }
    }

    /// `None` if the job was cancelled.
    pub(crate) fn row<'r>(
        &self,
        item: Item<'r>,
        checked: Option<Checked<'r>>,
    ) -> Option<Rated<'r>> {
        let Checked { verdict, measurement, .. } = checked?;
        let unique = measurement.filter(|_| verdict.status == Status::Unique);
        let mut row =
            Rated { item, verdict, grade: None, effort: None, is_minimal: None, se: None };
        let Some((puzzle, solution)) = unique.and_then(|it| Some((it.puzzle, it.solution?))) else {
            return Some(row);
        };
        let verdict_of = |halt| Some(Failure::of(halt)?.verdict(&self.options.task()));
        if self.options.se
            && let Some(grid) = puzzle.to_grid()
        {
            row.se = Some(SE_RATER.with_borrow_mut(|it| it.rate(&grid, &self.task)));
        }
        if let Some(halt) = row.se.and_then(|it| it.halt) {
            let Verdict { status, error } = verdict_of(halt)?;
            let error = format!("er, ep and ed are only lower bounds: {error}");
            return Some(Rated { verdict: Verdict { status, error }, ..row });
        }
        match self.rate(puzzle) {
            Ok((grade, effort)) => (row.grade, row.effort) = (Some(grade), effort),
            Err(halt) => return Some(Rated { verdict: verdict_of(halt)?, ..row }),
        }
        match (!self.options.skip_minimal).then(|| puzzle.is_minimal(solution, &self.task)) {
            None => {}
            Some(Ok(is_minimal)) => row.is_minimal = Some(is_minimal),
            // A large puzzle keeps its class, for which it took a fraction of the time.
            Some(Err(halt)) => {
                row.verdict.error = format!("whether it is minimal: {}", verdict_of(halt)?.error);
            }
        }
        Some(row)
    }

    fn rate(&self, puzzle: &AnyGrid) -> Result<(Grade, Option<f64>), Halt> {
        if self.options.skip_effort {
            return Ok((Grade::of_any(puzzle, &self.task)?, None));
        }
        let rating = Rating::of_any(puzzle, &self.task)?;
        Ok((rating.grade(), Some(rating.effort()).filter(|effort| effort.is_finite())))
    }
}

impl Rated<'_> {
    /// Why something that was asked for is missing, if it is.
    pub(super) fn problem(&self) -> Option<&str> {
        let is_partial = self.grade.is_some() && !self.verdict.error.is_empty();
        self.verdict.problem().or(is_partial.then_some(&self.verdict.error))
    }

    fn fields_before_error<F: Fields>(&self, to: F) -> F {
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
            .flag(self.is_minimal)
    }
}

/// The columns of a rating, with any further ones before `error`.
macro_rules! columns {
    ($($further:literal),*) => {
        &[
            "dataset",
            "line",
            "id",
            "status",
            "clues",
            "puzzle",
            "difficulty",
            "hardest_technique",
            "effort",
            "minimal",
            $($further,)*
            "error",
        ]
    };
}

impl Row for Rated<'_> {
    const COLUMNS: &'static [&'static str] = columns!();

    fn fields<F: Fields>(&self, to: F) -> F {
        self.fields_before_error(to).text(self.verdict.error.as_bytes())
    }
}

impl Row for WithSe<'_> {
    const COLUMNS: &'static [&'static str] = columns!("er", "ep", "ed");

    fn fields<F: Fields>(&self, to: F) -> F {
        let value = |of: fn(SeRating) -> SeValue| self.0.se.map(|it| of(it).get());
        self.0
            .fields_before_error(to)
            .tenths(value(|it| it.er))
            .tenths(value(|it| it.ep))
            .tenths(value(|it| it.ed))
            .text(self.0.verdict.error.as_bytes())
    }
}

fn hardest_technique(grade: Grade) -> &'static str {
    let otherwise = if grade.difficulty() == Difficulty::Easy { "none" } else { "guess" };
    grade.hardest_technique().map_or(otherwise, Technique::name)
}
