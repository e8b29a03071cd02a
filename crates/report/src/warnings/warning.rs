//! One thing that a reader must know before trusting the figures.

use itertools::Itertools;

/// The worst comes first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Severity {
    /// A solver answered wrongly, or solvers disagree.
    WrongAnswers,
    /// Rows are missing or doubled.
    Incomplete,
    #[default]
    Caution,
}

#[derive(Default)]
pub(crate) struct Warning {
    pub(crate) severity: Severity,
    pub(crate) text: String,
    /// Lines to stand under the text.
    pub(crate) details: Vec<String>,
    /// A few words for every caption, if the warning must go along with a copied figure or table.
    pub(super) summary: Option<String>,
    /// Whether it bears only on the changes since the baseline.
    pub(super) concerns_baseline: bool,
}

impl Warning {
    pub(super) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub(super) fn with_summary(self, summary: impl Into<String>) -> Self {
        Self { summary: Some(summary.into()), ..self }
    }

    pub(crate) fn is_alarm(&self) -> bool {
        self.severity == Severity::WrongAnswers
    }
}

/// The sentence that ends every caption, or nothing if no warning has a summary. The warnings about
/// the baseline count only `with_baseline`.
pub(crate) fn caution(warnings: &[Warning], with_baseline: bool) -> String {
    let relevant = warnings.iter().filter(|warning| with_baseline || !warning.concerns_baseline);
    let summaries = relevant.flat_map(|warning| &warning.summary).unique().join("; ");
    if summaries.is_empty() { summaries } else { format!("Caution: {summaries}.") }
}
