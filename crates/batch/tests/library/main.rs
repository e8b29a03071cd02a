//! The crate as a program in Rust uses it.

mod compare;
mod errors;
mod runner;
mod shapes;
