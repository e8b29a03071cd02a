//! How many solutions were found, and whether those are all.

use std::fmt;

use crate::{account::Account, text::counted};

/// The number of solutions and the time. It displays as ended lines for a terminal.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(super) account: Account,
    pub(super) puzzles: u64,
    pub(super) solutions: u64,
    pub(super) passed_limit: bool,
    pub(super) output_closed: bool,
}

impl Summary {
    pub(super) fn new(account: Account) -> Self {
        Self { account, puzzles: 0, solutions: 0, passed_limit: false, output_closed: false }
    }

    /// Whether the run came to its end, and no record was malformed.
    pub fn is_clean(&self) -> bool {
        self.account.is_clean()
    }

    /// Whether the run was cancelled before its end.
    pub fn was_interrupted(&self) -> bool {
        self.account.was_interrupted()
    }

    /// The part of the display that names bad records, and says if the count is a lower bound.
    pub fn warnings(&self) -> impl fmt::Display {
        let stop = self.stop().map(|cause| format!("{cause}: the count is a lower bound\n"));
        let draft = self.account.draft().map(|draft| format!("What was found is in {draft}\n"));
        format!(
            "{}{}{}",
            self.account.problems,
            stop.unwrap_or_default(),
            draft.unwrap_or_default()
        )
    }

    /// What cut a search short.
    fn stop(&self) -> Option<&'static str> {
        let causes = [
            (self.was_interrupted(), "Interrupted"),
            (self.output_closed, "The output was closed"),
            (self.passed_limit, "Stopped at the limit"),
        ];
        causes.into_iter().find_map(|(happened, cause)| happened.then_some(cause))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = if self.stop().is_some() { "At least " } else { "" };
        write!(f, "{}{bound}{}", self.warnings(), counted(self.solutions, "solution"))?;
        if self.puzzles != 1 {
            write!(f, " of {}", counted(self.puzzles, "puzzle"))?;
        }
        writeln!(f, " in {}", self.account.time())
    }
}
