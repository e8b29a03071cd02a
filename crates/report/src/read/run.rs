//! One job's results, in one file or in shards.

use std::{
    collections::{BTreeSet, HashMap},
    path::PathBuf,
};

use ninefold_core::SolverSpec;
use ninefold_results::{
    BUSY_SHARE, Comparison, InputRecord, Machine, Manifest, Outside, TaskRecord,
};
use ninefold_text::{counted, duration};

use super::file::ResultFile;
use crate::words::{list, ranges};

type MachineFact = (&'static str, fn(&Machine) -> String);

/// What about a machine changes its times.
pub(crate) const MACHINE_FACTS: [MachineFact; 6] = [
    ("processor", |machine| machine.processor.clone()),
    ("hardware threads", |machine| machine.cores.to_string()),
    ("vector level", |machine| machine.vector_level.clone()),
    ("system", |machine| machine.system.clone()),
    ("compiler", |machine| machine.compiler.clone()),
    ("build", |machine| machine.profile.clone()),
];

/// The outcome of one `solve` or `compare` command, or of one for each shard.
pub(crate) struct Run {
    /// Never empty. Shards are in order, each once.
    pub(crate) files: Vec<ResultFile>,
    /// Further files with a shard that the run has already. They are not read.
    pub(crate) doubles: Vec<ResultFile>,
}

impl Run {
    /// The run's file, or its first and the number of the others.
    pub(crate) fn name(&self) -> String {
        let first = self.files[0].name();
        match self.files.len() as u64 - 1 {
            0 => first,
            others => format!("{first} and {}", counted(others, "other shard")),
        }
    }

    /// The first file's manifest, whose settings hold for all.
    pub(crate) fn manifest(&self) -> Option<&Manifest> {
        self.files[0].manifest.as_ref()
    }

    pub(crate) fn manifests(&self) -> impl Iterator<Item = &Manifest> {
        self.files.iter().flat_map(|file| &file.manifest)
    }

    pub(crate) fn machines(&self) -> impl Iterator<Item = &Machine> {
        self.manifests().flat_map(Manifest::machines)
    }

    pub(crate) fn is_from_a_debug_build(&self) -> bool {
        self.machines().any(|machine| machine.profile == "debug")
    }

    /// The rows that have been read.
    pub(crate) fn rows(&self) -> u64 {
        self.files.iter().flat_map(|file| file.rows).sum()
    }

    /// The real paths of the results, and of the puzzle files on their command lines.
    pub(crate) fn sources(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().chain(&self.doubles).flat_map(ResultFile::sources)
    }

    /// The number of shards into which the job was split, if it was.
    pub(crate) fn shard_count(&self) -> Option<u32> {
        self.files[0].shard().map(|shard| shard.count())
    }

    pub(crate) fn shard_numbers(&self) -> impl Iterator<Item = u32> {
        self.files.iter().filter_map(ResultFile::shard_number)
    }

    pub(crate) fn lacks_shards(&self) -> bool {
        self.shard_count().is_some_and(|count| self.files.len() < count as usize)
    }

    pub(crate) fn comparison(&self) -> Option<&Comparison> {
        self.manifest()?.comparison.as_ref()
    }

    /// The `comparison` of each shard.
    pub(crate) fn comparisons(&self) -> impl Iterator<Item = &Comparison> {
        self.manifests().flat_map(|manifest| &manifest.comparison)
    }

    /// The built-in solver that has this name in the rows, if it is one.
    pub(crate) fn built_in(&self, solver: &str) -> Option<SolverSpec> {
        let renamed = self.manifest().and_then(|manifest| manifest.built_in.get(solver));
        let name = renamed.map_or(solver, String::as_str);
        name.parse().ok().filter(|_| self.outside(solver).next().is_none())
    }

    /// What each shard says of a solver that is not Ninefold's.
    pub(crate) fn outside(&self, solver: &str) -> impl Iterator<Item = &Outside> {
        self.manifests().filter_map(move |manifest| manifest.outside.get(solver))
    }

    /// The share of a core that other programs took, in the worst shard, if some solver's times may
    /// hold its waits for a processor.
    pub(crate) fn paused_share(&self) -> Option<f64> {
        let shares = self.manifests().map(|it| it.paused_share);
        shares.chain(self.comparisons().map(|it| it.paused_share)).flatten().reduce(f64::max)
    }

    pub(crate) fn was_busy(&self) -> bool {
        self.paused_share().is_some_and(|share| share >= BUSY_SHARE)
    }

    /// By name. An unfinished shard may know less about an input than the others do.
    pub(crate) fn inputs(&self) -> HashMap<&str, &InputRecord> {
        let mut inputs = HashMap::new();
        for input in self.manifests().flat_map(|manifest| &manifest.inputs) {
            let known = inputs.entry(input.dataset.as_str()).or_insert(input);
            if known.records.is_none() && input.records.is_some() {
                *known = input;
            }
        }
        inputs
    }

    pub(crate) fn task(&self) -> Option<&TaskRecord> {
        Some(&self.manifest()?.task)
    }

    pub(crate) fn solution_limit(&self) -> Option<u64> {
        Some(self.task()?.limit)
    }

    /// The thread count and wall time of a whole `solve` run whose rows are all here. Every shard
    /// reads the whole input, so shards have none. Nor has a run whose cores were not free.
    pub(crate) fn wall_clock(&self) -> Option<(usize, u64)> {
        let manifest = self.manifest().filter(|_| self.shard_count().unwrap_or(1) == 1)?;
        let is_whole_solve = manifest.comparison.is_none() && manifest.rows == Some(self.rows());
        let threads = manifest.threads.first().filter(|&&threads| threads > 0)?;
        Some((*threads, manifest.elapsed_ns?))
            .filter(|_| is_whole_solve && manifest.busy_share.is_none())
    }

    /// Everything that must be equal before the times of two runs are pooled, by name.
    pub(crate) fn conditions(&self) -> Vec<(&'static str, String)> {
        let Some(manifest) = self.manifest() else { return Vec::new() };
        let task = &manifest.task;
        let or_none = |limit: Option<String>| limit.unwrap_or_else(|| "none".into());
        let as_given = self.comparison().is_none_or(|comparison| comparison.as_given);
        let part = self.shard_count().filter(|_| self.lacks_shards());
        let part =
            part.map(|count| format!("only {} of {count} shards", ranges(self.shard_numbers())));
        let machine = MACHINE_FACTS.map(|(name, fact)| {
            let values: BTreeSet<_> = self.machines().map(fact).collect();
            (name, list(&Vec::from_iter(values)))
        });
        let job = [
            ("Ninefold version", manifest.program_version.clone()),
            ("clock", manifest.clock.to_string()),
            ("command", manifest.command.clone()),
            ("task", format!("find up to {}", counted(task.limit, "solution"))),
            ("time-out", or_none(task.timeout_ns.map(|limit| duration(limit as f64)))),
            ("guess limit", or_none(task.max_guesses.map(|limit| limit.to_string()))),
            ("puzzles", if as_given { "as given" } else { "random equivalents" }.into()),
            ("extent", part.unwrap_or_else(|| "the whole job".into())),
        ];
        machine.into_iter().chain(job).collect()
    }

    /// The known conditions that differ, by name, with this run's value and the other's.
    pub(crate) fn unlike_conditions(&self, other: &Self) -> Vec<(&'static str, [String; 2])> {
        let pairs = self.conditions().into_iter().zip(other.conditions());
        pairs
            .filter(|(ours, theirs)| ours != theirs)
            .map(|((name, ours), (_, theirs))| (name, [ours, theirs]))
            .collect()
    }

    /// The same, each as `name (this run's against the other's)`.
    pub(crate) fn differences(&self, other: &Self) -> Vec<String> {
        let unlike = self.unlike_conditions(other).into_iter();
        unlike.map(|(name, [ours, theirs])| format!("{name} ({ours} against {theirs})")).collect()
    }
}
