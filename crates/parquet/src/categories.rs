//! Writes a column of categories with its dictionary as it is.
//!
//! Parquet keeps the order of categories only as the order of the dictionary, and the library's
//! writer builds a new dictionary from the values that it meets. The pages follow the Parquet
//! format's `Encodings.md`.

use std::{collections::HashMap, fs::File};

use arrow_array::{ArrayRef, cast::AsArray};
use arrow_cast::cast;
use arrow_schema::{DataType, Field};
use bytes::Bytes;
use parquet::{
    basic::Encoding,
    column::{
        page::{CompressedPage, Page, PageWriter},
        writer::ColumnCloseResult,
    },
    errors::Result,
    file::{
        metadata::ColumnChunkMetaData,
        writer::{SerializedPageWriter, SerializedRowGroupWriter, TrackedWrite},
    },
    schema::types::ColumnDescPtr,
};

use crate::column::holds_strings;

pub(crate) fn has_ordered_categories(field: &Field) -> bool {
    field.dict_is_ordered() == Some(true) && holds_strings(field.data_type())
}

/// Writes dictionary arrays as the next column of a row group.
pub(crate) fn write_categories(
    arrays: &[ArrayRef],
    column: ColumnDescPtr,
    group: &mut SerializedRowGroupWriter<'_, File>,
) -> Result<()> {
    let (mut numbers, mut words, mut rows) = (HashMap::new(), Vec::new(), Vec::new());
    for array in arrays {
        let dictionary = array.as_any_dictionary();
        let categories = cast(dictionary.values(), &DataType::Utf8)?;
        let mut number = |category: &str| {
            let next = numbers.len() as u32;
            *numbers.entry(category.to_owned()).or_insert_with(|| {
                words
                    .extend([&(category.len() as u32).to_le_bytes(), category.as_bytes()].concat());
                next
            })
        };
        let own =
            Vec::from_iter(categories.as_string::<i32>().iter().map(|it| it.map(&mut number)));
        let keys = cast(dictionary.keys(), &DataType::UInt32)?;
        let keys = keys.as_primitive::<arrow_array::types::UInt32Type>().iter();
        rows.extend(keys.map(|key| own[key? as usize]));
    }
    let mut data = Vec::new();
    if column.max_def_level() > 0 {
        let levels = run_lengths(Vec::from_iter(rows.iter().map(|it| it.is_some().into())), 1);
        data = [&(levels.len() as u32).to_le_bytes(), &levels[..]].concat();
    }
    let bytes_per_key = numbers.len().max(1).ilog2() as usize / 8 + 1;
    data.push(8 * bytes_per_key as u8);
    data.extend(run_lengths(rows.iter().flatten().copied().collect(), bytes_per_key));

    let mut chunk = TrackedWrite::new(Vec::new());
    let mut write = |page: Page| {
        let size = page.buffer().len();
        SerializedPageWriter::new(&mut chunk).write_page(CompressedPage::new(page, size))
    };
    let (num_values, encoding) = (numbers.len() as u32, Encoding::PLAIN);
    write(Page::DictionaryPage { buf: words.into(), num_values, encoding, is_sorted: false })?;
    let data_page = write(Page::DataPage {
        buf: data.into(),
        num_values: rows.len() as u32,
        encoding: Encoding::RLE_DICTIONARY,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    })?;
    let chunk = Bytes::from(chunk.into_inner()?);
    let metadata = ColumnChunkMetaData::builder(column)
        .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, Encoding::RLE_DICTIONARY])
        .set_num_values(rows.len() as i64)
        .set_total_compressed_size(chunk.len() as i64)
        .set_total_uncompressed_size(chunk.len() as i64)
        .set_dictionary_page_offset(Some(0))
        .set_data_page_offset(data_page.offset as i64)
        .build()?;
    let (bytes_written, rows_written) = (chunk.len() as u64, rows.len() as u64);
    let (bloom_filter, column_index, offset_index) = (None, None, None);
    let close = ColumnCloseResult {
        bytes_written,
        rows_written,
        metadata,
        bloom_filter,
        column_index,
        offset_index,
    };
    group.append_column(&chunk, close)
}

/// Each run of equal values, as twice its length and then the value in `width` bytes.
fn run_lengths(values: Vec<u32>, width: usize) -> Vec<u8> {
    // A run of at most 63 has a header of one byte.
    let runs = values.chunk_by(u32::eq).flat_map(|run| run.chunks(63));
    runs.flat_map(|run| [&[2 * run.len() as u8], &run[0].to_le_bytes()[..width]].concat()).collect()
}
