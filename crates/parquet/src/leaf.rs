//! Some rows of one stored column, in the same form for every type.
//!
//! Parquet stores a nested column as its leaves. Each has a sequence of entries, and an entry has
//! two levels: how much of its path is present (definition), and at which depth of lists it starts a
//! new item (repetition). Copying entries thus copies any nesting, without knowing it.

use std::{io, ops::Range};

use parquet::{
    basic::Type,
    column::{
        reader::{ColumnReader, ColumnReaderImpl},
        writer::ColumnWriter,
    },
    data_type::{ByteArray, DataType, Int96},
    errors::Result,
    schema::types::ColumnDescPtr,
};

use crate::damage::{damaged, refused};

/// The limit of a record, which is what a row becomes.
pub(crate) const LONGEST_ROW: usize = 1 << 20;
pub(crate) const TOO_LONG: &str = "a row is longer than the limit of 1 MiB";

#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    /// A boolean, an integer, or the bits of a float.
    Number(i64),
    Bytes(&'a [u8]),
}

pub(crate) struct Leaf {
    pub(crate) column: ColumnDescPtr,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    /// For each entry that is not null: its number, or where its bytes end.
    values: Vec<i64>,
    bytes: Vec<u8>,
    /// The first entry and the first value of each row that was read, and the ends of the last.
    rows: Vec<[usize; 2]>,
}

impl Leaf {
    pub(crate) fn new(column: &ColumnDescPtr) -> Self {
        let (definitions, repetitions, values, bytes, rows) = Default::default();
        Self { column: column.clone(), definitions, repetitions, values, bytes, rows }
    }

    pub(crate) fn has_bytes(&self) -> bool {
        use Type::{BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY, INT96};
        matches!(self.column.physical_type(), BYTE_ARRAY | FIXED_LEN_BYTE_ARRAY | INT96)
    }

    /// Roughly the bytes that it takes in memory.
    pub(crate) fn size(&self) -> usize {
        4 * self.definitions.len() + 8 * self.values.len() + self.bytes.len()
    }

    /// A row's entries: the two levels, and the value unless it is null.
    pub(crate) fn row(
        &self,
        row: usize,
    ) -> impl ExactSizeIterator<Item = ([i16; 2], Option<Value<'_>>)> {
        let ([first, mut next_value], [end, _]) = (self.rows[row], self.rows[row + 1]);
        let (present, has_bytes) = (self.column.max_def_level(), self.has_bytes());
        (first..end).map(move |entry| {
            let value = (self.definitions[entry] == present).then(|| {
                next_value += 1;
                match has_bytes {
                    true => Value::Bytes(&self.bytes[self.span(next_value - 1)]),
                    false => Value::Number(self.values[next_value - 1]),
                }
            });
            ([self.definitions[entry], self.repetitions[entry]], value)
        })
    }

    fn span(&self, value: usize) -> Range<usize> {
        let start = value.checked_sub(1).map_or(0, |before| self.values[before]);
        start as usize..self.values[value] as usize
    }

    pub(crate) fn push(&mut self, [definition, repetition]: [i16; 2], value: Option<Value<'_>>) {
        self.definitions.push(definition);
        self.repetitions.push(repetition);
        value.into_iter().for_each(|value| self.push_value(value));
    }

    fn push_value(&mut self, value: Value<'_>) {
        match value {
            Value::Number(number) => self.values.push(number),
            Value::Bytes(bytes) => {
                self.bytes.extend_from_slice(bytes);
                self.values.push(self.bytes.len() as i64);
            }
        }
    }

