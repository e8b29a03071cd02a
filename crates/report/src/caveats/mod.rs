//! What a reader must know before trusting the figures. Each fact is worded here alone: the page, the
//! terminal, the captions and the exit code all take it from this one list.

mod answers;
mod datasets;
mod results;
mod runs;

use itertools::Itertools;

pub(crate) use self::{results::about_results, runs::describe_pauses};
use crate::{
    study::Study,
    topic::{Topic, Topics},
    words::sentences,
};

/// The worst comes first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Severity {
    /// A solver answered wrongly, or solvers disagree.
    WrongAnswers,
    /// Rows are missing or doubled.
    Incomplete,
    /// Something went wrong in the run, or differs between runs.
    #[default]
    Warning,
    /// A limit of the results, which a sound run may have too.
    Note,
}

#[derive(Default)]
pub(crate) struct Caveat {
    pub(crate) severity: Severity,
    pub(crate) text: String,
    /// Lines to stand under the text.
    pub(crate) details: Vec<String>,
    topic: Option<Topic>,
    /// The gist, for a figure or a table that is copied without the page.
    summary: String,
}

impl Caveat {
    fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// For a warning that touches every figure and table.
    fn with_summary(self, summary: impl Into<String>) -> Self {
        Self { topic: Some(Topic::Everything), summary: summary.into(), ..self }
    }

    pub(crate) fn touches(&self, topics: &Topics) -> bool {
        self.topic.is_some_and(|topic| topic == Topic::Everything || topics.contains(&topic))
    }

    /// A note on a topic is left out if nothing with that topic is shown.
    pub(crate) fn is_needed(&self, shown: &Topics) -> bool {
        self.severity < Severity::Note || self.topic.is_none() || self.touches(shown)
    }
}

/// The caveats that the rows and manifests give. The worst come first.
pub(crate) fn about_studies(study: &Study, baseline: Option<&Study>) -> Vec<Caveat> {
    let mut caveats = answers::about_answers(study);
    caveats.extend(runs::about_runs(study));
    caveats.extend(datasets::about_datasets(study));
    if let Some(baseline) = baseline {
        let own = answers::about_answers(baseline).into_iter().chain(runs::about_runs(baseline));
        let unlike = runs::unlike_baseline(study, baseline).into_iter();
        let all = own.map(in_baseline).chain(unlike).chain(datasets::altered(study, baseline));
        caveats.extend(all.map(|it| Caveat { topic: it.topic.and(Some(Topic::Baseline)), ..it }));
    }
    caveats.extend(runs::about_solvers(&study.runs));
    caveats.sort_by_key(|caveat| caveat.severity);
    caveats
}

/// A wrong answer in the baseline is no fault of this run, so it is only a warning.
fn in_baseline(Caveat { severity, text, topic, summary, .. }: Caveat) -> Caveat {
    Caveat {
        severity: if severity == Severity::WrongAnswers { Severity::Warning } else { severity },
        topic,
        summary: format!("in the baseline, {summary}"),
        ..Caveat::new(format!("In the baseline: {text}"))
    }
}

/// The end of the caption in the file of a figure or table with these topics.
pub(crate) fn in_brief(caveats: &[Caveat], topics: &Topics) -> String {
    let touching = caveats.iter().filter(|caveat| caveat.touches(topics));
    let (notes, warnings): (Vec<_>, Vec<_>) =
        touching.partition(|it| it.severity == Severity::Note);
    let warnings = warnings.iter().map(|it| &it.summary).unique().join("; ");
    let caution = (!warnings.is_empty()).then(|| format!("Caution: {warnings}."));
    sentences(notes.iter().map(|it| &it.summary).chain(&caution))
}
