//! What every layout is given, and what it provides.

use std::sync::Arc;

use crate::{
    error::Fault,
    records::{Chunk, Plan, Records, Scan, Split},
    request::InputFormat,
    text::{asides, count_line_ends, line_contents},
};

/// The start of an input, on which detection works. It ends with a whole line where it can.
#[derive(Clone, Copy)]
pub(crate) struct Sample<'a> {
    pub(crate) text: &'a [u8],
    /// Whether this is the whole input.
    pub(crate) at_end: bool,
    /// Whether it stops short at a line that is far too long.
    pub(crate) overflows: bool,
}

impl<'a> Sample<'a> {
    /// The lines that are neither blank nor comments.
    pub(crate) fn content_lines(self) -> impl Iterator<Item = &'a [u8]> {
        line_contents(self.text).filter(|line| !asides::is_ignored(line))
    }
}

/// Finds records. It runs on one thread at a time, so it does as little as it can.
pub(crate) trait Cut: Send {
    /// Passes the whole records at the front of `scan`, and the text between them. What it finds
    /// must not depend on where the text happens to stop.
    fn cut(&mut self, scan: &mut Scan<'_>) -> Result<(), Fault>;
}

/// A plan, and the means to cut an input into records.
pub(crate) struct Layout {
    pub(crate) plan: Plan,
    /// Where cutting starts: after the header, if there is one.
    pub(crate) start: usize,
    pub(crate) new_cutter: Box<dyn Fn() -> Box<dyn Cut>>,
    /// The text to read in place of the whole input.
    pub(crate) replacement: Option<Vec<u8>>,
}

impl Layout {
    pub(crate) fn new(
        format: InputFormat,
        plan: Plan,
        cutter: impl Cut + Clone + 'static,
        split: impl Split + 'static,
    ) -> Self {
        let plan = Plan { format: Some(format), split: Some(Arc::new(split)), ..plan };
        Self {
            plan,
            start: 0,
            new_cutter: Box::new(move || Box::new(cutter.clone())),
            replacement: None,
        }
    }

    /// Reads the sample as if it were the whole input.
    pub(crate) fn trial_parse(&self, sample: Sample<'_>) -> Result<Records, Fault> {
        let (above, text) = self.replacement.as_deref().unwrap_or(sample.text).split_at(self.start);
        let mut scan = Scan::new(text, true, 1 + count_line_ends(above));
        // A fault in cutting is reported when the real reading comes to it.
        let _ = (self.new_cutter)().cut(&mut scan);
        // The sample may stop inside its last record.
        scan.frames
            .truncate(scan.frames.len() - usize::from(!sample.at_end && scan.frames.len() > 2));
        Chunk::of_text(&Arc::new(self.plan.clone()), text, scan.frames).parse_unchecked()
    }
}
