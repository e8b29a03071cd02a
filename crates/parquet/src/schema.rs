//! One schema for the rows of several files.

use std::{io, sync::Arc};

use arrow_array::{ArrayRef, RecordBatch, RecordBatchOptions, new_null_array};
use arrow_cast::{CastOptions, cast_with_options};
use arrow_schema::{DataType, Field, FieldRef, Schema, SchemaRef, TimeUnit};
use serde_json::{Value as Json, json};

use crate::{
    column::holds_strings,
    damage::{damaged, refused},
};

/// A schema with the columns of both, in types that hold the values of both.
pub(crate) fn join(first: &Schema, second: &Schema) -> io::Result<Schema> {
    if first.fields() == second.fields() {
        return Ok(first.clone());
    }
    let mut fields = Vec::new();
    for field in first.fields() {
        let own = field.data_type();
        let other = second.field_with_name(field.name()).map_or(&DataType::Null, Field::data_type);
        let clash =
            || refused(format!("column {:?} differs in type: {own} and {other}", field.name()));
        let joined = wider(own, other).ok_or_else(clash)?;
        fields.push(Field::clone(field).with_data_type(joined).with_nullable(true));
    }
    let others = second.fields().iter().filter(|it| first.index_of(it.name()).is_err());
    fields.extend(others.map(|it| Field::clone(it).with_nullable(true)));
    Ok(Schema::new_with_metadata(fields, first.metadata().clone()))
}

fn wider(one: &DataType, other: &DataType) -> Option<DataType> {
    use DataType::{Float64, Int64, LargeList, LargeUtf8, List, Null, UInt64};
    let fits_int64 = |it: &DataType| it.is_integer() && *it != UInt64;
    Some(match (one, other) {
        (same, Null) | (Null, same) => same.clone(),
        _ if one == other => one.clone(),
        _ if holds_strings(one) && holds_strings(other) => LargeUtf8,
        _ if fits_int64(one) && fits_int64(other) => Int64,
        _ if one.is_floating() && other.is_floating() => Float64,
        (List(one) | LargeList(one), List(other) | LargeList(other)) => {
            DataType::new_large_list(wider(one.data_type(), other.data_type())?, true)
        }
        _ => return None,
    })
}

/// The field in a type that Parquet has. The library would store the others as bare integers.
pub(crate) fn storable(field: &FieldRef) -> FieldRef {
    use DataType::{Date32, Date64, FixedSizeList, LargeList, List, Struct, Time32, Timestamp};
    let data_type = match field.data_type() {
        Date64 => Date32,
        Time32(TimeUnit::Second) => Time32(TimeUnit::Millisecond),
        Timestamp(TimeUnit::Second, zone) => Timestamp(TimeUnit::Millisecond, zone.clone()),
        List(item) => List(storable(item)),
        LargeList(item) => LargeList(storable(item)),
        FixedSizeList(item, size) => FixedSizeList(storable(item), *size),
        Struct(fields) => Struct(fields.iter().map(storable).collect()),
        _ => return field.clone(),
    };
    Field::clone(field).with_data_type(data_type).into()
}

/// `batch` with just the columns of `schema`, in its types. One that it lacks is `added`, or else null.
pub(crate) fn conform(
    batch: &RecordBatch,
    schema: &SchemaRef,
    added: impl Fn(&str) -> Option<ArrayRef>,
) -> io::Result<RecordBatch> {
    let (exact, rows) = (CastOptions { safe: false, ..CastOptions::default() }, batch.num_rows());
    let column = |(at, field): (usize, &Arc<Field>)| {
        // Names may repeat, so the same position goes first.
        let in_place = batch.schema_ref().fields().get(at).filter(|it| it.name() == field.name());
        let own = in_place.map(|_| batch.column(at)).or_else(|| batch.column_by_name(field.name()));
        match own.cloned().or_else(|| added(field.name())) {
            Some(array) => cast_with_options(&array, field.data_type(), &exact),
            None => Ok(new_null_array(field.data_type(), rows)),
        }
    };
    let columns = schema.fields().iter().enumerate().map(column).collect::<Result<_, _>>();
    let options = RecordBatchOptions::new().with_row_count(Some(rows));
    columns
        .and_then(|it| RecordBatch::try_new_with_options(schema.clone(), it, &options))
        .map_err(damaged)
}

/// pandas stores an index that counts as its start and its step, which hold only while every row stays.
#[derive(Clone)]
pub(crate) struct RangeIndex {
    pub(crate) column: String,
    pub(crate) start: i64,
    pub(crate) step: i64,
}

impl RangeIndex {
    /// Makes such an index a column of `schema`, unless it merely numbers the rows from 0.
    pub(crate) fn add_to(schema: &Schema) -> Option<(Self, Schema)> {
        let mut notes: Json = serde_json::from_str(schema.metadata().get("pandas")?).ok()?;
        let range = notes.get("index_columns")?.get(0)?;
        let [start, step] = ["start", "step"].map(|key| range.get(key)?.as_i64());
        let (start, step, name) = (start?, step?, range.get("name")?.clone());
        if (start, step, &name) == (0, 1, &Json::Null) {
            return None;
        }
        let free_name = name.as_str().filter(|name| schema.index_of(name).is_err());
        let column = free_name.unwrap_or("__index_level_0__").to_owned();
        notes["index_columns"] = json!([column]);
        notes.get_mut("columns")?.as_array_mut()?.push(json!({
            "name": name, "field_name": column, "pandas_type": "int64", "numpy_type": "int64", "metadata": null
        }));
        let mut metadata = schema.metadata().clone();
        metadata.insert("pandas".to_owned(), notes.to_string());
        let fields =
            schema
                .fields()
                .iter()
                .cloned()
                .chain([Field::new(&column, DataType::Int64, true).into()]);
        let schema = Schema::new_with_metadata(Vec::from_iter(fields), metadata);
        Some((Self { column, start, step }, schema))
    }
}
