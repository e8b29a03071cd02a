use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap::Args;
use ninefold_report::ReportOptions;
use ninefold_results::PAGE_NAME;
use ninefold_text::printable;

use crate::{
    arguments::{Replacing, Voice, folder},
    exit::{Ending, tell},
};

/// Turn saved results into a page, figures and tables
#[derive(Args)]
#[command(after_help = "\
The exit code is 1 if an answer is wrong or disputed, or if a shard or run is missing, doubled or
unfinished. The report is written all the same.

Examples:
  ninefold report timings.csv -o report
  ninefold report mrv.csv dlx.csv -o report
  ninefold report study --by difficulty --paper -o study
  ninefold report study --baseline last-week -o changes")]
pub(crate) struct Report {
    /// CSV or Parquet files from `solve`, folders from `compare`, or folders of shards
    #[arg(required = true)]
    results: Vec<PathBuf>,

    /// The folder for report.html, the CSV summaries, figures/ and tables/
    #[arg(short, long, value_name = "DIR", value_parser = folder())]
    output: PathBuf,

    #[command(flatten)]
    replacing: Replacing,

    /// Also show what has changed since this earlier file or folder
    #[arg(long, value_name = "RESULTS")]
    baseline: Option<PathBuf>,

    #[command(flatten)]
    contents: Contents,

    #[command(flatten)]
    voice: Voice,
}

// What `compare` takes for its report too.
#[derive(Args)]
pub(super) struct Contents {
    /// Show time and guesses for each difficulty, number of clues, size, or value of a column
    ///
    /// Give difficulty, clues, size, dataset, or the name of a column of the input. `solve` needs
    /// --keep-columns for the last.
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = "Report")]
    pub(super) by: Vec<String>,

    /// Fit LaTeX tables to one column of a paper, and add PDF figures with no title
    #[arg(long, help_heading = "Report")]
    pub(super) paper: bool,
}

impl Contents {
    pub(super) fn options(&self) -> ReportOptions {
        ReportOptions { baseline: None, by: self.by.clone(), is_for_paper: self.paper }
    }
}

impl Report {
    pub(super) fn run(self) -> anyhow::Result<Ending> {
        let options = ReportOptions { baseline: self.baseline, ..self.contents.options() };
        let report = ninefold_report::Report::load(&self.results, &options)?;
        report.prepare(&self.output, self.replacing.force)?.commit()?;
        announce(&report, &self.output, &self.voice)?;
        if !report.is_complete() {
            tell("warning: rows are missing or doubled; the top of the report says which\n");
        }
        Ok(Ending::clean_if(report.is_complete() && !report.has_alarms()))
    }
}

/// Prints the ranking of the report that has been written into `folder`.
pub(super) fn announce(
    report: &ninefold_report::Report,
    folder: &Path,
    voice: &Voice,
) -> anyhow::Result<()> {
    match io::stdout().write_all(report.ranking().as_bytes()) {
        // A reader that has seen enough must not turn an alarm into a success.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
        other => other?,
    }
    let page = folder.join(PAGE_NAME);
    voice.summarise(format_args!("Wrote {}\n", printable(&page.to_string_lossy())), "");
    Ok(())
}
