//! A name in a figure or a table.

use std::fmt;

/// Figures and tables take solvers as labels, so that none shows a faulty solver's speed without
/// the warning.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Label<'a> {
    pub(crate) name: &'a str,
    /// Why the solver is not to be trusted.
    pub(crate) mark: Option<&'static str>,
}

impl<'a> Label<'a> {
    pub(crate) fn plain(name: &'a str) -> Self {
        Self { name, mark: None }
    }
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mark {
            Some(mark) => write!(f, "{} ({mark})", self.name),
            None => f.write_str(self.name),
        }
    }
}
