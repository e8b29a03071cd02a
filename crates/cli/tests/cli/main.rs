//! The binary, end to end. Each topic is a module, so that the tests link once.

mod datasets;
mod explain;
mod faults;
mod generate;
mod rate;
mod resume;
mod sandbox;
mod solve;
mod terminal;
