//! What a run tells its user when it ends.

use std::fmt;

use ninefold_results::Status;
use ninefold_text::{counted, duration, listed, printable};

use super::{options::Format, side_by_side, times::Times};
use crate::{RunSummary, driver::job_summary};

/// The counts and times of a run. It displays as several ended lines for a terminal.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(super) run_summary: RunSummary,
    pub(super) solvers: Vec<String>,
    pub(super) format: Format,
    /// One for each row that a record has.
    pub(super) times: Vec<Times>,
}

job_summary!(", and no row is `malformed`, `timeout` or `wrong`");

impl Summary {
    /// The rows with this status, those of a resumed run included.
    pub fn count(&self, status: Status) -> u64 {
        self.times.iter().map(|times| times.counts[status]).sum::<u64>()
            + self.run_summary.earlier[status]
    }

    /// The rows in the output.
    pub fn rows(&self) -> u64 {
        self.run_summary.rows()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { run_summary, times, .. } = self;
        if self.format == Format::Grid && run_summary.output().is_none() && self.rows() == 1 {
            // The grid's own heading has said it all.
            return Ok(());
        }
        run_summary.write_inputs(f)?;
        let puzzles = times[0].attempts();
        let (work, pace) = (counted(puzzles, "puzzle"), run_summary.pace(puzzles));
        let solvers = match times.len() {
            1 => printable(&self.solvers.join(" and ")).into(),
            count => format!("each of {count} solvers"),
        };
        writeln!(f, "Ran      {work} in {pace}, with {solvers} on {}", run_summary.threads())?;
        let counts = listed(Status::ALL.iter().map(|&status| (status.name(), self.count(status))));
        if !counts.is_empty() {
            writeln!(f, "Status   {counts}")?;
        }
        if times.len() > 1 {
            side_by_side::write(f, &self.solvers, times)?;
        } else if let [times @ Times { timing: Some(timing), .. }] = &times[..] {
            let marks = [("median", 50), ("p90", 90), ("p99", 99), ("max", 100)];
            let marks =
                marks.map(|(name, percent)| format!("{name} {}", times.percentile(percent)));
            writeln!(f, "Times    {} ({timing})", marks.join(", "))?;
            let name = |&(time, source, line): &(u64, usize, u64)| {
                format!("{} ({})", run_summary.sources[source].place(line), duration(time as f64))
            };
            writeln!(
                f,
                "Slowest  {}",
                times.slowest.iter().map(name).collect::<Vec<_>>().join(", ")
            )?;
        }
        run_summary.write_closing(f, self.rows(), "row")
    }
}
