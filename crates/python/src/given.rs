//! Grids as the package hands them over.

use std::borrow::Cow;

use ninefold_batch::memory::Grids;
use numpy::PyReadonlyArrayDyn;
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PyFloat, PyList, PyString},
};

/// A `Given` of `_forms.py`.
pub(crate) struct Given<'py> {
    name: Bound<'py, PyString>,
    content: Content<'py>,
    pub(crate) side: Option<usize>,
    pub(crate) is_single: bool,
}

type Object<'py> = Bound<'py, PyAny>;
type Fields<'py> =
    (Bound<'py, PyString>, Object<'py>, Object<'py>, Option<usize>, bool, Object<'py>);

enum Content<'py> {
    /// The bytes of integers of this width, and the array that they are of.
    Integers(PyReadonlyArrayDyn<'py, u8>, usize, Bound<'py, PyAny>),
    Strings(Vec<Bound<'py, PyAny>>),
}

/// The same with no Python in it, for other threads.
pub(crate) enum Held<'a> {
    Digits(Cow<'a, [u8]>),
    Texts(Vec<&'a str>),
}

impl<'py> Given<'py> {
    pub(crate) fn of(given: &Bound<'py, PyAny>) -> PyResult<Self> {
        let (name, items, array, side, is_single, _): Fields<'py> = given.extract()?;
        let content = match items.cast::<PyList>() {
            Ok(list) => Content::Strings(list.iter().collect()),
            Err(_) => {
                let width = array.getattr(pyo3::intern!(given.py(), "itemsize"))?.extract()?;
                Content::Integers(items.extract()?, width, array)
            }
        };
        Ok(Self { name, content, side, is_single })
    }

    pub(crate) fn has_digits(&self) -> bool {
        matches!(self.content, Content::Integers(..))
    }

    pub(crate) fn held(&self) -> PyResult<Held<'_>> {
        let (bytes, width, array) = match &self.content {
            Content::Integers(bytes, width, array) => (bytes.as_slice()?, *width, array),
            Content::Strings(items) => {
                let texts = items.iter().enumerate().map(|(index, item)| self.text(index, item));
                return texts.collect::<PyResult<_>>().map(Held::Texts);
            }
        };
        let side = self.side.expect("an array shows its side") as u8;
        let digits = array.py().detach(|| {
            let digits = match width {
                1 => Cow::Borrowed(bytes),
                2 => narrowed(bytes, |it| u16::from_ne_bytes(it).into()),
                4 => narrowed(bytes, |it| u32::from_ne_bytes(it).into()),
                _ => narrowed(bytes, u64::from_ne_bytes),
            };
            // Unlike a search, this compiles to vector instructions.
            match digits.iter().copied().fold(0, u8::max) > side {
                true => Err(digits.iter().position(|&digit| digit > side).unwrap_or_default()),
                false => Ok(digits),
            }
        });
        digits.map(Held::Digits).or_else(|at| Err(self.out_of_range(array, at, side)?))
    }

    /// pandas has `None` or NaN for a missing string.
    fn text<'a>(&self, index: usize, item: &'a Bound<'py, PyAny>) -> PyResult<&'a str> {
        match item.cast::<PyString>() {
            Ok(string) => string.to_str(),
            Err(_) if item.is_none() => Ok(""),
            Err(_) if item.cast::<PyFloat>().is_ok_and(|it| it.value().is_nan()) => Ok(""),
            Err(_) => {
                let (name, kind) = (&self.name, item.get_type().name()?);
                Err(PyTypeError::new_err(format!("{name}[{index}] is {kind}, among strings")))
            }
        }
    }

    fn out_of_range(&self, array: &Bound<'py, PyAny>, at: usize, side: u8) -> PyResult<PyErr> {
        let (mut index, mut rest) = (Vec::new(), at);
        for length in array.getattr("shape")?.extract::<Vec<usize>>()?.into_iter().rev() {
            index.insert(0, rest % length);
            rest /= length;
        }
        let (name, value) = (&self.name, array.call_method1("item", (at,))?);
        Ok(PyValueError::new_err(format!("{name}{index:?} is {value}, but a cell is 0 to {side}")))
    }
}

/// Whatever does not fit a byte, as a negative number does not, becomes too high for any digit.
fn narrowed<const WIDTH: usize>(
    bytes: &[u8],
    value: impl Fn([u8; WIDTH]) -> u64,
) -> Cow<'static, [u8]> {
    bytes.as_chunks().0.iter().map(|&it| value(it).try_into().unwrap_or(u8::MAX)).collect()
}

impl Held<'_> {
    pub(crate) fn get(&self) -> Grids<'_> {
        match self {
            Self::Digits(digits) => Grids::Digits(digits),
            Self::Texts(texts) => Grids::Texts(texts),
        }
    }
}
