//! Where an input has its answers and its groups.

use std::ops::Range;

use super::{Grouping, Options};
use crate::{
    Error,
    input::{
        column_names::{is_answer_name, is_prediction_name},
        columns::Columns,
    },
    sources::Source,
};

pub(super) struct Plan {
    pub(super) source: Source,
    /// One column, or 81.
    pub(super) answer: Range<usize>,
    pub(super) group: Option<Group>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Group {
    Column(usize),
    Difficulty,
}

impl Plan {
    pub(super) fn new(source: &Source, options: &Options) -> Result<Self, Error> {
        let refuse = |cause: String| Error::from(source.input.error(cause));
        let columns = &source.layout.columns;
        let answer = |group| match &options.answer_column {
            Some(column) => source.answer_columns(column),
            None => detected_answer(columns, group),
        };
        let group = match &options.by {
            None => None,
            Some(Grouping::Difficulty) => Some(Group::Difficulty),
            Some(Grouping::Column(name)) => Some(match source.column(name) {
                Err(_) if name == "difficulty" => Group::Difficulty,
                found => Group::Column(found.map_err(refuse)?),
            }),
        };
        Ok(Self { source: source.clone(), answer: answer(group).map_err(refuse)?, group })
    }

    pub(super) fn describe_answer(&self) -> String {
        self.source.describe_grids(&self.answer)
    }

    pub(super) fn describe_group(&self) -> Option<String> {
        self.group.map(|group| match group {
            Group::Column(at) => format!("column {}", self.source.layout.columns.label(at)),
            Group::Difficulty => "difficulty class".into(),
        })
    }
}

/// Beside a solution column, a column of predictions is the one to score. Without one, the
/// solutions must not be scored in place of replies that have no whole grid.
fn detected_answer(columns: &Columns, group: Option<Group>) -> Result<Range<usize>, String> {
    let named = |is_named: fn(&str) -> bool| -> Vec<_> {
        let all = (0..columns.names.len()).filter(|&at| at != columns.puzzle.start);
        let single = all.filter(|&at| columns.puzzle.len() == 1 && is_named(&columns.names[at]));
        single.map(|at| at..at + 1).collect()
    };
    let mut predictions = named(is_prediction_name);
    predictions.retain(|place| {
        columns.grids.contains(place) || columns.names[place.start].chars().all(char::is_alphabetic)
    });
    let mut others =
        if columns.grids.is_empty() { named(is_answer_name) } else { columns.grids.clone() };
    if !others.is_empty() {
        let replies = columns.replies.iter().filter(|&&at| group != Some(Group::Column(at)));
        others.extend(replies.map(|&at| at..at + 1));
        others.sort_by_key(|place| place.start);
        others.dedup();
    }
    for candidates in [predictions, others] {
        match &candidates[..] {
            [] => {}
            [only] => return Ok(only.clone()),
            several => {
                let list = columns.list(several.iter().map(|place| place.start));
                return Err(format!(
                    "columns {list} could each be the answer: choose one with --answer-column"
                ));
            }
        }
    }
    Err("no answers found beside the puzzles: name their column with --answer-column".into())
}
