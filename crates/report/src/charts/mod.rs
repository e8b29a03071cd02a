//! The figures. Each comes with a caption that says how to read it, and is `None` if the results
//! hold nothing for it to show.

mod answer;
mod distributions;
mod estimates;
mod figure;
mod grid;
mod groups;
mod intervals;
mod scatter;
mod slowest;
mod staircases;
mod threads;

pub(crate) use answer::{steps, throughput};
pub(crate) use distributions::distributions;
pub(crate) use estimates::{changes, guess_ratios, speedups};
pub(crate) use figure::Figure;
pub(crate) use groups::{clues, groups, overview};
pub(crate) use scatter::{duels, guesses};
pub(crate) use slowest::slowest;
pub(crate) use staircases::{cactus, survival};
pub(crate) use threads::threads;