    /// Holds the next `count` rows of `reader`, in place of those it had.
    pub(crate) fn read(&mut self, reader: &mut ColumnReader, count: usize) -> io::Result<()> {
        self.clear();
        match reader {
            ColumnReader::BoolColumnReader(it) => self.read_numbers(it, count, i64::from),
            ColumnReader::Int32ColumnReader(it) => self.read_numbers(it, count, i64::from),
            ColumnReader::Int64ColumnReader(it) => self.read_numbers(it, count, i64::from),
            ColumnReader::FloatColumnReader(it) => {
                self.read_numbers(it, count, |it| f64::from(it).to_bits().cast_signed())
            }
            ColumnReader::DoubleColumnReader(it) => {
                self.read_numbers(it, count, |it| it.to_bits().cast_signed())
            }
            ColumnReader::Int96ColumnReader(it) => {
                let bytes = |it: &Int96| it.data().iter().flat_map(|it| it.to_le_bytes()).collect();
                self.read_bytes(it, count, |it| Vec::into(bytes(&it)))
            }
            ColumnReader::ByteArrayColumnReader(it) => self.read_bytes(it, count, |it| it),
            ColumnReader::FixedLenByteArrayColumnReader(it) => {
                self.read_bytes(it, count, ByteArray::from)
            }
        }?;
        // A level that can only be 0 is not stored.
        let entries = self.definitions.len().max(self.values.len());
        self.definitions.resize(entries, 0);
        self.repetitions.resize(entries, 0);
        let mut values = 0;
        for entry in 0..entries {
            if self.repetitions[entry] == 0 {
                self.rows.push([entry, values]);
            }
            values += usize::from(self.definitions[entry] == self.column.max_def_level());
        }
        self.rows.push([entries, values]);
        let is_whole = (self.rows.len(), values) == (count + 1, self.values.len());
        if is_whole { Ok(()) } else { Err(damaged("a column lacks rows")) }
    }

    fn read_values<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        count: usize,
    ) -> io::Result<Vec<T::T>> {
        let (definitions, repetitions) = (Some(&mut self.definitions), Some(&mut self.repetitions));
        let mut values = Vec::new();
        reader.read_records(count, definitions, repetitions, &mut values).map_err(damaged)?;
        Ok(values)
    }

    fn read_numbers<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        count: usize,
        number: impl Fn(T::T) -> i64,
    ) -> io::Result<()> {
        let values = self.read_values(reader, count)?;
        self.values.extend(values.into_iter().map(number));
        Ok(())
    }

    fn read_bytes<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        count: usize,
        bytes: impl Fn(T::T) -> ByteArray,
    ) -> io::Result<()> {
        for value in self.read_values(reader, count)?.into_iter().map(bytes) {
            if value.len() > LONGEST_ROW || self.bytes.len() > count * LONGEST_ROW {
                return Err(refused(TOO_LONG));
            }
            self.push_value(Value::Bytes(value.data()));
        }
        Ok(())
    }

    /// Hands over all its entries.
    pub(crate) fn write(&mut self, writer: &mut ColumnWriter<'_>) -> Result<()> {
        let all = ByteArray::from(std::mem::take(&mut self.bytes));
        let numbers = || self.values.iter().copied();
        let floats = || numbers().map(|bits| f64::from_bits(bits.cast_unsigned()));
        let bytes = || {
            (0..self.values.len()).map(|at| self.span(at)).map(|it| all.slice(it.start, it.len()))
        };
        let (definitions, repetitions) = (Some(&self.definitions[..]), Some(&self.repetitions[..]));
        macro_rules! write {
            ($writer:expr, $values:expr) => {
                $writer.write_batch(&Vec::from_iter($values), definitions, repetitions)
            };
        }
        match writer {
            ColumnWriter::BoolColumnWriter(it) => write!(it, numbers().map(|it| it != 0)),
            ColumnWriter::Int32ColumnWriter(it) => write!(it, numbers().map(|it| it as i32)),
            ColumnWriter::Int64ColumnWriter(it) => write!(it, numbers()),
            ColumnWriter::FloatColumnWriter(it) => write!(it, floats().map(|it| it as f32)),
            ColumnWriter::DoubleColumnWriter(it) => write!(it, floats()),
            ColumnWriter::Int96ColumnWriter(it) => write!(it, bytes().map(|it| int96(it.data()))),
            ColumnWriter::ByteArrayColumnWriter(it) => write!(it, bytes()),
            ColumnWriter::FixedLenByteArrayColumnWriter(it) => write!(it, bytes().map(Into::into)),
        }?;
        self.clear();
        Ok(())
    }

    fn clear(&mut self) {
        self.definitions.clear();
        self.repetitions.clear();
        self.values.clear();
        self.bytes.clear();
        self.rows.clear();
    }
}

/// The timestamps of Spark and Impala.
pub(crate) fn int96(bytes: &[u8]) -> Int96 {
    Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes)).into()
}
