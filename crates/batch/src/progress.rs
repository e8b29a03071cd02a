//! The progress bar.

use std::{
    fmt::Write,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use crate::text::{counted, three_digits};

/// Counts items, and measures the way done in a unit of its own: a file's records cannot be
/// counted ahead, but its bytes can.
#[derive(Clone)]
pub(crate) struct Progress {
    bar: ProgressBar,
    items: Arc<AtomicU64>,
}

/// Clears the bar when dropped.
#[must_use]
pub(crate) struct Showing<'a>(&'a ProgressBar);

impl Progress {
    pub(crate) fn hidden() -> Self {
        Self { bar: ProgressBar::hidden(), items: Arc::default() }
    }

    pub(crate) fn on_terminal() -> Self {
        Self { bar: ProgressBar::no_length(), items: Arc::default() }
    }

    /// Starts counting items called `noun`, along a way of this length if it is known.
    pub(crate) fn show(&self, noun: &'static str, length: Option<u64>) -> Showing<'_> {
        if self.bar.is_hidden() {
            return Showing(&self.bar);
        }
        self.items.store(0, Relaxed);
        let items = Arc::clone(&self.items);
        let tally = move |state: &ProgressState, line: &mut dyn Write| {
            let items = items.load(Relaxed);
            let rate = items as f64 / state.elapsed().as_secs_f64().max(1e-3);
            let _ = write!(line, "{}, {}/s", counted(items, noun), three_digits(rate));
        };
        let template = match length {
            Some(_) => "{wide_bar} {percent:>3}%  {tally}, {eta} left {msg}",
            None => "{spinner} {tally}, {elapsed} so far {msg}",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            self.bar.set_style(style.with_key("tally", tally));
        }
        self.bar.reset();
        self.bar.set_length(length.unwrap_or(u64::MAX));
        self.bar.enable_steady_tick(Duration::from_millis(100));
        Showing(&self.bar)
    }

    pub(crate) fn advance(&self, items: u64, way: u64) {
        self.items.fetch_add(items, Relaxed);
        self.bar.inc(way);
    }

    /// Takes the bar off the terminal while `write` prints there.
    pub(crate) fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }
}

impl Drop for Showing<'_> {
    fn drop(&mut self) {
        self.0.disable_steady_tick();
        self.0.finish_and_clear();
    }
}
