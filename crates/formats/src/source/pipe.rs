//! Reads a pipe on a thread of its own, because a read that waits cannot be cancelled.

use std::{
    io::{self, Cursor, Read},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use super::hash::hash_pieces;

pub(crate) struct Pipe {
    pieces: Receiver<io::Result<Vec<u8>>>,
    piece: io::Result<Cursor<Vec<u8>>>,
    cancel: Arc<AtomicBool>,
}

impl Pipe {
    /// Opening a named pipe waits for its writer, so `open` runs on the thread too.
    /// `hash` is set when the pipe ends.
    pub(crate) fn spawn<R: Read>(
        open: impl FnOnce() -> io::Result<R> + Send + 'static,
        hash: Arc<OnceLock<String>>,
        cancel: &Arc<AtomicBool>,
    ) -> io::Result<Self> {
        let (sender, pieces) = mpsc::sync_channel(8);
        thread::Builder::new().name("input".into()).spawn(move || {
            let forward = |piece: &[u8]| sender.send(Ok(piece.to_vec())).map_err(io::Error::other);
            match open().and_then(|source| hash_pieces(source, forward)) {
                Ok(whole) => drop(hash.set(whole)),
                Err(error) => drop(sender.send(Err(error))),
            }
        })?;
        Ok(Self { pieces, piece: Ok(Cursor::default()), cancel: cancel.clone() })
    }
}

impl Read for Pipe {
    /// Gives all that has arrived, and waits only if nothing has.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut filled = 0;
        loop {
            match &mut self.piece {
                Ok(piece) => filled += piece.read(&mut buffer[filled..])?,
                Err(_) if filled > 0 => return Ok(filled),
                Err(error) => return Err(io::Error::new(error.kind(), error.to_string())),
            }
            if filled == buffer.len() {
                return Ok(filled);
            }
            let patience = Duration::from_millis(if filled == 0 { 50 } else { 0 });
            match self.pieces.recv_timeout(patience) {
                Ok(piece) => self.piece = piece.map(Cursor::new),
                Err(RecvTimeoutError::Timeout) if filled == 0 => {
                    if self.cancel.load(Ordering::Relaxed) {
                        return Err(io::Error::other("interrupted"));
                    }
                }
                Err(_) => return Ok(filled),
            }
        }
    }
}
