//! Reads a file row by row, with a page of each column in memory.

use std::{fs::File, io};

use parquet::{
    basic::Compression,
    column::reader::{ColumnReader, get_column_reader},
    file::{
        metadata::{FileMetaData, RowGroupMetaData},
        reader::{FileReader, SerializedFileReader},
    },
    schema::types::ColumnDescPtr,
};

use crate::{
    damage::{Vetted, damaged, decoding, refused},
    leaf::{LONGEST_ROW, Leaf, TOO_LONG},
};

/// How a Parquet file starts.
pub const MAGIC: &[u8] = b"PAR1";

/// As many as a JSON object may have.
const MOST_COLUMNS: usize = 500;
/// The most rows that are decoded at a time.
const BLOCK: usize = 256;
/// The names that writers give the groups inside a list or a map.
const WRAPPERS: [&str; 6] = ["list", "element", "item", "array", "bag", "key_value"];

/// The rows of a file. Its columns are the stored ones, so a struct has one for each field.
pub struct Table {
    file: SerializedFileReader<File>,
    pub(crate) names: Vec<String>,
    pub(crate) leaves: Vec<Leaf>,
    readers: Vec<ColumnReader>,
    next_group: usize,
    left_in_group: usize,
    /// The rows in the leaves, and how many of those have been passed.
    block: usize,
    passed: usize,
    count: u64,
}

impl Table {
    /// Reads the footer, and refuses a file that is past a limit.
    pub fn open(file: File) -> io::Result<Self> {
        let file = decoding(|| SerializedFileReader::new(file).map_err(damaged))?;
        let columns = file.metadata().file_metadata().schema_descr().columns();
        if columns.len() > MOST_COLUMNS {
            return Err(refused(format!("it has more than the limit of {MOST_COLUMNS} columns")));
        }
        file.metadata().row_groups().iter().try_for_each(check)?;
        Ok(Self {
            names: columns.iter().map(name).collect(),
            leaves: columns.iter().map(Leaf::new).collect(),
            file,
            readers: Vec::new(),
            next_group: 0,
            left_in_group: 0,
            block: 0,
            passed: 0,
            count: 0,
        })
    }

    /// The number of all its rows.
    pub fn rows(&self) -> u64 {
        self.metadata().num_rows().max(0).cast_unsigned()
    }

    /// The number of the current row, from 1.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether the rows of both can stand in one file.
    pub fn is_like(&self, other: &Self) -> bool {
        self.metadata().schema().get_fields() == other.metadata().schema().get_fields()
    }

    /// The columns that pandas reads as ordered categories. Their order is only that of a dictionary
    /// page, which the parquet crate writes anew.
    pub fn ordered_categories(&self) -> Vec<String> {
        let mut notes = self.metadata().key_value_metadata().into_iter().flatten();
        let note = notes.find(|it| it.key == "pandas").and_then(|it| it.value.as_deref());
        let note: serde_json::Value = note.and_then(|it| it.parse().ok()).unwrap_or_default();
        let columns = note["columns"].as_array().into_iter().flatten();
        columns
            .filter(|it| it["metadata"]["ordered"] == true)
            .map(|it| it["name"].to_string())
            .collect()
    }

    /// Moves to the next row, if there is one.
    pub fn advance(&mut self) -> io::Result<bool> {
        if self.passed == self.block && !decoding(|| self.read_block())? {
            let is_whole = self.count == self.rows();
            return if is_whole { Ok(false) } else { Err(damaged("its rows are miscounted")) };
        }
        self.passed += 1;
        self.count += 1;
        Ok(true)
    }

    pub(crate) fn metadata(&self) -> &FileMetaData {
        self.file.metadata().file_metadata()
    }

    /// The current row's place in the leaves.
    pub(crate) fn place(&self) -> usize {
        self.passed - 1
    }

    fn read_block(&mut self) -> io::Result<bool> {
        while self.left_in_group == 0 {
            if self.next_group == self.file.num_row_groups() || self.leaves.is_empty() {
                return Ok(false);
            }
            let group = self.file.get_row_group(self.next_group).map_err(damaged)?;
            let readers = self.leaves.iter().enumerate().map(|(at, leaf)| {
                let pages = group.get_column_page_reader(at);
                pages.map(|pages| get_column_reader(leaf.column.clone(), Box::new(Vetted(pages))))
            });
            self.readers = readers.collect::<Result<_, _>>().map_err(damaged)?;
            self.left_in_group = group.metadata().num_rows().try_into().map_err(damaged)?;
            self.next_group += 1;
        }
        let (count, mut size) = (self.left_in_group.min(BLOCK), 0);
        for (leaf, reader) in self.leaves.iter_mut().zip(&mut self.readers) {
            leaf.read(reader, count)?;
            size += leaf.size();
            if size > count * LONGEST_ROW {
                return Err(refused(TOO_LONG));
            }
        }
        (self.block, self.passed) = (count, 0);
        self.left_in_group -= count;
        Ok(true)
    }
}

/// What the footer shows, before anything is unpacked.
fn check(group: &RowGroupMetaData) -> io::Result<()> {
    let mut size = 0.0;
    for column in group.columns() {
        if matches!(column.compression(), Compression::BROTLI(_) | Compression::LZO) {
            return Err(refused("it is packed with Brotli or LZO: write it with Snappy or zstd"));
        }
        size += column.uncompressed_size().max(column.num_values().saturating_mul(12)) as f64;
    }
    let is_too_long = size > group.num_rows().max(1) as f64 * LONGEST_ROW as f64;
    if is_too_long { Err(refused(TOO_LONG)) } else { Ok(()) }
}

/// A field of a struct is `outer.inner`, as a nested key of JSON is.
fn name(column: &ColumnDescPtr) -> String {
    let is_wrapper = |part: &str| column.max_rep_level() > 0 && WRAPPERS.contains(&part);
    let parts = column.path().parts().iter().map(String::as_str).enumerate();
    Vec::from_iter(parts.filter(|&(at, part)| at == 0 || !is_wrapper(part)).map(|it| it.1))
        .join(".")
}
