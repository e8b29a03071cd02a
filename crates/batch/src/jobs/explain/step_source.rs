//! A solver whose steps are asked for.

use ninefold_core::{
    AnyGrid, Explainer, Halt, SeTechnique, SolverSpec, Step, Technique, Techniques,
};
use ninefold_results::{Status, TaskRecord};

use super::{
    Options,
    explanation::{Ending, Subject},
};
use crate::{Error, driver::Threads};

pub(crate) struct StepSource<'a> {
    /// `None` for Sudoku Explainer, which is no solver.
    spec: Option<SolverSpec>,
    explainer: Explainer,
    /// Whether its explanations name it. Those of `logic` alone do not.
    is_named: bool,
    options: &'a Options,
    threads: Threads<'a>,
}

impl<'a> StepSource<'a> {
    /// One for each solver of the options.
    pub(crate) fn all(options: &'a Options, threads: Threads<'a>) -> Result<Vec<Self>, Error> {
        if options.se {
            let (spec, explainer) = (None, Explainer::SE);
            return Ok(vec![Self { spec, explainer, is_named: false, options, threads }]);
        }
        let is_named = options.solvers != ["logic"];
        let step_source = |name: &String| {
            let spec = match options.techniques {
                some if name == "logic" && some != Techniques::ALL => {
                    format!("logic:{some}").parse()
                }
                _ => name.parse::<SolverSpec>(),
            };
            let spec = spec.map_err(|unknown| Error::refused(unknown.to_string()))?;
            let explainer = spec.explainer().ok_or_else(|| no_steps(spec.name()))?;
            Ok(Self { spec: Some(spec), explainer, is_named, options, threads })
        };
        match options.solvers.is_empty() {
            true => Err(Error::refused("there is no solver to explain")),
            false => options.solvers.iter().map(step_source).collect(),
        }
    }

    pub(super) fn name(&self) -> Option<&str> {
        self.is_named.then(|| self.title())
    }

    pub(super) fn title(&self) -> &str {
        self.spec.as_ref().map_or("Sudoku Explainer", SolverSpec::name)
    }

    /// The techniques that its steps may name.
    pub(super) fn techniques(&self) -> Vec<&'static str> {
        match self.options.se {
            true => SeTechnique::all().map(SeTechnique::name).collect(),
            false => self.explainer.techniques().iter().map(Technique::name).collect(),
        }
    }

    /// Shows each step to `on_step`, and sums them up in `ending`.
    pub(crate) fn explain<E>(
        &self,
        subject: &Subject<'_>,
        ending: &mut Ending,
        mut on_step: impl FnMut(&AnyGrid, &Step) -> Result<(), E>,
    ) -> Result<(), E> {
        let has_steps = subject.verdict.status != Status::Conflict;
        let Some(puzzle) = subject.record.puzzle().ok().filter(|_| has_steps) else {
            return Ok(());
        };
        if self.options.se && subject.verdict.status != Status::Unique {
            ending.stopped = Some("Sudoku Explainer needs a puzzle with one solution".into());
            return Ok(());
        }
        let task = TaskRecord::new(1, self.options.timeout, self.options.max_guesses);
        let has_enough =
            |ending: &Ending| self.options.steps.is_some_and(|it| ending.steps() == it.get());
        // Only the step after the last shows that the explanation is not finished. An error of `None` is that.
        let outcome = self.explainer.explain(puzzle, &self.threads.task(&task), |step| {
            if has_enough(ending) {
                return Err(None);
            }
            *ending.counts.entry(step.kind).or_default() += 1;
            if let Some(rating) = step.rating {
                ending.se.get_or_insert_default().add_step(rating, step.placement.is_some());
            }
            on_step(puzzle, step).map_err(Some)
        });
        match outcome {
            Err(Some(error)) => return Err(error),
            Err(None) => ending.end_hint(),
            Ok(it) if it.halt() == Some(Halt::Guesses) && has_enough(ending) => ending.end_hint(),
            Ok(outcome) => ending.conclude(puzzle, self.spec.as_ref(), &outcome),
        }
        Ok(())
    }
}

fn no_steps(name: &str) -> Error {
    let able = Vec::from_iter(SolverSpec::built_in().filter(|spec| spec.explainer().is_some()));
    let able = Vec::from_iter(able.iter().map(SolverSpec::name)).join(", ");
    Error::refused(format!("{name} has no steps to show; the solvers that have are {able}"))
}
