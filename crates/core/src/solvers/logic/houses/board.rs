//! A puzzle with its pencil marks. Changes are undone from a log, since a copy for each open guess
//! would take over 100 MB on an empty 64×64.

use crate::{
    Puzzle, Shape,
    solvers::{
        bitmask::MaskedGrid,
        geometry::{Geometry, Mask},
    },
};

pub(super) struct Board<'a> {
    puzzle: &'a Puzzle,
    digits: Vec<u8>,
    /// The candidates of each cell; none for a filled one.
    marks: Vec<u64>,
    /// Each change: an open cell, and the marks that it had.
    log: Vec<(usize, u64)>,
}

impl<'a> Board<'a> {
    /// Pencils in every digit that no clue rules out. `None` if two clues clash.
    pub(super) fn new(puzzle: &'a Puzzle) -> Option<Self> {
        let (clues, empty) = MaskedGrid::new(puzzle)?;
        let mut marks = vec![0; clues.digits().len()];
        empty.into_iter().for_each(|cell| marks[cell] = clues.candidates(cell));
        Some(Self { puzzle, digits: clues.cells, marks, log: Vec::new() })
    }

    pub(super) fn side(&self) -> usize {
        self.puzzle.side()
    }

    pub(super) fn shape(&self) -> &'a Shape {
        self.puzzle.shape()
    }

    pub(super) fn digits(&self) -> &[u8] {
        &self.digits
    }

    pub(super) fn marks(&self, cell: usize) -> u64 {
        self.marks[cell]
    }

    pub(super) fn open(&self) -> impl Iterator<Item = usize> {
        (0..self.digits.len()).filter(|&cell| self.digits[cell] == 0)
    }

    /// The rows, the columns, and then the other houses.
    pub(super) fn houses(&self) -> &'a [Vec<u16>] {
        self.puzzle.shape().all_houses()
    }

    pub(super) fn houses_around(&self, cell: usize) -> impl Iterator<Item = &'a [u16]> + use<'a> {
        let houses = self.houses();
        self.puzzle.houses(cell).map(|house| &houses[house][..])
    }

    /// The cells of a house in which one of `digits` is a candidate.
    pub(super) fn places(&self, house: &[u16], digits: u64) -> impl Iterator<Item = usize> {
        house
            .iter()
            .map(|&cell| usize::from(cell))
            .filter(move |&cell| self.marks[cell] & digits != 0)
    }

    /// Whether two cells are different and share a house.
    pub(super) fn sees(&self, one: usize, other: usize) -> bool {
        let [own, others] = [one, other].map(|cell| self.puzzle.shape().houses_around(cell));
        one != other && own.iter().any(|house| others.contains(house))
    }

    /// A digit that neither stands nor is a candidate anywhere in a house.
    pub(super) fn digit_without_place(&self) -> Option<(u8, &'a [u16])> {
        let possible = |&cell: &u16| match self.digits[usize::from(cell)] {
            0 => self.marks[usize::from(cell)],
            digit => u64::only(digit),
        };
        let all = self.puzzle.shape().all_digits();
        self.houses().iter().find_map(|house| {
            let missing = all ^ house.iter().map(possible).fold(0, |a, b| a | b);
            Some((missing.digits().next()?, &house[..]))
        })
    }

    /// Fills a cell. By elimination, the digit leaves the rest of its houses.
    pub(super) fn place(&mut self, cell: usize, digit: u8) {
        self.puzzle
            .shape()
            .neighbours(cell)
            .for_each(|neighbour| self.remove(neighbour, u64::only(digit)));
        self.remove(cell, u64::MAX);
        self.digits[cell] = digit;
    }

    pub(super) fn remove(&mut self, cell: usize, digits: u64) {
        if self.marks[cell] & digits != 0 {
            self.log.push((cell, self.marks[cell]));
            self.marks[cell] &= !digits;
        }
    }

    pub(super) fn moment(&self) -> usize {
        self.log.len()
    }

    pub(super) fn go_back_to(&mut self, moment: usize) {
        for (cell, marks) in self.log.drain(moment..).rev() {
            (self.digits[cell], self.marks[cell]) = (0, marks);
        }
    }
}
