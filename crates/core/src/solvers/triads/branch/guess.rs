//! A guess, and the branch that it leaves.

use fearless_simd::prelude::*;

use crate::solvers::triads::{
    board::{BoxBoard, Candidate, Spot},
    rules::Sets,
};

#[derive(Clone, Copy)]
pub(in crate::solvers::triads) struct Guess {
    pub(in crate::solvers::triads) first: Candidate,
    /// What is true otherwise, if there is only one alternative.
    pub(super) other: Option<Candidate>,
}

impl Guess {
    /// The lowest candidate of a cell.
    #[inline(always)]
    pub(in crate::solvers::triads) fn in_cell(board: &BoxBoard, spot: Spot) -> Self {
        let rest = board.at(spot) & (board.at(spot) - 1);
        Self {
            first: Candidate { spot, digit: board.at(spot) ^ rest },
            other: rest.is_power_of_two().then_some(Candidate { spot, digit: rest }),
        }
    }

    /// The same guess, whose other branch will seldom be searched and is not worth preparing.
    #[inline(always)]
    pub(in crate::solvers::triads) fn likely(self) -> Self {
        Self { other: None, ..self }
    }

    /// One of a digit's places in a line. The nine rows come before the nine columns.
    #[inline(always)]
    pub(super) fn in_line<S: Simd>(simd: S, board: &BoxBoard, line: usize, digit: u16) -> Self {
        // The line's three cells in a box, and the lanes of its boxes.
        static LINES: [([u8; 3], u16); 18] = table!(line => match line as u8 {
            row @ 0..9 => (table!(c => row % 3 * 3 + c as u8), 0x0007 << (row / 3 * 4)),
            line => (table!(r => 3 * r as u8 + line % 3), 0x0111 << (line / 3 - 3)),
        });
        let (cells, lanes) = LINES[line];
        let [a, b, c] = three!(at => {
            (board.vector(simd, cells[at].into()) & digit).nonzero_lanes() & u64::from(lanes)
        });
        let lowest = |places: u64| {
            let place = places.trailing_zeros() as u8;
            Candidate {
                spot: Spot { cell: cells[usize::from(place / 16)], lane: place % 16 },
                digit,
            }
        };
        let places = a | b << 16 | c << 32;
        let rest = places & (places - 1);
        Self { first: lowest(places), other: rest.is_power_of_two().then(|| lowest(rest)) }
    }

    /// Writes the branch of a board where the guess is wrong.
    #[inline(always)]
    pub(in crate::solvers::triads) fn rule_out<S: Simd>(
        self,
        simd: S,
        board: &BoxBoard,
        branch: &mut BoxBoard,
    ) {
        let Candidate { spot, digit } = self.first;
        if let Some(other) = self.other {
            branch.place(&board.load(simd), other);
        } else {
            branch.store(&board.load(simd));
            branch.set(simd, spot, board.at(spot) ^ digit);
        }
    }
}
