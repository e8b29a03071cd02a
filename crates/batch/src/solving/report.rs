//! What a job's summary and manifest say about a solver, apart from its rows.

use ninefold_results::Outside;
use ninefold_text::printable;

use crate::Remedy;

#[derive(Default)]
pub(crate) struct SolverReport {
    pub(crate) name: String,
    /// Who timed the rows, in words.
    pub(crate) timed_by: &'static str,
    /// A warning may have several lines.
    pub(crate) warnings: Vec<String>,
    /// Whether the run must not count as clean, even if every row passed its check.
    pub(crate) is_flawed: bool,
    pub(crate) remedy: Option<Remedy>,
    /// Empty for a solver in this process.
    pub(crate) outside: Outside,
}

impl SolverReport {
    /// Adds the report of another engine of the same solver. Engines tend to give the same
    /// warnings, so only those of the first that has any are kept.
    pub(super) fn merge(mut self, other: Self) -> Self {
        if self.warnings.is_empty() {
            self.warnings = other.warnings;
        }
        self.is_flawed |= other.is_flawed;
        self.remedy = self.remedy.or(other.remedy);
        self.outside.process = self.outside.process.or(other.outside.process);
        self.outside.peak_bytes = self.outside.peak_bytes.max(other.outside.peak_bytes);
        self
    }

    /// The lines that a job's summary prints about its solvers.
    pub(crate) fn notes(reports: &[Self]) -> String {
        // All programs of a job have the same protection, so it is stated once, after the last.
        let last_program = reports.iter().rposition(|report| report.outside.process.is_some());
        let mut notes = String::new();
        for (index, Self { name, warnings, outside, .. }) in reports.iter().enumerate() {
            let name = printable(name);
            if let Some(process) = &outside.process {
                let (layout, delivery) = (&process.layout, &process.delivery);
                notes += &format!("note: {name} got the layout {layout}, by {delivery}\n");
                if last_program == Some(index) {
                    notes += &format!("note: each program {}\n", process.protection);
                }
            }
            if outside.counts_only {
                notes +=
                    &format!("note: {name} gives no solutions, so only its counts are checked\n");
            }
            for warning in warnings.iter().chain(&outside.false_count) {
                let lines = Vec::from_iter(warning.lines().map(printable)).join("\n    ");
                notes += &format!("warning: solver {name}: {lines}\n");
            }
        }
        notes
    }
}
