//! Pencil marks: the candidates of each cell.

use ninefold_core::Puzzle;

use super::syntax::CellSyntax;

impl CellSyntax {
    /// The candidates of each cell. Digit `d` is bit `d - 1`.
    pub(super) fn marks(&self, text: &[u8]) -> Result<Vec<u64>, String> {
        // The usual case, quickly: one word with a character for each digit of each cell.
        if text.len() == self.side.pow(3)
            && self.alphabet.is_usual()
            && let Some(marks) =
                str::from_utf8(text).ok().and_then(|it| Puzzle::read_marks(it, self.side))
        {
            return Ok(marks);
        }
        let cells = self.split(text)?;
        let read = |(at, cell)| self.candidates(cell).ok_or_else(|| self.not_a_cell(cell, at));
        cells.into_iter().enumerate().map(read).collect()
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
