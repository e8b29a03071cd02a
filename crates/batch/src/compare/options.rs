//! The settings of a comparison.

use std::{
    collections::BTreeSet,
    fmt::Debug,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use ninefold_results::{FileError, Manifest, is_our_name};

use super::entrant::Entrant;
use crate::{Error, OutsideLimits, Runner, Shard, input::ReadOptions};

/// The settings of [`compare`](super::compare).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The solvers, each under a name of its own. One of yours displaces a built-in solver that has
    /// its name.
    pub solvers: Vec<Entrant>,
    /// Where `results.csv` and its manifest go.
    pub folder: PathBuf,
    /// The thread counts at which throughput is measured. Empty means 1, and one for each core.
    pub threads: Vec<NonZeroUsize>,
    /// The number of solutions at which a search stops. It must be 1 if a solver cannot count.
    pub limit: u64,
    /// The time budget of one puzzle.
    pub timeout: Option<Duration>,
    /// The guess budget of one puzzle.
    pub max_guesses: Option<u64>,
    /// The time that one solver may spend on one dataset, over all rounds and passes. `None`
    /// shares a minute among them all, but gives each at least two seconds. With
    /// [`Duration::MAX`] every solver does the whole sample in every round.
    pub budget: Option<Duration>,
    /// The most puzzles drawn from one dataset.
    pub sample: usize,
    /// The number of rounds, for a solver whose budget holds them.
    pub repeats: u32,
    /// The seed of the sample and of the equivalent puzzles.
    pub seed: u64,
    /// Whether puzzles are solved as written, and not as random equivalents.
    pub as_given: bool,
    /// How long an outside solver may take to start.
    pub startup: Duration,
    /// What keeps an outside solver from doing harm.
    pub outside_limits: OutsideLimits,
    /// How the inputs are read.
    pub read: ReadOptions,
    /// Overrules `read` for each input, by its position.
    pub read_each: Vec<ReadOptions>,
    /// What the report is to group by. The rows carry any column of the inputs among these.
    pub by: Vec<String>,
    /// Whether the report is to be for a paper.
    pub paper: bool,
    /// The names of the inputs that are points of a sweep, which the report is to draw together.
    pub swept: Vec<String>,
    /// If the report is to mark a class, the submissions that cannot be run.
    pub not_run: Option<Vec<String>>,
    /// The part of the sample to race on; `None` for all of it. Each shard has the whole budget.
    pub shard: Option<Shard>,
    /// Whether a finished run of this job in the folder is kept. An unfinished one starts again,
    /// since rounds cannot be taken up halfway.
    pub resume: bool,
    /// A file of the caller's that is written with the results.
    pub attachment: Option<Arc<dyn Attachment>>,
    /// Whether an earlier study stays in place until [`Summary::commit`](super::Summary::commit), so
    /// that the caller can first prepare a report from the new rows.
    pub defer_commit: bool,
}

/// A file that belongs to a study and depends on its manifest, as the command's `plan.toml` does.
pub trait Attachment: Debug + Send + Sync {
    /// The file's path and contents. It is called once, before the race, when `folder` exists.
    fn render(&self, manifest: &Manifest, folder: &Path) -> Result<(PathBuf, String), FileError>;
}

impl Options {
    /// The defaults of `ninefold compare`.
    pub fn new(
        solvers: impl IntoIterator<Item = impl Into<Entrant>>,
        folder: impl Into<PathBuf>,
    ) -> Self {
        let solvers: Vec<Entrant> = solvers.into_iter().map(Into::into).collect();
        Self {
            limit: if solvers.iter().all(Entrant::can_count) { 2 } else { 1 },
            solvers,
            folder: folder.into(),
            threads: Vec::new(),
            timeout: Some(Duration::from_millis(250)),
            max_guesses: None,
            budget: None,
            sample: 10_000,
            repeats: 5,
            seed: 1,
            as_given: false,
            startup: Duration::from_secs(5),
            outside_limits: OutsideLimits::default(),
            read: ReadOptions::default(),
            read_each: Vec::new(),
            by: Vec::new(),
            paper: false,
            swept: Vec::new(),
            not_run: None,
            shard: None,
            resume: false,
            attachment: None,
            defer_commit: false,
        }
    }

    /// Validates the options, and returns the solvers without the built-in ones that a user's solver of
    /// the same name displaces.
    pub(super) fn validate(&self) -> Result<Vec<Entrant>, Error> {
        let is_users = |name: &str| {
            self.solvers.iter().any(|it| it.name() == name && it.plain_built_in().is_none())
        };
        let mut solvers = self.solvers.clone();
        solvers.retain(|it| !(it.plain_built_in().is_some() && is_users(it.name())));
        Entrant::check_list(&solvers, self.limit)?;
        if self.sample == 0 || self.repeats == 0 {
            return Err(Error::refused("the sample and the repeats must be at least 1"));
        }
        let most = Runner::MAX_THREADS;
        if self.threads.iter().any(|threads| threads.get() > most) {
            return Err(Error::refused(format!("the most threads that can be started is {most}")));
        }
        Ok(solvers)
    }

    /// The columns of the inputs that the rows carry, each once.
    pub(super) fn kept_columns(&self) -> Vec<String> {
        let mut seen = BTreeSet::new();
        self.by
            .iter()
            .filter(|name| !is_our_name(name) && seen.insert(name.to_lowercase()))
            .cloned()
            .collect()
    }
}
