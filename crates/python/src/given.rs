//! Grids as the package hands them over.

use std::borrow::Cow;

use ninefold_batch::memory::Grids;
use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PyFloat, PyList, PyString},
};

use crate::integers::Integers;

/// A `Given` of `_forms.py`.
pub(crate) struct Given<'py> {
    name: Bound<'py, PyString>,
    content: Content<'py>,
    pub(crate) side: Option<usize>,
    pub(crate) is_single: bool,
}

enum Content<'py> {
    Integers(Integers<'py>),
    Strings(Vec<Bound<'py, PyAny>>),
}

/// The same with no Python in it, for other threads.
pub(crate) enum Held<'a> {
    Digits(Cow<'a, [u8]>),
    Texts(Vec<&'a str>),
}

impl<'py> Given<'py> {
    pub(crate) fn of(given: &Bound<'py, PyAny>) -> PyResult<Self> {
        let (name, items, side, is_single): (_, Bound<'py, PyAny>, _, _) = given.extract()?;
        let content = match items.cast::<PyList>() {
            Ok(list) => Content::Strings(list.iter().collect()),
            Err(_) => Content::Integers(Integers::of(items.cast_into()?)?),
        };
        Ok(Self { name, content, side, is_single })
    }

    pub(crate) fn array(&self) -> Option<&Bound<'py, PyUntypedArray>> {
        match &self.content {
            Content::Integers(integers) => Some(&integers.array),
            Content::Strings(_) => None,
        }
    }

    pub(crate) fn held(&self) -> PyResult<Held<'_>> {
        match &self.content {
            Content::Strings(items) => {
                let texts = items.iter().enumerate().map(|(index, item)| self.text(index, item));
                texts.collect::<PyResult<_>>().map(Held::Texts)
            }
            Content::Integers(integers) => {
                let side = self.side.expect("an array shows its side") as u8;
                // An answer with a token out of range is only that row's fault.
                let most = if self.name == "answers" { u8::MAX } else { side };
                let digits = integers.digits(most)?.map(Held::Digits);
                digits.or_else(|at| Err(self.out_of_range(&integers.array, at, side)?))
            }
        }
    }

    /// pandas has `None`, NaN or `NA` for a missing string.
    fn text<'a>(&self, index: usize, item: &'a Bound<'py, PyAny>) -> PyResult<&'a str> {
        match item.cast::<PyString>() {
            Ok(string) => string.to_str(),
            Err(_) if item.is_none() || item.get_type().name()? == "NAType" => Ok(""),
            Err(_) if item.cast::<PyFloat>().is_ok_and(|it| it.value().is_nan()) => Ok(""),
            Err(_) => {
                let (name, kind) = (&self.name, item.get_type().name()?);
                Err(PyTypeError::new_err(format!("{name}[{index}] is {kind}, among strings")))
            }
        }
    }

    fn out_of_range(
        &self,
        array: &Bound<'py, PyUntypedArray>,
        at: usize,
        side: u8,
    ) -> PyResult<PyErr> {
        let (mut index, mut rest) = (Vec::new(), at);
        for length in array.shape().iter().rev() {
            index.insert(0, rest % length);
            rest /= length;
        }
        let (name, value) = (&self.name, array.call_method1("item", (at,))?);
        Ok(PyValueError::new_err(format!("{name}{index:?} is {value}, but a cell is 0 to {side}")))
    }
}

impl Held<'_> {
    pub(crate) fn get(&self) -> Grids<'_> {
        match self {
            Self::Digits(digits) => Grids::Digits(digits),
            Self::Texts(texts) => Grids::Texts(texts),
        }
    }
}
