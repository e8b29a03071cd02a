//! The solutions that an input brings along.

use std::ops::Range;

use ninefold_core::AnyGrid;
use ninefold_formats::Record;

use crate::{Error, Remedy, driver::Source};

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
    /// One column, or one for each cell, in which every record must have its solution.
    Fixed(Range<usize>),
    /// Columns in which a record may have one. Detection sees only the first records.
    Stray(Vec<usize>),
}

impl Solutions {
    pub(super) fn find(source: &Source, column: &SolutionColumn) -> Result<Self, Error> {
        let Source { plan, .. } = source;
        let place = match column {
            SolutionColumn::Detected => (source.sole_place(plan.columns.solutions(), "solution"))
                .map_err(|error| Remedy::SolutionColumn.of(error))?,
            SolutionColumn::Given(column) => {
                Some(plan.grids_in(column).map_err(|it| source.error(it))?)
            }
            SolutionColumn::Ignored => {
                return Ok(Self {
                    places: Places::Stray(Vec::new()),
                    description: "ignored".into(),
                });
            }
        };
        if let Some(place) = place {
            return Ok(Self {
                description: plan.describe_grids(&place),
                places: Places::Fixed(place),
            });
        }
        let others = plan.columns.stray_solutions();
        let description = if others.is_empty() {
            "none"
        } else {
            "no column; a full grid beside a puzzle is checked"
        };
        Ok(Self { places: Places::Stray(others), description: description.into() })
    }

    /// Why the record's solution is not that of `puzzle`.
    pub(super) fn flaw(&self, record: Record<'_>, puzzle: &AnyGrid) -> Option<String> {
        let solution = match &self.places {
            Places::Fixed(place) => {
                let is_missing =
                    || place.clone().all(|column| record.field(column).trim_ascii().is_empty());
                match record.grid_at(place) {
                    Err(_) if is_missing() => return Some("the solution is missing".into()),
                    read => read,
                }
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
