//! Turns the CSV that Ninefold writes into Parquet.

use std::{fs::File, io, sync::Arc};

use arrow_array::{RecordBatch, builder::BinaryBuilder};
use arrow_cast::{CastOptions, cast_with_options};
use arrow_schema::{ArrowError, DataType, Field, Schema, SchemaRef};
use csv_core::{ReadFieldResult, Reader};
use memchr::{memchr_iter, memchr3};
use ninefold_text::unguard_formula;

use crate::{backlog::Backlog, damage::refused, writer::Writer};

/// The type of a column.
#[derive(Clone, Copy)]
pub enum ColumnType {
    /// A string.
    Text,
    /// A 64-bit integer.
    Integer,
    /// A 64-bit float.
    Float,
    /// True or false.
    Boolean,
}

/// Takes a header and then whole rows. An empty field becomes a null.
pub struct CsvWriter {
    file: File,
    types_of: fn(&[String]) -> Vec<ColumnType>,
    backlog: Backlog,
    /// `None` until the header has come.
    writer: Option<Writer>,
}

impl CsvWriter {
    /// `types_of` gives the types of the columns that the header names.
    pub fn new(file: File, types_of: fn(&[String]) -> Vec<ColumnType>) -> Self {
        Self { file, types_of, backlog: Backlog::default(), writer: None }
    }

    /// Where its full row groups wait.
    pub fn backlog(&self) -> &Backlog {
        &self.backlog
    }

    /// Adds rows, each with its line end.
    pub fn write(&mut self, mut rows: &[u8]) -> io::Result<()> {
        if self.writer.is_none() && !rows.is_empty() {
            let mut names = Vec::new();
            Parser::default()
                .read_row(&mut rows, |_, it| names.push(String::from_utf8_lossy(it).into()));
            let schema = schema(&names, (self.types_of)(&names));
            self.writer = Some(Writer::new(self.file.try_clone()?, &schema, self.backlog.clone())?);
        }
        let Some(writer) = self.writer.as_mut().filter(|_| !rows.is_empty()) else { return Ok(()) };
        let rows = rows.to_vec();
        writer.add(rows.len(), move |schema| {
            batch(&rows, schema)
                .map_err(|cause| refused(format!("a value is no 64-bit number ({cause})")))
        })
    }

    /// Writes the last rows and the footer.
    pub fn finish(&mut self) -> io::Result<()> {
        self.writer.as_mut().map_or(Ok(()), Writer::finish)
    }
}

fn batch(rows: &[u8], schema: &SchemaRef) -> Result<RecordBatch, ArrowError> {
    let text = (!rows.is_ascii()).then(|| String::from_utf8_lossy(rows));
    let (mut rows, mut parser) = (text.as_deref().map_or(rows, str::as_bytes), Parser::default());
    // The first row tells roughly how much room each column needs.
    let (count, mut columns) = (memchr_iter(b'\n', rows).count(), Vec::new());
    let bytes = |field: &[u8]| (count * (field.len() + 1)).min(rows.len());
    parser.read_row(&mut { rows }, |_, field| {
        columns.push(BinaryBuilder::with_capacity(count, bytes(field)))
    });
    while !rows.is_empty() {
        parser.read_row(&mut rows, |at, field| {
            columns[at].append_option((!field.is_empty()).then_some(field))
        });
    }
    let exact = CastOptions { safe: false, ..CastOptions::default() };
    let typed = columns.iter_mut().zip(schema.fields()).map(|(column, field)| {
        let text = cast_with_options(&column.finish(), &DataType::Utf8, &exact)?;
        cast_with_options(&text, field.data_type(), &exact)
    });
    RecordBatch::try_new(schema.clone(), typed.collect::<Result<_, _>>()?)
}

#[derive(Default)]
struct Parser {
    /// It is built for the first row with quotes.
    csv: Option<Box<Reader>>,
    field: Vec<u8>,
}

impl Parser {
    /// Passes the first of `rows`, and gives `take` each of its fields with its position.
    fn read_row(&mut self, rows: &mut &[u8], mut take: impl FnMut(usize, &[u8])) {
        // Most rows have no quotes, and the library looks at every byte.
        let line = &rows[..memchr3(b'\n', b'"', b'\r', rows).expect("a row has its line end")];
        if rows[line.len()] == b'\n' {
            let mut start = 0;
            for (at, end) in memchr_iter(b',', line).chain([line.len()]).enumerate() {
                take(at, unguard_formula(&line[start..end]));
                start = end + 1;
            }
            return *rows = &rows[start..];
        }
        let csv = self.csv.get_or_insert_with(|| Reader::new().into());
        self.field.resize(self.field.len().max(rows.len()), 0);
        for at in 0.. {
            let (result, read, length) = csv.read_field(rows, &mut self.field);
            take(at, unguard_formula(&self.field[..length]));
            *rows = &rows[read..];
            if result != (ReadFieldResult::Field { record_end: false }) {
                break;
            }
        }
        // The library stops between a CR and its LF.
        *rows = rows.strip_prefix(b"\n").unwrap_or(rows);
    }
}

fn schema(names: &[String], types: Vec<ColumnType>) -> SchemaRef {
    let field = |(name, column_type)| match column_type {
        ColumnType::Text => Field::new(name, DataType::Utf8, true),
        ColumnType::Integer => Field::new(name, DataType::Int64, true),
        ColumnType::Float => Field::new(name, DataType::Float64, true),
        ColumnType::Boolean => Field::new(name, DataType::Boolean, true),
    };
    Arc::new(Schema::new(Vec::from_iter(names.iter().zip(types).map(field))))
}
