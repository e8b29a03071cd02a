//! Solving as a person does: pencil in the candidates, use the easiest
//! [technique](super::techniques) that applies, and guess only when none does. A placement counts
//! as a guess while its cell has another candidate.
//!
//! Begin with `solver.rs`, which is the search.

mod bitboard;
mod board;
mod general;
mod rating;
mod solver;

pub use self::rating::{Difficulty, Grade, Rating};
pub(crate) use self::solver::Logic;
pub(super) use self::{bitboard::Bitboard, board::Board, general::GeneralBoard};
