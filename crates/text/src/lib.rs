//! Quantities in human units, escapes for users' text, and text that is made as it is read.
//!
//! This crate serves Ninefold's others, and may change in any release.

#![forbid(unsafe_code)]

mod escape;
mod produced;
mod quantities;

pub use escape::{
    guard_formula, is_formula, printable, shown, unguard_formula, without_folders, write_field,
};
pub use produced::Produced;
pub use quantities::{bytes, counted, duration, grouped, list, listed, three_digits};
