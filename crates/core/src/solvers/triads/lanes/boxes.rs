//! The boards of all lanes, and the sweep over them.

use fearless_simd::prelude::*;

use crate::solvers::triads::{
    board::{ALL_DIGITS, Candidate, Spot},
    houses::Houses,
    rules::{Findings, Sets, Triads, lost, narrow, narrow_house},
};

/// Boxes that follow each other share no line, so the processor can overlap their work.
const ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// Each box in turn, then the others of its band, then those of its stack.
static VISITS: [[u8; 5]; 9] = nine!(turn => {
    let b = ORDER[turn] as u8;
    [b, b / 3 * 3 + (b + 1) % 3, b / 3 * 3 + (b + 2) % 3, (b + 3) % 9, (b + 6) % 9]
});

pub(super) struct Boxes<S: Simd> {
    /// By box, and by the place in it.
    pub(super) cells: [[S::u16s; 9]; 9],
    triads: [Triads<S::u16s>; 9],
}

/// Sets of lanes, one bit each. A busy lane that is in none of them is still changing.
#[derive(Default)]
pub(super) struct Stopped {
    pub(super) broken: u64,
    pub(super) solved: u64,
    pub(super) at_rest: u64,
}

impl<S: Simd> Boxes<S> {
    pub(super) const LANES: u64 = (1 << S::u16s::LEN) - 1;
    /// Sweeping goes on until so many lanes have stopped.
    const FEWEST_STOPPED: u32 = S::u16s::LEN as u32 / 4;

    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let cells = [S::u16s::splat(simd, ALL_DIGITS); 9];
        Self { cells: [cells; 9], triads: [Triads::of(&cells); 9] }
    }

    /// Places a candidate and takes it from the rest of its box, so that the next sweep passes it on
    /// from its start.
    #[inline(always)]
    pub(super) fn place(&mut self, simd: S, lane: usize, Candidate { spot, digit }: Candidate) {
        let here = S::u16s::from_fn(simd, |lane| lane as u16).simd_eq(lane as u16);
        let taken = here.select(S::u16s::splat(simd, digit), S::u16s::none(simd));
        let cells = &mut self.cells[spot.box_index()];
        nine!(i => cells[i] &= !taken);
        let cell = self.cell(spot);
        *cell = here.select(taken, *cell);
    }

    #[inline(always)]
    fn cell(&mut self, spot: Spot) -> &mut S::u16s {
        &mut self.cells[spot.box_index()][usize::from(spot.cell)]
    }

    /// The lanes that are broken, and those that changed. Inlined, it would slow classic puzzles.
    #[inline(never)]
    fn narrow_extra(&mut self, simd: S, extra: &Houses<9>) -> (S::u16s, S::u16s) {
        simd.vectorize(
            #[inline(always)]
            || {
                let (mut broken, mut change) = (S::u16s::none(simd), S::u16s::none(simd));
                for house in extra.offsets() {
                    let house = nine!(i => Spot::at(house[i]));
                    let before = nine!(i => *self.cell(house[i]));
                    let mut after = before;
                    broken |= narrow_house(&mut after).broken;
                    change |= lost(&before, &after);
                    nine!(i => *self.cell(house[i]) = after[i]);
                }
                (broken, change)
            },
        )
    }

    /// Sweeps until some of the busy lanes have stopped. Lanes are cheaper to serve several at
    /// a time, so the first to stop wait for more; further sweeps do not harm them.
    #[inline(always)]
    pub(super) fn settle(
        &mut self,
        simd: S,
        extra: &Houses<9>,
        busy: u64,
        sweeps: &mut u64,
    ) -> Stopped {
        let (mut stopped, mut moving) = (Stopped::default(), busy);
        let mut before = self.find_triads(simd);
        while moving != 0 && (busy ^ moving).count_ones() < Self::FEWEST_STOPPED {
            let (Findings { mut broken, open }, after) = self.sweep(simd);
            let mut change = before ^ after;
            before = after;
            if !extra.offsets().is_empty() {
                let (extra_broken, extra_change) = self.narrow_extra(simd, extra);
                (broken, change) = (broken | extra_broken, change | extra_change);
                before = self.find_triads(simd);
            }
            let [broken, open, changed] = three!(i => [broken, open, change][i].nonzero_lanes());
            stopped.broken |= moving & broken;
            // A filled lane needs no further sweep: of any two boxes on a line, the later one was
            // checked against the filled earlier one.
            stopped.solved |= moving & !broken & !open;
            stopped.at_rest |= moving & !broken & open & !changed;
            moving &= !broken & open & changed;
            *sweeps += 1;
        }
        stopped
    }

    /// Works out the triads of every box, and returns their checksum.
    #[inline(always)]
    fn find_triads(&mut self, simd: S) -> S::u16s {
        let mut checksum = S::u16s::none(simd);
        for (triads, cells) in self.triads.iter_mut().zip(&self.cells) {
            *triads = Triads::of(cells);
            checksum += triads.checksum();
        }
        checksum
    }

    /// Narrows each box in turn, against what the boxes before it have just become. The findings
    /// come with the triads' new checksum.
    #[inline(always)]
    fn sweep(&mut self, simd: S) -> (Findings<S::u16s>, S::u16s) {
        let [mut broken, mut open, mut checksum] = [S::u16s::none(simd); 3];
        for visit in &VISITS {
            let [own, left, right, above, below] = visit.map(usize::from);
            let band = [self.triads[left].rows, self.triads[right].rows];
            let stack = [self.triads[above].columns, self.triads[below].columns];
            let findings = narrow(&mut self.cells[own], &mut self.triads[own], band, stack);
            broken |= findings.broken;
            open |= findings.open;
            checksum += self.triads[own].checksum();
        }
        (Findings { broken, open }, checksum)
    }
}
