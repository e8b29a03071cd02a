//! The warnings at the top of a report. The page, the terminal, the captions and the exit code all
//! take them from this one list.

mod answers;
mod datasets;
mod runs;
mod warning;

pub(crate) use runs::describe_pauses;
pub(crate) use warning::{Severity, Warning, caution};

use crate::study::Study;

/// The worst come first.
pub(crate) fn warnings(study: &Study, baseline: Option<&Study>) -> Vec<Warning> {
    let mut warnings = answers::about_answers(study);
    warnings.extend(runs::about_runs(study));
    warnings.extend(datasets::about_datasets(study));
    if let Some(baseline) = baseline {
        let own = answers::about_answers(baseline).into_iter().chain(runs::about_runs(baseline));
        let unlike = runs::unlike_baseline(study, baseline).into_iter();
        let all = own.map(in_baseline).chain(unlike).chain(datasets::altered(study, baseline));
        warnings.extend(all.map(|warning| Warning { concerns_baseline: true, ..warning }));
    }
    warnings.extend(runs::about_solvers(&study.runs));
    warnings.sort_by_key(|warning| warning.severity);
    warnings
}

/// A wrong answer in the baseline is no fault of this run, so it is only a caution.
fn in_baseline(warning: Warning) -> Warning {
    Warning {
        severity: if warning.is_alarm() { Severity::Caution } else { warning.severity },
        summary: warning.summary.map(|summary| format!("in the baseline, {summary}")),
        ..Warning::new(format!("In the baseline: {}", warning.text))
    }
}
