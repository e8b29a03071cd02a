//! The results in a few sentences.

use std::cmp::Reverse;

use itertools::Itertools;
use ninefold_text::{counted, grouped, list};

use super::{
    changes::changes,
    evenness,
    phrases::{about_faults, bases, on},
    race::{lead, no_different, tied_pairs, ties},
};
use crate::{
    analysis::{Analysis, Entry, Marks, Race, Rate, Verdict},
    stats::{Bound, FEW_PUZZLES, NOISE_FLOOR},
    words::{about_rough, factor, if_any, number, percent, remark, spelled},
};

/// The main results, one sentence or two each.
pub(crate) fn findings(analysis: &Analysis) -> Vec<String> {
    let mut findings: Vec<_> =
        analysis.baseline.iter().flat_map(|it| changes(it, analysis)).collect();
    findings.push(about_faults(&analysis.races));
    match analysis.races.as_slice() {
        [] => findings.push("No record was a puzzle, so there is nothing to measure.".into()),
        [race] => findings.extend([lead(race)].into_iter().chain(ties(race))),
        races => findings.extend(winners(races).into_iter().chain(ties_everywhere(analysis))),
    }
    findings.extend(startups(analysis));
    findings.push(evenness::of_races(&analysis.races));
    findings.extend(timeouts(analysis));
    findings.extend(failures_in_passes(&analysis.races));
    findings.extend(scaling(analysis));
    findings.extend(small_samples(&analysis.races));
    findings.extend(single_round(analysis));
    findings.retain(|finding| !finding.is_empty());
    findings
}

fn ties_everywhere(analysis: &Analysis) -> Option<String> {
    let mut all = analysis.races.iter().map(|race| tied_pairs(race, |_, _| true));
    let mut common = all.next()?;
    for pairs in all {
        common.retain(|&[a, b]| pairs.contains(&[a, b]) || pairs.contains(&[b, a]));
    }
    no_different(&common, " on every dataset")
}

/// A sentence for each solver that won outright somewhere, and one for each set of tied leaders.
fn winners(races: &[Race]) -> Vec<String> {
    let leaders = Vec::from_iter(
        races.iter().map(|it| it.leaders().iter().map(Entry::name).sorted().collect_vec()),
    );
    let mut won = leaders.iter().zip(races).into_group_map();
    let groups = leaders.iter().filter_map(|names| won.remove_entry(names));
    let is_unclear = |race: &&Race| {
        let has_runner_up = race.lists[0].len() > 1;
        !race.lists[1].is_empty()
            || has_runner_up && race.speedups[&(0, 1)].verdict != Verdict::Faster
    };
    let sentence = |(leaders, won): (&Vec<&str>, Vec<&Race>)| {
        let datasets = match won.len() {
            count if count == races.len() && count > 2 => format!("all {count} datasets"),
            _ => list(won.iter().map(|race| &race.dataset)),
        };
        match (leaders.as_slice(), won.as_slice()) {
            ([_], [race]) => lead(race),
            ([], _) => format!("On {datasets}, no solver can be ranked."),
            ([_], _) if won.iter().any(is_unclear) => won.iter().map(|race| lead(race)).join(" "),
            ([winner], _) => repeated_winner(winner, &datasets, &won),
            _ => format!("{} led on {datasets}, with no clear winner.", list(leaders)),
        }
    };
    groups.sorted_by_key(|(_, won)| Reverse(won.len())).map(sentence).collect()
}

/// One solver that won on several datasets.
fn repeated_winner(winner: &str, datasets: &str, won: &[&Race]) -> String {
    let contested = won.iter().filter(|race| race.ranked().len() > 1);
    let leads = contested.filter_map(|&race| Some((race, race.speedups.get(&(0, 1))?.estimate)));
    if let Some((race, lead)) = leads.min_by(|a, b| a.1.value.total_cmp(&b.1.value)) {
        return format!(
            "{winner} was fastest on {datasets}. The closest race was on {}, where it was {} as \
             fast as {}.",
            race.dataset,
            spelled(&lead, factor),
            race.entries[1].name(),
        );
    }
    let mut rates = Vec::from_iter(won.iter().map(|race| race.entries[0].rate().estimate));
    rates.sort_by(|a, b| a.value.total_cmp(&b.value));
    format!(
        "{winner} solved from {} to {} puzzles a second {}, depending on the dataset.",
        spelled(&rates[0], number),
        spelled(&rates[rates.len() - 1], number),
        bases(won.iter().map(|race| &race.entries[0])),
    )
}

