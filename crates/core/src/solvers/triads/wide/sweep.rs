//! The rules, applied to a whole board.

use fearless_simd::prelude::*;

use super::{board::WideBoard, layout::Layout, lines::Lines};
use crate::solvers::triads::{
    band::{State, align_stack},
    houses::Effect,
    rules::{Sets, Word, lost, narrow_house},
};

pub(super) struct Sweeper<W, const SIDE: usize, const LANES: usize> {
    pub(super) layout: Layout<W, SIDE, LANES>,
    /// `None` unless the lanes hold boxes.
    lines: Option<Box<Lines<W, SIDE, LANES>>>,
}

impl<W: Word, const SIDE: usize, const LANES: usize> Sweeper<W, SIDE, LANES> {
    pub(super) fn new(layout: Layout<W, SIDE, LANES>) -> Self {
        Self { lines: layout.boxes.map(|boxes| Box::new(Lines::new(boxes))), layout }
    }

    /// Sweeps until the board is broken or at rest.
    #[inline(never)]
    pub(super) fn settle<S: Simd>(
        &mut self,
        simd: S,
        board: &mut WideBoard<W, SIDE, LANES>,
    ) -> State {
        simd.vectorize(
            #[inline(always)]
            || {
                align_stack();
                let mut lanes = LaneSets { changed: self.layout.lanes, open: 0 };
                loop {
                    if let Some(state) = self.sweep(simd, board, &mut lanes) {
                        return state;
                    }
                }
            },
        )
    }

    /// `None` while the board is still changing. Lanes that would not change are passed over.
    #[inline(always)]
    fn sweep<S: Simd>(
        &mut self,
        simd: S,
        board: &mut WideBoard<W, SIDE, LANES>,
        lanes: &mut LaneSets,
    ) -> Option<State> {
        let (step, in_use) = (W::Part::<S>::LEN, self.layout.lanes);
        let (part, stale) = ((1 << step) - 1, std::mem::take(&mut lanes.changed));
        if let Some(lines) = &mut self.lines {
            for number in 0..SIDE.div_ceil(step) {
                let first = number * step;
                if stale >> first & part != 0 || stale == in_use {
                    lines.read(simd, board, first);
                }
            }
            lines.close_rings();
        }
        let mut broken = 0;
        for number in 0..SIDE.div_ceil(step) {
            let first = number * step;
            let ours = in_use & part << first;
            let (before, mut cells);
            if let Some(lines) = &self.lines {
                let allowed = lines.allowed(simd, first);
                if (stale | allowed.lost.nonzero_lanes() << first) & ours == 0 {
                    continue;
                }
                before = board.load(simd, first);
                cells = before;
                allowed.narrow(&mut cells);
            } else {
                before = board.load(simd, first);
                cells = before;
            }
            let findings = narrow_house(&mut cells);
            broken |= findings.broken.nonzero_lanes() << first & ours;
            lanes.changed |= lost(&before, &cells).nonzero_lanes() << first & ours;
            lanes.open = lanes.open & !ours | findings.open.nonzero_lanes() << first & ours;
            board.store(first, &cells);
        }
        let effect = match self.layout.others.offsets() {
            _ if broken != 0 => Effect::Broken,
            [] => Effect::None,
            _ => self.layout.others.narrow(simd, board.cells_mut()),
        };
        match effect {
            Effect::Broken => return Some(State::Broken),
            Effect::Narrowed => lanes.changed = in_use,
            Effect::None => {}
        }
        (lanes.changed == 0).then_some(if lanes.open == 0 { State::Solved } else { State::Open })
    }
}

/// Sets of lanes, with one bit for each.
struct LaneSets {
    changed: u64,
    open: u64,
}
