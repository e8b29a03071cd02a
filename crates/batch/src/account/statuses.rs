//! The number of rows with each status.

use std::ops::{AddAssign, Index};

use crate::{results::Status, text::grouped};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StatusCounts([u64; Status::ALL.len()]);

impl StatusCounts {
    #[inline]
    pub(crate) fn add(&mut self, status: Status) {
        self.0[status as usize] += 1;
    }

    pub(crate) fn total(&self) -> u64 {
        self.0.iter().sum()
    }
}

impl Index<Status> for StatusCounts {
    type Output = u64;

    fn index(&self, status: Status) -> &u64 {
        &self.0[status as usize]
    }
}

impl AddAssign for StatusCounts {
    fn add_assign(&mut self, more: Self) {
        self.0.iter_mut().zip(more.0).for_each(|(sum, count)| *sum += count);
    }
}

/// Such as `1,200 unique, 3 conflict`, without those that never occurred.
pub(crate) fn listed(counts: impl Iterator<Item = (&'static str, u64)>) -> String {
    let present = counts.filter(|&(_, count)| count > 0);
    present.map(|(name, count)| format!("{} {name}", grouped(count))).collect::<Vec<_>>().join(", ")
}
