//! The tables of speeds and outcomes.

use std::{iter::once, slice};

use ninefold_results::{Status, Timing};
use ninefold_text::{counted, duration, grouped};

use super::{
    cells::{RATE_BOUNDS, RATIO_BOUNDS, ROUGH, marked, note_on_bounds, or_dash, row_of},
    table::{
        Cell,
        Content::{Number, Text},
        Table,
    },
};
use crate::{
    analysis::{Analysis, Basis, Change, Entry, Race, Rate, Speedup, Verdict},
    label::Label,
    prose::phrases::{VERDICTS, about_faults, about_rough, bases, on, per_second},
    stats::Distribution,
    words::{factor, interval, percent, remark, signed, time},
};

/// Every solver on every dataset. A mark takes the place of the speed.
pub(crate) fn overview(analysis: &Analysis) -> Table {
    let bounds = note_on_bounds(analysis.entries().map(|it| it.rate().estimate.bound), RATE_BOUNDS);
    let is_any_rough =
        analysis.entries().any(|it| it.series.is_rough() && it.series.fault.is_none());
    let title = format!("Puzzles a second {}", bases(analysis.entries()));
    let cell = |race: &Race, solver: &str| match race.entry(solver) {
        Some(Entry { series, .. }) if series.fault.is_some() => {
            Cell::new(series.mark().unwrap_or_default())
        }
        Some(entry) => {
            let speed = marked(per_second(entry.rate()), entry.series.is_rough());
            let speed = speed + remark(entry.is_demoted, " (finished fewer)");
            Cell::new(speed + remark(entry.series.counts_only(), " (count only)"))
        }
        None => Cell::new("–"),
    };
    let (races, solvers) = (&analysis.races, analysis.solvers());
    let table =
        Table::new("overview", &title, &format!("{bounds}{}", about_rough(ROUGH, is_any_rough)));
    // The longer side runs down the page.
    if races.len() > solvers.len() {
        let row = |race: &Race| {
            once(Cell::new(&race.dataset)).chain(solvers.iter().map(|it| cell(race, it))).collect()
        };
        return table
            .columns(Text, &["Dataset"])
            .columns(Number, &solvers)
            .rows(races.iter().map(row));
    }
    let datasets: Vec<_> = races.iter().map(|race| race.dataset.as_str()).collect();
    let row = |name| {
        let cells = races.iter().map(|race| cell(race, name));
        once(Cell::solver(Label { name, mark: None })).chain(cells).collect()
    };
    table.columns(Text, &["Solver"]).columns(Number, &datasets).rows(solvers.into_iter().map(row))
}

pub(crate) fn throughput(race: &Race) -> Table {
    let rates = || {
        race.entries.iter().flat_map(|entry| entry.throughput.all().map(move |rate| (entry, rate)))
    };
    let has = |wanted| rates().any(|(_, rate)| rate.basis == wanted);
    let mut notes = String::new();
    if has(Basis::RowTimes) {
        notes += " Row times cover the solving alone, per thread.";
    }
    if has(Basis::WallClock) {
        notes += " The wall clock also covers reading, checking and writing.";
    }
    notes += note_on_bounds(rates().map(|(_, rate)| rate.estimate.bound), RATE_BOUNDS);
    notes += &about_rough(ROUGH, race.entries.iter().any(|entry| entry.series.is_rough()));
    notes += &about_faults(slice::from_ref(race));
    let row = |(entry, rate): (&Entry, &Rate)| {
        let (rounds, interval) = (rate.rounds.to_string(), interval(&rate.estimate));
        let speed = marked(per_second(rate), entry.series.is_rough());
        let finished = percent(rate.attempts - rate.unfinished, rate.attempts);
        row_of(entry.label(), [timed_by(rate), speed, interval, rounds, finished])
    };
    Table::new("throughput", &on("Throughput", race), &notes)
        .columns(Text, &["Solver", "Timed"])
        .columns(Number, &["Puzzles/s", "95% interval", "Rounds", "Finished"])
        .rows(rates().map(row))
}

fn timed_by(rate: &Rate) -> String {
    let threads = counted(rate.threads as u64, "thread");
    match rate.basis {
        Basis::Passes => threads,
        Basis::RowTimes => "row times".into(),
        Basis::WallClock => format!("wall clock, {threads}"),
    }
}

