//! A table in one file, or in a folder of parts.

use std::{
    io, iter,
    path::{Path, PathBuf},
    sync::Arc,
};

use arrow_array::{ArrayRef, Int64Array, StringArray, new_empty_array};
use arrow_schema::{DataType, Field, Schema, SchemaRef};

use crate::{
    batch::Batch,
    column::Column,
    damage::{damaged, decoding, refused},
    file::{TableFile, Undecoded},
    folder::{partition_values, parts_in},
    schema::{RangeIndex, conform, join},
};

/// Enough for a puzzle and a solution with a column for each cell of a 64×64.
const MOST_COLUMNS: usize = 10_000;

/// The footers of a table's files.
pub struct Table {
    parts: Vec<Arc<Part>>,
    schema: SchemaRef,
    /// For each column, its name and the position of its outermost field.
    columns: Vec<(String, usize)>,
}

struct Part {
    file: Arc<TableFile>,
    /// Its name for messages, if it is one of several.
    name: Option<String>,
    partition: Vec<(String, Option<String>)>,
    index: Option<RangeIndex>,
}

/// A table's rows, a batch at a time.
pub type Batches = Box<dyn Iterator<Item = io::Result<Pending>> + Send>;

/// Rows that any thread can decode.
pub struct Pending {
    /// Their number.
    pub rows: usize,
    decode: Box<dyn FnOnce() -> io::Result<Batch> + Send>,
}

impl Pending {
    /// Does the work that reading has left.
    pub fn decode(self) -> io::Result<Batch> {
        decoding(self.decode)
    }
}

impl Table {
    /// The files of the table at `path`.
    pub fn files(path: &Path) -> io::Result<Vec<PathBuf>> {
        if path.is_dir() { parts_in(path) } else { Ok(vec![path.into()]) }
    }

    /// Reads the footers, and refuses parts whose columns cannot be joined without loss.
    pub fn open(path: &Path) -> io::Result<Self> {
        let (mut parts, mut joined) = (Vec::new(), None::<Schema>);
        for file in Self::files(path)? {
            let name = file
                .strip_prefix(path)
                .ok()
                .filter(|_| file != path)
                .map(|it| it.display().to_string());
            let opened = TableFile::open(&file).map_err(|error| in_part(&name, error))?;
            // A part without rows may have other types, or no columns at all.
            if opened.parquet.as_ref().is_some_and(|it| it.file_metadata().num_rows() == 0) {
                continue;
            }
            let (index, schema) = RangeIndex::add_to(&opened.schema).unzip();
            let schema = schema.as_ref().unwrap_or(&opened.schema);
            joined = Some(
                join(joined.as_ref().unwrap_or(schema), schema)
                    .map_err(|error| in_part(&name, error))?,
            );
            let partition = partition_values(path, &file);
            parts.push(Arc::new(Part { file: opened.into(), name, partition, index }));
        }
        let schema = with_partitions(joined.unwrap_or_else(Schema::empty), &parts).into();
        let columns = decoding(|| columns_of(&schema))?;
        Ok(Self { parts, schema, columns })
    }

    /// The names of the columns. A field of a struct is named `outer.inner`.
    pub fn names(&self) -> Vec<String> {
        self.columns.iter().map(|(name, _)| name.clone()).collect()
    }

    /// One schema for the rows of all `tables`, in types that hold every value.
    pub fn joined_schema(tables: &[Self]) -> io::Result<SchemaRef> {
        let first = tables.first().map_or_else(Schema::empty, |it| Schema::clone(&it.schema));
        tables.iter().try_fold(first, |all, it| join(&all, &it.schema)).map(Arc::new)
    }

