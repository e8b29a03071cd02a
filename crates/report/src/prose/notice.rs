//! Something to say at the top of a report.

pub(crate) struct Notice {
    pub(crate) headline: String,
    /// Lines to stand under it.
    pub(crate) details: Vec<String>,
}

impl From<String> for Notice {
    fn from(headline: String) -> Self {
        Self { headline, details: Vec::new() }
    }
}