pub(crate) fn times(race: &Race) -> Table {
    let all = || {
        let entries = race.entries.iter();
        entries
            .flat_map(|entry| entry.series.times.iter().map(move |(&kind, it)| (entry, kind, it)))
    };
    let mut notes = String::from(
        "Finished counts the attempts of all rounds that neither timed out nor were wrong. The \
         others count with the time that they used, and in the penalised mean as twice the \
         time-out.",
    );
    let bounds = all().map(|(.., times)| times.maximum().bound);
    notes += note_on_bounds(bounds, " A ≥ marks a time at or past an unfinished attempt.");
    if all().any(|(_, timing, _)| timing == Timing::Amortised) {
        notes += " An amortised time is a share of a batch's time, not the wait for one answer.";
    }
    notes += &about_faults(slice::from_ref(race));
    let row = |(entry, timing, times): (&Entry, Timing, &Distribution)| {
        let finished = grouped(times.total() - times.unfinished());
        let [median, p90, p99] = [50, 90, 99].map(|percent| times.percentile(percent));
        let mut row = vec![timing.to_string()];
        row.extend([median, p90, p99, times.maximum()].map(time));
        row.push(duration(times.penalised_mean()));
        row.extend([
            format!("{finished} of {}", grouped(times.total())),
            grouped(entry.series.puzzles()),
        ]);
        row_of(entry.label(), row)
    };
    Table::new("times", &on("Time per puzzle", race), &notes)
        .columns(Text, &["Solver", "Timing"])
        .columns(
            Number,
            &["Median", "p90", "p99", "Maximum", "Penalised mean", "Finished", "Puzzles"],
        )
        .rows(all().map(row))
}

pub(crate) fn speedups(race: &Race) -> Table {
    let shown = race.speedups.values().filter_map(Speedup::shown);
    let bounds = note_on_bounds(shown.map(|ratio| ratio.bound), RATIO_BOUNDS);
    let notes = format!("The first solver's rate over the second's. {VERDICTS}{bounds}");
    let rough = about_rough(ROUGH, race.speedups.values().any(|it| it.is_rough));
    let row = |(&(first, second), speedup): (&(usize, usize), &Speedup)| {
        let ratio =
            speedup.shown().map(|it| marked(signed(it.bounded(), factor), speedup.is_rough));
        let cells = [
            or_dash(ratio),
            or_dash(speedup.shown().map(interval)),
            speedup.verdict.words().into(),
        ];
        once(Cell::solver(race.entries[first].label()))
            .chain(row_of(race.entries[second].label(), cells))
            .collect()
    };
    Table::new("speedups", &on("Speed-ups", race), &(notes + &rough))
        .columns(Text, &["Solver", "Against"])
        .columns(Number, &["Speed-up", "95% interval"])
        .columns(Text, &["Verdict"])
        .rows(race.speedups.iter().map(row))
}

pub(crate) fn outcomes(race: &Race) -> Table {
    let occurs = |status: &Status| race.entries.iter().any(|it| it.series.count(*status) > 0);
    let statuses: Vec<_> = Status::ALL.iter().copied().filter(occurs).collect();
    let notes = "Attempts of all rounds, by status. The success rate is the share that neither \
                 timed out, was given up nor was wrong.";
    let row = |Entry { series, .. }: &Entry| {
        let counts = statuses.iter().map(|&status| grouped(series.count(status)));
        let success = percent(series.finished(), series.attempts());
        counts.chain([success, grouped(series.puzzles())]).collect::<Vec<_>>()
    };
    Table::new("outcomes", &on("Outcomes", race), notes)
        .columns(Text, &["Solver"])
        .columns(Number, &statuses.iter().map(|status| status.name()).collect::<Vec<_>>())
        .columns(Number, &["Success rate", "Puzzles"])
        .rows(race.entries.iter().map(|entry| row_of(entry.label(), row(entry))))
}

pub(crate) fn changes(changes: &[Change]) -> Table {
    let bounds = note_on_bounds(changes.iter().map(|change| change.ratio.bound), RATIO_BOUNDS);
    let row = |change: &Change| {
        let cells = [
            timed_by(&change.after),
            per_second(&change.before),
            per_second(&change.after),
            marked(signed(change.ratio.bounded(), factor), change.is_rough),
            interval(&change.ratio),
            change.verdict().map_or("not judged", Verdict::words).into(),
        ];
        once(Cell::new(&change.dataset)).chain(row_of(change.label(), cells)).collect()
    };
    let rough = about_rough(ROUGH, changes.iter().any(|change| change.is_rough));
    Table::new("changes", "Puzzles a second in the baseline and now", &format!("{bounds}{rough}"))
        .columns(Text, &["Dataset", "Solver", "Timed"])
        .columns(Number, &["Baseline", "Now", "Ratio", "95% interval"])
        .columns(Text, &["Verdict"])
        .rows(changes.iter().map(row))
}
