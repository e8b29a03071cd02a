//! What the functions that take puzzles share.

use std::mem;

use ninefold_batch::memory::{Call, Column, Grids, Puzzles, Work};
use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;

use crate::{
    columns::{Columns, Table},
    given::Given,
    integers::NewArray,
    options::{Threads, spec},
    running::{refusal, run},
};

/// Does `work` on the puzzles, with the grids in `other` if it needs any.
pub(crate) fn call<'py>(
    table: Table,
    (puzzles, other): (&Bound<'py, PyAny>, Option<&Bound<'py, PyAny>>),
    (rules, threads): (Option<&str>, Threads),
    work: impl for<'a> FnOnce(Option<Grids<'a>>) -> Work<'a> + Send,
) -> Columns<'py> {
    let py = puzzles.py();
    let (puzzles, other) = (Given::of(puzzles)?, other.map(Given::of).transpose()?);
    let (grids, other) = (puzzles.held()?, other.as_ref().map(Given::held).transpose()?);
    let (spec, wanted) = (spec(puzzles.side, rules)?, table.wanted(puzzles.array().is_some()));
    let prepare =
        || Call::new(Puzzles::new(grids.get(), spec)?, work(other.as_ref().map(|it| it.get())));
    // Letting go of the interpreter and taking it back costs as much as solving a puzzle.
    let call = if puzzles.is_single { prepare() } else { py.detach(prepare) }.map_err(refusal)?;
    let rows = call.rows();
    let is_single = puzzles.is_single && rows == 1;

    let mut arrays = Vec::new();
    if let Some(model) = puzzles.array() {
        let grid = &model.shape()[usize::from(!puzzles.is_single)..];
        let shape = if is_single { grid } else { &[&[rows], grid].concat() };
        arrays = table.grids().map(|_| NewArray::like(model, shape)).collect::<PyResult<_>>()?;
    }
    let mut fillers = arrays.iter_mut().map(NewArray::filler).collect::<PyResult<Vec<_>>>()?;
    let mut take = move |columns: &mut [Column]| {
        for (fill, at) in fillers.iter_mut().zip(table.grids()) {
            columns.get_mut(at).into_iter().for_each(|it| fill(&mem::take(&mut it.digits)));
        }
    };
    let answered = run(py, threads, move |host| call.run(wanted, host, &mut take));
    table.columns(py, answered?, (wanted.as_digits, arrays), is_single)
}
