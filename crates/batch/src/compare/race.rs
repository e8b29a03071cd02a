//! The rounds on one dataset, in which the solvers take turns.

use std::{collections::BTreeMap, mem};

use ninefold_results::{Comparison, Pass};
use ninefold_text::printable;

use super::{
    contestant::Contestant,
    latency::LatencyPass,
    results_file::ResultsFile,
    rules::{Round, Rules},
    sample::Sample,
    sequence::{PuzzleSequence, mix},
    throughput::ThroughputPass,
};
use crate::{Error, clock::probe_load, outside::Team, runner::Context};

/// Adds to `comparison` the passes of each round that comes to its end.
pub(super) fn race<'a>(
    sample: &'a Sample,
    rules: &Rules,
    solvers: impl Iterator<Item = &'a mut Team>,
    context: &Context,
    results: &mut ResultsFile,
    comparison: &mut Comparison,
) -> Result<(), Error> {
    let warm_ups = PuzzleSequence::new(&sample.puzzles, Some(mix([rules.seed])));
    let mut contestants: Vec<_> = solvers
        .take_while(|_| !sample.puzzles.is_empty() && !context.is_cancelled())
        .map(|team| Contestant::warmed_up(team, warm_ups, rules.share))
        .collect();
    let (mut kept, mut disturbed, mut loads) = (Vec::new(), Vec::new(), Vec::new());
    for repeat in (1..=rules.repeats).take_while(|_| !context.is_cancelled()) {
        let dataset = printable(sample.dataset.as_str());
        context.progress.set_message(format!("({dataset}, round {repeat})"));
        let round = &Round { rules, sample, repeat };

        let mut latency: Vec<_> =
            contestants.iter().map(|it| LatencyPass::new(round, it)).collect();
        interleave(round, latency.len(), context, results, |pass, due, results| {
            Ok(latency[pass].advance(&mut contestants[pass], due, results))
        })?;
        if context.is_cancelled() {
            break;
        }

        let mut passes = Vec::new();
        for (solver, pass) in latency.iter().enumerate().filter(|(_, it)| !it.counts.is_empty()) {
            let on = |&threads| ThroughputPass::new(round, &contestants[solver], threads, pass);
            passes.extend(rules.threads.iter().map(|threads| (solver, on(threads))));
        }
        interleave(round, passes.len(), context, results, |pass, due, results| {
            let (solver, pass) = &mut passes[pass];
            pass.advance(&mut contestants[*solver], due, results)
        })?;
        let mut probes = BTreeMap::new();
        let mut load = |threads| *probes.entry(threads).or_insert_with(|| probe_load(threads));
        for (solver, pass) in passes.into_iter().filter(|_| !context.is_cancelled()) {
            let was_disturbed = pass.was_disturbed(&contestants[solver], &mut load);
            if was_disturbed { &mut disturbed } else { &mut kept }.push(pass.record);
        }
        for contestant in &mut contestants {
            loads.extend(mem::take(&mut contestant.elapsed).may_hide_waits().then(|| load(1)));
        }

        // A solver stays only if it has time for another whole round.
        let mut spent = latency.iter().map(|pass| pass.quota.spent);
        contestants.retain_mut(|contestant| {
            let spent = spent.next().unwrap_or_default();
            contestant.time_left = contestant.time_left.saturating_sub(spent);
            contestant.time_left >= spent
        });
    }
    keep_whole_thread_counts(&mut kept, &mut disturbed);
    comparison.throughput.append(&mut kept);
    comparison.disturbed.append(&mut disturbed);
    let load = (!loads.is_empty()).then(|| loads.iter().sum::<f64>() / loads.len() as f64);
    comparison.paused_share = comparison.paused_share.into_iter().chain(load).reduce(f64::max);
    Ok(())
}

/// If one solver has no pass left on some number of threads, none keeps any. Its rate would
/// otherwise be missing beside the others', or be replaced by one of another kind.
fn keep_whole_thread_counts(kept: &mut Vec<Pass>, disturbed: &mut Vec<Pass>) {
    let is_lost = |lost: &&Pass| {
        !kept.iter().any(|pass| (&pass.solver, pass.threads) == (&lost.solver, lost.threads))
    };
    let lost = Vec::from_iter(disturbed.iter().filter(is_lost).map(|pass| pass.threads));
    disturbed.extend(kept.extract_if(.., |pass| lost.contains(&pass.threads)));
}

/// Has `count` passes take turns, each until it has come as far as is due. Rows are written
/// between turns, when no clock runs.
fn interleave(
    round: &Round<'_>,
    count: usize,
    context: &Context,
    results: &mut ResultsFile,
    mut advance: impl FnMut(usize, f64, &mut ResultsFile) -> Result<Option<usize>, Error>,
) -> Result<(), Error> {
    let turns = round.rules.turns_in_a_pass;
    for turn in 1..=turns {
        let due = turn as f64 / turns as f64;
        for pass in round.order(count, turn) {
            while !context.is_cancelled() {
                let Some(puzzles) = advance(pass, due, results)? else { break };
                context.progress.advance(puzzles as u64, 0);
            }
        }
        results.flush()?;
        context.progress.advance(0, 1);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_count_is_kept_for_all_solvers_or_for_none() {
        let pass = |(solver, threads): (&str, _)| Pass {
            solver: solver.into(),
            threads,
            ..Pass::default()
        };
        let mut kept = [("a", 1), ("b", 1), ("a", 2), ("b", 2), ("a", 4)].map(pass).into();
        let mut disturbed = [("b", 2), ("b", 4)].map(pass).into();
        keep_whole_thread_counts(&mut kept, &mut disturbed);
        assert_eq!(kept, [("a", 1), ("b", 1), ("a", 2), ("b", 2)].map(pass));
        assert_eq!(disturbed, [("b", 2), ("b", 4), ("a", 4)].map(pass));
    }
}