fn startups(analysis: &Analysis) -> Option<String> {
    analysis.entries().find(|entry| entry.series.process().is_some())?;
    let are_apart = analysis.races.iter().any(|race| !race.lists[1].is_empty());
    Some(format!(
        "A program's times include the start of a process for each puzzle, and every solver \
         stopped at its first solution.{}",
        remark(
            are_apart,
            " That start hides how the programs compare with the other solvers, so they are ranked \
             among themselves, as P1, P2 and so on."
        )
    ))
}

fn timeouts(analysis: &Analysis) -> Option<String> {
    let timed_out = analysis.marks().into_iter().filter(|marks| marks.timeouts > 0);
    if_any(timed_out.map(|marks| success_rate(&marks, &analysis.races)), |rates| {
        format!(
            "Some attempts timed out or were given up: {rates}. A figure that includes one is only \
             a bound."
        )
    })
}

/// Also names the solver's worst dataset, which a total over all would hide.
fn success_rate(marks: &Marks, races: &[Race]) -> String {
    let solver = marks.label.name;
    let own = || races.iter().filter_map(|race| Some((race, &race.entry(solver)?.series)));
    let worst = own().min_by(|a, b| a.1.finished_share().total_cmp(&b.1.finished_share()));
    let worst = worst.filter(|_| own().count() > 1).map_or("".into(), |(race, it)| {
        format!(" ({} on {})", percent(it.finished(), it.attempts()), race.dataset)
    });
    let rate = percent(marks.correct, marks.attempts);
    format!("{solver} finished {rate} of {}{worst}", counted(marks.attempts, "attempt"))
}

/// The time-outs in throughput passes, for solvers whose rows have none.
fn failures_in_passes(races: &[Race]) -> Option<String> {
    let cases = races.iter().flat_map(|race| {
        let finishers =
            race.entries.iter().filter(|it| it.series.finished() == it.series.attempts());
        finishers.filter(|entry| entry.rate().unfinished > 0).map(|entry| {
            let Rate { unfinished, attempts, .. } = *entry.rate();
            let (unfinished, attempts) = (grouped(unfinished), counted(attempts, "attempt"));
            format!("{} ({unfinished} of {attempts})", on(entry.name(), race))
        })
    });
    if_any(cases, |it| format!("Time-outs in the throughput passes make these rates bounds: {it}."))
}

fn small_samples(races: &[Race]) -> Option<String> {
    let small = races.iter().flat_map(|race| {
        let entries = race.entries.iter().filter(|entry| entry.series.is_rough());
        entries.map(|entry| on(entry.name(), race))
    });
    let small = Vec::from_iter(small);
    if small.len() > 1 && races.iter().flat_map(|race| &race.entries).count() == small.len() {
        return Some(about_rough("Every result"));
    }
    if_any(small, |it| {
        format!("These results rest on fewer than {FEW_PUZZLES} puzzles and are rough: {it}.")
    })
}

/// The typical gain from one thread to the most.
fn scaling(analysis: &Analysis) -> Option<String> {
    let trusted = analysis.entries().filter(|entry| entry.series.fault.is_none());
    let all = trusted.map(|entry| &entry.throughput.gains);
    let from_one = all.filter(|gains| matches!(gains.as_slice(), [(1, _), _, ..])).flatten();
    let most = from_one.clone().map(|&(threads, _)| threads).max()?;
    let mut gains: Vec<f64> = from_one
        .filter(|(threads, gain)| *threads == most && gain.bound == Bound::Exact)
        .map(|(_, gain)| gain.value)
        .collect();
    gains.sort_by(f64::total_cmp);
    let (least, greatest) = (factor(*gains.first()?), factor(*gains.last()?));
    let median = factor((gains[(gains.len() - 1) / 2] + gains[gains.len() / 2]) / 2.0);
    let range = format!(" (the median of {} cases, from {least} to {greatest})", gains.len());
    let range = remark(gains.len() > 1, &range);
    let is_implausible = gains.last()? / most as f64 > NOISE_FLOOR;
    let doubt = format!(" A gain above {most}× points to a noisy machine.");
    let doubt = remark(is_implausible, &doubt);
    Some(format!("{most} threads gave {median} the throughput of one{range}.{doubt}"))
}

fn single_round(analysis: &Analysis) -> Option<String> {
    let earlier = analysis.changes.iter().map(|it| it.before.rounds);
    let rates = analysis.entries().map(|entry| entry.rate().rounds);
    let rounds: Vec<_> = rates.chain(earlier).collect();
    let which = if rounds.iter().all(|&count| count == 1) { "The" } else { "Some" };
    rounds.contains(&1).then(|| {
        format!(
            "{which} figures rest on one round, so their intervals leave out run-to-run noise, \
             which is often the larger part."
        )
    })
}
