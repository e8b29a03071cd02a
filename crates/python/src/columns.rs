//! A job's columns as Python objects.

use std::{collections::HashMap, ffi::CString, iter};

use ninefold_batch::memory::{Answered, Column, Wanted, mask_bytes};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::{
    IntoPyObjectExt,
    exceptions::PyUserWarning,
    prelude::*,
    types::{PyList, PyString, PyTuple},
};

use crate::integers::NewArray;

pub(crate) type Columns<'py> = PyResult<Bound<'py, PyTuple>>;

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Number,
    Decimal,
    /// An array of strings, with `None` for a missing one.
    Word,
    /// A list of such strings, or an array with a row of digits for each grid.
    Grid,
    /// An array with a row of digits for each grid, whatever form the puzzles had.
    Digits,
    /// An array with a row of masks for each grid.
    Masks,
}

/// No keyword is longer. Rows with the same one share a string.
const LONGEST_WORD: usize = 20;

/// The columns that a function returns, and their kinds.
#[derive(Clone, Copy)]
pub(crate) struct Table(pub(crate) &'static [&'static str], pub(crate) &'static [Kind]);

impl Table {
    pub(crate) fn wanted(self, as_digits: bool) -> Wanted<'static> {
        Wanted { columns: self.0, as_digits }
    }

    /// The places of the columns that have grids.
    pub(crate) fn grids(self) -> impl Iterator<Item = usize> {
        (0..self.1.len()).filter(move |&at| matches!(self.1[at], Kind::Grid))
    }

    /// A single row gives its values, in place of columns. `filled` has the arrays of grids, if they
    /// were taken from the rows.
    pub(crate) fn columns<'py>(
        self,
        py: Python<'py>,
        Answered { columns, side, warnings }: Answered,
        (as_digits, filled): (bool, Vec<NewArray<'py>>),
        is_single: bool,
    ) -> Columns<'py> {
        if !warnings.is_empty() {
            let text = CString::new(warnings.replace("warning: ", "").trim_end())?;
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &text, 2)?;
        }
        let string = |text: &str| match text {
            "" => py.None(),
            text => PyString::new(py, text).into_any().unbind(),
        };
        let strings = |texts: Vec<(String, usize)>| {
            let mut all = Vec::with_capacity(texts.iter().map(|(_, rows)| rows).sum());
            let mut words = HashMap::new();
            for (text, rows) in texts {
                let string = match text.len() {
                    ..=LONGEST_WORD => &*words.entry(text).or_insert_with_key(|it| string(it)),
                    _ => &string(&text),
                };
                all.extend(iter::repeat_with(|| string.clone_ref(py)).take(rows));
            }
            all
        };
        let matrix = |bytes: Vec<u8>, width: usize| {
            let shape = [bytes.len() / (side * side * width), side * side * width];
            PyArray1::from_vec(py, bytes).reshape(shape)
        };
        let mut filled = filled.into_iter();
        let object = |(Column { numbers, decimals, texts, digits }, kind)| match kind {
            Kind::Grid if as_digits => match filled.next() {
                Some(filled) => filled.array.into_py_any(py),
                None => matrix(digits, 1)?.into_py_any(py),
            },
            Kind::Digits => matrix(digits, 1)?.into_py_any(py),
            Kind::Masks => {
                let (width, dtype) = (mask_bytes(side), format!("u{}", mask_bytes(side)));
                matrix(digits, width)?.call_method1("view", (dtype,))?.into_py_any(py)
            }
            Kind::Number if is_single => numbers[0].into_py_any(py),
            Kind::Decimal if is_single => decimals[0].into_py_any(py),
            Kind::Word | Kind::Grid if is_single => Ok(string(&texts[0].0)),
            Kind::Number => PyArray1::from_vec(py, numbers).into_py_any(py),
            Kind::Decimal => PyArray1::from_vec(py, decimals).into_py_any(py),
            Kind::Word => PyArray1::from_vec(py, strings(texts)).into_py_any(py),
            Kind::Grid => PyList::new(py, strings(texts))?.into_py_any(py),
        };
        let objects = columns.into_iter().zip(self.1.iter().copied()).map(object);
        PyTuple::new(py, objects.collect::<PyResult<Vec<_>>>()?)
    }
}
