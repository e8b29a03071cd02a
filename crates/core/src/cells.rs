//! Sets of cells as bitboards, so that a question about all 81 takes a few instructions.

use std::ops::{BitAnd, BitOr, Sub};

use crate::{
    Cell,
    unit::{Kind, Unit},
};

/// A set of cells. Cell `i` in row-major order is bit `i`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cells(u128);

impl Cells {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self((1 << 81) - 1);

    pub(crate) fn only(cell: Cell) -> Self {
        Self(1 << cell.index())
    }

    pub(crate) fn of(unit: Unit) -> Self {
        Self(UNITS[unit.kind as usize][unit.index()])
    }

    /// The 20 cells that `cell` sees: the rest of its row, column and box.
    pub(crate) fn peers(cell: Cell) -> Self {
        Self(PEERS[cell.index()])
    }

    /// The row, the column and the box of `cell`.
    pub(crate) fn units_around(cell: Cell) -> [Self; 3] {
        AROUND[cell.index()].map(Self)
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        // Picking the byte first is much quicker than shifting 128 bits.
        self.0.to_le_bytes()[cell.index() / 8] & (1 << (cell.index() % 8)) != 0
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub(crate) fn is_pair(self) -> bool {
        let rest = self.without_first();
        !rest.is_empty() && rest.without_first().is_empty()
    }

    pub(crate) fn first(self) -> Option<Cell> {
        (!self.is_empty()).then(|| Cell::at(self.0.trailing_zeros() as usize))
    }

    fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    /// The cells in row-major order.
    pub(crate) fn iter(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let first = self.first();
            self = self.without_first();
            first
        })
    }

    /// For each row, the columns of these cells as a mask.
    pub(crate) fn by_row(self) -> [u16; 9] {
        std::array::from_fn(|row| (self.0 >> (9 * row)) as u16 & 0x1ff)
    }

    /// The cells that see at least one of these.
    pub(crate) fn seen(self) -> Self {
        self.iter().fold(Self::NONE, |seen, cell| seen | Self::peers(cell))
    }

    /// Those of these cells that share their unit of this kind with no other.
    #[inline(always)]
    pub(crate) fn alone_in(self, kind: Kind) -> Self {
        let Tally { once, twice } = self.tally(kind);
        // Multiplying by the first unit copies its shape to each marked corner.
        self & Self((once & !twice & CORNERS[kind as usize]) * UNITS[kind as usize][0])
    }

    /// The first unit of this kind that has none of these cells.
    #[inline(always)]
    pub(crate) fn missing_from(self, kind: Kind) -> Option<Unit> {
        let corner = Self(CORNERS[kind as usize] & !self.tally(kind).once).first()?;
        Some(kind.around(corner))
    }

    /// Counts in nine units at once, and leaves each count in its unit's top left corner.
    #[inline(always)]
    fn tally(self, kind: Kind) -> Tally {
        let each_cell = Tally { once: self.0, twice: 0 };
        match kind {
            Kind::Box => each_cell.add_three(1).add_three(9),
            Kind::Row => each_cell.add_three(1).add_three(3),
            Kind::Column => each_cell.add_three(9).add_three(27),
        }
    }
}

/// A count for each cell that stops at two: the bits say "at least once" and "at least twice".
struct Tally {
    once: u128,
    twice: u128,
}

impl Tally {
    /// Adds to each count the two that lie `stride` and twice `stride` cells further on.
    #[inline(always)]
    fn add_three(self, stride: u32) -> Self {
        let three = |bits: u128| [bits, bits >> stride, bits >> (2 * stride)];
        let ([a, b, c], [x, y, z]) = (three(self.once), three(self.twice));
        Self { once: a | b | c, twice: x | y | z | (a & b) | ((a | b) & c) }
    }
}

/// By kind, then by number.
static UNITS: [[u128; 9]; 3] = {
    let mut units = [[0; 9]; 3];
    let mut index = 0;
    while index < 81 {
        let cell = Cell::at(index);
        units[Kind::Box as usize][cell.box_index()] |= 1 << index;
        units[Kind::Row as usize][cell.row()] |= 1 << index;
        units[Kind::Column as usize][cell.column()] |= 1 << index;
        index += 1;
    }
    units
};

/// The first cells of the nine units of each kind.
static CORNERS: [u128; 3] = {
    let mut corners = [0; 3];
    let mut unit = 0;
    while unit < 27 {
        corners[unit / 9] |= 1 << UNITS[unit / 9][unit % 9].trailing_zeros();
        unit += 1;
    }
    corners
};

static AROUND: [[u128; 3]; 81] = {
    let mut around = [[0; 3]; 81];
    let mut index = 0;
    while index < 81 {
        let cell = Cell::at(index);
        around[index] = [
            UNITS[Kind::Row as usize][cell.row()],
            UNITS[Kind::Column as usize][cell.column()],
            UNITS[Kind::Box as usize][cell.box_index()],
        ];
        index += 1;
    }
    around
};

static PEERS: [u128; 81] = {
    let mut peers = [0; 81];
    let mut index = 0;
    while index < 81 {
        let [row, column, box_cells] = AROUND[index];
        peers[index] = (row | column | box_cells) ^ (1 << index);
        index += 1;
    }
    peers
};

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |set, cell| set | Self::only(cell))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn counting_in_all_units_at_once_equals_counting_in_each() {
        let random = &mut Random::new(1, 0);
        for density in (0..500).map(|round| round % 50) {
            let set: Cells = Cell::all().filter(|_| random.below(81) < density).collect();
            let count = |unit| set.iter().filter(|&cell| Cells::of(unit).contains(cell)).count();
            for kind in Kind::ALL {
                let alone = set.iter().filter(|&cell| count(kind.around(cell)) == 1).collect();
                assert_eq!(set.alone_in(kind), alone);
                assert_eq!(set.missing_from(kind), kind.units().find(|&unit| count(unit) == 0));
            }
        }
    }
}
