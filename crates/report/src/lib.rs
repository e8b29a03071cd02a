//! Statistics, tables and figures from Ninefold's result files.
//!
//! ```no_run
//! let report = ninefold_report::Report::load(&["timings.csv".into()], None)?;
//! report.write("study".as_ref())?;
//! print!("{}", report.ranking());
//! # Ok::<(), ninefold_report::ReportError>(())
//! ```

#![forbid(unsafe_code)]

// The stages in their order. None imports a later one, and `report` takes results through them all.

// 0. Tools that know nothing of results.
mod error;
mod folder;
mod groups;
mod label;
mod stats;
mod svg;
mod words;

// 1. Files become runs and rows.
mod read;

// 2. Rows become sums, histograms and a sample, and their answers are compared.
mod study;

// 3. Those become ranks, speed-ups and changes.
mod analysis;

// 4. Sentences tell of them.
mod prose;

// 5. Figures and tables show them.
mod charts;
mod tables;

// 6. The figures and tables get their order and their file names.
mod document;

// 7. The page, the terminal's text and the CSV files are put together.
mod page;
mod ranking;
mod sheets;

// The two ways in.
mod merge;
mod report;

pub use error::{Remedy, ReportError};
pub use folder::Prepared;
pub use merge::{Merged, merge};
pub use report::{Extras, Report};
