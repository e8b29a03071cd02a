//! Statistics, tables and figures from Ninefold's result files.
//!
//! ```no_run
//! let report = ninefold_report::Report::load(&["timings.csv".into()], None)?;
//! report.write("study".as_ref())?;
//! print!("{}", report.ranking());
//! # Ok::<(), ninefold_report::ReportError>(())
//! ```

#![forbid(unsafe_code)]

mod analysis;
mod charts;
mod document;
mod error;
mod folder;
mod merge;
mod page;
mod prose;
mod ranking;
mod read;
mod stats;
mod study;
mod summary;
mod svg;
mod tables;
mod words;

use std::{
    fmt,
    path::{Path, PathBuf},
};

pub use error::ReportError;
pub use merge::merge;

use crate::{analysis::Analysis, document::Document, study::Study};

/// What some result files show.
pub struct Report(Analysis);

impl Report {
    /// Reads `results`, each a CSV file from `solve`, a folder from `compare` or a folder of
    /// shards. The shards of one job count as one run. With a `baseline` of any of these kinds,
    /// the report also shows what has changed since then.
    pub fn load(results: &[PathBuf], baseline: Option<&Path>) -> Result<Self, ReportError> {
        let study = Study::load(results)?;
        let baseline = baseline.map(|path| Study::load(&[path.into()])).transpose()?;
        Ok(Self(Analysis::new(study, baseline)))
    }

    /// Writes `report.html`, `summary.csv`, `figures/` and `tables/` into `folder`, and removes
    /// the figures and tables of an earlier report there. It refuses to overwrite an input.
    pub fn write(&self, folder: &Path) -> Result<(), ReportError> {
        let document = Document::new(&self.0);
        let mut files = document.files();
        files.push(("summary.csv".into(), summary::summary(&self.0).map_err(ReportError::new)?));
        files.push(("report.html".into(), page::page(&self.0, &document).into()));
        folder::write(folder, &files, &self.inputs())
    }

    /// The report in brief, for a terminal: alarms, warnings, a ranking for each dataset, and the
    /// findings. It ends in a line break.
    pub fn ranking(&self) -> String {
        ranking::ranking(&self.0)
    }

    /// Whether a solver answered wrongly, or solvers disagree about a puzzle.
    pub fn has_alarms(&self) -> bool {
        !self.0.alarms.is_empty()
    }

    fn inputs(&self) -> Vec<PathBuf> {
        let earlier = self.0.baseline.iter().flat_map(|baseline| &baseline.runs);
        self.0.runs.iter().chain(earlier).flat_map(|run| run.sources()).collect()
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report").field("solvers", &self.0.solvers()).finish_non_exhaustive()
    }
}
