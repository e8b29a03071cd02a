//! Result files, reduced to what a report needs: exact sums, histograms and a sample.
//!
//! The rows are never all in memory. `load` scans the files two or three times instead.

mod agreement;
mod claim;
mod conflicts;
mod dataset;
mod duplicates;
mod example;
mod grouping;
mod index;
mod load;
mod sample;
mod series;
mod slowest;
mod total;

pub(crate) use agreement::Dispute;
pub(crate) use claim::{Claim, Fault};
pub(crate) use dataset::Dataset;
pub(crate) use example::ExampleRow;
pub(crate) use grouping::{GroupSums, Grouping};
pub(crate) use load::Study;
pub(crate) use series::{Round, Series, SeriesId};
pub(crate) use total::{Measure, Observation, Total};
