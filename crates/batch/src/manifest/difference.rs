//! Whether two runs did the same job.

use std::{collections::BTreeSet, fmt, time::Duration};

use super::Manifest;
use crate::Shard;

enum Difference {
    Setting { name: String, ours: String, theirs: String },
    Contents { dataset: String },
}

impl Manifest {
    /// The first thing, in words, that keeps two runs from being parts of one job: the command,
    /// an input, the number of shards, or a setting that shapes the rows. Machines may differ.
    pub fn job_difference(&self, other: &Self) -> Option<String> {
        self.difference(other).map(|difference| match difference {
            Difference::Setting { name, ours, theirs } => {
                format!("{name} ({ours} against {theirs})")
            }
            Difference::Contents { dataset } => format!("the contents of {dataset}"),
        })
    }

    /// Why the run `now` cannot take this one's rows for its own.
    pub(crate) fn obstacle_to_resuming(&self, now: &Self) -> Option<String> {
        let [was, is] = [self, now].map(|run| run.shard.unwrap_or(Shard::WHOLE));
        if was != is {
            return Some(format!(
                "--shard was {} and is now {}",
                or_none(self.shard),
                or_none(now.shard)
            ));
        }
        self.difference(now).map(|difference| match difference {
            Difference::Setting { name, ours, theirs } => {
                format!("{name} was {ours} and is now {theirs}")
            }
            Difference::Contents { dataset } => format!("{dataset} has changed"),
        })
    }

    fn difference(&self, other: &Self) -> Option<Difference> {
        let flags: BTreeSet<_> = self.options.keys().chain(other.options.keys()).collect();
        let mut pairs = self.settings(&flags).into_iter().zip(other.settings(&flags));
        if let Some(((name, ours), (_, theirs))) = pairs.find(|(ours, theirs)| ours != theirs) {
            return Some(Difference::Setting { name: name.into(), ours, theirs });
        }
        // An unfinished run has no hash for a pipe.
        let (changed, _) = self.inputs.iter().zip(&other.inputs).find(|(ours, theirs)| {
            ours.hash.as_ref().zip(theirs.hash.as_ref()).is_some_and(|(a, b)| a != b)
        })?;
        Some(Difference::Contents { dataset: changed.dataset.clone() })
    }

    fn settings<'a>(&self, flags: &BTreeSet<&'a String>) -> Vec<(&'a str, String)> {
        let time = |ns| humantime::format_duration(Duration::from_nanos(ns));
        let names: Vec<_> = self.inputs.iter().map(|input| input.dataset.as_str()).collect();
        let comparison = self.comparison.as_ref();
        let mut settings = vec![
            ("the command", self.command.clone()),
            ("the program's version", self.program_version.clone()),
            ("the input", names.join(", ")),
            ("the number of shards", self.shard.map_or(1, Shard::count).to_string()),
            (if comparison.is_some() { "--solvers" } else { "--solver" }, self.solvers.join(", ")),
            ("--limit", self.task.limit.to_string()),
            ("--timeout", or_none(self.task.timeout_ns.map(time))),
            ("--max-guesses", or_none(self.task.max_guesses)),
            ("--seed", or_none(self.seed)),
            ("--sample", or_none(comparison.map(|it| it.sample))),
            ("--repeats", or_none(comparison.map(|it| it.repeats))),
            ("--budget", or_none(comparison.map(|it| time(it.budget_ns)))),
            ("--as-given", or_none(comparison.map(|it| it.as_given))),
        ];
        let value = |flag| self.options.get(flag).map_or("not given".into(), String::clone);
        settings.extend(flags.iter().map(|&flag| (flag.as_str(), value(flag))));
        settings
    }
}

fn or_none(value: Option<impl fmt::Display>) -> String {
    value.map_or("none".into(), |value| value.to_string())
}
