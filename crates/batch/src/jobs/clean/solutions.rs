//! The solutions that an input brings along.

use std::ops::Range;

use ninefold_core::Grid;

use crate::{
    Error,
    input::{
        Record,
        column_names::{is_answer_name, is_prediction_name},
        columns::Columns,
    },
    sources::Source,
};

/// Which of the inputs' columns has solutions to check.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolutionColumn {
    /// The one that is named as solutions, or else the only other column of grids, if any.
    #[default]
    Detected,
    /// This one, by name or by number from 1.
    Given(String),
    /// None: records stay whatever stands beside their puzzles.
    Ignored,
}

pub(super) struct Solutions {
    /// One column, or 81.
    place: Range<usize>,
    pub(super) description: String,
}

impl Solutions {
    pub(super) fn find(source: &Source, column: &SolutionColumn) -> Result<Option<Self>, Error> {
        let place = match column {
            SolutionColumn::Detected => detected(&source.layout.columns),
            SolutionColumn::Given(column) => source.answer_columns(column).map(Some),
            SolutionColumn::Ignored => Ok(None),
        };
        let place = place.map_err(|cause| source.input.error(cause))?;
        Ok(place.map(|place| Self { description: source.describe_grids(&place), place }))
    }

    /// Why the record's solution is not that of `puzzle`.
    pub(super) fn flaw(&self, record: Record<'_>, puzzle: &Grid) -> Option<String> {
        if self.place.clone().all(|column| record.field(column).trim_ascii().is_empty()) {
            return Some("the solution is missing".into());
        }
        let flaw = match record.grid_at(&self.place) {
            Ok(solution) => puzzle.verify(&solution).err()?.to_string(),
            Err(cause) => cause,
        };
        Some(format!("the solution: {flaw}"))
    }
}

/// A model's predictions are never taken: that they are wrong is no fault of the record.
fn detected(columns: &Columns) -> Result<Option<Range<usize>>, String> {
    let name = |place: &Range<usize>| &*columns.names[place.start];
    let is_solution = |place: &Range<usize>| is_answer_name(name(place));
    let mut grids = columns.grids.clone();
    if grids.is_empty() && columns.puzzle.len() == 1 {
        // Every solution may be lost, as after a spreadsheet. `solution_count` never held any.
        let is_one_word = |place: &Range<usize>| name(place).chars().all(char::is_alphabetic);
        grids.extend((0..columns.names.len()).map(|at| at..at + 1));
        grids.retain(|place| *place != columns.puzzle && is_one_word(place) && is_solution(place));
    }
    grids.retain(|place| !is_prediction_name(name(place)));
    if grids.iter().any(is_solution) {
        grids.retain(is_solution);
    }
    if grids.len() > 1 {
        return Err(format!(
            "columns {} could each be the solution: choose one with --solution-column, or give \
             --ignore-solutions",
            columns.list(grids.iter().map(|place| place.start))
        ));
    }
    Ok(grids.pop())
}
