//! Some rows of a table, and copies of them with other values in some columns.

use std::{io, sync::Arc};

use arrow_array::{
    Array, ArrayRef, BooleanArray, Float64Array, LargeStringArray, RecordBatch, UInt32Array,
    make_array,
};
use arrow_cast::{CastOptions, cast_with_options};
use arrow_schema::{ArrowError, DataType};
use arrow_select::{take::take_record_batch, zip::zip};
use ninefold_text::write_field;
use serde_json::Value as Json;

use crate::{
    column::{Column, Values},
    damage::{LONGEST_ROW, TOO_LONG, damaged, refused},
};

/// Decoded rows.
pub struct Batch {
    pub(crate) rows: RecordBatch,
    /// `None` for a column that was not asked for.
    pub(crate) columns: Vec<Option<Column>>,
}

/// Another value for one field. It has as many items as the old one, and takes its type.
pub struct Change {
    /// The position among the rows that are copied.
    pub row: usize,
    /// The position among the table's columns.
    pub column: usize,
    /// What the field is to hold.
    pub value: NewValue,
}

/// A value in the form in which its [`Column`] shows it.
pub enum NewValue {
    /// As [`Column::text`].
    Text(Vec<u8>),
    /// As [`Column::numbers`].
    Numbers(Vec<f64>),
}

impl Batch {
    pub(crate) fn new(rows: RecordBatch) -> io::Result<Self> {
        let mut columns = Vec::new();
        for (field, array) in rows.schema().fields().iter().zip(rows.columns()) {
            Column::flatten(field.name(), array, &mut columns).map_err(damaged)?;
        }
        let is_long = |row| columns.iter().map(|it| it.size(row)).sum::<usize>() > LONGEST_ROW;
        if (0..rows.num_rows()).any(is_long) {
            return Err(refused(TOO_LONG));
        }
        Ok(Self { rows, columns: columns.into_iter().map(Some).collect() })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows.num_rows()
    }

    /// The bytes that it takes in memory.
    pub fn size(&self) -> usize {
        2 * self.rows.get_array_memory_size()
    }

    /// A column, if it was asked for.
    #[inline]
    pub fn column(&self, at: usize) -> Option<&Column> {
        self.columns.get(at)?.as_ref()
    }

    /// Appends a row as a line of CSV.
    pub fn write_csv(&self, row: usize, text: &mut Vec<u8>) {
        for column in self.columns.iter().flatten() {
            write_field(text, &column.text(row), false);
            text.push(b',');
        }
        text.pop();
        text.push(b'\n');
    }

    /// Appends a row as a line with a JSON object.
    pub fn write_json(&self, row: usize, text: &mut Vec<u8>) {
        for (at, column) in self.columns.iter().flatten().enumerate() {
            text.push(if at == 0 { b'{' } else { b',' });
            let _ = serde_json::to_writer(&mut *text, &column.name);
            text.push(b':');
            column.write_json(row, text);
        }
        text.extend(b"}\n");
    }

    /// A copy of these rows, in this order, with the changes made. All columns must have been read.
    pub fn copy(&self, rows: &[u32], changes: &[Change]) -> io::Result<Self> {
        let taken = take_record_batch(&self.rows, &UInt32Array::from(rows.to_vec()));
        let taken = Self::new(taken.map_err(damaged)?)?;
        if changes.is_empty() {
            return Ok(taken);
        }
        let mut by_column = vec![Vec::new(); taken.columns.len()];
        changes.iter().for_each(|change| by_column[change.column].push(change));
        let changed = |(column, changes): (&Column, Vec<&Change>)| {
            let misfit =
                |cause| format!("column {:?} cannot hold its new values ({cause})", column.name);
            changed_leaf(column, &changes).map_err(|cause| refused(misfit(cause)))
        };
        let leaves = taken.columns.iter().flatten().zip(by_column).map(changed);
        let leaves = &mut leaves.collect::<io::Result<Vec<_>>>()?.into_iter();
        let columns: Result<_, _> =
            taken.rows.columns().iter().map(|it| with_leaves(it, leaves)).collect();
        Self::new(
            columns
                .and_then(|it| RecordBatch::try_new(taken.rows.schema(), it))
                .map_err(damaged)?,
        )
    }
}

fn changed_leaf(column: &Column, changes: &[&Change]) -> Result<ArrayRef, ArrowError> {
    let (leaf, count) = (&column.leaf, column.leaf.len());
    if changes.is_empty() {
        return Ok(leaf.clone());
    }
    let (mut texts, mut numbers, mut is_new) =
        (vec![None; count], vec![None; count], vec![false; count]);
    for Change { row, value, .. } in changes {
        let range = column.range(*row);
        is_new[range.clone()].fill(true);
        match value {
            NewValue::Numbers(new) => {
                numbers[range]
                    .iter_mut()
                    .zip(new)
                    .for_each(|(to, &it)| *to = (!it.is_nan()).then_some(it));
            }
            NewValue::Text(text) if column.is_list() => {
                let (mut items, json) = (Vec::new(), serde_json::from_slice(text));
                flatten(json.map_err(|it| ArrowError::JsonError(it.to_string()))?, &mut items);
                if items.len() != range.len() {
                    return Err(ArrowError::CastError("its list has a gap".into()));
                }
                texts[range].swap_with_slice(&mut items);
            }
            NewValue::Text(text) => texts[range.start] = Some(String::from_utf8_lossy(text).into()),
        }
    }
    let exact = &CastOptions { safe: false, ..CastOptions::default() };
    let new: ArrayRef = match (&column.values, &changes[0].value) {
        (_, NewValue::Numbers(_)) => Arc::new(Float64Array::from(numbers)),
        (Values::Text(_), _) => {
            cast_with_options(&LargeStringArray::from(texts), &DataType::LargeBinary, exact)?
        }
        _ => Arc::new(LargeStringArray::from(texts)),
    };
    let new = cast_with_options(&new, leaf.data_type(), exact)?;
    if is_new.contains(&false) { zip(&BooleanArray::from(is_new), &new, leaf) } else { Ok(new) }
}

fn flatten(json: Json, items: &mut Vec<Option<String>>) {
    match json {
        Json::Array(inner) => inner.into_iter().for_each(|it| flatten(it, items)),
        Json::Null => items.push(None),
        Json::String(text) => items.push(Some(text)),
        other => items.push(Some(other.to_string())),
    }
}

/// `array` with its leaves replaced, in the order of [`Column::flatten`].
fn with_leaves(
    array: &ArrayRef,
    leaves: &mut impl Iterator<Item = ArrayRef>,
) -> Result<ArrayRef, ArrowError> {
    use DataType::{FixedSizeList, LargeList, List, Map, Struct};
    if !matches!(
        array.data_type(),
        Struct(_) | List(_) | LargeList(_) | FixedSizeList(..) | Map(..)
    ) {
        return Ok(leaves.next().expect("there is one for each column"));
    }
    let data = array.to_data();
    let children = data
        .child_data()
        .iter()
        .map(|it| Ok(with_leaves(&make_array(it.clone()), leaves)?.to_data()));
    let children = children.collect::<Result<_, ArrowError>>()?;
    data.into_builder().child_data(children).build().map(make_array)
}
