//! The inputs of a job as one stream of chunks.

use std::{
    collections::{BTreeMap, VecDeque},
    ops::Range,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use ninefold_core::{AnyGrid, Grid};
use ninefold_formats::{Input, Reader, Records, Request};
use ninefold_results::{InputRecord, Name};

use super::source::Source;
use crate::{Error, runner::Context};

/// Parsed records.
pub(crate) struct Batch {
    pub(crate) source: Arc<Source>,
    pub(crate) records: Records,
    /// The records before these, in all inputs.
    pub(crate) first: u64,
}

pub(crate) struct Unparsed {
    source: Arc<Source>,
    pub(super) chunk: ninefold_formats::Chunk,
    answers: Option<Range<usize>>,
    first: u64,
    /// How far it moves the progress bar.
    pub(crate) way: u64,
}

impl Unparsed {
    pub(crate) fn parse(self) -> Result<Batch, Error> {
        let mut records = self.chunk.parse().map_err(|fault| self.source.error(fault))?;
        self.answers.inspect(|columns| records.read_answers(columns));
        Ok(Batch { source: self.source, records, first: self.first })
    }
}

/// Reads the inputs one after another.
#[derive(Default)]
pub(crate) struct Sources {
    list: Vec<Arc<Source>>,
    /// The readers of pipes, which cannot be opened twice, and of the input in hand.
    readers: BTreeMap<usize, Reader>,
    /// For each input that has been read whole: its records, and its hash if it is a pipe.
    ended: Vec<(u64, Option<String>)>,
    records_before: u64,
    /// The records and the bytes so far of the input in hand.
    position: (u64, u64),
    /// For each input, the columns of its answers, if those are to be parsed.
    answers: Vec<Option<Range<usize>>>,
    ahead: VecDeque<Result<Unparsed, Error>>,
    cancel: Arc<AtomicBool>,
}

impl Sources {
    pub(super) fn new(context: &Context) -> Self {
        Self { cancel: Arc::clone(&context.cancel), ..Self::default() }
    }

    /// Finds how to read each of `inputs`.
    pub(crate) fn add(&mut self, inputs: &[Input], request: Request) -> Result<(), Error> {
        let request = Arc::new(request);
        for (input, index) in inputs.iter().cloned().zip(self.list.len()..) {
            let reader = Reader::open(&input, &request, &self.cancel)?;
            let (dataset, plan, stamp) =
                (Name::new(input.dataset()), reader.plan().clone(), reader.stamp());
            self.readers.extend((index == 0 || input.size().is_none()).then_some((index, reader)));
            self.list.push(Arc::new(Source {
                index,
                input,
                dataset,
                plan,
                request: request.clone(),
                stamp,
            }));
        }
        Ok(())
    }

    pub(crate) fn read_answers(&mut self, columns: Vec<Option<Range<usize>>>) {
        self.answers = columns;
    }

    /// The same files, from their start.
    pub(super) fn again(&self) -> Self {
        Self { list: self.list.clone(), cancel: Arc::clone(&self.cancel), ..Self::default() }
    }

    pub(crate) fn list(&self) -> &[Arc<Source>] {
        &self.list
    }

    /// A grid of the first input's shape, on which an outside solver is tested.
    pub(crate) fn example(&self) -> AnyGrid {
        self.list.first().map_or(AnyGrid::Classic(Grid::EMPTY), |it| it.plan.example.clone())
    }

    /// The files that are being read, with `None` for standard input.
    pub(crate) fn paths(&self) -> Vec<Option<PathBuf>> {
        let files = |input: &'_ Input| match input.is_stdin() {
            true => vec![None],
            false => input.files().into_iter().map(|path| Some(path.into())).collect(),
        };
        let mut paths = Vec::from_iter(self.list.iter().flat_map(|source| files(&source.input)));
        // The members of a zip share one.
        paths.dedup();
        paths
    }

    /// The length of the progress bar, unless an input is a pipe.
    pub(crate) fn size(&self) -> Option<u64> {
        self.list.iter().map(|source| source.input.size()).sum()
    }

    /// The inputs as a manifest lists them.
    pub(super) fn describe(&self) -> Result<Vec<InputRecord>, Error> {
        let describe = |it: &Arc<Source>| {
            Ok(InputRecord {
                dataset: it.input.dataset().into(),
                hash: it.input.hash()?,
                records: None,
                shape: it.plan.shape(),
            })
        };
        self.list.iter().map(describe).collect()
    }

    /// Adds what is known of inputs only once they have been read whole.
    pub(crate) fn complete(&self, inputs: &mut [InputRecord]) {
        for (input, (records, hash)) in inputs.iter_mut().zip(&self.ended) {
            (input.records, input.hash) = (Some(*records), input.hash.take().or(hash.clone()));
        }
    }

    /// Whether there are at most `few` records. It reads no further than it must, and loses none.
    pub(crate) fn has_at_most(&mut self, few: u64) -> bool {
        while self.records_before + self.position.0 <= few
            && self.ahead.back().is_none_or(Result::is_ok)
            && let Some(chunk) = self.read().transpose()
        {
            self.ahead.push_back(chunk);
        }
        self.records_before + self.position.0 <= few
    }

    fn read(&mut self) -> Result<Option<Unparsed>, Error> {
        while let Some(source) = self.list.get(self.ended.len())
            && !self.cancel.load(Ordering::Relaxed)
        {
            let mut reader = match self.readers.remove(&source.index) {
                Some(reader) => reader,
                None => Reader::open(&source.input, &source.request, &self.cancel)?
                    .unless_changed(source.stamp)?,
            };
            let (records, bytes) = std::mem::take(&mut self.position);
            if let Some(chunk) = reader.next().transpose()? {
                self.position = (records + chunk.len() as u64, reader.bytes_read());
                self.readers.insert(source.index, reader);
                let (first, way) = (self.records_before + records, self.position.1 - bytes);
                let answers = self.answers.get(source.index).cloned().flatten();
                return Ok(Some(Unparsed {
                    source: Arc::clone(source),
                    chunk,
                    answers,
                    first,
                    way,
                }));
            }
            self.ended.push((records, reader.stream_hash()));
            self.records_before += records;
        }
        Ok(None)
    }
}

impl Iterator for Sources {
    type Item = Result<Unparsed, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.ahead.pop_front().or_else(|| self.read().transpose())
    }
}
