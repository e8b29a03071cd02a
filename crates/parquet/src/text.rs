//! A row as text.

use std::io::{self, Write};

use ninefold_text::write_field;
use parquet::{
    basic::{ConvertedType, LogicalType, TimeUnit, Type},
    record::Field,
    schema::types::ColumnDescPtr,
};
use serde_json::to_writer;

use crate::{
    damage::decoding,
    leaf::{Leaf, Value, int96},
    table::Table,
};

impl Table {
    /// Appends the current row as a line with a JSON object, which has a key for each column.
    pub fn write_json(&self, text: &mut Vec<u8>) -> io::Result<()> {
        for (at, (name, leaf)) in self.names.iter().zip(&self.leaves).enumerate() {
            text.push(if at == 0 { b'{' } else { b',' });
            write_string(name.as_bytes(), text)?;
            text.push(b':');
            write_entries(leaf, self.place(), text)?;
        }
        text.write_all(b"}\n")
    }

    /// The line of CSV with the names of the columns.
    pub fn csv_header(&self) -> Vec<u8> {
        let mut text = Vec::new();
        for name in &self.names {
            write_field(&mut text, name.as_bytes(), false);
            text.push(b',');
        }
        end_row(&mut text);
        text
    }

    /// Appends the current row as CSV.
    pub fn write_csv(&self, text: &mut Vec<u8>) -> io::Result<()> {
        let mut json = Vec::new();
        for leaf in &self.leaves {
            let is_single = leaf.column.max_rep_level() == 0;
            match leaf.row(self.place()).next().filter(|_| is_single) {
                Some((_, None)) => {}
                Some((_, Some(Value::Bytes(bytes)))) if is_text(&leaf.column) => {
                    write_field(text, bytes, false);
                }
                _ => {
                    json.clear();
                    write_entries(leaf, self.place(), &mut json)?;
                    let bare = json.strip_prefix(b"\"").and_then(|it| it.strip_suffix(b"\""));
                    write_field(text, bare.unwrap_or(&json), false);
                }
            }
            text.push(b',');
        }
        end_row(text);
        Ok(())
    }
}

fn end_row(text: &mut Vec<u8>) {
    text.pop();
    text.push(b'\n');
}

/// A value, or lists of values. An empty list is `null`.
fn write_entries(leaf: &Leaf, row: usize, text: &mut Vec<u8>) -> io::Result<()> {
    let (column, entries) = (&leaf.column, leaf.row(row));
    let (depth, count, has_integers) = (column.max_rep_level(), entries.len(), is_integer(column));
    let brackets = |text: &mut Vec<u8>, bracket, from| text.extend((from..depth).map(|_| bracket));
    for (at, ([definition, repetition], value)) in entries.enumerate() {
        if count == 1 && definition < column.repeated_ancestor_def_level() {
            return text.write_all(b"null");
        } else if at > 0 {
            brackets(text, b']', repetition);
            text.push(b',');
        }
        brackets(text, b'[', repetition);
        match value {
            Some(Value::Number(digit @ 0..10)) if has_integers => text.push(b'0' + digit as u8),
            Some(value) => write_value(column, value, text)?,
            None => text.extend(b"null"),
        }
    }
    brackets(text, b']', 0);
    Ok(())
}

fn is_text(column: &ColumnDescPtr) -> bool {
    use ConvertedType::{ENUM, JSON, NONE, UTF8};
    matches!(column.converted_type(), UTF8 | ENUM | JSON)
        || (column.converted_type(), column.logical_type_ref()) == (NONE, None)
            && column.physical_type() != Type::INT96
}

/// What has no text, such as an image, is `null`.
fn write_value(column: &ColumnDescPtr, value: Value<'_>, text: &mut Vec<u8>) -> io::Result<()> {
    let float = |bits: i64| f64::from_bits(bits.cast_unsigned());
    let shown = || decoding(|| Ok(field(column, value).map(|it| it.to_string()))).ok().flatten();
    // The crate shows every time as one in UTC.
    let is_local = matches!(column.logical_type_ref(), Some(LogicalType::Timestamp(it)) if !it.is_adjusted_to_u_t_c);
    Ok(match (value, column.physical_type()) {
        (Value::Bytes(bytes), _) if is_text(column) => return write_string(bytes, text),
        (Value::Number(truth), Type::BOOLEAN) => to_writer(text, &(truth != 0)),
        (Value::Number(bits), Type::FLOAT) => to_writer(text, &(float(bits) as f32)),
        (Value::Number(bits), Type::DOUBLE) => to_writer(text, &float(bits)),
        (Value::Number(number @ 0..), _) if is_integer(column) => to_writer(text, &number),
        // It may be negative, or unsigned and large.
        _ if is_integer(column) => return text.write_all(shown().unwrap_or_default().as_bytes()),
        _ if is_local => to_writer(text, &shown().map(|it| it.replace(" +00:00", ""))),
        _ => to_writer(text, &shown()),
    }?)
}

fn write_string(bytes: &[u8], text: &mut Vec<u8>) -> io::Result<()> {
    // A puzzle needs no escape, and serde is slow to find that out in a build for size.
    let mut rest = bytes;
    while let [b' ' | b'!' | b'#'..=b'[' | b']'..=b'~', more @ ..] = rest {
        rest = more;
    }
    match rest {
        [] => [b"\"", bytes, b"\""].into_iter().try_for_each(|part| text.write_all(part)),
        _ => Ok(to_writer(text, &str::from_utf8(bytes).ok())?),
    }
}

fn is_integer(column: &ColumnDescPtr) -> bool {
    use ConvertedType::{DATE, DECIMAL, TIME_MICROS, TIME_MILLIS};
    use ConvertedType::{TIMESTAMP_MICROS, TIMESTAMP_MILLIS};
    matches!(column.physical_type(), Type::INT32 | Type::INT64)
        && matches!(column.logical_type_ref(), None | Some(LogicalType::Integer(_)))
        && !matches!(
            column.converted_type(),
            DATE | DECIMAL | TIME_MILLIS | TIME_MICROS | TIMESTAMP_MILLIS | TIMESTAMP_MICROS
        )
}

/// The crate's own type, which can show dates, times and decimals.
fn field(column: &ColumnDescPtr, value: Value<'_>) -> Option<Field> {
    let micros = |number: i64, unit: &TimeUnit| match unit {
        TimeUnit::MILLIS => number.saturating_mul(1000),
        TimeUnit::MICROS => number,
        TimeUnit::NANOS => number.div_euclid(1000),
    };
    match (value, column.physical_type(), column.logical_type_ref()) {
        (Value::Number(number), _, Some(LogicalType::Timestamp(it))) => {
            Some(Field::TimestampMicros(micros(number, &it.unit)))
        }
        (Value::Number(number), _, Some(LogicalType::Time(it))) => {
            Some(Field::TimeMicros(micros(number, &it.unit)))
        }
        (Value::Number(number), Type::INT32, _) => {
            Some(Field::convert_int32(column, number as i32))
        }
        (Value::Number(number), ..) => Some(Field::convert_int64(column, number)),
        (Value::Bytes(bytes), Type::INT96, _) => Some(Field::convert_int96(column, int96(bytes))),
        (Value::Bytes(bytes), ..) => Field::convert_byte_array(column, bytes.to_vec().into()).ok(),
    }
}
