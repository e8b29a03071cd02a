//! Rows with more or fewer fields than their header. They are read, with a warning.

use std::sync::{Arc, Mutex};

use crate::lock::lock;

/// Shared by the threads that parse one input.
#[derive(Clone, Debug, Default)]
pub(super) struct RaggedRows(Arc<Mutex<Option<Found>>>);

#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    pub(super) first_line: u64,
    pub(super) count: u64,
}

impl RaggedRows {
    /// `lines` ascend, but chunks come in any order.
    pub(super) fn add(&self, lines: &[u64]) {
        let Some(&first_line) = lines.first() else { return };
        let mut found = lock(&self.0);
        let found = found.get_or_insert(Found { first_line, count: 0 });
        found.first_line = found.first_line.min(first_line);
        found.count += lines.len() as u64;
    }

    pub(super) fn found(&self) -> Option<Found> {
        *lock(&self.0)
    }
}
