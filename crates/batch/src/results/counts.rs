//! The number of rows with each status.

use std::ops::{AddAssign, Index};

use super::status::Status;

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

    /// The rows that are `malformed`, `timeout` or `wrong`.
    pub(crate) fn without_verdict(&self) -> u64 {
        Status::ALL.iter().filter(|status| !status.is_verdict()).map(|&status| self[status]).sum()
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
