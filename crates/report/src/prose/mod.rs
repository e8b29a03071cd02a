//! The report's sentences, as plain text.

mod findings;
mod warnings;

pub(crate) use findings::{coverage, findings, lead, ties};
pub(crate) use warnings::{Alarm, alarms, baseline_cautions, cautions};
