//! Vectors that have 32 bytes for each of several boards, so that one piece of code serves one
//! board or two.

use fearless_simd::{prelude::*, u8x32, u8x64, u16x16, u16x32, u32x8, u32x16};

pub(super) trait MultiBoard<S: Simd>: SimdInt<S, Element = u8, ByteVector = Self> {
    /// The same bytes, in twos and in fours.
    type Twos: SimdInt<S, Element = u16, ByteVector = Self>;
    type Fours: SimdInt<S, Element = u32, ByteVector = Self>;

    /// Joins the bytes of each board into one vector.
    fn of(part: impl Fn(usize) -> u8x32<S>) -> Self;
    fn part(self, board: usize) -> u8x32<S>;
    /// For each board, the sum of this vector's two halves, and then that of the other's.
    fn folded_with(self, other: Self) -> Self;

    /// A vector that has these bytes for every board.
    #[inline(always)]
    fn repeated(part: impl Bytes<Bytes = u8x32<S>> + Copy) -> Self {
        Self::of(
            #[inline(always)]
            |_| part.to_bytes(),
        )
    }

    /// Each byte comes from the given place in its own sixteen.
    #[inline(always)]
    fn shuffled(self, sources: [u8; 32]) -> Self {
        self.swizzle_dyn_within_blocks(Self::repeated(u8x32::simd_from(self.token(), sources)))
    }
}

impl<S: Simd> MultiBoard<S> for u8x32<S> {
    type Twos = u16x16<S>;
    type Fours = u32x8<S>;

    #[inline(always)]
    fn of(part: impl Fn(usize) -> u8x32<S>) -> Self {
        part(0)
    }

    #[inline(always)]
    fn part(self, _: usize) -> u8x32<S> {
        self
    }

    #[inline(always)]
    fn folded_with(self, other: Self) -> Self {
        let ((low, high), (other_low, other_high)) = (self.split(), other.split());
        low.combine(other_high) + high.combine(other_low)
    }
}

impl<S: Simd> MultiBoard<S> for u8x64<S> {
    type Twos = u16x32<S>;
    type Fours = u32x16<S>;

    #[inline(always)]
    fn of(part: impl Fn(usize) -> u8x32<S>) -> Self {
        part(0).combine(part(1))
    }

    #[inline(always)]
    fn part(self, board: usize) -> u8x32<S> {
        <[_; 2]>::from(self.split())[board]
    }

    #[inline(always)]
    fn folded_with(self, other: Self) -> Self {
        const SOURCES: [[u8; 64]; 2] =
            table!(way => table!(byte => (byte / 16 % 2 * 64 + (byte ^ (16 * way))) as u8));
        let [straight, crossed] =
            two!(way => self.concat_swizzle_dyn(other, Self::simd_from(self.simd, SOURCES[way])));
        straight + crossed
    }
}
