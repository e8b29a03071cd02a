//! What `compare` noted about the machine and the solvers while it ran.

use std::collections::BTreeSet;

use ninefold_results::{Comparison, LAST_WORDS, Pass};
use ninefold_text::without_folders;

use super::notice::Notice;
use crate::{
    read::Run,
    words::{list, share},
};

/// How much of a core other programs took, if that may be in the times.
pub(crate) fn paused(run: &Run) -> Option<String> {
    let scope = if run.files.len() > 1 { " in the worst shard" } else { "" };
    Some(format!("{} of the time that was watched{scope}", share(run.paused_share()?)))
}

/// What a busy machine has left in a run's times, and what it has kept out of them.
pub(super) fn busy_machine(run: &Run) -> Option<String> {
    let paused = paused(run).filter(|_| run.was_busy()).map(|paused| {
        format!(
            " Other programs had the processor for {paused}, and some solvers' times include that \
             wait. Repeat the run on an idle machine."
        )
    });
    let cases = Vec::from_iter(paused.into_iter().chain(rates_left_out(run)));
    let name = run.name();
    (!cases.is_empty())
        .then(|| format!("The machine was busy while {name} was made.{}", cases.concat()))
}

fn rates_left_out(run: &Run) -> Option<String> {
    if run.manifests().any(|manifest| manifest.busy_share.is_some()) {
        return Some(
            " The rate of the whole command is left out, because the cores were not free.".into(),
        );
    }
    let kinds = |passes: fn(&Comparison) -> &[Pass]| {
        let all = run.comparisons().flat_map(passes);
        BTreeSet::from_iter(all.map(|pass| (pass.threads, &pass.dataset)))
    };
    let (disturbed, kept) = (kinds(|it| &it.disturbed), kinds(|it| &it.throughput));
    let lost = BTreeSet::from_iter(disturbed.difference(&kept).map(|(threads, _)| threads));
    let threads = list(&Vec::from_iter(lost.iter().map(|threads| threads.to_string())));
    (!lost.is_empty()).then(|| {
        format!(" Throughput on {threads} threads is left out wherever the cores were not free.")
    })
}

/// Each warning about a solver once, however many shards have it.
pub(super) fn about_solvers(runs: &[Run]) -> Vec<Notice> {
    let all = runs.iter().flat_map(Run::comparisons).flat_map(|it| &it.warnings);
    let all = all.flat_map(|(solver, warnings)| warnings.iter().map(move |it| (solver, it)));
    let notice = |(solver, warning): (&String, &String)| {
        // Only the headline is published, and a solver's own words may hold a secret.
        let warning = without_folders(warning).replacen(LAST_WORDS, "\n", 1);
        let mut lines = warning.lines();
        let headline = format!("Solver {solver}: {}", lines.next().unwrap_or_default());
        Notice { headline, details: lines.map(String::from).collect() }
    };
    BTreeSet::from_iter(all).into_iter().map(notice).collect()
}
