//! The report's CSV files. Users' scripts read them, so a new column goes at the end.

mod changes;
mod fields;
mod speedups;
mod summary;

pub(crate) use changes::{changes, changes_header};
pub(crate) use speedups::speedups;
pub(crate) use summary::summary;
