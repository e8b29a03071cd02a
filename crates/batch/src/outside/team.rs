//! A solver's engines, one for each thread, and what a job says of them.

use std::sync::Arc;

use ninefold_results::{Manifest, Outside};
use ninefold_text::printable;

use crate::{
    RunSummary,
    solving::{CountCheck, Engines},
};

pub(crate) struct Team {
    pub(crate) name: String,
    pub(crate) engines: Engines,
    /// What was known of an outside solver when it had started.
    pub(crate) outside: Option<Outside>,
    /// For every solver that is not built in.
    pub(crate) check: Option<Arc<CountCheck>>,
    /// The built-in solver that it is, under whatever name.
    pub(crate) built_in: Option<String>,
}

impl Team {
    fn record(&self) -> Option<Outside> {
        let mut record = self.outside.clone()?;
        self.engines.iter().for_each(|engine| engine.describe(&mut record));
        Some(record)
    }

    /// Those of the first engine that has any. Each may have several lines.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let mut all = self.engines.iter().map(|engine| engine.remarks().warnings);
        let mut warnings = all.find(|warnings| !warnings.is_empty()).unwrap_or_default();
        warnings.extend(self.check.as_ref().and_then(|check| check.warning()));
        warnings
    }

    pub(crate) fn note_in_manifest(&self, manifest: &mut Manifest) {
        self.record().into_iter().for_each(|record| manifest.note_outside(&self.name, record));
        manifest.built_in.extend(self.built_in.clone().map(|it| (self.name.clone(), it)));
    }

    pub(crate) fn note_in_run_summary(&self, run_summary: &mut RunSummary) {
        let (name, record) = (printable(&self.name), self.record().unwrap_or_default());
        if let Some(process) = record.process {
            let (layout, delivery) = (process.layout, process.delivery);
            run_summary.notes += &format!("note: {name} got the layout {layout}, by {delivery}\n");
            let protection = format!("note: each program {}\n", process.protection);
            run_summary.notes = run_summary.notes.replace(&protection, "") + &protection;
        }
        if record.counts_only {
            run_summary.notes +=
                &format!("note: {name} gives no solutions, so only its counts are checked\n");
        }
        run_summary.is_flawed |= record.false_count.is_some();
        for remarks in self.engines.iter().map(|engine| engine.remarks()) {
            run_summary.is_flawed |= remarks.is_suspect;
            run_summary.remedies.extend(remarks.remedy);
        }
        for warning in self.warnings().iter().chain(&record.false_count) {
            let lines = Vec::from_iter(warning.lines().map(printable)).join("\n    ");
            run_summary.notes += &format!("warning: solver {name}: {lines}\n");
        }
    }
}
