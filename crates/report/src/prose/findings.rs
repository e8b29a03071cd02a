//! The results in a few sentences.

use ninefold_batch::{
    results::Status,
    text::{counted, grouped},
};

use crate::{
    analysis::{Analysis, Baseline, Basis, Change, Entry, Race, Speedup, Verdict},
    stats::{Bound, Estimate},
    words::{basis, factor, interval, list, number, percent, spelled, time},
};

/// What a reader in a hurry should take away.
pub(crate) fn findings(analysis: &Analysis) -> Vec<String> {
    let mut findings: Vec<_> =
        analysis.baseline.iter().flat_map(|it| changes(it, analysis)).collect();
    match analysis.races.as_slice() {
        [] => findings.push("No record was a puzzle, so there is nothing to measure.".into()),
        [race] => findings.extend([lead(race)].into_iter().chain(ties(race))),
        races => findings.extend(winners(races).into_iter().chain(lasting_ties(analysis))),
    }
    findings.extend(timeouts(analysis));
    findings.extend(scaling(analysis));
    findings.extend(single_round(analysis));
    findings
}

/// Who was fastest on one dataset, and by how much.
pub(crate) fn lead(race: &Race) -> String {
    let dataset = &race.dataset.name;
    let [first, rest @ ..] = race.ranked() else {
        return format!("On {dataset}, every solver either finished nothing or answered wrongly.");
    };
    let (name, rate) = (first.name(), first.rate());
    let speed = format!("{} puzzles a second {}", spelled(&rate.estimate, number), basis(rate));
    let Some(second) = rest.first().map(Entry::name) else {
        let (timing, times) = first.series.main_times();
        let (median, longest) = (time(times.percentile(50)), time(times.maximum()));
        return format!(
            "On {dataset}, {name} solved {speed}. Its median {timing} time was {median} and its \
             longest {longest}."
        );
    };
    match race.speedups.get(&(0, 1)) {
        Some(speedup) if Verdict::of(&speedup.estimate) == Verdict::Faster => format!(
            "On {dataset}, {name} was fastest, with {speed}. On {}, it was {} as fast as the \
             runner-up, {second} ({}).",
            common_ground(speedup),
            spelled(&speedup.estimate, factor),
            labelled_interval(&speedup.estimate),
        ),
        Some(speedup) => format!(
            "On {dataset}, {name} had the highest throughput, {speed}, but was not clearly faster \
             than {second} on {} ({}, {}: {}).",
            common_ground(speedup),
            spelled(&speedup.estimate, factor),
            labelled_interval(&speedup.estimate),
            Verdict::of(&speedup.estimate).words(),
        ),
        None => format!(
            "On {dataset}, {name} had the highest throughput, {speed}. It shares no grid with \
             {second}, which came next, so there is no paired speed-up."
        ),
    }
}

/// How much of a dataset the solvers met.
pub(crate) fn coverage(race: &Race) -> String {
    let most = race.entries.iter().map(|entry| entry.series.puzzles()).max().unwrap_or(0);
    let malformed = race.dataset.most_malformed().map_or(0, |malformed| malformed.count);
    let scope = match race.dataset.records.map(|records| records.saturating_sub(malformed)) {
        Some(all) if all > most => {
            format!("{} of the file's {}", grouped(most), counted(all, "puzzle"))
        }
        Some(all) if all == most && most > 1 => format!("all {}", counted(most, "puzzle")),
        _ => counted(most, "puzzle"),
    };
    let is_drawn = race.entries.iter().all(|entry| entry.rate().basis == Basis::Passes);
    let choice = if is_drawn && most > 1 { ", drawn in a seeded random order" } else { "" };
    let fewer = race.entries.iter().filter(|entry| entry.series.puzzles() < most);
    let fewer: Vec<_> =
        fewer.map(|it| format!("{} ({})", it.name(), grouped(it.series.puzzles()))).collect();
    match fewer.len() {
        0 => format!("The results cover {scope}{choice}."),
        _ => format!(
            "The results cover {scope}{choice}. Some solvers reached fewer: {}.",
            list(&fewer)
        ),
    }
}

fn common_ground(speedup: &Speedup) -> String {
    let puzzles = counted(speedup.puzzles, "puzzle");
    let choice = if speedup.is_sampled { "a sample of" } else { "the" };
    format!("{choice} {puzzles} that both attempted")
}

