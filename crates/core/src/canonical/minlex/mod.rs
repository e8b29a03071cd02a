//! Row minlex, the smallest equivalent of a grid with boxes of at most 3×3.
//!
//! The result is written one row at a time. The search keeps every partial arrangement that gives
//! the smallest text so far, tries each row that may come next, and drops those that fall behind.
//! Choices are put off for as long as they make no difference:
//!
//! - A row is chosen when it is reached.
//! - Columns and stacks stay [tied](Ties) while they are blank.
//! - A digit gets the lowest free label where it first appears.
//!
//! The digits need not obey the rules.

mod lines;
mod row;
mod solved;

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

use self::{
    lines::{Lines, byte_of, lay_out},
    row::{NEW, NO_COLUMN, SWAPS, Table, Ties, UNMOVED, key, pick},
};
use crate::mask::ones;

/// The choices that give the first rows of the result.
#[derive(Clone, Copy)]
struct Arrangement<S: Simd> {
    /// The last of those rows, which holds the order of the columns.
    row: u8x16<S>,
    /// Each digit's label, in the high half of its byte.
    labels: u8x16<S>,
    /// The line that the last row comes from.
    line: u32,
    /// The lines that are left, as bits.
    unused: u32,
}

/// A line that may follow an arrangement.
struct Candidate<S: Simd> {
    row: u8x16<S>,
    key: u64,
    line: u32,
    /// The place of that arrangement among the leaders.
    leader: u32,
}

/// Writes the form of `cells`, whose boxes have `HEIGHT` rows and `WIDTH` columns.
pub(super) fn minlex<const HEIGHT: usize, const WIDTH: usize>(
    level: Level,
    cells: &[u8],
    form: &mut [u8],
) {
    dispatch!(level, simd => search::<_, HEIGHT, WIDTH>(simd, cells, form));
}

#[inline(always)]
fn search<S: Simd, const HEIGHT: usize, const WIDTH: usize>(
    simd: S,
    cells: &[u8],
    form: &mut [u8],
) {
    let (side, lines) = (HEIGHT * WIDTH, &Lines::new::<HEIGHT, WIDTH>(simd, cells));
    let start = |view: usize, order: Table| Arrangement {
        row: u8x16::simd_from(simd, order),
        labels: u8x16::simd_from(simd, const { table!(digit => if digit == 0 { 0 } else { NEW }) }),
        line: 0,
        unused: lines.views[view],
    };
    let room = if lines.is_full { 128 } else { 20 };
    let (mut leaders, mut next) = (Vec::with_capacity(room), Vec::with_capacity(room));
    let mut candidates = Vec::with_capacity(room * 3 / 2);
    if lines.is_full && !lines.has_repeats && WIDTH == 3 {
        solved::openings(lines, side, |line, columns| {
            let mut first = start(line / 9, lay_out::<HEIGHT, WIDTH>(columns));
            (first.line, first.unused) = (line as u32, first.unused ^ 1 << line);
            leaders.push(first);
        });
    }
    let is_opened = !leaders.is_empty();
    for view in 0..if is_opened { 0 } else { 2 } {
        let order = const { lay_out::<HEIGHT, WIDTH>([0, 1, 2, 3, 4, 5, 6, 7, 8]) };
        let order = if lines.has_repeats { lines.merge_columns(view, order) } else { order };
        leaders.push(start(view, order));
    }

    let (mut ties, mut used) = (Ties::new(u8x16::splat(simd, 0)), 0);
    for (number, result) in form.chunks_exact_mut(side).enumerate() {
        if number > 0 || !is_opened {
            let least = try_lines(&leaders, lines, &ties, number % HEIGHT == 0, &mut candidates);
            next.clear();
            for candidates in candidates.chunks(64) {
                // Which ones lead is hard to predict, so no branch asks.
                let leading =
                    candidates.iter().rfold(0, |set, it| set << 1 | u64::from(it.key == least));
                for at in ones(leading) {
                    let Candidate { row, line, leader, .. } = candidates[at];
                    let Arrangement { labels, unused, .. } = leaders[leader as usize];
                    next.push(Arrangement { row, labels, line, unused: unused ^ 1 << line });
                    branch(ties.choices(row, lines.has_repeats), &mut next);
                }
            }
            std::mem::swap(&mut leaders, &mut next);
        }
        if lines.has_repeats {
            label_repeats(lines, &mut leaders);
        } else {
            used += label(lines, used, &mut leaders);
        }
        let row = leaders[0].labelled(lines);
        let digits = pick(
            row >> 4,
            const { table!(place => byte_of::<HEIGHT, WIDTH>(place % (HEIGHT * WIDTH)) as u8) },
        );
        result.copy_from_slice(&digits.as_slice()[..side]);
        ties = ties.after(row);
    }
}

