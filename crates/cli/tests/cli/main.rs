//! The binary, end to end. Each topic is a module, so that the tests link once.

mod faults;
mod resume;
mod sandbox;
mod solve;
mod terminal;
