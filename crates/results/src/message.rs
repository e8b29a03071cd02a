//! An error or a warning about a solver, as rows and manifests store it.

use std::fmt;

use ninefold_text::without_folders;

/// Every release has stored a message as one text, with this between its two parts.
const SEPARATOR: &str = ", saying: ";

/// Ninefold's words, and apart from them the solver's, which may hold a secret.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    /// What went wrong. A report may publish it.
    pub cause: String,
    /// The end of the solver's standard error, if it wrote any. A report must not publish it.
    pub stderr: String,
}

impl Message {
    /// Reads the `error` of a row or a warning of a manifest, and removes the folders from its paths.
    /// Any line after the first is the solver's.
    pub fn from_stored(text: &str) -> Self {
        let text = without_folders(text).replacen(SEPARATOR, "\n", 1);
        let (cause, stderr) = text.split_once('\n').unwrap_or((&text, ""));
        Self { cause: cause.into(), stderr: stderr.into() }
    }
}

/// The text that is stored.
impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.stderr.is_empty() { "" } else { SEPARATOR };
        write!(f, "{}{separator}{}", self.cause, self.stderr)
    }
}
