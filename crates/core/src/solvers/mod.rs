mod bitmask;
mod dlx;
mod logic;
mod masked_grid;
mod mrv;
mod naive;
mod triads;

pub(crate) use bitmask::Bitmask;
pub(crate) use dlx::Dlx;
pub use logic::{
    Difficulty, Grade, Logic, Rating, Step, Technique, Techniques, UnknownDifficulty,
    UnknownTechnique,
};
pub(crate) use mrv::Mrv;
pub(crate) use naive::Naive;
pub use triads::{Band, Lanes, Solutions};