fn labelled_interval(estimate: &Estimate) -> String {
    match estimate.interval {
        Some(_) => format!("95% interval {}", interval(estimate)),
        None => "no interval".into(),
    }
}

fn tied_pairs(race: &Race) -> Vec<[&str; 2]> {
    let ranked = race.speedups.keys().filter(|&&(_, second)| second < race.ranked().len());
    let tied = ranked.filter(|&&(a, b)| race.verdict(a, b) == Some(Verdict::WithinNoise));
    tied.map(|&(a, b)| [race.entries[a].name(), race.entries[b].name()]).collect()
}

/// The pairs that one dataset could not tell apart.
pub(crate) fn ties(race: &Race) -> Option<String> {
    no_different(&tied_pairs(race), "")
}

fn lasting_ties(analysis: &Analysis) -> Option<String> {
    let mut all = analysis.races.iter().map(tied_pairs);
    let mut lasting = all.next()?;
    for pairs in all {
        lasting.retain(|&[a, b]| pairs.contains(&[a, b]) || pairs.contains(&[b, a]));
    }
    no_different(&lasting, " on every dataset")
}

fn no_different(pairs: &[[&str; 2]], scope: &str) -> Option<String> {
    const MOST: usize = 6;
    let named: Vec<_> = pairs.iter().take(MOST).map(|pair| list(pair)).collect();
    match pairs.len() {
        0 => None,
        1 => Some(format!("{} are no different{scope}: the gap is within noise.", named[0])),
        count => {
            let more =
                if count > MOST { format!("; and {} more", count - MOST) } else { "".into() };
            let named = named.join("; ");
            Some(format!("These pairs are no different{scope}, within noise: {named}{more}."))
        }
    }
}

/// A sentence for each solver that won outright somewhere, and one for the open races.
fn winners(races: &[Race]) -> Vec<String> {
    let mut groups: Vec<(Vec<&str>, Vec<&Race>)> = Vec::new();
    for race in races {
        let mut leaders: Vec<_> = race.leaders().into_iter().map(Entry::name).collect();
        leaders.sort_unstable();
        match groups.iter_mut().find(|(known, _)| *known == leaders) {
            Some((_, won)) => won.push(race),
            None => groups.push((leaders, vec![race])),
        }
    }
    groups.sort_by_key(|(_, won)| std::cmp::Reverse(won.len()));
    let sentence = |(leaders, won): &(Vec<&str>, Vec<&Race>)| {
        let datasets = match won.len() {
            count if count == races.len() && count > 2 => format!("all {count} datasets"),
            _ => list(&won.iter().map(|race| &race.dataset.name).collect::<Vec<_>>()),
        };
        match (leaders.as_slice(), won.as_slice()) {
            ([_], [race]) => lead(race),
            ([], _) => format!("On {datasets}, every solver finished nothing or answered wrongly."),
            ([winner], _) => sweep(winner, &datasets, won),
            _ => format!("On {datasets}, {} led, with no clear winner among them.", list(leaders)),
        }
    };
    groups.iter().map(sentence).collect()
}

/// One solver's range over several datasets.
fn sweep(winner: &str, datasets: &str, won: &[&Race]) -> String {
    let range = |mut figures: Vec<(&Race, Estimate)>, format| {
        figures.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));
        let end = |(race, figure): &(&Race, Estimate)| {
            format!("{} on {}", spelled(figure, format), race.dataset.name)
        };
        Some(format!("from {} to {}", end(figures.first()?), end(figures.get(1..)?.last()?)))
    };
    let rates = won.iter().map(|&race| (race, race.entries[0].rate().estimate)).collect();
    let rates = range(rates, number).unwrap_or_default();
    let speed =
        format!("In puzzles a second {}, {winner} ran {rates}.", basis(won[0].entries[0].rate()));
    let contested = won.iter().filter(|race| race.ranked().len() > 1);
    let leads = contested.filter_map(|&race| Some((race, race.speedups.get(&(0, 1))?.estimate)));
    match range(leads.collect(), factor) {
        Some(leads) => format!(
            "{winner} was fastest on {datasets}. Its speed-up over the runner-up went {leads}. \
             {speed}"
        ),
        None => speed,
    }
}

