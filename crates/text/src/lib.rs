//! Quantities in human units, users' text made harmless, and text that is made as it is read.
//!
//! This crate serves Ninefold's others, and may change in any release.

#![forbid(unsafe_code)]

mod harmless;
mod produced;
mod quantities;

pub use harmless::{
    guard_formula, is_formula, printable, shown, unguard_formula, without_folders, write_field,
};
pub use produced::Produced;
pub use quantities::{bytes, counted, duration, grouped, list, listed, three_digits};
