//! The report's CSV files. Users' scripts read them, so a new column goes at the end.

mod changes;
mod fields;
mod groups;
mod marks;
mod speedups;
mod summary;

use crate::{
    analysis::Analysis,
    error::ReportError,
    folder::{Output, Sheets},
};

pub(crate) const SUMMARY: &str = "summary.csv";
pub(crate) const SPEEDUPS: &str = "speedups.csv";
pub(crate) const GROUPS: &str = "groups.csv";
pub(crate) const MARKS: &str = "marks.csv";
const CHANGES: &str = "changes.csv";

pub(crate) const ALL: Sheets = &[
    (SUMMARY, &summary::COLUMNS),
    (SPEEDUPS, &speedups::COLUMNS),
    (CHANGES, &changes::COLUMNS),
    (GROUPS, &groups::COLUMNS),
    (MARKS, &marks::COLUMNS),
];

/// Those that have anything to say.
pub(crate) fn files(analysis: &Analysis) -> Result<Vec<Output>, ReportError> {
    let marks = Some(analysis.marks()).filter(|marks| !marks.is_empty());
    let sheets = [
        (SUMMARY, Some(summary::summary(analysis))),
        (SPEEDUPS, Some(speedups::speedups(analysis))),
        (CHANGES, analysis.baseline.as_ref().map(|baseline| changes::changes(&baseline.changes))),
        (GROUPS, (!analysis.breakdowns.is_empty()).then(|| groups::groups(analysis))),
        (MARKS, marks.map(|marks| marks::marks(&marks))),
    ];
    let files =
        sheets.into_iter().filter_map(|(name, sheet)| Some(sheet?.map(|it| (name.into(), it))));
    files
        .collect::<Result<_, _>>()
        .map_err(|it| ninefold_results::FileError::Refused(it.to_string()).into())
}
