use std::{num::NonZeroU64, path::PathBuf, time::Duration};

use ninefold_core::{Step, Techniques};
use ninefold_results::TaskRecord;

use crate::input::ReadOptions;

/// The time allowed for counting solutions if the options set none.
const STATUS_TIMEOUT: Duration = Duration::from_secs(10);

/// How an explanation is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A sentence for each step.
    Text,
    /// One JSON object for each record, on a line of its own.
    Json,
    /// One page that plays the solvers side by side. It takes a single puzzle.
    Html,
}

ninefold_core::names!(Format {
    Text => "text",
    Json => "json",
    Html => "html",
});

/// The steps before which the candidates are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Candidates {
    /// Every step.
    All,
    /// Every step but the singles.
    Stuck,
}

ninefold_core::names!(Candidates {
    All => "all",
    Stuck => "stuck",
});

impl Candidates {
    pub(super) fn are_shown_for(self, step: &Step) -> bool {
        self == Self::All || !step.kind.is_single()
    }
}

/// The settings of [`explain`](super::explain).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The solvers whose steps are shown: `naive`, `bitmask`, `mrv`, `logic`, `search`, or a variant.
    pub solvers: Vec<String>,
    /// The techniques that plain `logic` reasons with.
    pub techniques: Techniques,
    /// Whether to give the steps of Sudoku Explainer, in place of those of the solvers.
    pub se: bool,
    /// How the steps are written.
    pub format: Format,
    /// Where to show the candidates, if anywhere.
    pub candidates: Option<Candidates>,
    /// The steps to give of each explanation, as a hint. Stopping there is no failure.
    pub steps: Option<NonZeroU64>,
    /// The time budget of one explanation, writing included.
    pub timeout: Option<Duration>,
    /// The guess budget of one explanation.
    pub max_guesses: Option<u64>,
    /// How the inputs are read.
    pub read: ReadOptions,
    /// The file to write; standard output if there is none.
    pub output: Option<PathBuf>,
}

impl Options {
    /// A budget of guesses that suits the solvers, of which all but `logic` guess a great deal.
    pub fn usual_guesses(&self) -> u64 {
        if self.solvers.iter().all(|name| name.starts_with("logic")) { 2000 } else { 50_000 }
    }

    /// For counting a puzzle's solutions and finding its class.
    pub(crate) fn status_task(&self) -> TaskRecord {
        TaskRecord::new(2, self.timeout.or(Some(STATUS_TIMEOUT)), None)
    }
}

/// `logic` with every technique and no budget, as text on standard output.
impl Default for Options {
    fn default() -> Self {
        Self {
            solvers: vec!["logic".into()],
            techniques: Techniques::ALL,
            se: false,
            format: Format::Text,
            candidates: None,
            steps: None,
            timeout: None,
            max_guesses: None,
            read: ReadOptions::default(),
            output: None,
        }
    }
}
