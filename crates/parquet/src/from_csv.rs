//! Turns the CSV that Ninefold writes into Parquet.

use std::{fs::File, io, sync::Arc};

use csv_core::{ReadRecordResult, Reader};
use ninefold_text::unguard_formula;
use parquet::{
    basic::{LogicalType, Repetition, Type},
    schema::types,
};

use crate::{
    damage::{refused, unwritten},
    leaf::Value,
    writer::Writer,
};

/// The type of a column.
#[derive(Clone, Copy)]
pub enum Kind {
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
    kinds_of: fn(&[String]) -> Vec<Kind>,
    /// It begins with the header.
    writer: Option<Writer>,
    csv: Box<Reader>,
    fields: Vec<u8>,
    ends: Vec<usize>,
}

impl CsvWriter {
    /// `kinds_of` gives the types of the columns that the header names.
    pub fn new(file: File, kinds_of: fn(&[String]) -> Vec<Kind>) -> Self {
        let (csv, fields, ends) = (Reader::new().into(), Vec::new(), Vec::new());
        Self { file, kinds_of, writer: None, csv, fields, ends }
    }

    /// Adds rows, each with its line end.
    pub fn write(&mut self, mut rows: &[u8]) -> io::Result<()> {
        self.fields.resize(self.fields.len().max(rows.len()), 0);
        let width = self.writer.as_ref().map_or(rows.len(), |writer| writer.leaves.len());
        self.ends.resize(width + 1, 0);
        while !rows.is_empty() {
            let (result, read, _, count) =
                self.csv.read_record(rows, &mut self.fields, &mut self.ends);
            assert_eq!(result, ReadRecordResult::Record, "rows are whole, and fit the header");
            rows = &rows[read..];
            let starts = [0].into_iter().chain(self.ends.iter().copied());
            let fields = starts.zip(&self.ends[..count]).map(|(at, &end)| &self.fields[at..end]);
            let fields = fields.map(unguard_formula).map(String::from_utf8_lossy);
            let Some(writer) = &mut self.writer else {
                let names = Vec::from_iter(fields.map(String::from));
                self.writer = Some(begin(self.file.try_clone()?, &names, (self.kinds_of)(&names))?);
                continue;
            };
            for (leaf, field) in writer.leaves.iter_mut().zip(fields) {
                let value = match leaf.column.physical_type() {
                    _ if field.is_empty() => {
                        leaf.push([0, 0], None);
                        continue;
                    }
                    Type::INT64 => field.parse().ok().map(Value::Number),
                    Type::DOUBLE => {
                        field.parse().ok().map(|it: f64| Value::Number(it.to_bits().cast_signed()))
                    }
                    _ => Some(Value::Bytes(field.as_bytes())),
                };
                let name = leaf.column.name();
                let misfit =
                    || refused(format!("{field:?} in column {name:?} is no 64-bit number"));
                leaf.push([1, 0], Some(value.ok_or_else(misfit)?));
            }
            writer.end_row()?;
        }
        Ok(())
    }

    /// Writes the last rows and the footer.
    pub fn finish(&mut self) -> io::Result<()> {
        self.writer.as_mut().map_or(Ok(()), Writer::finish)
    }
}

fn begin(file: File, names: &[String], kinds: Vec<Kind>) -> io::Result<Writer> {
    let column = |(name, kind): (&String, Kind)| {
        let (stored, meant) = match kind {
            Kind::Text => (Type::BYTE_ARRAY, Some(LogicalType::String)),
            Kind::Integer => (Type::INT64, None),
            Kind::Float => (Type::DOUBLE, None),
        };
        let column = types::Type::primitive_type_builder(name, stored).with_logical_type(meant);
        column.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
    };
    let columns =
        names.iter().zip(kinds).map(column).collect::<Result<_, _>>().map_err(unwritten)?;
    let schema = types::Type::group_type_builder("schema").with_fields(columns).build();
    Writer::new(file, schema.map_err(unwritten)?.into(), None)
}
