//! Starts an outside solver, and tests it off the clock.

use std::{ffi::OsStr, slice, time::Duration};

use ninefold_core::AnyGrid;
use ninefold_results::{Outside, Timing};
use ninefold_text::counted;

use super::{Launch, Outsider, external, fingerprint, plugin::Plugin, practice, program};
use crate::{
    Error,
    solving::{Engine, EngineConfig, Engines},
};

impl Outsider {
    pub(crate) fn start(
        &self,
        threads: usize,
        config: &EngineConfig,
        example: &AnyGrid,
    ) -> Result<(Engines, Outside), Error> {
        let practice = &practice::practice(example);
        let mut engines = match self {
            Self::External(command) => external::start(command, threads, config, practice)?,
            Self::Plugin { library, symbol, host } => (0..threads)
                .map(|_| Ok(Box::new(Plugin::start(host, library, symbol, config, practice)?) as _))
                .collect::<Result<_, Error>>()?,
            Self::Program { launch, layout, host } => {
                program::start((launch, *layout, host), threads, config, practice)?
            }
        };
        let false_count = false_count(&mut *engines[0], example, config.task.limit);
        // What they have timed so far was practice.
        engines.iter_mut().for_each(|engine| _ = engine.take_elapsed());
        Ok((engines, Outside { hash: self.hash(), false_count, ..Outside::default() }))
    }

    fn hash(&self) -> String {
        match self {
            Self::External(command) => fingerprint::of_words(fingerprint::words_of(command)),
            Self::Plugin { library, symbol, .. } => {
                fingerprint::of_words([library.as_os_str(), OsStr::new(symbol)])
            }
            Self::Program { launch, layout, .. } => {
                let words = match launch {
                    Launch::Command(it) => {
                        fingerprint::words_of(it).into_iter().map(Into::into).collect()
                    }
                    Launch::File(path) => vec![path.clone()],
                };
                fingerprint::of_words(words.into_iter().chain(layout.map(|it| it.name().into())))
            }
        }
    }
}

/// Most datasets have no puzzle with several solutions, and so reward a solver that stops at one.
fn false_count(engine: &mut dyn Engine, example: &AnyGrid, limit: u64) -> Option<String> {
    for (puzzle, solutions) in practice::ambiguous(example, limit) {
        let answer = engine.answer(slice::from_ref(&puzzle), Duration::ZERO, Timing::Amortised);
        let said = answer.first().filter(|answer| answer.failure.is_none())?.solutions;
        if said != solutions {
            let (said, least) =
                (counted(said, "solution"), if solutions == limit { "at least " } else { "" });
            return Some(format!(
                "it said {said} of a test puzzle that has {least}{solutions}: {puzzle}"
            ));
        }
    }
    None
}
