//! Writes record batches to a Parquet file.

use std::{fs::File, io, mem};

use arrow_array::RecordBatch;
use arrow_schema::{Schema, SchemaRef};
use parquet::{
    arrow::{
        ArrowWriter,
        arrow_writer::{ArrowRowGroupWriterFactory, compute_leaves},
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
    batch::Batch,
    categories::{has_ordered_categories, write_categories},
    damage::{decoding, refused, unwritten},
    schema::{conform, storable},
};

/// A row group ends when its rows take this many bytes in memory.
const GROUP_BYTES: usize = 16 << 20;

/// A file that is being written. Dropping it ends the file, so that a failed job's rows are readable.
pub struct Writer {
    /// `None` once it has ended.
    file: Option<SerializedFileWriter<File>>,
    encoders: ArrowRowGroupWriterFactory,
    schema: SchemaRef,
    /// The rows of the next row group, and their size.
    waiting: (Vec<RecordBatch>, usize),
}

impl Writer {
    /// A file with these columns.
    pub fn new(file: File, schema: &SchemaRef) -> io::Result<Self> {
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
        Ok(Self { file: Some(file), encoders, schema, waiting: Default::default() })
    }

    /// Adds rows whose columns fit its own.
    pub fn write(&mut self, batch: &Batch) -> io::Result<()> {
        self.write_batch(conform(&batch.rows, &self.schema, |_| None)?)
    }

    pub(crate) fn write_batch(&mut self, batch: RecordBatch) -> io::Result<()> {
        if batch.num_rows() > 0 {
            self.waiting.1 += batch.get_array_memory_size();
            self.waiting.0.push(batch);
        }
        if self.waiting.1 >= GROUP_BYTES { self.write_group().map_err(unwritten) } else { Ok(()) }
    }

    fn write_group(&mut self) -> Result<()> {
        let (batches, _) = mem::take(&mut self.waiting);
        let Some(file) = self.file.as_mut().filter(|_| !batches.is_empty()) else { return Ok(()) };
        let encoders = self.encoders.create_column_writers(file.flushed_row_groups().len())?;
        let mut encoders = encoders.into_iter().zip(file.schema_descr().columns().to_vec());
        let mut group = file.next_row_group()?;
        for (at, field) in self.schema.fields().iter().enumerate() {
            let arrays = batches.iter().map(|batch| batch.column(at));
            let leaves =
                arrays.clone().map(|it| compute_leaves(field, it)).collect::<Result<Vec<_>>>()?;
            for (leaf, (mut encoder, column)) in encoders.by_ref().take(leaves[0].len()).enumerate()
            {
                if has_ordered_categories(field) {
                    write_categories(arrays.clone(), column, &mut group)?;
                } else {
                    leaves.iter().try_for_each(|leaves| encoder.write(&leaves[leaf]))?;
                    encoder.close()?.append_to_row_group(&mut group)?;
                }
            }
        }
        group.close().map(drop)
    }

    /// Writes the last rows and the footer.
    pub fn finish(&mut self) -> io::Result<()> {
        let written = self.write_group();
        self.file
            .take()
            .map_or(Ok(()), |file| written.and_then(|()| file.close().map(drop)))
            .map_err(unwritten)
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}
