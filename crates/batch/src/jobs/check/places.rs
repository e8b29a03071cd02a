//! Where an input has its answers and its groups.

use std::ops::Range;

use crate::{Error, Remedy, driver::Source};

/// What the accuracy is broken down by.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grouping {
    /// The values of a column, given by name or by number from 1. If no column is named
    /// `difficulty`, that name means [`Difficulty`](Self::Difficulty).
    Column(String),
    /// The puzzle's difficulty class.
    Difficulty,
}

pub(super) struct Places {
    /// One column, or one for each cell; `None` for the record below.
    pub(super) answer: Option<Range<usize>>,
    pub(super) group: Option<Group>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Group {
    Column(usize),
    Difficulty,
}

impl Places {
    pub(super) fn find(
        source: &Source,
        answer: Option<&str>,
        by: Option<&Grouping>,
    ) -> Result<Self, Error> {
        let group = match by {
            None => None,
            Some(Grouping::Difficulty) => Some(Group::Difficulty),
            Some(Grouping::Column(name)) => Some(match source.plan.column(name) {
                Err(_) if name == "difficulty" => Group::Difficulty,
                found => Group::Column(found.map_err(|fault| source.error(fault))?),
            }),
        };
        let taken = if let Some(Group::Column(at)) = group { Some(at) } else { None };
        if source.plan.is_paired {
            return Ok(Self { answer: None, group });
        }
        let answer = match answer {
            Some(column) => source.plan.grids_in(column).map_err(|fault| source.error(fault))?,
            None => (source.sole_place(source.plan.columns.answers(taken), "answer"))
                .and_then(|found| match found {
                    Some(place) if source.plan.columns.is_reference(&place) => {
                        let column = source.plan.describe_grids(&place);
                        Err(source
                            .error(format!("no answers found: {column} is named as a reference")))
                    }
                    found => found.ok_or_else(|| {
                        source.error("no answers found beside the puzzles, in any column")
                    }),
                })
                .map_err(|error| Remedy::AnswerColumn.of(error))?,
        };
        Ok(Self { answer: Some(answer), group })
    }
}
