//! The numbers that a matrix is made of. Those of a classic puzzle are half as wide, so twice as
//! many fit a cache line or a vector.

use std::{
    num::Wrapping,
    ops::{AddAssign, SubAssign},
};

pub(super) trait Widths: Default {
    /// The nodes in each row: a power of two.
    const WIDTH: usize;
    /// A column's rank is its number, plus `ONE_ROW` for each of its rows, plus `COVERED` while it
    /// is covered. The lowest rank then belongs to the first of the shortest open columns.
    const ONE_ROW: Self::Rank;
    const COVERED: Self::Rank;
    type Rank: Copy + Ord + AddAssign + SubAssign + Default;
    type Link: Copy + Default;

    fn link(node: usize) -> Self::Link;
    fn node(link: Self::Link) -> usize;
    fn rank(column: usize) -> Self::Rank;
    fn column(rank: Self::Rank) -> usize;
}

macro_rules! numbers {
    ($link:ty, $rank:ty, $column_bits:literal, $count_bits:literal) => {
        const ONE_ROW: Self::Rank = Wrapping(1 << $column_bits);
        const COVERED: Self::Rank = Wrapping(1 << ($column_bits + $count_bits));
        type Rank = Wrapping<$rank>;
        type Link = $link;

        fn link(node: usize) -> $link {
            node as $link
        }

        fn node(link: $link) -> usize {
            link as usize
        }

        fn rank(column: usize) -> Self::Rank {
            Wrapping(column as $rank)
        }

        fn column(rank: Self::Rank) -> usize {
            (rank % Self::ONE_ROW).0 as usize
        }
    };
}

#[derive(Default)]
pub(super) struct Classic;

impl Widths for Classic {
    const WIDTH: usize = 4;
    numbers!(u16, i16, 9, 5);
}

#[derive(Default)]
pub(super) struct Large<const WIDTH: usize>;

impl<const WIDTH: usize> Widths for Large<WIDTH> {
    const WIDTH: usize = WIDTH;
    numbers!(u32, i32, 15, 7);
}
