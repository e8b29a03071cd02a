//! The sentences about the results, as plain text. What limits them is in `caveats`.

pub(crate) mod phrases;

mod answer;
mod findings;

pub(crate) use answer::{answer, why};
pub(crate) use findings::{changes, coverage, findings, slowdown};
