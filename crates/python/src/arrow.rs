//! Arrow's PyCapsule interface, by which polars, pyarrow and others take a result.

use ninefold_parquet::c_stream::{Values, stream};
use pyo3::{
    prelude::*,
    pybacked::{PyBackedBytes, PyBackedStr},
    types::PyCapsule,
};

/// A column's name, the kind and the bytes of its NumPy type, its shape, and its values: a list of
/// strings or of booleans, or else the bytes of its numbers.
type Described<'py> = (String, char, usize, Vec<usize>, Bound<'py, PyAny>);

enum Held {
    Texts(Vec<Option<PyBackedStr>>),
    Flags(Vec<Option<bool>>),
    Numbers(PyBackedBytes),
}

#[pyfunction]
pub(crate) fn arrow_stream<'py>(
    py: Python<'py>,
    columns: Vec<Described<'py>>,
) -> PyResult<Bound<'py, PyCapsule>> {
    let hold = |(_, kind, _, _, data): &Described<'py>| {
        Ok(match kind {
            'O' => Held::Texts(data.extract()?),
            'b' => Held::Flags(data.extract()?),
            _ => Held::Numbers(data.extract()?),
        })
    };
    let held = columns.iter().map(hold).collect::<PyResult<Vec<_>>>()?;
    let columns = columns.iter().zip(&held).map(|((name, kind, width, shape, _), held)| {
        let values = match held {
            Held::Texts(texts) => Values::Texts(texts.iter().map(Option::as_deref).collect()),
            Held::Flags(flags) => Values::Flags(flags.clone()),
            Held::Numbers(bytes) if *kind == 'f' => Values::Floats(
                bytes.as_chunks().0.iter().map(|&it| f64::from_ne_bytes(it)).collect(),
            ),
            Held::Numbers(bytes) => {
                Values::Integers { bytes, width: *width, is_signed: *kind == 'i', shape }
            }
        };
        (name.as_str(), values)
    });
    PyCapsule::new_with_value(py, stream(columns.collect())?, c"arrow_array_stream")
}
