//! Ways to choose a guess, on a board that is at rest with some cell open.

mod estimate;
mod guess;
mod multi_board;
mod survey;
#[cfg(test)]
mod tests;

pub(super) use estimate::{cheapest, cheapest_of_both};
pub(super) use guess::Guess;
pub(super) use survey::{Survey, survey};
