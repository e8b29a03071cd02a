//! One machine's part of a job.

use std::{fmt, str::FromStr};

use crate::Error;

/// Part K of N. Items are dealt out in turn, like cards, so the N shards together hold each item
/// once and differ in size by one at most.
///
/// ```
/// let shard: ninefold_batch::Shard = "2/3".parse()?;
/// assert_eq!((shard.number(), shard.count()), (2, 3));
/// # Ok::<(), ninefold_batch::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard(pub(crate) ninefold_results::Shard);

impl Shard {
    /// Shard `number` of `count`, or `None` unless the number is from 1 to the count.
    pub fn new(number: u32, count: u32) -> Option<Self> {
        ninefold_results::Shard::new(number, count).map(Self)
    }

    /// K, from 1.
    pub fn number(self) -> u32 {
        self.0.number()
    }

    /// N.
    pub fn count(self) -> u32 {
        self.0.count()
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.to_owned().try_into().map(Self).map_err(|cause: &str| Error::refused(cause))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from(self.0))
    }
}