fn timeouts(analysis: &Analysis) -> Option<String> {
    let share = |solver: &str| {
        let own = analysis.entries().filter(|entry| entry.name() == solver);
        let (timeouts, attempts) = own.fold((0, 0), |(timeouts, attempts), entry| {
            (timeouts + entry.series.count(Status::Timeout), attempts + entry.series.attempts())
        });
        let (part, whole) = (grouped(timeouts), counted(attempts, "attempt"));
        (timeouts > 0)
            .then(|| format!("{solver} on {part} of {whole} ({})", percent(timeouts, attempts)))
    };
    let shares: Vec<_> = analysis.solvers().into_iter().filter_map(share).collect();
    (!shares.is_empty()).then(|| {
        format!("Time-outs stopped {}. A figure that includes one is only a bound.", list(&shares))
    })
}

/// The typical gain from one thread to the most.
fn scaling(analysis: &Analysis) -> Option<String> {
    let rates = || analysis.entries().map(|entry| &entry.throughput.by_threads);
    let most = rates().flatten().map(|rate| rate.threads).max()?;
    let mut gains: Vec<f64> = rates()
        .filter(|rates| rates.iter().all(|rate| rate.estimate.bound == Bound::Exact))
        .filter_map(|rates| rates.first().zip(rates.last()))
        .filter(|(one, many)| most > 1 && one.threads == 1 && many.threads == most)
        .map(|(one, many)| many.estimate.value / one.estimate.value)
        .collect();
    gains.sort_by(f64::total_cmp);
    let (least, greatest) = (factor(*gains.first()?), factor(*gains.last()?));
    let median = factor((gains[(gains.len() - 1) / 2] + gains[gains.len() / 2]) / 2.0);
    let range = format!(" (the median of {} cases, from {least} to {greatest})", gains.len());
    let range = if gains.len() > 1 { &range } else { "" };
    Some(format!("{most} threads gave {median} the throughput of one{range}."))
}

fn single_round(analysis: &Analysis) -> Option<String> {
    let earlier = analysis.baseline.iter().flat_map(|it| &it.changes).map(|it| it.before.rounds);
    let pairs = analysis.races.iter().flat_map(|race| race.speedups.values()).map(|it| it.rounds);
    let rates = analysis.entries().map(|entry| entry.rate().rounds);
    let rounds: Vec<_> = rates.chain(pairs).chain(earlier).collect();
    let which = if rounds.iter().all(|&count| count == 1) { "The" } else { "Some" };
    rounds.contains(&1).then(|| {
        format!(
            "{which} figures rest on one round, so their intervals leave out run-to-run noise, \
             which is often the larger part."
        )
    })
}

fn changes(baseline: &Baseline, analysis: &Analysis) -> Vec<String> {
    let headlines: Vec<_> = baseline.changes.iter().filter(|change| change.is_headline).collect();
    let named = |verdict| -> Vec<String> {
        let name = |change: &&Change| {
            format!("{} on {} ({})", change.solver, change.dataset, spelled(&change.ratio, factor))
        };
        headlines.iter().filter(|it| Verdict::of(&it.ratio) == verdict).map(name).collect()
    };
    let mut sentences = Vec::new();
    for verdict in [Verdict::Slower, Verdict::Faster] {
        let cases = named(verdict);
        if !cases.is_empty() {
            sentences.push(format!("Now {} than the baseline: {}.", verdict.words(), list(&cases)));
        }
    }
    if headlines.is_empty() {
        sentences.push("The baseline has no dataset and solver in common with this run.".into());
        return sentences;
    }
    if sentences.is_empty() {
        sentences.push("No solver is clearly faster or slower than in the baseline.".into());
    }
    for (place, races) in [("the baseline", &baseline.races), ("this run", &analysis.races)] {
        let alone = unmatched(races, &headlines);
        sentences
            .extend((!alone.is_empty()).then(|| format!("Only in {place}: {}.", list(&alone))));
    }
    sentences
}

fn unmatched(races: &[Race], changes: &[&Change]) -> Vec<String> {
    let cases =
        races.iter().flat_map(|race| race.entries.iter().map(|it| (&race.dataset.name, it)));
    cases
        .filter(|(dataset, entry)| {
            !changes.iter().any(|it| it.dataset == **dataset && it.solver == entry.name())
        })
        .map(|(dataset, entry)| format!("{} on {dataset}", entry.name()))
        .collect()
}
