//! One Parquet or Arrow file, as a stream of record batches.

use std::{
    fs::File,
    io::{self, Read},
    iter,
    path::{Path, PathBuf},
    sync::Arc,
};

use arrow_array::{RecordBatch, RecordBatchReader, UInt64Array};
use arrow_ipc::reader::{FileReader, StreamReader};
use arrow_schema::SchemaRef;
use arrow_select::take::take_record_batch;
use parquet::{
    arrow::{
        ProjectionMask,
        arrow_reader::{ArrowReaderMetadata, ParquetRecordBatchReader, RowGroups},
        parquet_to_arrow_field_levels,
    },
    basic::Compression,
    column::page::{Page, PageIterator, PageMetadata, PageReader},
    errors::{ParquetError, Result},
    file::{
        metadata::{ColumnChunkMetaData, ParquetMetaData, RowGroupMetaData},
        serialized_reader::SerializedPageReader,
    },
};

use crate::damage::{LONGEST_ROW, TOO_LONG, damaged, decoding, refused};

/// A batch has about this many bytes, and at most this many rows.
const BATCH_BYTES: usize = 2 << 20;
const BATCH_ROWS: usize = 2048;

const PARQUET: &[u8] = b"PAR1";
const ARROW_FILE: &[u8] = b"ARROW1";
const ARROW_STREAM: &[u8] = b"\xff\xff\xff\xff";

/// Whether a file that starts with these six bytes is Parquet or Arrow.
pub fn is_table(start: &[u8]) -> bool {
    [PARQUET, ARROW_FILE, ARROW_STREAM].iter().any(|magic| start.starts_with(magic))
}

pub(crate) fn start_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)?.take(6).read_to_end(&mut start).map(|_| start)
}

pub(crate) type Stream = Box<dyn Iterator<Item = io::Result<Undecoded>> + Send>;

/// Some rows, and the work that is left to decode them.
pub(crate) struct Undecoded {
    pub(crate) rows: usize,
    pub(crate) decode: Box<dyn FnOnce() -> io::Result<RecordBatch> + Send>,
}

pub(crate) struct TableFile {
    pub(crate) path: PathBuf,
    pub(crate) schema: SchemaRef,
    /// `None` for an Arrow file.
    pub(crate) parquet: Option<Arc<ParquetMetaData>>,
}

impl TableFile {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        if !start_of(path)?.starts_with(PARQUET) {
            return Ok(Self {
                path: path.into(),
                schema: open_arrow(path)?.schema(),
                parquet: None,
            });
        }
        let file = File::open(path)?;
        let footer =
            decoding(|| ArrowReaderMetadata::load(&file, Default::default()).map_err(damaged))?;
        let mut chunks = footer.metadata().row_groups().iter().flat_map(RowGroupMetaData::columns);
        if chunks.any(|it| matches!(it.compression(), Compression::BROTLI(_) | Compression::LZO)) {
            return Err(refused("it is packed with Brotli or LZO: write it with Snappy or zstd"));
        }
        let (schema, parquet) = (footer.schema().clone(), Some(footer.metadata().clone()));
        Ok(Self { path: path.into(), schema, parquet })
    }

    /// The rows, with at least the fields at the positions `wanted`.
    pub(crate) fn stream(self: &Arc<Self>, wanted: Vec<usize>) -> io::Result<Stream> {
        let Some(parquet) = &self.parquet else { return Ok(decoded(open_arrow(&self.path)?)) };
        let file = Arc::clone(self);
        let groups = (0..parquet.num_row_groups()).map(move |index| {
            decoding(|| RowGroup { file: file.clone(), index }.stream(wanted.clone()))
        });
        Ok(Box::new(
            groups.flat_map(|it| it.unwrap_or_else(|error| Box::new(iter::once(Err(error))))),
        ))
    }
}

fn open_arrow(path: &Path) -> io::Result<Box<dyn RecordBatchReader + Send>> {
    let (is_file, file) = (start_of(path)?.starts_with(ARROW_FILE), File::open(path)?);
    decoding(|| {
        Ok(match is_file {
            true => Box::new(FileReader::try_new_buffered(file, None).map_err(damaged)?) as Box<_>,
            false => {
                Box::new(StreamReader::try_new_buffered(file, None).map_err(damaged)?) as Box<_>
            }
        })
    })
}

/// Decodes each batch as it is asked for.
fn decoded(mut reader: impl RecordBatchReader + Send + 'static) -> Stream {
    let next = move || decoding(|| reader.next().transpose().map_err(damaged)).transpose();
    Box::new(
        iter::from_fn(next).flat_map(|batch| batch.map_or_else(|error| vec![Err(error)], pieces)),
    )
}

