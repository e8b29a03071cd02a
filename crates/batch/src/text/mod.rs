//! Text for people: quantities in human units, and users' text made harmless.

mod harmless;
mod quantities;

pub(crate) use harmless::is_formula;
pub use harmless::{guard_formula, printable, unguard_formula};
pub use quantities::{counted, duration, grouped, three_digits};
