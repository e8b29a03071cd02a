//! Text that is made as it is read.

use std::io::{self, Read};

/// Reads what a function appends, piece by piece, until it says that there is no more. Its error
/// comes after all the text before it.
pub struct Produced<F> {
    produce: F,
    text: Vec<u8>,
    end: Option<io::Result<()>>,
}

impl<F: FnMut(&mut Vec<u8>) -> io::Result<bool>> Produced<F> {
    /// `start` stands before the first piece.
    pub fn new(start: Vec<u8>, produce: F) -> Self {
        Self { produce, text: start, end: None }
    }
}

impl<F: FnMut(&mut Vec<u8>) -> io::Result<bool>> Read for Produced<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.text.len() < buffer.len() && self.end.is_none() {
            match (self.produce)(&mut self.text) {
                Ok(true) => {}
                end => self.end = Some(end.map(drop)),
            }
        }
        if self.text.is_empty() && !buffer.is_empty() {
            self.end.replace(Ok(())).transpose()?;
        }
        let count = self.text.as_slice().read(buffer)?;
        self.text.drain(..count);
        Ok(count)
    }
}
