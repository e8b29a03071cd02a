//! The one line that a [`Puzzle`] is written as.
//!
//! The rules are glued to the cells by `@`, because readers of classic puzzles take a word that
//! stands apart for a note, and would solve the wrong puzzle.

use std::{fmt, str::FromStr};

use super::{
    puzzle::Puzzle,
    shape::{Regions, Shape, side_of},
    spec::ShapeSpec,
};
use crate::InputError;

/// The digits `1` to `9` and `A` to `Z`.
const SYMBOLS: usize = 35;
const CLASSIC_MARKS: usize = 729;

impl FromStr for Puzzle {
    type Err = InputError;

    fn from_str(line: &str) -> Result<Self, InputError> {
        let (words, cells, regions) = match Vec::from_iter(line.trim().splitn(3, '@'))[..] {
            [words, cells, regions] => (words, cells, Some(regions)),
            [words, cells] => (words, cells, None),
            _ => ("", line, None),
        };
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
    let symbol = |c: char| match c {
        '.' => Ok(0),
        _ => c.to_digit(36).map(|digit| digit as u8).ok_or_else(|| stray(&c.to_string())),
    };
    text.trim().chars().map(symbol).collect()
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

impl Shape {
    /// Digits, such as a solution's, as the cells of a [`Puzzle`] of this shape are written.
    pub fn spell(&self, digits: impl IntoIterator<Item = u8>) -> String {
        let (mut text, side) = (String::new(), self.side());
        for digit in digits {
            text.extend((side > SYMBOLS && !text.is_empty()).then_some(' '));
            match char::from_digit(digit.into(), 36).filter(|_| side <= SYMBOLS) {
                _ if digit == 0 => text.push('.'),
                Some(symbol) => text.push(symbol.to_ascii_uppercase()),
                None => text += &digit.to_string(),
            }
        }
        text
    }
}

impl Puzzle {
    pub(super) fn write_line(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, has_marks) = (&self.shape, self.has_pencil_marks());
        let (mut spec, side) = (shape.spec(), shape.side());
        // Without its box, a 27×27 would be taken for pencil marks.
        if shape.cells() == CLASSIC_MARKS {
            spec.boxes = shape.boxes();
        }
        let mut words = Vec::from_iter(Some(spec.to_string()).filter(|words| !words.is_empty()));
        words.extend((has_marks && (side != 9 || !words.is_empty())).then(|| "marks".into()));
        if !words.is_empty() {
            write!(f, "{}@", words.join("+"))?;
        }
        let places =
            |&set: &u64| (1..=side as u8).map(move |digit| digit * (set >> (digit - 1) & 1) as u8);
        f.write_str(&match has_marks {
            true => shape.spell(self.candidates.iter().flat_map(places)),
            false => shape.spell(self.digits()),
        })?;
        match &shape.rules().regions {
            Regions::Jigsaw(regions) => {
                write!(f, "@{}", shape.spell(regions.iter().map(|it| it + 1)))
            }
            Regions::Boxes { .. } => Ok(()),
        }
    }
}
