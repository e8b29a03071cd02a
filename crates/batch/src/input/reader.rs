//! Runs the stages for one input: it opens the source, detects the layout and cuts chunks.

use std::{
    fmt, io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use super::{
    detect::{self, refusal::Refusal},
    error::{Fault, InputError},
    layouts::{layout::Layout, lines, syntax::Syntax},
    notation::line_ends::count_line_ends,
    options::ReadOptions,
    records::{
        chunk::Chunk,
        scan::{RECORD_LIMIT, Scan, TOO_LONG},
    },
    source::{
        input::{Input, Source},
        stream::Stored,
        window::Window,
    },
};

/// Cuts an input into [`Chunk`]s. After an error, or once it is cancelled, it gives no more.
pub struct Reader {
    input: Input,
    stored: Stored,
    window: Window,
    syntax: Syntax,
    line: u64,
    cancel: Arc<AtomicBool>,
    finished: bool,
}

impl Reader {
    /// Opens an input and detects its layout. An input with no puzzle is an error.
    pub fn open(
        input: &Input,
        options: &ReadOptions,
        cancel: &Arc<AtomicBool>,
    ) -> Result<Self, InputError> {
        match Self::try_open(input, options, cancel) {
            Ok(reader) => Ok(reader),
            Err(_) if cancel.load(Ordering::Relaxed) => {
                let window = Window::new(Box::new(io::empty()), false);
                Ok(Self::new(input, Stored::default(), window, lines::plain(), cancel))
            }
            Err(Refusal::NoPuzzle(fault) | Refusal::Other(fault)) => Err(input.error(fault)),
        }
    }

    /// What the input was found to be.
    pub fn layout(&self) -> &Layout {
        &self.syntax.layout
    }

    /// How many of the input's stored bytes have been read.
    pub fn bytes_read(&self) -> u64 {
        self.stored.read.load(Ordering::Relaxed)
    }

    /// A pipe's hash, as in [`Input::hash`], once it has been read to its end.
    pub fn stream_hash(&self) -> Option<String> {
        self.stored.hash.get().filter(|_| self.window.at_end()).cloned()
    }

    pub(super) fn try_open(
        input: &Input,
        options: &ReadOptions,
        cancel: &Arc<AtomicBool>,
    ) -> Result<Self, Refusal> {
        let mut stored = Stored::default();
        let text = stored.open(input, cancel);
        let text = text.map_err(|error| Refusal::Other(stored.explain(&error).into()))?;
        Self::over(input, stored, Window::new(text, input.size().is_none()), options, cancel)
    }

    pub(super) fn over(
        input: &Input,
        stored: Stored,
        mut window: Window,
        options: &ReadOptions,
        cancel: &Arc<AtomicBool>,
    ) -> Result<Self, Refusal> {
        let syntax = match (detect::detect(&mut window, options), window.error()) {
            (Ok(syntax), _) => syntax,
            (Err(_), Some(error)) => return Err(Refusal::Other(stored.explain(error).into())),
            (Err(_), _) if matches!(input.source, Source::Typed(_)) => {
                detect::mistyped(window.text(), options)
            }
            (Err(refusal), _) => return Err(refusal),
        };
        Ok(Self::new(input, stored, window, syntax, cancel))
    }

    fn new(
        input: &Input,
        stored: Stored,
        mut window: Window,
        mut syntax: Syntax,
        cancel: &Arc<AtomicBool>,
    ) -> Self {
        let line = 1 + count_line_ends(&window.text()[..syntax.start]);
        window.consume(syntax.start);
        syntax.layout.preamble.splice(..0, stored.mark.iter().copied());
        stored.wrappings.iter().rev().for_each(|name| syntax.layout.mention(name));
        Self {
            input: input.clone(),
            stored,
            window,
            syntax,
            line,
            cancel: cancel.clone(),
            finished: false,
        }
    }

    fn next_chunk(&mut self) -> Result<Option<Chunk>, Fault> {
        while !self.cancel.load(Ordering::Relaxed) {
            let text = self.window.text();
            let mut scan = Scan::new(text, self.window.at_end(), self.line);
            let outcome = self.syntax.cutter.cut(&mut scan);
            // What precedes a fault goes first. The next cut meets the fault again.
            if scan.position > 0 {
                let Scan { position, line, frames, .. } = scan;
                let chunk = self.syntax.chunk(&text[..position], frames);
                self.window.consume(position);
                self.line = line;
                return Ok(Some(chunk));
            }
            outcome?;
            // A cutter may look a record's length ahead before it decides where one ends.
            if scan.overflowed || text.len() > 3 * RECORD_LIMIT {
                let blank = &text[..text.len() - text.trim_ascii_start().len()];
                return Err(Fault::at(self.line + count_line_ends(blank), TOO_LONG));
            }
            if !self.window.grow() {
                let fault = |error| Err(Fault::at(self.line, self.stored.explain(error)));
                return self.window.error().map_or(Ok(None), fault);
            }
        }
        Ok(None)
    }
}

impl Iterator for Reader {
    type Item = Result<Chunk, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        let next = self.next_chunk().map_err(|fault| self.input.error(fault)).transpose();
        self.finished = !matches!(next, Some(Ok(_)));
        next
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("input", &self.input.dataset()).finish_non_exhaustive()
    }
}
