//! The public interface: loads results, and writes their report.

use std::{
    collections::HashSet,
    fmt,
    path::{Path, PathBuf},
};

use itertools::chain;
use ninefold_results::PAGE_NAME;

use crate::{
    analysis::Analysis,
    document::Document,
    error::ReportError,
    folder::{Folder, Prepared},
    page::page,
    sheets::{GROUPS, MARKS, sheets},
    study::Study,
    terminal,
    warnings::{Severity, Warning, warnings},
};

/// What some result files show.
pub struct Report {
    analysis: Analysis,
    warnings: Vec<Warning>,
    is_for_paper: bool,
}

/// What a report shows besides its results.
#[derive(Clone, Debug, Default)]
pub struct ReportOptions {
    /// Earlier results, to show what has changed since.
    pub baseline: Option<PathBuf>,
    /// What to group the puzzles by: `difficulty`, `size` or a column.
    pub by: Vec<String>,
    /// Whether LaTeX tables fit one column of a paper, and figures come as PDF too.
    pub is_for_paper: bool,
}

impl Report {
    /// Reads `results`, each a file from `solve`, a folder from `compare` or a folder of shards.
    /// The shards of one job count as one run.
    pub fn load(results: &[PathBuf], options: &ReportOptions) -> Result<Self, ReportError> {
        let study = Study::load(results, Some(&options.by))?;
        let baseline =
            options.baseline.clone().map(|path| Study::load(&[path], None)).transpose()?;
        let warnings = warnings(&study, baseline.as_ref());
        let is_for_paper = options.is_for_paper
            || study.runs.iter().flat_map(|run| run.comparisons().next()).any(|it| it.paper);
        Ok(Self { analysis: Analysis::new(study, baseline), warnings, is_for_paper })
    }

    /// Writes the page, the CSV files, the figures and the tables into `folder` under temporary
    /// names, so that an earlier report stays whole until they are committed. It refuses to replace
    /// an input, and without `force` any file that no report has made.
    pub fn prepare(&self, folder: &Path, force: bool) -> Result<Prepared, ReportError> {
        let document = Document::new(&self.analysis, &self.warnings);
        let mut files = document.files(self.is_for_paper)?;
        let sheets = sheets(&self.analysis).into_iter();
        files.extend(sheets.filter_map(|sheet| Some((sheet.name.into(), sheet.csv?))));
        files.push((PAGE_NAME.into(), page(&self.analysis, &self.warnings, &document).into()));
        report_folder(folder).prepare(&files, &self.inputs(), force)
    }

    /// Checks, before a run starts, that its report would not replace a user's own page or CSV file
    /// in `folder`. `groups` and `marks` say whether it will have those CSV files.
    pub fn check_folder(folder: &Path, groups: bool, marks: bool) -> Result<(), ReportError> {
        let folder = report_folder(folder);
        let usual =
            folder.sheets.iter().filter(|sheet| sheet.csv.is_some()).map(|sheet| sheet.name);
        folder.refuse_foreign(chain!(
            [PAGE_NAME],
            usual,
            groups.then_some(GROUPS),
            marks.then_some(MARKS)
        ))
    }

    /// Removes the report in a folder, and no other file.
    pub fn remove_from(folder: &Path) -> Result<(), ReportError> {
        report_folder(folder).clear(&HashSet::new())
    }

    /// The report in brief, for a terminal: alarms, warnings, a ranking for each dataset, and the
    /// findings. It ends in a line break. The wording may change in any release.
    pub fn ranking(&self) -> String {
        terminal::summary(&self.analysis, &self.warnings)
    }

    /// Whether a solver answered wrongly, or solvers disagree about a puzzle. The baseline does
    /// not count.
    pub fn has_alarms(&self) -> bool {
        self.warnings.iter().any(Warning::is_alarm)
    }

    /// Whether the results and the baseline hold their whole jobs, once: no shard is missing or
    /// doubled, no run is unfinished, and each file has the rows that its manifest counts. A file
    /// without a manifest is taken to be whole. The [`ranking`](Self::ranking) names what is amiss.
    pub fn is_complete(&self) -> bool {
        self.warnings.iter().all(|warning| warning.severity != Severity::Incomplete)
    }

    fn inputs(&self) -> HashSet<PathBuf> {
        let earlier = self.analysis.baseline.iter().flat_map(|baseline| &baseline.runs);
        self.analysis.runs.iter().chain(earlier).flat_map(|run| run.sources()).collect()
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report").field("solvers", &self.analysis.solvers()).finish_non_exhaustive()
    }
}

fn report_folder(path: &Path) -> Folder {
    Folder { path: path.into(), sheets: sheets(&Analysis::default()) }
}
