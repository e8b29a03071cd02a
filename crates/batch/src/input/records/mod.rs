//! Records on their way from text to puzzles: `scan` frames them, a `chunk` carries them to a
//! worker, and `parsed` is what the worker makes of it.

pub(super) mod chunk;
pub(super) mod parsed;
pub(super) mod scan;
pub(super) mod values;
