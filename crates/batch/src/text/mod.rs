//! Text for people: quantities in human units, and users' text made harmless.

mod harmless;
mod quantities;

pub(crate) use harmless::is_formula;
pub use harmless::{guard_formula, printable, shown, unguard_formula};
pub(crate) use quantities::listed;
pub use quantities::{counted, duration, grouped, three_digits};
