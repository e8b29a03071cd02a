//! A solver of any kind under the name that its rows get, before it is started.

use std::{collections::BTreeSet, path::PathBuf};

use ninefold_core::{AnyGrid, SolverSpec};

use crate::{
    Error,
    outside::{self, Launch, Layout, OutsideSolver},
    solving::{CountCheck, EngineConfig, EnginePool, InProcess},
};

/// A solver entered in a comparison. A [`SolverSpec`] converts into one.
#[derive(Clone, Debug)]
pub struct Entrant {
    name: String,
    kind: Kind,
    pub(crate) is_optional: bool,
}

#[derive(Clone, Debug)]
enum Kind {
    InProcess(SolverSpec),
    Outside(OutsideSolver),
}

impl Entrant {
    fn outside(name: impl Into<String>, solver: OutsideSolver) -> Self {
        Self { name: name.into(), kind: Kind::Outside(solver), is_optional: false }
    }

    /// A shell command that reads a puzzle from each line, and answers it in one line.
    pub fn external(name: impl Into<String>, command: impl Into<String>) -> Self {
        Self::outside(name, OutsideSolver::External(command.into()))
    }

    /// A function with tdoku's C interface. `host` is the `ninefold` program, which is run to
    /// load the library and time it.
    pub fn plugin(
        name: impl Into<String>,
        library: impl Into<PathBuf>,
        symbol: impl Into<String>,
        host: impl Into<PathBuf>,
    ) -> Self {
        let (library, symbol, host) = (library.into(), symbol.into(), host.into());
        Self::outside(name, OutsideSolver::Plugin { library, symbol, host })
    }

    /// A shell command that is started for each puzzle, and prints a solution in any layout. `host`
    /// is the `ninefold` program, which is run to start it and time it.
    pub fn program(
        name: impl Into<String>,
        command: impl Into<String>,
        host: impl Into<PathBuf>,
    ) -> Self {
        let launch = Launch::Command(command.into());
        Self::outside(name, OutsideSolver::Program { launch, layout: None, host: host.into() })
    }

    /// The same for an executable or a Python script, which is named after its file.
    pub fn program_file(path: PathBuf, host: PathBuf) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self::outside(
            name,
            OutsideSolver::Program { launch: Launch::File(path.into()), layout: None, host },
        )
    }

    /// Fixes how puzzles are written for a program, and says whether this is one.
    pub fn set_layout(&mut self, fixed: Layout) -> bool {
        let Kind::Outside(OutsideSolver::Program { layout, .. }) = &mut self.kind else {
            return false;
        };
        *layout = Some(fixed);
        true
    }

    /// The same solver under another name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Marks the solver as one to leave out, with a note, if it does not support a dataset's shape.
    /// For a solver that is not optional, that is an error.
    #[must_use]
    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// Whether it supports puzzles like this one.
    pub(crate) fn takes(&self, puzzle: &AnyGrid) -> bool {
        match &self.kind {
            Kind::InProcess(spec) => spec.for_puzzles_like(puzzle).is_some(),
            Kind::Outside(OutsideSolver::Plugin { .. }) => puzzle.shape().spec().allows_classic(),
            Kind::Outside(_) => true,
        }
    }

    /// Whether it can say how many solutions there are.
    pub fn can_count(&self) -> bool {
        match &self.kind {
            Kind::InProcess(spec) => spec.is_complete(),
            Kind::Outside(solver) => !matches!(solver, OutsideSolver::Program { .. }),
        }
    }

    /// Refuses a limit above 1, unless it can count.
    pub(crate) fn require_counting(&self, limit: u64) -> Result<(), Error> {
        if limit > 1 && !self.can_count() {
            return Err(Error::refused(format!(
                "{} finds one solution and cannot tell whether there are more, so its limit must be 1",
                self.name()
            )));
        }
        Ok(())
    }

    /// The solver's name in result rows.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is one of Ninefold's own solvers, under whatever name.
    pub fn is_built_in(&self) -> bool {
        self.built_in().is_some()
    }

    /// The built-in solver that this is, under whatever name.
    fn built_in(&self) -> Option<&SolverSpec> {
        match &self.kind {
            Kind::InProcess(spec) if spec.is_built_in() => Some(spec),
            _ => None,
        }
    }

    /// The built-in solver that this is, unless it has been renamed.
    pub(crate) fn plain_built_in(&self) -> Option<&SolverSpec> {
        self.built_in().filter(|spec| spec.name() == self.name)
    }

    /// Refuses a list of solvers whose rows could not be told apart, or that cannot count to `limit`.
    pub(crate) fn check_list(solvers: &[Self], limit: u64) -> Result<(), Error> {
        solvers.iter().try_for_each(|solver| solver.require_counting(limit))?;
        let mut names = BTreeSet::new();
        Err(Error::refused(if solvers.is_empty() {
            "there is no solver to run".into()
        } else if solvers.iter().any(|solver| solver.name().trim().is_empty()) {
            "a solver's name is empty".into()
        } else if let Some(twin) = solvers.iter().find(|it| !names.insert(it.name())) {
            format!("two solvers are named {}: rename one, as in other=mrv", twin.name())
        } else {
            return Ok(());
        }))
    }

    /// Starts an engine for each thread. An outside solver is tested on puzzles shaped like `example`.
    pub(crate) fn start(
        &self,
        threads: usize,
        config: &EngineConfig,
        example: &AnyGrid,
    ) -> Result<EnginePool, Error> {
        let name = self.name.clone();
        let (engines, outside) = match &self.kind {
            Kind::InProcess(spec) => {
                ((0..threads).map(|_| Box::new(InProcess::new(spec, config)) as _).collect(), None)
            }
            Kind::Outside(solver) => match outside::start(solver, threads, config, example) {
                Ok((engines, record)) => (engines, Some(record)),
                Err(failure) => {
                    let refusal = Error::refused(format!("solver {name}: {failure}"));
                    return Err(Error { remedies: failure.remedies, ..refusal });
                }
            },
        };
        let built_in = self.built_in().map(|spec| spec.name().into());
        let no_solution_phrase = match self.kind {
            Kind::Outside(OutsideSolver::Program { .. }) => "printed no full grid",
            _ => "said no solution",
        };
        let check = built_in.is_none().then(|| CountCheck::new(config, no_solution_phrase).into());
        Ok(EnginePool { name, engines, outside, check, built_in })
    }
}

impl From<SolverSpec> for Entrant {
    fn from(spec: SolverSpec) -> Self {
        Self { name: spec.name().into(), kind: Kind::InProcess(spec), is_optional: false }
    }
}
