//! Result files, reduced to what a report needs: exact sums, histograms and a sample.

mod agreement;
mod case;
mod claim;
mod dataset;
mod doubles;
mod fault;
mod grouping;
mod load;
mod picks;
mod router;
mod sample;
mod series;
mod slowest;
mod suspects;
mod total;

pub(crate) use agreement::Dispute;
pub(crate) use case::Case;
pub(crate) use claim::Claim;
pub(crate) use dataset::Dataset;
pub(crate) use fault::Fault;
pub(crate) use grouping::{Grouping, Tally};
pub(crate) use load::Study;
pub(crate) use sample::Observation;
pub(crate) use series::{Round, Series};
pub(crate) use total::{Measure, Total};