impl<S: Simd> Arrangement<S> {
    /// The digits of the last row, in the order of the columns.
    #[inline(always)]
    fn digits(&self, lines: &Lines<S>) -> u8x16<S> {
        pick(lines.digits[self.line as usize], self.row & NO_COLUMN)
    }

    #[inline(always)]
    fn labelled(&self, lines: &Lines<S>) -> u8x16<S> {
        pick(self.labels, self.digits(lines))
    }
}

/// Lists each line that may follow each leader, and gives the least key. A band is finished before
/// another is begun.
#[inline(always)]
fn try_lines<S: Simd>(
    leaders: &[Arrangement<S>],
    lines: &Lines<S>,
    ties: &Ties<S>,
    begins_band: bool,
    candidates: &mut Vec<Candidate<S>>,
) -> u64 {
    let mut least = u64::MAX;
    candidates.clear();
    for (it, leader) in leaders.iter().zip(0..) {
        let band = if begins_band { u32::MAX } else { 7 << (it.line / 3 * 3) };
        let columns = it.row & NO_COLUMN;
        for line in ones(lines.distinct(it.unused & band).into()) {
            let row = ties.sort(pick(it.labels, pick(lines.digits[line], columns)) | columns);
            let key = key(row);
            // With repeats, only the number of leading blanks is sure before the digits are labelled.
            let key = if lines.has_repeats { (16 - key.leading_zeros() / 4).into() } else { key };
            least = least.min(key);
            candidates.push(Candidate { row, key, line: line as u32, leader });
        }
    }
    least
}

/// Adds every other order of the last leader that the `SWAPS` in `choices` lead to, by moving each
/// column or stack past those before it.
#[inline(always)]
fn branch<S: Simd>(choices: u64, leaders: &mut Vec<Arrangement<S>>) {
    let first = leaders.len() - 1;
    for mut swap in ones(choices) {
        let mut moved = first..leaders.len();
        loop {
            for at in moved.clone() {
                let row = pick(leaders[at].row, SWAPS[swap]);
                if !row.simd_eq(leaders[at].row).all_true() {
                    leaders.push(Arrangement { row, ..leaders[at] });
                }
            }
            if choices << 1 >> swap & 1 == 0 {
                break;
            }
            (moved, swap) = (moved.end..leaders.len(), swap - 1);
        }
    }
}

/// Gives the new digits of the last row the labels after `used`, and says how many they are. The
/// leaders have one text, and so have them in the same places.
#[inline(always)]
fn label<S: Simd>(lines: &Lines<S>, used: u8, leaders: &mut [Arrangement<S>]) -> u8 {
    let new = leaders[0].labelled(lines).simd_eq(NEW).to_bitmask();
    for it in leaders {
        let (simd, digits, mut labels) = (it.row.simd, it.digits(lines), it.labels);
        let mut label = u8x16::splat(simd, used << 4);
        for byte in ones(new) {
            label += 16;
            let is_it = pick(digits, byte as u8).simd_eq(u8x16::simd_from(simd, UNMOVED));
            labels = is_it.select(label, labels);
        }
        it.labels = labels;
    }
    new.count_ones() as u8
}

/// Labels the new digits where they may be repeated. Only then can the rows be compared.
fn label_repeats<S: Simd>(lines: &Lines<S>, leaders: &mut Vec<Arrangement<S>>) {
    for it in leaders.iter_mut() {
        let mut used = it.labels.iter().copied().filter(|&label| label != NEW).max().unwrap_or(0);
        for digit in *it.digits(lines) {
            if it.labels[digit.into()] == NEW {
                used += 16;
                it.labels[digit.into()] = used;
            }
        }
    }
    let least = leaders.iter().map(|it| key(it.labelled(lines))).min();
    leaders.retain(|it| Some(key(it.labelled(lines))) == least);
}
