//! Records on their way from text to puzzles: a `Scan` frames them, a `Chunk` carries them to a
//! worker, and `Records` is what the worker makes of it.

mod chunk;
mod given;
mod pairs;
mod parse;
mod parsed;
mod sample;
mod scan;
mod values;

pub use self::{
    chunk::Chunk,
    given::{answer_in, puzzle_in},
    parsed::{Record, Records},
};
pub(crate) use self::{chunk::with_rules, parse::Parse, sample::Sample, scan::*, values::Values};