/// The writer of an Arrow file chooses the size of its batches, and one may hold the whole table.
fn pieces(batch: RecordBatch) -> Vec<io::Result<Undecoded>> {
    let piece = |start: usize| {
        let (batch, rows) = (batch.clone(), BATCH_ROWS.min(batch.num_rows() - start));
        let decode = move || match rows == batch.num_rows() {
            true => Ok(batch),
            // A slice would keep the items of every row's lists.
            false => take_record_batch(
                &batch,
                &UInt64Array::from_iter_values((start as u64..).take(rows)),
            )
            .map_err(damaged),
        };
        Ok(Undecoded { rows, decode: Box::new(decode) })
    };
    (0..batch.num_rows()).step_by(BATCH_ROWS).map(piece).collect()
}

struct RowGroup {
    file: Arc<TableFile>,
    index: usize,
}

impl RowGroup {
    /// A group that makes one batch is decoded by whoever takes it. A larger one must be read in turn.
    fn stream(self, wanted: Vec<usize>) -> io::Result<Stream> {
        let (group, rows) = (self.metadata().row_group(self.index), self.num_rows());
        let bytes = |it: &ColumnChunkMetaData| {
            it.unencoded_byte_array_data_bytes()
                .unwrap_or(0)
                .max(it.uncompressed_size())
                .max(2 * it.num_values())
        };
        let row_bytes = group.columns().iter().map(bytes).sum::<i64>() as usize / rows.max(1);
        if row_bytes > 2 * LONGEST_ROW {
            return Err(refused(TOO_LONG));
        }
        let batch_rows = (BATCH_BYTES / row_bytes.max(1)).clamp(1, BATCH_ROWS);
        let open = move || {
            let columns = self.metadata().file_metadata().schema_descr();
            let mask = ProjectionMask::roots(columns, wanted);
            parquet_to_arrow_field_levels(columns, mask, Some(self.file.schema.fields()))
                .and_then(|it| {
                    ParquetRecordBatchReader::try_new_with_row_groups(&it, &self, batch_rows, None)
                })
                .map_err(damaged)
        };
        let miscounted = || damaged("a row group has another number of rows than it says");
        if !(1..=batch_rows).contains(&rows) {
            // The library ends quietly where a damaged page header hides the last rows.
            let (mut batches, mut left) = (decoded(open()?), rows);
            return Ok(Box::new(iter::from_fn(move || match batches.next() {
                None => (std::mem::take(&mut left) > 0).then(|| Err(miscounted())),
                Some(batch) => Some(batch.inspect(|it| left = left.saturating_sub(it.rows))),
            })));
        }
        let decode = move || {
            let batch = decoding(|| open()?.next().transpose().map_err(damaged))?;
            batch.filter(|it| it.num_rows() == rows).ok_or_else(miscounted)
        };
        Ok(Box::new(iter::once(Ok(Undecoded { rows, decode: Box::new(decode) }))))
    }
}

impl RowGroups for RowGroup {
    fn num_rows(&self) -> usize {
        self.metadata().row_group(self.index).num_rows() as usize
    }

    fn column_chunks(&self, column: usize) -> Result<Box<dyn PageIterator>> {
        // Each reader has a handle of its own, since clones of one would share their position.
        let file = Arc::new(File::open(&self.file.path)?);
        let chunk = self.metadata().row_group(self.index).column(column);
        let pages = SerializedPageReader::new(file, chunk, self.num_rows(), None)?;
        Ok(Box::new(OneChunk(Some(Box::new(CheckedPages(pages))))))
    }

    fn row_groups(&self) -> Box<dyn Iterator<Item = &RowGroupMetaData> + '_> {
        Box::new(iter::once(self.metadata().row_group(self.index)))
    }

    fn metadata(&self) -> &ParquetMetaData {
        self.file.parquet.as_ref().expect("only Parquet has row groups")
    }
}

struct OneChunk(Option<Box<dyn PageReader>>);

impl PageIterator for OneChunk {}

impl Iterator for OneChunk {
    type Item = Result<Box<dyn PageReader>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.take().map(Ok)
    }
}

/// The library makes room for all the words that a dictionary claims, and would abort on a damaged count.
struct CheckedPages(SerializedPageReader<File>);

impl PageReader for CheckedPages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        match self.0.get_next_page()? {
            Some(Page::DictionaryPage { buf, num_values, .. })
                if num_values as usize > 8 * buf.len() =>
            {
                Err(ParquetError::General("a dictionary is shorter than it says".into()))
            }
            page => Ok(page),
        }
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.0.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.0.skip_next_page()
    }
}

impl Iterator for CheckedPages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}
