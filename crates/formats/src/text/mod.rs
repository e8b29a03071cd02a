//! Lines, words and quotes, in text that need not be UTF-8.

pub(crate) mod asides;
mod line_ends;
mod quotes;
mod words;

pub(crate) use self::{line_ends::*, quotes::*, words::*};
