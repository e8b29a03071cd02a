//! A buffer that slides over an input's text.

use std::io::{self, Read};

pub(crate) type Bytes = Box<dyn Read + Send>;

/// How much text is read at a time, and so the usual size of a chunk. Less would make writing its
/// rows dearer, and more would push its records and answers out of the cache.
const STEP: usize = 160 << 10;

/// The text that has been read and not yet handed on.
pub(crate) struct Window {
    source: Bytes,
    /// A pipe's next bytes may be long in coming, so what has arrived must not wait for them.
    pub(crate) is_pipe: bool,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    stop: Option<io::Result<()>>,
}

impl Window {
    pub(crate) fn new(source: Bytes, is_pipe: bool) -> Self {
        Self { source, is_pipe, buffer: Vec::new(), start: 0, end: 0, stop: None }
    }

    pub(crate) fn text(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Whether the text reaches to the input's proper end.
    pub(crate) fn at_end(&self) -> bool {
        matches!(self.stop, Some(Ok(())))
    }

    pub(crate) fn error(&self) -> Option<&io::Error> {
        self.stop.as_ref()?.as_ref().err()
    }

    pub(crate) fn consume(&mut self, count: usize) {
        self.start += count;
    }

    /// Reads more text. False if the input had already ended or failed.
    pub(crate) fn grow(&mut self) -> bool {
        if self.stop.is_some() {
            return false;
        }
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let goal = self.end + STEP;
        if self.buffer.len() < goal {
            self.buffer.resize(goal, 0);
        }
        while self.end < goal && self.stop.is_none() {
            match self.source.read(&mut self.buffer[self.end..goal]) {
                Ok(0) => self.stop = Some(Ok(())),
                Ok(count) => self.end += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.stop = Some(Err(error)),
            }
            if self.is_pipe {
                break;
            }
        }
        true
    }
}
