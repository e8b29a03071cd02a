//! Pencil marks: the candidates of each cell.

use super::{alphabet::ZERO, syntax::CellSyntax};

impl CellSyntax {
    /// The candidates of each cell. Digit `d` is bit `d - 1`.
    pub(super) fn marks(&self, text: &[u8]) -> Result<Vec<u64>, String> {
        // With a constant side, the loop over a cell is unrolled.
        let in_place = if self.side == 9 {
            self.marks_in_place(text, 9)
        } else {
            self.marks_in_place(text, self.side)
        };
        if let Some(marks) = in_place {
            return Ok(marks);
        }
        let cells = self.split(text)?;
        let read = |(at, cell)| self.candidates(cell).ok_or_else(|| self.not_a_cell(cell, at));
        cells.into_iter().enumerate().map(read).collect()
    }

    /// The usual case, quickly: one word with a character for each digit of each cell.
    #[inline(always)]
    fn marks_in_place(&self, text: &[u8], side: usize) -> Option<Vec<u64>> {
        let mut are_in_place = text.len() == side.pow(3);
        let cells = text.chunks_exact(side).take(if are_in_place { self.cells() } else { 0 });
        let marks = Vec::from_iter(cells.map(|cell| {
            cell.iter().zip(0..).fold(0, |marks, (&byte, bit)| {
                let digit = self.alphabet.value_of_byte(byte) % ZERO;
                are_in_place &= (digit == 0) | (digit == bit + 1);
                marks | u64::from(digit > 0) << bit
            })
        }));
        are_in_place.then_some(marks)
    }

    /// Digits in any order, each once. If there is a place for each digit, blanks fill the others.
    #[inline]
    pub(super) fn candidates(&self, cell: &[u8]) -> Option<u64> {
        // In an .sdx file, a `u` marks what the player has placed.
        let cell = Some(cell.strip_prefix(b"u").unwrap_or(cell)).filter(|it| !it.is_empty())?;
        let (mut marks, mut blanks, mut are_in_place) = (0_u64, 0, true);
        for (mark, place) in cell.chunks(1).zip(1..) {
            let digit = self.digit(mark)?;
            marks |= u64::from(digit > 0) << digit.saturating_sub(1);
            blanks += usize::from(digit == 0);
            are_in_place &= digit == 0 || digit == place;
        }
        let is_list = blanks == 0 && marks.count_ones() as usize == cell.len();
        (is_list || are_in_place && cell.len() == self.side).then_some(marks)
    }
}
