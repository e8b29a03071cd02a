//! What a technique finds. Cells and houses are given by their numbers, and sets of digits as masks.

/// None of `digits` can stand in any of `cells`, and at least one is still a candidate there.
pub(in crate::solvers) struct Elimination {
    pub(in crate::solvers) digits: u64,
    pub(in crate::solvers) cells: Vec<usize>,
    pub(in crate::solvers) because: Pattern,
}

/// The evidence for an elimination.
pub(in crate::solvers) enum Pattern {
    /// The digit's places in the house `source` all lie in the house `target`.
    Locked { source: usize, target: usize },
    /// These cells have only the eliminated digits as candidates.
    NakedSubset { house: usize, cells: Vec<usize> },
    /// These digits fit nowhere else in the house.
    HiddenSubset { house: usize, digits: u64 },
    /// The digit's places in the `base` lines lie in the `cover` lines, which cross them.
    Fish { base: u64, cover: u64, is_base_rows: bool },
    /// Whatever the pivot holds, one of the three cells holds the digit.
    Wing { pivot: usize, pincers: [usize; 2] },
    /// The digit stands in all the cells of one colour. Any `rivals` are two cells of the first
    /// colour that see each other; without them, the eliminated cells see both colours.
    Colours { colours: [Vec<usize>; 2], rivals: Option<[usize; 2]> },
}

impl Elimination {
    /// The elimination of one digit from `cells`, unless there are none.
    pub(super) fn of(
        digit: u8,
        cells: impl IntoIterator<Item = usize>,
        because: Pattern,
    ) -> Option<Self> {
        let cells = Vec::from_iter(cells);
        (!cells.is_empty()).then(|| Self { digits: 1 << (digit - 1), cells, because })
    }
}
