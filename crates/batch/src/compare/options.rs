use std::{collections::BTreeSet, num::NonZeroUsize, path::PathBuf, sync::Arc, time::Duration};

use ninefold_results::{KEPT_MARK, column_named, is_our_name};
use ninefold_text::printable;

use super::entrant::Entrant;
use crate::{Error, OutsideLimits, Runner, Shard, driver::Source, input::ReadOptions};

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
    /// What the report is to group by. The rows carry any column of the inputs among these.
    pub by: Vec<String>,
    /// Whether the report is to be for a paper.
    pub paper: bool,
    /// The part of the sample to race on; `None` for all of it. Each shard has the whole budget.
    pub shard: Option<Shard>,
    /// Whether a finished run of this job in the folder is kept. An unfinished one starts again,
    /// since rounds cannot be taken up halfway.
    pub resume: bool,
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
            by: Vec::new(),
            paper: false,
            shard: None,
            resume: false,
        }
    }

    /// Without the built-in solvers that one of the user's own displaces.
    pub(super) fn without_displaced(&self) -> Self {
        let mut options = self.clone();
        let is_own = |name: &str| {
            self.solvers.iter().any(|it| it.name() == name && it.plain_built_in().is_none())
        };
        options.solvers.retain(|it| !(it.plain_built_in().is_some() && is_own(it.name())));
        options
    }

    /// Without the optional solvers that take none of `sources`, and a note on all that are left out of any.
    pub(super) fn for_shapes_of(&self, sources: &[Arc<Source>]) -> Result<(Self, String), Error> {
        let mut notes = String::new();
        for source in sources {
            let unable =
                Vec::from_iter(self.solvers.iter().filter(|it| !it.takes(&source.plan.example)));
            if let Some(solver) =
                unable.iter().find(|it| !it.is_optional || unable.len() == self.solvers.len())
            {
                return Err(source.refuse_solver(solver.name()));
            } else if let Some(shape) = source.plan.shape().filter(|_| !unable.is_empty()) {
                let names = Vec::from_iter(unable.iter().map(|it| it.name())).join(", ");
                let note = format!(
                    "note: {} is {shape}, so these are left out: {names}",
                    source.input.dataset()
                );
                notes += &format!("{}\n", printable(&note));
            }
        }
        let mut options = self.clone();
        options.solvers.retain(|solver| {
            sources.is_empty() || sources.iter().any(|it| solver.takes(&it.plan.example))
        });
        Ok((options, notes))
    }

    /// The columns of the inputs that the rows carry, each once.
    pub(super) fn kept(&self) -> Vec<String> {
        let mut seen = BTreeSet::new();
        self.by
            .iter()
            .filter(|name| !is_our_name(name) && seen.insert(name.to_lowercase()))
            .cloned()
            .collect()
    }

    /// Says so if an input has a column that a grouping of ours could be mistaken for.
    pub(super) fn note_on_groups(&self, sources: &[Arc<Source>]) -> String {
        let is_a_column =
            |name| sources.iter().any(|it| column_named(name, it.plan.columns.carried()).is_some());
        let names = self.by.iter().filter(|name| is_our_name(name) && is_a_column(name));
        let note = |name| {
            format!(
                "note: the groups by {name} are Ninefold's own; {KEPT_MARK}{name} stands for the input's column\n"
            )
        };
        names.map(note).collect()
    }

    /// Says so if the race is to a first solution because of some solvers.
    pub(super) fn note_on_limit(&self) -> String {
        let mut unable = self.solvers.iter().filter(|it| !it.can_count());
        unable.next().map_or(String::new(), |solver| {
            let name = printable(solver.name());
            format!("note: {name} cannot count solutions, so every solver stopped at its first\n")
        })
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        Entrant::check_list(&self.solvers, self.limit)?;
        let refusal = if self.sample == 0 || self.repeats == 0 {
            "the sample and the repeats must be at least 1".into()
        } else if self.threads.iter().any(|threads| threads.get() > Runner::MAX_THREADS) {
            format!("the most threads that can be started is {}", Runner::MAX_THREADS)
        } else {
            return Ok(());
        };
        Err(Error::refused(refusal))
    }
}
