//! The one line that a [`Puzzle`] is written as.
//!
//! The rules are glued to the cells by `@`, because readers of classic puzzles take a word that
//! stands apart for a note, and would solve the wrong puzzle.

use std::{hint::select_unpredictable as select, io::Write, str::FromStr};

use super::{
    puzzle::Puzzle,
    shape::{Regions, Shape, side_of},
    spec::ShapeSpec,
};
use crate::InputError;

/// The digits `1` to `9` and `A` to `Z`.
const SYMBOLS: usize = 35;
const CLASSIC_MARKS: usize = 729;
const NO_DIGIT: u8 = u8::MAX;

impl FromStr for Puzzle {
    type Err = InputError;

    fn from_str(line: &str) -> Result<Self, InputError> {
        let (words, rest) = line.trim().split_once('@').unwrap_or(("", line));
        let (cells, regions) =
            rest.split_once('@').map_or((rest, None), |(cells, regions)| (cells, Some(regions)));
        let (words, values) = (words.to_ascii_lowercase(), read(cells)?);
        let rules = words.strip_suffix("marks");
        let has_marks = rules.is_some() || values.len() == CLASSIC_MARKS && words.is_empty();
        let side = match has_marks {
            true => (Shape::MIN_SIDE..=Shape::MAX_SIDE)
                .find(|side| side.pow(3) == values.len())
                .ok_or_else(|| InputError(format!("{} pencil marks fit no grid", values.len())))?,
            false => side_of(values.len())?,
        };
        let spec: ShapeSpec = rules.unwrap_or(&words).parse()?;
        let shape = spec.shape(side, regions.map(read).transpose()?.as_deref())?;
        match has_marks {
            true => Self::from_candidates(
                &shape,
                values.chunks(side).map(marks).collect::<Result<_, _>>()?,
            ),
            false => Self::from_digits(&shape, &values),
        }
    }
}

/// Symbols, or numbers between spaces. A blank is 0.
pub(super) fn read(text: &str) -> Result<Vec<u8>, InputError> {
    let stray = |word: &str| InputError(format!("{:?} is not a cell", format!("{word:.24}")));
    if text.trim().contains(' ') {
        let number =
            |word: &str| if word == "." { Ok(0) } else { word.parse().map_err(|_| stray(word)) };
        return text.split_whitespace().map(number).collect();
    }
    let text = text.trim();
    let digits = Vec::from_iter(text.bytes().map(digit));
    if digits.iter().fold(0, |highest, &digit| digit.max(highest)) != NO_DIGIT {
        return Ok(digits);
    }
    let at = digits.iter().take_while(|&&digit| digit != NO_DIGIT).count();
    Err(stray(&format!("{:.1}", &text[at..])))
}

// These two are sums and comparisons, so that the compiler converts many cells at once.

#[inline]
fn digit(symbol: u8) -> u8 {
    let (number, letter) = (symbol.wrapping_sub(b'0'), (symbol | 0x20).wrapping_sub(b'a'));
    let other = select(symbol == b'.', 0, NO_DIGIT);
    select(number < 10, number, select(letter < 26, letter.wrapping_add(10), other))
}

#[inline]
fn symbol(digit: u8) -> u8 {
    select(digit == 0, b'.', digit.wrapping_add(select(digit < 10, b'0', b'A' - 10)))
}

/// The candidates of one cell, of which each stands in its own place.
fn marks(places: &[u8]) -> Result<u64, InputError> {
    let mark = |(&digit, place): (&u8, u8)| match digit {
        0 => Ok(0),
        _ if digit == place => Ok(1 << (digit - 1)),
        _ => Err(InputError(format!("the pencil mark {digit} stands in the place of {place}"))),
    };
    places.iter().zip(1..).map(mark).sum()
}

/// For each cell and each digit, that digit if it is a candidate and otherwise 0.
#[inline(always)]
fn places(candidates: &[u64], side: usize) -> Vec<u8> {
    let mut places = vec![0; side * candidates.len()];
    for (cell, set) in places.chunks_exact_mut(side).zip(candidates) {
        cell.iter_mut()
            .zip(0..)
            .for_each(|(place, bit)| *place = (bit + 1) * (set >> bit & 1) as u8);
    }
    places
}

impl Shape {
    /// Digits, such as a solution's, as the cells of a [`Puzzle`] of this shape are written.
    pub fn spell(&self, digits: impl IntoIterator<Item = u8>) -> String {
        let mut text = Vec::new();
        self.write_digits(digits, &mut text);
        String::from_utf8_lossy(&text).into()
    }

    #[inline]
    pub(super) fn write_digits(&self, digits: impl IntoIterator<Item = u8>, text: &mut Vec<u8>) {
        if self.side() <= SYMBOLS {
            return text.extend(digits.into_iter().map(symbol));
        }
        let number = |digit: u8| if digit == 0 { ".".into() } else { digit.to_string() };
        text.extend(Vec::from_iter(digits.into_iter().map(number)).join(" ").bytes());
    }
}

impl Puzzle {
    pub(super) fn write_line(&self, text: &mut Vec<u8>) {
        let (shape, start) = (&self.shape, text.len());
        let (mut spec, side) = (shape.spec(), shape.side());
        // Without its box, a 27×27 would be taken for pencil marks.
        if shape.cells() == CLASSIC_MARKS {
            spec.boxes = shape.boxes();
        }
        let has_words = spec.has_rules() || spec.boxes.is_some();
        if has_words {
            let _ = write!(text, "{spec}");
        }
        if self.has_pencil_marks() && (has_words || side != 9) {
            text.extend(if has_words { "+marks" } else { "marks" }.bytes());
        }
        text.extend((text.len() > start).then_some(b'@'));
        if self.has_pencil_marks() {
            // With a constant side, the loop over a cell is unrolled.
            let places = if side == 9 {
                places(&self.candidates, 9)
            } else {
                places(&self.candidates, side)
            };
            shape.write_digits(places, text);
        } else {
            shape.write_digits(self.digits(), text);
        }
        if let Regions::Jigsaw(regions) = &shape.rules().regions {
            text.push(b'@');
            shape.write_digits(regions.iter().map(|it| it + 1), text);
        }
    }
}
