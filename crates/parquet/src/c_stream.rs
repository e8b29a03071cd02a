//! Hands columns to another library in this process, by Arrow's C stream interface.

use std::{io, sync::Arc};

use arrow_array::{
    Array, ArrayRef, BooleanArray, FixedSizeListArray, Float64Array, LargeStringArray, RecordBatch,
    RecordBatchIterator, UInt8Array, ffi_stream::FFI_ArrowArrayStream, make_array,
};
use arrow_schema::{ArrowError, DataType, Field};

/// The values of a column.
pub enum Values<'a> {
    /// Strings, or nulls.
    Texts(Vec<Option<&'a str>>),
    /// Booleans, or nulls.
    Flags(Vec<Option<bool>>),
    /// NaN is a null.
    Floats(Vec<f64>),
    /// An array in row-major order. Each dimension after the first becomes a list of fixed size.
    Integers {
        /// In this machine's order.
        bytes: &'a [u8],
        /// The bytes of one integer.
        width: usize,
        /// Whether they have a sign.
        is_signed: bool,
        /// The length of each dimension.
        shape: &'a [usize],
    },
}

/// A value with the layout of C's `ArrowArrayStream`, which has a copy of the columns as one batch.
/// Dropping it releases them, unless a consumer has moved them out.
pub fn stream(columns: Vec<(&str, Values<'_>)>) -> io::Result<impl Send + use<>> {
    let named = |(name, values)| Ok((name, array(values)?, true));
    let columns: Result<Vec<_>, ArrowError> = columns.into_iter().map(named).collect();
    let batch = columns.and_then(RecordBatch::try_from_iter_with_nullable);
    let batch = batch.map_err(io::Error::other)?;
    let schema = batch.schema();
    Ok(FFI_ArrowArrayStream::new(Box::new(RecordBatchIterator::new([Ok(batch)], schema))))
}

fn array(values: Values<'_>) -> Result<ArrayRef, ArrowError> {
    Ok(match values {
        Values::Texts(texts) => Arc::new(LargeStringArray::from(texts)),
        Values::Flags(flags) => Arc::new(BooleanArray::from(flags)),
        Values::Floats(floats) => {
            let known = floats.into_iter().map(|it| (!it.is_nan()).then_some(it));
            Arc::new(Float64Array::from_iter(known))
        }
        Values::Integers { bytes, width, is_signed, shape } => {
            use DataType::{Int8, Int16, Int32, Int64, UInt8, UInt16, UInt32, UInt64};
            let [unsigned, signed] = match width {
                1 => [UInt8, Int8],
                2 => [UInt16, Int16],
                4 => [UInt32, Int32],
                _ => [UInt64, Int64],
            };
            let data = UInt8Array::from(bytes.to_vec()).into_data().into_builder();
            let data = data.data_type(if is_signed { signed } else { unsigned });
            let mut array = make_array(data.len(bytes.len() / width).align_buffers(true).build()?);
            for &size in shape.iter().skip(1).rev() {
                let item = Field::new_list_field(array.data_type().clone(), true);
                array =
                    Arc::new(FixedSizeListArray::try_new(item.into(), size as i32, array, None)?);
            }
            array
        }
    })
}
