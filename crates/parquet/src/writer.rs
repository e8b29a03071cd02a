//! Writes rows, a row group at a time.

use std::{fs::File, io};

use parquet::{
    basic::{Compression, Type},
    errors::Result,
    file::{
        metadata::KeyValue,
        properties::{EnabledStatistics, WriterProperties},
        writer::SerializedFileWriter,
    },
    schema::types::TypePtr,
};
use serde_json::Value as Json;

use crate::{
    damage::unwritten,
    leaf::{Leaf, Value},
    table::Table,
};

/// A row group ends when its rows take this many bytes in memory.
const GROUP_BYTES: usize = 16 << 20;

/// A file that is being written. Dropping it ends the file, so that a failed job's rows are readable.
pub struct Writer {
    /// `None` once it has ended.
    file: Option<SerializedFileWriter<File>>,
    pub(crate) leaves: Vec<Leaf>,
}

impl Writer {
    /// A file with the columns of `table`, and the notes by which pandas and Arrow know their types.
    pub fn like(table: &Table, file: File) -> io::Result<Self> {
        let metadata = table.metadata();
        Self::new(file, metadata.schema_descr().root_schema_ptr(), metadata.key_value_metadata())
    }

    pub(crate) fn new(
        file: File,
        schema: TypePtr,
        notes: Option<&Vec<KeyValue>>,
    ) -> io::Result<Self> {
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            // Puzzles seldom repeat, and the sooner that shows the less hashing is wasted.
            .set_dictionary_page_size_limit(64 << 10)
            .set_key_value_metadata(notes.cloned());
        let file = SerializedFileWriter::new(file, schema, properties.build().into())
            .map_err(unwritten)?;
        let leaves = file.schema_descr().columns().iter().map(Leaf::new).collect();
        Ok(Self { file: Some(file), leaves })
    }

    /// Adds the current row of a table like this one. Each change is the number of a column, in
    /// ascending order, and JSON with other values for it. One that does not fit is `InvalidData`.
    pub fn copy(&mut self, table: &Table, changes: &[(usize, Vec<u8>)]) -> io::Result<()> {
        let mut new = Vec::new();
        for (column, json) in changes {
            let old = &table.leaves[*column];
            let values = fitted(&serde_json::from_slice(json)?, old, table.place());
            let name = &table.names[*column];
            let misfit = || format!("column {name:?} has a type that cannot hold a puzzle's rules");
            let misfit = || io::Error::new(io::ErrorKind::InvalidData, misfit());
            new.push((*column, values.ok_or_else(misfit)?));
        }
        let mut new = new.into_iter().peekable();
        for (column, (leaf, old)) in self.leaves.iter_mut().zip(&table.leaves).enumerate() {
            let entries = old.row(table.place());
            let Some((_, values)) = new.next_if(|it| it.0 == column) else {
                entries.for_each(|(levels, value)| leaf.push(levels, value));
                continue;
            };
            for ((levels @ [_, repetition], _), value) in entries.zip(&values) {
                let present = [old.column.max_def_level(), repetition];
                match value {
                    Fitted::Number(number) => leaf.push(present, Some(Value::Number(*number))),
                    Fitted::Text(text) => leaf.push(present, Some(Value::Bytes(text.as_bytes()))),
                    Fitted::Null => leaf.push(levels, None),
                }
            }
        }
        self.end_row()
    }

    pub(crate) fn end_row(&mut self) -> io::Result<()> {
        let is_full = self.leaves.iter().map(Leaf::size).sum::<usize>() >= GROUP_BYTES;
        if is_full { self.end_group().map_err(unwritten) } else { Ok(()) }
    }

    /// After a failure nothing more is written.
    fn end_group(&mut self) -> Result<()> {
        let has_rows = self.leaves.iter().any(|leaf| leaf.size() > 0);
        let Some(mut file) = self.file.take_if(|_| has_rows) else { return Ok(()) };
        let mut group = file.next_row_group()?;
        for leaf in &mut self.leaves {
            let mut column = group.next_column()?.expect("the leaves are the schema's");
            leaf.write(column.untyped())?;
            column.close()?;
        }
        group.close()?;
        self.file = Some(file);
        Ok(())
    }

    /// Writes the last rows and the footer.
    pub fn finish(&mut self) -> io::Result<()> {
        self.end_group().map_err(unwritten)?;
        self.file.take().map_or(Ok(()), |file| file.close().map(drop).map_err(unwritten))
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}

enum Fitted {
    Number(i64),
    Text(String),
    Null,
}

/// A value for each entry that `old` has in this row, in its type.
fn fitted(json: &Json, old: &Leaf, row: usize) -> Option<Vec<Fitted>> {
    fn flatten<'a>(json: &'a Json, all: &mut Vec<&'a Json>) {
        match json {
            Json::Array(items) => items.iter().for_each(|item| flatten(item, all)),
            scalar => all.push(scalar),
        }
    }
    let (mut scalars, entries) = (Vec::new(), old.row(row).len());
    flatten(json, &mut scalars);
    let is_float = matches!(old.column.physical_type(), Type::FLOAT | Type::DOUBLE);
    let fit = |scalars: &[&Json]| match scalars {
        [Json::Null] => Some(Fitted::Null),
        [Json::Bool(truth)] => Some(Fitted::Number((*truth).into())),
        [Json::String(text)] if old.has_bytes() => Some(Fitted::Text(text.clone())),
        // A list of strings has a cell or a row in each.
        _ if old.has_bytes() => {
            Some(Fitted::Text(scalars.iter().map(|it| it.to_string()).collect()))
        }
        [number] if is_float => Some(Fitted::Number(number.as_f64()?.to_bits().cast_signed())),
        [number] => number.as_i64().map(Fitted::Number),
        _ => None,
    };
    let each = scalars.len() / entries;
    (each > 0 && each * entries == scalars.len())
        .then(|| scalars.chunks(each).map(fit).collect())?
}
