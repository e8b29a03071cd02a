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
    /// The one that is named as solutions, or else the only other column of grids. Without
    /// either, a full grid beside a puzzle is checked, but none is required.
    #[default]
    Detected,
    /// This one, by name or by number from 1.
    Given(String),
    /// None: records stay whatever stands beside their puzzles.
    Ignored,
}

pub(super) struct Solutions {
    places: Places,
    pub(super) description: String,
}

enum Places {
    /// One column, or 81, in which every record must have its solution.
    Fixed(Range<usize>),
    /// Columns in which a record may have one. Detection sees only the first records.
    Stray(Vec<usize>),
}

impl Solutions {
    pub(super) fn find(source: &Source, column: &SolutionColumn) -> Result<Self, Error> {
        let columns = &source.layout.columns;
        let place = match column {
            SolutionColumn::Detected => detected(columns),
            SolutionColumn::Given(column) => source.answer_columns(column).map(Some),
            SolutionColumn::Ignored => {
                return Ok(Self {
                    places: Places::Stray(Vec::new()),
                    description: "ignored".into(),
                });
            }
        };
        Ok(match place.map_err(|cause| source.input.error(cause))? {
            Some(place) => {
                Self { description: source.describe_grids(&place), places: Places::Fixed(place) }
            }
            None => {
                let others = columns.others().filter(|&at| !is_prediction_name(&columns.names[at]));
                let others: Vec<_> = others.collect();
                let description = match others.is_empty() {
                    true => "none",
                    false => "no column; a full grid beside a puzzle is checked",
                };
                Self { places: Places::Stray(others), description: description.into() }
            }
        })
    }

    /// Why the record's solution is not that of `puzzle`.
    pub(super) fn flaw(&self, record: Record<'_>, puzzle: &Grid) -> Option<String> {
        let solution = match &self.places {
            Places::Fixed(place) => {
                if place.clone().all(|column| record.field(column).trim_ascii().is_empty()) {
                    return Some("the solution is missing".into());
                }
                record.grid_at(place)
            }
            Places::Stray(columns) => columns.iter().find_map(|&at| record.full_grid_in(at))?,
        };
        let flaw = match solution {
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
