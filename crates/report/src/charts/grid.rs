//! A puzzle of any shape, drawn.

use itertools::Itertools;
use ninefold_core::Puzzle;

use crate::svg::{Canvas, FAINT, INK, MUTED, Point, Stroke};

/// `line` is a puzzle's, from a row that has been checked.
pub(super) fn draw_grid(canvas: &mut Canvas, line: &str, (left, top): Point, size: f64) {
    let Ok(puzzle) = line.parse::<Puzzle>() else { return };
    let (shape, side) = (puzzle.shape(), puzzle.shape().side());
    let step = size / side as f64;
    let at = |row: usize, column: usize| (left + column as f64 * step, top + row as f64 * step);

    // Diagonals and windows are shaded. The hidden windows, which touch an edge, are not.
    for (house, number) in shape.houses().skip(3 * side).zip(0..) {
        let cells = Vec::from_iter(house.map(|cell| (cell / side, cell % side)));
        if shape.spec().has_diagonals && number < 2 || cells[0].0.min(cells[0].1) > 0 {
            for (r, c) in cells {
                canvas.area(&[at(r, c), at(r, c + 1), at(r + 1, c + 1), at(r + 1, c)], MUTED, 0.14);
            }
        }
    }

    let regions = shape.regions();
    let width = (step / 10.0).min(1.0);
    for (is_wall, stroke) in
        [(false, Stroke::solid(FAINT, width)), (true, Stroke::solid(MUTED, width))]
    {
        for (line, is_upright) in (0..=side).flat_map(|line| [(line, true), (line, false)]) {
            let point = |along| if is_upright { at(along, line) } else { at(line, along) };
            let region = |line: usize, along| {
                regions[if is_upright { along * side + line } else { line * side + along }]
            };
            let is_edge = |it| line % side == 0 || region(line - 1, it) != region(line, it);
            for (_, mut stretch) in
                (0..side).chunk_by(|&it| is_edge(it)).into_iter().filter(|it| it.0 == is_wall)
            {
                let start = stretch.next().unwrap_or(0);
                canvas.line(&[point(start), point(start + 1 + stretch.count())], stroke);
            }
        }
    }

    for (cell, &marks) in puzzle.candidates().iter().enumerate() {
        let digits = Vec::from_iter((1..=side as u8).filter(|digit| marks >> (digit - 1) & 1 == 1));
        let (x, y) = at(cell / side, cell % side);
        // Pencil marks stand in as many lines as make a square.
        let (lines, colour) =
            if digits.len() == 1 { (1, INK) } else { ((side - 1).isqrt() + 1, MUTED) };
        for (part, line) in digits.chunks(lines).zip(0..).filter(|_| digits.len() < side) {
            let height = step / lines as f64;
            let middle = (x + step / 2.0, y + (f64::from(line) + 0.5) * height);
            // A lone symbol may fill its cell, which keeps a 25×25 grid legible in a paper.
            let size = height * if lines == 1 && side <= 25 { 0.95 } else { 0.75 };
            canvas.digits(middle, size, colour, &shape.spell(part.iter().copied()));
        }
    }
}
