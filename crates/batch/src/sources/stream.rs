//! The inputs of a job as one stream of chunks.

use std::{
    collections::VecDeque,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use super::{ragged::RaggedRows, source::Source};
use crate::{
    Error,
    input::{self, Input, ReadOptions, Reader, Record, Records},
    manifest::InputRecord,
    pipeline::{Chunk, Unpacked},
    runner::Context,
};

/// Parsed records, and the position of their input among the sources.
pub(crate) struct Batch {
    pub(crate) source: usize,
    pub(crate) records: Records,
}

pub(crate) struct SourceChunk {
    source: usize,
    bytes: u64,
    content: Content,
}

enum Content {
    Raw(input::Chunk, RaggedRows),
    Parsed(Records),
}

impl Chunk for SourceChunk {
    type Items = Batch;

    fn unpack(self) -> Unpacked<Batch> {
        let records = match self.content {
            Content::Raw(chunk, ragged) => {
                let records = chunk.parse();
                ragged.add(&records.ragged_lines);
                records
            }
            Content::Parsed(records) => records,
        };
        let count = records.len();
        Unpacked { items: Batch { source: self.source, records }, count, way: self.bytes }
    }
}

/// Reads the inputs one after another. Pass `&mut sources` to the pipeline.
pub(crate) struct Sources {
    sources: Vec<Source>,
    /// The readers of pipes, which cannot be opened twice, and of the input in hand.
    readers: Vec<Option<Reader>>,
    stream_hashes: Vec<Option<String>>,
    current: usize,
    bytes_counted: u64,
    ahead: VecDeque<Result<SourceChunk, Error>>,
    options: ReadOptions,
    cancel: Arc<AtomicBool>,
}

impl Sources {
    /// Detects every input's layout, so that a bad input is refused before anything is written.
    pub(crate) fn open(
        inputs: &[Input],
        options: &ReadOptions,
        context: &Context,
    ) -> Result<Self, Error> {
        let (mut sources, mut readers) = (Vec::new(), Vec::new());
        for input in inputs {
            let reader = Reader::open(input, options, &context.cancel)?;
            let (layout, ragged) = (reader.layout().clone(), RaggedRows::default());
            sources.push(Source { input: input.clone(), layout, ragged });
            readers.push((readers.is_empty() || input.size().is_none()).then_some(reader));
        }
        Ok(Self {
            stream_hashes: vec![None; sources.len()],
            sources,
            readers,
            current: 0,
            bytes_counted: 0,
            ahead: VecDeque::new(),
            options: options.clone(),
            cancel: Arc::clone(&context.cancel),
        })
    }

    pub(crate) fn list(&self) -> &[Source] {
        &self.sources
    }

    /// The length of the progress bar, unless an input is a pipe.
    pub(crate) fn size(&self) -> Option<u64> {
        self.sources.iter().map(|source| source.input.size()).sum()
    }

    /// The inputs as a manifest lists them. A pipe has a hash only if it has been read whole.
    pub(crate) fn describe(&self) -> Result<Vec<InputRecord>, Error> {
        let describe = |(source, Source { input, .. }): (usize, &Source)| {
            let hash = input.hash()?.or_else(|| self.stream_hash(source));
            Ok(InputRecord { dataset: input.dataset().into(), hash, records: None })
        };
        self.sources.iter().enumerate().map(describe).collect()
    }

    /// The hash of a pipe that has been read whole.
    pub(crate) fn stream_hash(&self, source: usize) -> Option<String> {
        self.stream_hashes[source].clone()
    }

    /// Whether there are at most `few` records. It reads no further than it must, and loses none.
    pub(crate) fn has_at_most(&mut self, few: usize) -> bool {
        let mut count = 0;
        while count <= few
            && let Some(chunk) = self.read().transpose()
        {
            let failed = chunk.is_err();
            self.ahead.push_back(chunk.map(|chunk| {
                let Unpacked { items: Batch { source, records }, way, .. } = chunk.unpack();
                count += records.len();
                SourceChunk { source, bytes: way, content: Content::Parsed(records) }
            }));
            if failed {
                break;
            }
        }
        count <= few
    }

    /// Visits the records in turn on this thread, until the job is cancelled.
    pub(crate) fn for_each_record(
        mut self,
        mut visit: impl FnMut(&Source, Record<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        while let Some(chunk) = self.next() {
            let Batch { source, records } = chunk?.unpack().items;
            for record in records.iter().take_while(|_| !self.cancel.load(Ordering::Relaxed)) {
                visit(&self.sources[source], record)?;
            }
        }
        Ok(())
    }

    fn read(&mut self) -> Result<Option<SourceChunk>, Error> {
        while self.current < self.sources.len() && !self.cancel.load(Ordering::Relaxed) {
            let source = self.current;
            let mut reader = match self.readers[source].take() {
                Some(reader) => reader,
                None => Reader::open(&self.sources[source].input, &self.options, &self.cancel)?,
            };
            if let Some(chunk) = reader.next().transpose()? {
                let bytes = reader.bytes_read() - self.bytes_counted;
                self.bytes_counted += bytes;
                self.readers[source] = Some(reader);
                let content = Content::Raw(chunk, self.sources[source].ragged.clone());
                return Ok(Some(SourceChunk { source, bytes, content }));
            }
            self.stream_hashes[source] = reader.stream_hash();
            (self.current, self.bytes_counted) = (source + 1, 0);
        }
        Ok(None)
    }
}

impl Iterator for Sources {
    type Item = Result<SourceChunk, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.ahead.pop_front().or_else(|| self.read().transpose())
    }
}
