mod bitmask;
mod lanes;
mod masked_grid;
mod mrv;
mod naive;

pub(crate) use bitmask::Bitmask;
pub use lanes::Lanes;
pub(crate) use mrv::Mrv;
pub(crate) use naive::Naive;
