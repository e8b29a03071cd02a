//! A solver that has been started, with an engine for each thread.

use std::sync::Arc;

use ninefold_results::{Manifest, Outside};

use super::{counts::CountCheck, engine::Engines, report::SolverReport};

pub(crate) struct EnginePool {
    pub(crate) name: String,
    pub(crate) engines: Engines,
    /// For an outside solver, its hash and the result of the test of its counts.
    pub(crate) outside: Option<Outside>,
    /// `None` for a built-in solver, whose counts are trusted.
    pub(crate) check: Option<Arc<CountCheck>>,
    /// For a built-in solver, its original name.
    pub(crate) built_in: Option<String>,
}

impl EnginePool {
    /// The reports of all engines, merged.
    pub(crate) fn report(&self) -> SolverReport {
        let reports = self.engines.iter().map(|engine| engine.report());
        let mut report = reports.reduce(SolverReport::merge).unwrap_or_default();
        report.name = self.name.clone();
        report.warnings.extend(self.check.as_ref().and_then(|check| check.warning()));
        let Outside { hash, false_count, .. } = self.outside.clone().unwrap_or_default();
        report.is_flawed |= false_count.is_some();
        report.outside = Outside { hash, false_count, ..report.outside };
        report
    }

    pub(crate) fn note_in_manifest(&self, manifest: &mut Manifest) {
        if self.outside.is_some() {
            manifest.note_outside(&self.name, self.report().outside);
        }
        manifest.built_in.extend(self.built_in.clone().map(|it| (self.name.clone(), it)));
    }
}
