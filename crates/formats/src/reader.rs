//! Runs the stages for one input: it opens the origin, detects the layout and cuts chunks.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use crate::{
    bytes::{CHANGED, Content, Origin, Stamp, Stored, Window},
    detect::{detect, mistyped},
    doubts::LOOKED_AT,
    error::{Fault, InputError, Kind},
    input::Input,
    layouts::{Syntax, lines},
    notation::count_line_ends,
    plan::Plan,
    records::{Chunk, RECORD_LIMIT, Scan, TOO_LONG},
    request::{InputFormat, Request},
};

/// Cuts an input into [`Chunk`]s. After an error, or once it is cancelled, it gives no more.
pub struct Reader {
    input: Input,
    stored: Stored,
    window: Window,
    syntax: Syntax,
    line: u64,
    cancel: Arc<AtomicBool>,
    /// Records that have been cut and not handed on, and the fault that follows them.
    ahead: Option<Chunk>,
    fault: Option<Fault>,
    finished: bool,
}

impl Reader {
    /// Opens an input and detects its layout. An input with no puzzle is an error.
    pub fn open(
        input: &Input,
        request: &Request,
        cancel: &Arc<AtomicBool>,
    ) -> Result<Self, InputError> {
        let mut stored = Stored::default();
        let opened = match stored.open(&input.origin, cancel) {
            Ok(text) => {
                let window = Window::new(text, input.size().is_none());
                Self::over(input, stored, window, request, cancel)
            }
            Err(error) => Err(stored.explain(&error).into()),
        };
        match opened {
            Err(_) if cancel.load(Ordering::Relaxed) => {
                let window = Window::new(Box::new(io::empty()), false);
                Ok(Self::new(input, Stored::default(), window, lines::plain(), cancel))
            }
            opened => opened.map_err(|fault| input.error(fault)),
        }
    }

    /// How the input is read.
    pub fn plan(&self) -> &Plan {
        &self.syntax.plan
    }

    /// The state of the input's file when it was opened.
    pub fn stamp(&self) -> Option<Stamp> {
        self.stored.stamp
    }

    /// Refuses a file that has changed since an `earlier` reader opened it.
    pub fn unless_changed(self, earlier: Option<Stamp>) -> Result<Self, InputError> {
        let is_changed = self.stamp() != earlier && !self.cancel.load(Ordering::Relaxed);
        if is_changed { Err(self.input.error(CHANGED)) } else { Ok(self) }
    }

    /// How many of the input's bytes have been read.
    pub fn bytes_read(&self) -> u64 {
        self.stored.read.load(Ordering::Relaxed)
    }

    /// A pipe's hash, as in [`Input::hash`], once it has been read to its end.
    pub fn stream_hash(&self) -> Option<String> {
        self.stored.hash.get().filter(|_| self.window.at_end()).cloned()
    }

    pub(crate) fn over(
        input: &Input,
        stored: Stored,
        mut window: Window,
        request: &Request,
        cancel: &Arc<AtomicBool>,
    ) -> Result<Self, Fault> {
        let request = &match input.content() {
            Content::Text => request.clone(),
            Content::Parquet => Request { format: Some(InputFormat::JsonLines), ..request.clone() },
            Content::Sheet(_) => Request { is_guarded: true, ..request.clone() },
        };
        let syntax = match (detect(&mut window, request), window.error()) {
            (Ok(syntax), _) => syntax,
            (Err(_), Some(error)) => return Err(stored.explain(error).into()),
            // A classic puzzle that is cut short may have the length of a smaller one.
            (Err(fault), _)
                if matches!(input.origin, Origin::Typed(_))
                    && request.notation()?.is_some()
                    && (fault.kind != Kind::OtherShape || window.text().len() <= 100) =>
            {
                mistyped(window.text(), request)?
            }
            (Err(mut fault), _) => {
                let is_sheet = matches!(input.content(), Content::Sheet(_));
                if fault.kind == Kind::NoPuzzle && fault.line.is_some() && is_sheet {
                    fault.cause += ". In a sheet, a drawn grid must have nothing beside it, and a \
                                    smaller one needs borders and its size given";
                }
                return Err(fault);
            }
        };
        let mut reader = Self::new(input, stored, window, syntax, cancel);
        if request.pairs && reader.plan().columns.answers(None).is_empty() {
            reader.look_for_pairs();
        }
        Ok(reader)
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
        if stored.has_mark {
            syntax.plan.preamble.splice(..0, "\u{feff}".bytes());
        }
        stored.wrappings.iter().rev().for_each(|name| syntax.plan.mention(name));
        let Plan { description, rule, columns, .. } = &mut syntax.plan;
        match input.content() {
            Content::Text => {}
            Content::Parquet => {
                *description = format!("Parquet, {}", columns.describe(&columns.puzzle));
                *rule = "table";
            }
            Content::Sheet(name) => *description = format!("sheet {name:?} as {description}"),
        }
        Self {
            input: input.clone(),
            stored,
            window,
            syntax,
            line,
            cancel: cancel.clone(),
            ahead: None,
            fault: None,
            finished: false,
        }
    }

    fn look_for_pairs(&mut self) {
        while self
            .ahead
            .as_ref()
            .is_none_or(|it| it.len() < LOOKED_AT && it.text.len() < 4 * RECORD_LIMIT)
            && self.read_ahead()
        {}
        self.syntax.plan.is_paired = self.ahead.as_ref().is_some_and(Chunk::has_pairs);
    }

    /// False at the end of the input, or at a fault.
    fn read_ahead(&mut self) -> bool {
        match (if self.finished { Ok(None) } else { self.next_chunk() }, &mut self.ahead) {
            (Ok(Some(chunk)), Some(ahead)) => ahead.append(chunk),
            (Ok(Some(chunk)), ahead) => *ahead = Some(chunk),
            (end, _) => (self.finished, self.fault) = (true, end.err().or(self.fault.take())),
        }
        !self.finished
    }

    fn next_chunk(&mut self) -> Result<Option<Chunk>, Fault> {
        while !self.cancel.load(Ordering::Relaxed) {
            let text = self.window.text();
            let respelled = self.syntax.plan.notation.respell(text);
            let mut scan = Scan::new(&respelled, self.window.at_end(), self.line);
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
        let has_more = self.read_ahead();
        let Some(mut chunk) = self.ahead.take() else {
            return self.fault.take().map(|fault| Err(self.input.error(fault)));
        };
        if self.syntax.plan.is_paired {
            self.ahead = chunk.pair_up(has_more);
        }
        Some(Ok(chunk))
    }
}