    /// `Parquet` or `Arrow`.
    pub fn kind(&self) -> &'static str {
        if self.rows().is_some() { "Parquet" } else { "Arrow" }
    }

    /// The number of rows, which only Parquet states.
    pub fn rows(&self) -> Option<u64> {
        let rows =
            |part: &Arc<Part>| Some(part.file.parquet.as_ref()?.file_metadata().num_rows() as u64);
        self.parts.iter().try_fold(0_u64, |sum, part| sum.checked_add(rows(part)?))
    }

    /// The rows, with the columns whose positions are `wanted`.
    pub fn batches(&self, wanted: impl Fn(usize) -> bool) -> Batches {
        let columns = self.columns.iter().enumerate();
        let mut fields = Vec::from_iter(columns.filter(|(at, _)| wanted(*at)).map(|(_, it)| it.1));
        fields.dedup();
        let is_read: Arc<[bool]> =
            self.columns.iter().map(|it| fields.binary_search(&it.1).is_ok()).collect();
        let schema = Arc::new(self.schema.project(&fields).expect("they are its fields"));
        let read =
            move |part: Arc<Part>| match part.clone().batches(schema.clone(), is_read.clone()) {
                Ok(batches) => batches,
                Err(error) => Box::new(iter::once(Err(in_part(&part.name, error)))),
            };
        Box::new(self.parts.clone().into_iter().flat_map(read))
    }
}

impl Part {
    fn batches(self: Arc<Self>, schema: SchemaRef, is_read: Arc<[bool]>) -> io::Result<Batches> {
        let fields = self.file.schema.fields().iter().enumerate();
        let wanted = fields.filter(|(_, it)| schema.index_of(it.name()).is_ok()).map(|(at, _)| at);
        let mut next_row = 0;
        Ok(Box::new(self.file.stream(wanted.collect())?.map(move |undecoded| {
            let Undecoded { rows, decode } =
                undecoded.map_err(|error| in_part(&self.name, error))?;
            let (part, schema, is_read, first) =
                (self.clone(), schema.clone(), is_read.clone(), next_row);
            next_row += rows as i64;
            let decode = move || {
                let decoded = decode().map_err(|error| in_part(&part.name, error))?;
                let Batch { rows, columns } =
                    Batch::new(conform(&decoded, &schema, |name| part.added(name, first, rows))?)?;
                let mut columns = columns.into_iter().flatten();
                let columns =
                    is_read.iter().map(|&it| it.then(|| columns.next()).flatten()).collect();
                Ok(Batch { rows, columns })
            };
            Ok(Pending { rows, decode: Box::new(decode) })
        })))
    }

    /// A column that the file does not store, for `rows` rows from number `first`.
    fn added(&self, name: &str, first: i64, rows: usize) -> Option<ArrayRef> {
        if let Some(index) = self.index.as_ref().filter(|it| it.column == name) {
            let values =
                (first..).map(|row| index.start.wrapping_add(index.step.wrapping_mul(row)));
            return Some(Arc::new(Int64Array::from_iter_values(values.take(rows))));
        }
        let (_, value) = self.partition.iter().find(|it| it.0 == name)?;
        Some(Arc::new(StringArray::from_iter(iter::repeat_n(value.as_deref(), rows))))
    }
}

/// A partition column holds integers if all its values are written as such.
fn with_partitions(schema: Schema, parts: &[Arc<Part>]) -> Schema {
    let (mut fields, all) =
        (schema.fields().to_vec(), || parts.iter().flat_map(|it| &it.partition));
    for (name, _) in all() {
        if fields.iter().all(|field| field.name() != name) {
            let mut values = all().filter(|it| it.0 == *name).filter_map(|it| it.1.as_ref());
            let are_integers =
                values.all(|it| it.parse::<i64>().is_ok_and(|number| number.to_string() == *it));
            fields.push(
                Field::new(name, if are_integers { DataType::Int64 } else { DataType::Utf8 }, true)
                    .into(),
            );
        }
    }
    Schema::new_with_metadata(fields, schema.metadata)
}

fn columns_of(schema: &SchemaRef) -> io::Result<Vec<(String, usize)>> {
    let mut columns = Vec::new();
    for (at, field) in schema.fields().iter().enumerate() {
        let mut leaves = Vec::new();
        Column::flatten(field.name(), &new_empty_array(field.data_type()), &mut leaves)
            .map_err(damaged)?;
        columns.extend(leaves.into_iter().map(|leaf| (leaf.name, at)));
    }
    match columns.len() {
        ..=MOST_COLUMNS => Ok(columns),
        _ => Err(refused("it has more than the limit of 10,000 columns")),
    }
}

fn in_part(name: &Option<String>, error: io::Error) -> io::Error {
    match name {
        Some(name) => io::Error::new(error.kind(), format!("in {name}, {error}")),
        None => error,
    }
}
