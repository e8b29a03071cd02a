//! Writes record batches to a Parquet file. Its row groups are encoded on any thread, and are
//! appended in their order.

use std::{
    collections::BTreeMap,
    fs::File,
    io, mem,
    sync::{Arc, Mutex},
};

use arrow_array::{ArrayRef, RecordBatch};
use arrow_schema::{Schema, SchemaRef};
use parquet::{
    arrow::{
        ArrowWriter,
        arrow_writer::{ArrowColumnChunk, ArrowRowGroupWriterFactory, compute_leaves},
    },
    basic::Compression,
    errors::Result,
    file::{
        metadata::KeyValue,
        properties::{EnabledStatistics, WriterProperties},
        writer::SerializedFileWriter,
    },
};

use crate::{
    backlog::{Backlog, lock},
    batch::Batch,
    categories::{has_ordered_categories, write_categories},
    damage::{decoding, refused, unwritten},
    schema::{conform, storable},
};

/// A row group ends when its rows take this many bytes in memory.
const GROUP_BYTES: usize = 8 << 20;

/// Makes some rows in the file's schema.
type Rows = Box<dyn FnOnce(&SchemaRef) -> io::Result<RecordBatch> + Send>;

/// The encoded columns of a row group, each with its arrays if it has ordered categories.
type Group = Vec<(ArrowColumnChunk, Vec<ArrayRef>)>;

/// A file that is being written. Dropping it ends the file, so that a failed job's rows are readable.
pub struct Writer {
    shared: Arc<Shared>,
    backlog: Backlog,
    /// The rows of the next row group, and their size.
    waiting: (Vec<Rows>, usize),
    full_groups: usize,
}

struct Shared {
    schema: SchemaRef,
    encoders: ArrowRowGroupWriterFactory,
    sink: Mutex<Sink>,
}

struct Sink {
    /// `None` once it has ended.
    file: Option<SerializedFileWriter<File>>,
    /// The groups that wait for an earlier one, by their numbers.
    encoded: BTreeMap<usize, io::Result<Group>>,
    appended: usize,
    error: Option<io::Error>,
}

impl Writer {
    /// A file with these columns. Its full row groups wait in `backlog`.
    pub fn new(file: File, schema: &SchemaRef, backlog: Backlog) -> io::Result<Self> {
        let fields = Vec::from_iter(schema.fields().iter().map(storable));
        let schema = SchemaRef::new(Schema::new_with_metadata(fields, schema.metadata().clone()));
        // pandas and Hugging Face look for their notes among the file's own.
        let notes =
            schema.metadata().iter().map(|(key, it)| KeyValue::new(key.clone(), it.clone()));
        let mut notes = Vec::from_iter(notes);
        notes.sort_by(|a, b| a.key.cmp(&b.key));
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            // Puzzles seldom repeat, and the sooner that shows the less hashing is wasted.
            .set_dictionary_page_size_limit(64 << 10)
            .set_key_value_metadata(Some(notes));
        let open = || {
            ArrowWriter::try_new(file, schema.clone(), Some(properties.build()))?
                .into_serialized_writer()
        };
        let unfit = |_| refused("a column has a type that Parquet cannot hold");
        let (file, encoders) = decoding(|| Ok(open())).map_err(unfit)?.map_err(unwritten)?;
        let sink = Sink { file: Some(file), encoded: BTreeMap::new(), appended: 0, error: None };
        let shared = Arc::new(Shared { schema, encoders, sink: sink.into() });
        Ok(Self { shared, backlog, waiting: Default::default(), full_groups: 0 })
    }

    /// Adds rows whose columns fit its own.
    pub fn write(&mut self, Batch { rows, .. }: Batch) -> io::Result<()> {
        self.add(rows.get_array_memory_size(), move |schema| conform(&rows, schema, |_| None))
    }

    /// Adds at least one row. The error may be that of an earlier row group.
    pub(crate) fn add(
        &mut self,
        bytes: usize,
        rows: impl FnOnce(&SchemaRef) -> io::Result<RecordBatch> + Send + 'static,
    ) -> io::Result<()> {
        self.waiting.0.push(Box::new(rows));
        self.waiting.1 += bytes;
        if self.waiting.1 < GROUP_BYTES {
            return Ok(());
        }
        self.end_group();
        lock(&self.shared.sink).error.take().map_or(Ok(()), Err)
    }

    fn end_group(&mut self) {
        let (rows, shared, number) =
            (mem::take(&mut self.waiting).0, self.shared.clone(), self.full_groups);
        self.full_groups += 1;
        self.backlog.push(move || {
            let group = shared.encode(number, rows);
            lock(&shared.sink).append(number, group);
        });
    }

    /// Writes the last rows and the footer. No other thread may be encoding.
    pub fn finish(&mut self) -> io::Result<()> {
        if !self.waiting.0.is_empty() {
            self.end_group();
        }
        self.backlog.encode();
        let mut sink = lock(&self.shared.sink);
        let closed = sink.file.take().map(SerializedFileWriter::close).transpose();
        sink.error.take().map_or(closed.map(drop).map_err(unwritten), Err)
    }
}

impl Shared {
    fn encode(&self, number: usize, rows: Vec<Rows>) -> io::Result<Group> {
        let encoders = self.encoders.create_column_writers(number).map_err(unwritten)?;
        let mut columns = Vec::from_iter(encoders.into_iter().map(|it| (it, Vec::new())));
        for rows in rows {
            let (batch, mut columns) = (rows(&self.schema)?, columns.iter_mut());
            for (field, array) in self.schema.fields().iter().zip(batch.columns()) {
                let leaves = compute_leaves(field, array).map_err(unwritten)?;
                for (leaf, (encoder, categories)) in leaves.iter().zip(&mut columns) {
                    if has_ordered_categories(field) {
                        categories.push(array.clone());
                    } else {
                        encoder.write(leaf).map_err(unwritten)?;
                    }
                }
            }
        }
        let closed = columns.into_iter().map(|(encoder, arrays)| Ok((encoder.close()?, arrays)));
        closed.collect::<Result<_>>().map_err(unwritten)
    }
}

impl Sink {
    /// A group that fails leaves a gap, so none is appended after it.
    fn append(&mut self, number: usize, group: io::Result<Group>) {
        self.encoded.insert(number, group);
        while let Some(file) = &mut self.file
            && let Some(group) = self.encoded.remove(&self.appended)
        {
            match group.and_then(|group| write_group(file, group).map_err(unwritten)) {
                Ok(()) => self.appended += 1,
                Err(error) => self.error = Some(error),
            }
        }
    }
}

fn write_group(file: &mut SerializedFileWriter<File>, columns: Group) -> Result<()> {
    let descriptions = file.schema_descr().columns().to_vec();
    let mut group = file.next_row_group()?;
    for ((chunk, categories), description) in columns.into_iter().zip(descriptions) {
        if categories.is_empty() {
            chunk.append_to_row_group(&mut group)?;
        } else {
            write_categories(&categories, description, &mut group)?;
        }
    }
    group.close().map(drop)
}

impl Drop for Writer {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}
