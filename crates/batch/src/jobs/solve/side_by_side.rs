//! The table that ends a run of several solvers.

use std::fmt;

use ninefold_results::{Status, Timing};
use ninefold_text::{grouped, printable, three_digits};

use super::times::Times;

const HEADINGS: [&str; 7] = ["solver", "finished", "puzzles/s", "time", "median", "p99", "max"];

/// The solvers stand in the order in which they were named.
pub(super) fn write(f: &mut fmt::Formatter<'_>, solvers: &[String], all: &[Times]) -> fmt::Result {
    if all.iter().all(|times| times.attempts() == 0) {
        return Ok(());
    }
    // Giving up is not speed, so the others are measured against one that finished most.
    let best =
        solvers.iter().zip(all).min_by_key(|(_, it)| (u64::MAX - it.finished(), it.total_ns));
    let Some((best_name, best)) = best else { return Ok(()) };
    let mut rows = vec![HEADINGS.map(String::from)];
    rows.extend(solvers.iter().zip(all).map(|(name, times)| row(name, times, best)));
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    for (row, label) in rows.iter().zip(["Times"].into_iter().chain(std::iter::repeat(""))) {
        write!(f, "{label:<8} {:<1$}", row[0], width(0))?;
        (1..row.len()).try_for_each(|column| write!(f, "  {:>1$}", row[column], width(column)))?;
        writeln!(f)?;
    }
    writeln!(
        f,
        "         Rates are for one thread. Times are multiples of that of {}.",
        printable(best_name)
    )
}

fn row(name: &str, times: &Times, best: &Times) -> [String; HEADINGS.len()] {
    let (finished, attempts) = (times.finished(), times.attempts());
    let seconds = times.total_ns.max(1) as f64 / 1e9;
    let multiple = times.total_ns.max(1) as f64 / best.total_ns.max(1) as f64;
    let (rate, multiple) = (three_digits(attempts as f64 / seconds), three_digits(multiple));
    let (rate, multiple) = match times.counts[Status::Wrong] {
        1.. => ("wrong answers".into(), "–".into()),
        0 if finished == attempts => (rate, format!("{multiple}×")),
        0 if best.finished() == attempts => (format!("≤ {rate}"), format!("≥ {multiple}×")),
        0 => (format!("≤ {rate}"), "–".into()),
    };
    let [median, p99, most] = [50, 99, 100].map(|percent| times.percentile(percent));
    let kind = if times.timing == Some(Timing::Amortised) { " (amortised)" } else { "" };
    let finished = format!("{} of {}", grouped(finished), grouped(attempts));
    [format!("{}{kind}", printable(name)), finished, rate, multiple, median, p99, most]
}
