//! One machine's part of a job.

use std::{fmt, str::FromStr};

/// Part K of N. Items are dealt out in turn, like cards, so the N shards together hold each item
/// once and differ in size by one at most.
///
/// ```
/// let shard: ninefold_batch::Shard = "2/3".parse()?;
/// assert_eq!((shard.number(), shard.count()), (2, 3));
/// # Ok::<(), ninefold_batch::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, count: 1 };

    /// Shard `number` of `count`, or `None` unless the number is from 1 to the count.
    pub fn new(number: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&number).then_some(Self { number, count })
    }

    /// K, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// N.
    pub fn count(self) -> u32 {
        self.count
    }

    /// Whether the item with this ordinal, from 0, is in the shard.
    #[inline]
    pub(crate) fn has(self, ordinal: u64) -> bool {
        self.count == 1 || ordinal % u64::from(self.count) == u64::from(self.number - 1)
    }

    /// The ordinal of the shard's next item after its first `items`.
    pub(crate) fn ordinal_after(self, items: u64) -> u64 {
        items.saturating_mul(self.count.into()).saturating_add((self.number - 1).into())
    }
}

impl FromStr for Shard {
    type Err = crate::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse =
            |(number, count): (&str, &str)| Self::new(number.parse().ok()?, count.parse().ok()?);
        let expected =
            || crate::Error::Refused("expected K/N with K from 1 to N, as in 2/8".into());
        text.split_once('/').and_then(parse).ok_or_else(expected)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// A manifest's shard as `"K/N"`. Deriving serde's traits would make them part of the API.
pub(crate) mod as_text {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::Shard;

    pub(crate) fn serialize<S: Serializer>(
        shard: &Option<Shard>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        shard.map(|shard| shard.to_string()).serialize(to)
    }

    pub(crate) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Option<Shard>, D::Error> {
        Option::<String>::deserialize(from)?
            .map(|text| text.parse().map_err(D::Error::custom))
            .transpose()
    }
}
