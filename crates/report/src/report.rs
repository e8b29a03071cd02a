//! A report from loading to writing.

use std::{
    collections::HashSet,
    fmt,
    path::{Path, PathBuf},
};

use ninefold_results::PAGE_NAME;

use crate::{
    analysis::Analysis,
    document::Document,
    error::ReportError,
    folder::{Folder, Prepared},
    page::page,
    prose::Warnings,
    ranking::ranking,
    sheets,
    study::Study,
};

/// What some result files show.
pub struct Report {
    analysis: Analysis,
    warnings: Warnings,
    is_for_paper: bool,
}

/// What a report has besides its results.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// Earlier results, to show what has changed since.
    pub baseline: Option<PathBuf>,
    /// What to group the puzzles by: `difficulty`, `size` or a column.
    pub by: Vec<String>,
    /// Whether LaTeX tables fit one column of a paper, and figures come as PDF too.
    pub is_for_paper: bool,
}

impl Report {
    /// Reads `results`, each a CSV file from `solve`, a folder from `compare` or a folder of
    /// shards. The shards of one job count as one run. With a `baseline` of any of these kinds,
    /// the report also shows what has changed since then.
    pub fn load(results: &[PathBuf], baseline: Option<&Path>) -> Result<Self, ReportError> {
        Self::load_with(
            results,
            &Extras { baseline: baseline.map(Into::into), ..Extras::default() },
        )
    }

    /// Like [`load`](Self::load), with more to show than a baseline.
    pub fn load_with(results: &[PathBuf], extras: &Extras) -> Result<Self, ReportError> {
        let study = Study::load(results, Some(&extras.by))?;
        let baseline =
            extras.baseline.clone().map(|path| Study::load(&[path], None)).transpose()?;
        let warnings = Warnings::new(&study, baseline.as_ref());
        let mut comparisons = study.runs.iter().filter_map(|run| run.comparison());
        let is_for_paper = extras.is_for_paper || comparisons.any(|it| it.paper);
        let analysis = Analysis::new(study, baseline);
        Ok(Self { analysis, warnings, is_for_paper })
    }

    /// Writes `report.html`, `summary.csv`, `speedups.csv`, `figures/` and `tables/` into `folder`,
    /// and with a baseline `changes.csv`. It removes what an earlier report left there, and
    /// refuses to replace any other file.
    pub fn write(&self, folder: &Path) -> Result<(), ReportError> {
        self.prepare(folder, false)?.commit()
    }

    /// The first half of [`write`](Self::write), which leaves an earlier report whole. With `force` it
    /// may replace any file but an input.
    pub fn prepare(&self, folder: &Path, force: bool) -> Result<Prepared, ReportError> {
        let document = Document::new(&self.analysis, &self.warnings.caveats);
        let mut files = document.files(self.is_for_paper)?;
        files.extend(sheets::files(&self.analysis)?);
        files.push((PAGE_NAME.into(), page(&self.analysis, &self.warnings, &document).into()));
        report_folder(folder).prepare(&files, &self.inputs(), force)
    }

    /// Refuses, before there are any results, a folder in which their report would replace somebody's own
    /// page or CSV file. It has marks if an outside solver races.
    pub fn check_folder(
        folder: &Path,
        has_groups: bool,
        has_marks: bool,
    ) -> Result<(), ReportError> {
        let names = [PAGE_NAME, sheets::SUMMARY, sheets::SPEEDUPS].into_iter();
        let names = names
            .chain(has_groups.then_some(sheets::GROUPS))
            .chain(has_marks.then_some(sheets::MARKS));
        report_folder(folder).refuse_foreign(names)
    }

    /// Removes the report in a folder, and no other file.
    pub fn remove_from(folder: &Path) -> Result<(), ReportError> {
        report_folder(folder).clear(&HashSet::new())
    }

    /// The report in brief, for a terminal: alarms, warnings, a ranking for each dataset, and the
    /// findings. It ends in a line break. The wording may change in any release.
    pub fn ranking(&self) -> String {
        ranking(&self.analysis, &self.warnings)
    }

    /// Whether a solver answered wrongly, or solvers disagree about a puzzle. The baseline does
    /// not count.
    pub fn has_alarms(&self) -> bool {
        !self.warnings.alarms.is_empty()
    }

    /// Whether the results and the baseline hold their whole jobs, once: no shard is missing or
    /// doubled, no run is unfinished, and each file has the rows that its manifest counts. A file
    /// without a manifest is taken to be whole. The [`ranking`](Self::ranking) names what is amiss.
    pub fn is_complete(&self) -> bool {
        self.warnings.is_complete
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
    Folder { path: path.into(), sheets: sheets::ALL }
}
