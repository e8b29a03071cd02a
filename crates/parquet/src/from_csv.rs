//! Turns the CSV that Ninefold writes into Parquet.

use std::{fs::File, io, sync::Arc};

use arrow_array::{ArrayRef, RecordBatch, builder::BinaryBuilder};
use arrow_cast::{CastOptions, cast_with_options};
use arrow_schema::{DataType, Field, Schema, SchemaRef};
use csv_core::{ReadRecordResult, Reader};
use memchr::{memchr, memchr_iter, memchr2};
use ninefold_text::unguard_formula;

use crate::{damage::refused, writer::Writer};

/// The type of a column.
#[derive(Clone, Copy)]
pub enum ColumnType {
    /// A string.
    Text,
    /// A 64-bit integer.
    Integer,
    /// A 64-bit float.
    Float,
}

/// Takes a header and then whole rows. An empty field becomes a null.
pub struct CsvWriter {
    file: File,
    types_of: fn(&[String]) -> Vec<ColumnType>,
    /// They are known once the header has come.
    writer: Option<(Writer, SchemaRef)>,
    csv: Box<Reader>,
    fields: Vec<u8>,
}

impl CsvWriter {
    /// `types_of` gives the types of the columns that the header names.
    pub fn new(file: File, types_of: fn(&[String]) -> Vec<ColumnType>) -> Self {
        Self { file, types_of, writer: None, csv: Reader::new().into(), fields: Vec::new() }
    }

    /// Adds rows, each with its line end.
    pub fn write(&mut self, mut rows: &[u8]) -> io::Result<()> {
        self.fields.resize(self.fields.len().max(rows.len()), 0);
        if self.writer.is_none() && !rows.is_empty() {
            let (mut ends, mut names) = (vec![0; rows.len() + 1], Vec::new());
            self.read_row(&mut rows, &mut ends, |_, it| {
                names.push(String::from_utf8_lossy(it).into())
            });
            let schema = schema(&names, (self.types_of)(&names));
            self.writer = Some((Writer::new(self.file.try_clone()?, &schema)?, schema));
        }
        let Some(schema) = self.writer.as_ref().map(|it| it.1.clone()) else { return Ok(()) };
        let mut columns = Vec::from_iter(schema.fields().iter().map(|_| BinaryBuilder::new()));
        let mut ends = vec![0; columns.len() + 1];
        while !rows.is_empty() {
            self.read_row(&mut rows, &mut ends, |at, field| match field {
                [] => columns[at].append_null(),
                _ if field.is_ascii() => columns[at].append_value(field),
                _ => columns[at].append_value(&*String::from_utf8_lossy(field)),
            });
        }
        let exact = CastOptions { safe: false, ..CastOptions::default() };
        let typed = |(column, field): (&mut BinaryBuilder, &Arc<Field>)| {
            let text = cast_with_options(&column.finish(), &DataType::Utf8, &exact)?;
            cast_with_options(&text, field.data_type(), &exact)
        };
        let columns: Result<Vec<ArrayRef>, _> =
            columns.iter_mut().zip(schema.fields()).map(typed).collect();
        let batch = columns.and_then(|columns| RecordBatch::try_new(schema, columns));
        let batch =
            batch.map_err(|cause| refused(format!("a value is no 64-bit number ({cause})")))?;
        self.writer.as_mut().map_or(Ok(()), |(writer, _)| writer.write_batch(batch))
    }

    fn read_row(
        &mut self,
        rows: &mut &[u8],
        ends: &mut [usize],
        mut take: impl FnMut(usize, &[u8]),
    ) {
        // Most rows have no quotes, and the library looks at every byte.
        let line = memchr(b'\n', rows)
            .map(|end| &rows[..end])
            .filter(|line| !line.is_empty() && memchr2(b'"', b'\r', line).is_none());
        if let Some(line) = line {
            let mut start = 0;
            for (at, end) in memchr_iter(b',', line).chain([line.len()]).enumerate() {
                take(at, unguard_formula(&line[start..end]));
                start = end + 1;
            }
            return *rows = &rows[start..];
        }
        let (result, read, _, count) = self.csv.read_record(rows, &mut self.fields, ends);
        assert_eq!(result, ReadRecordResult::Record, "rows are whole, and fit the header");
        *rows = &rows[read..];
        let mut start = 0;
        for (at, &end) in ends[..count].iter().enumerate() {
            take(at, unguard_formula(&self.fields[start..end]));
            start = end;
        }
    }

    /// Writes the last rows and the footer.
    pub fn finish(&mut self) -> io::Result<()> {
        self.writer.as_mut().map_or(Ok(()), |(writer, _)| writer.finish())
    }
}

fn schema(names: &[String], types: Vec<ColumnType>) -> SchemaRef {
    let field = |(name, column_type)| match column_type {
        ColumnType::Text => Field::new(name, DataType::Utf8, true),
        ColumnType::Integer => Field::new(name, DataType::Int64, true),
        ColumnType::Float => Field::new(name, DataType::Float64, true),
    };
    Arc::new(Schema::new(Vec::from_iter(names.iter().zip(types).map(field))))
}
