//! The rows that only a program gets: the steps of an explanation, and the candidates of a puzzle.

use std::convert::Infallible;

use ninefold_core::{AnyGrid, SeValue, Step, StepKind};
use ninefold_results::{Fields, Status};

use super::frame::{Frame, Framer};
use crate::{
    driver::{Checked, Item},
    jobs::explain::{self, Ending, StepSource, Subject},
};

/// What to explain with, and what the rows hold.
pub struct Explaining {
    /// Only its first solver is used. With any `candidates`, each step has its board.
    pub options: explain::Options,
    /// Whether each step has its sentence.
    pub has_text: bool,
}

impl Explaining {
    /// Those of its rows.
    pub const COLUMNS: &[&str] = &[
        "puzzle_index",
        "status",
        "step",
        "depth",
        "technique",
        "row",
        "column",
        "digit",
        "undoes",
        "eliminations",
        "text",
        "grid",
        "candidates",
        "rating",
        "finished",
    ];

    /// A row for each step of a puzzle, and how the steps ended.
    pub(super) fn rows(
        &self,
        (item, checked): (Item<'_>, Checked<'_>),
        step_source: &StepSource<'_>,
        framer: &Framer,
    ) -> (Frame, Ending) {
        let (source, record, verdict) = (item.source(), item.record, checked.verdict);
        let subject = Subject { source, record, verdict, grade: None, is_se: self.options.se };
        let (mut frame, mut ending) = (Frame::default(), Ending::default());
        let mut add = |puzzle: &AnyGrid, step: &Step| {
            let side = puzzle.shape().side();
            let [row, column, digit] = step
                .placement
                .map_or([0; 3], |(cell, digit)| [cell / side + 1, cell % side + 1, digit.into()]);
            let mut removed = vec![0; side * side];
            step.eliminations.iter().for_each(|&(cell, digit)| removed[cell] |= 1 << (digit - 1));
            let shown = if self.options.candidates.is_some() { side * side } else { 0 };
            framer
                .next_row(&mut frame)
                .number(Some(item.ordinal))
                .word(subject.verdict.status.name())
                .number(Some(step.number))
                .number(Some(step.depth as u64))
                .word(step.kind.name())
                .number(Some(row as u64))
                .number(Some(column as u64))
                .number(Some(digit as u64))
                .number(step.undoes.or(Some(0)))
                .masks(&removed, side)
                .word(if self.has_text { &step.text } else { "" })
                .bytes(&step.digits[..shown])
                .masks(&step.candidates[..shown], side)
                .tenths(step.rating.map(SeValue::get));
            Ok::<_, Infallible>(())
        };
        let Ok(()) = match record.puzzle() {
            // Without a row, it would look like a grid that is already solved.
            Ok(puzzle) if subject.verdict.status == Status::Conflict => {
                let mut step = Step::first(StepKind::Contradiction, puzzle);
                step.text.clone_from(&subject.verdict.error);
                add(puzzle, &step)
            }
            _ => step_source.explain(&subject, &mut ending, add),
        };
        frame.fill_last_column(ending.stopped.is_none());
        (frame, ending)
    }
}
