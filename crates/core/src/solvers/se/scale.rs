//! Values on Sudoku Explainer's scale.

use std::{fmt, str::FromStr};

use crate::{Halt, InputError};

/// A value on Sudoku Explainer's scale. It parses and displays with one decimal, as in `7.2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SeValue(pub(super) u8);

impl SeValue {
    /// The rating of a puzzle that no technique can finish.
    pub(super) const STALLED: Self = Self(200);

    /// The value as a number.
    pub fn get(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

impl fmt::Display for SeValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl FromStr for SeValue {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let number = text.trim().parse::<f64>().ok();
        let value = (10..=120).map(Self).find(|it| Some(it.get()) == number);
        value.ok_or_else(|| {
            InputError(format!("{text:?} is not a rating from 1.0 to 12.0 with one decimal"))
        })
    }
}

/// The ratings between two values, with both. It parses from `7.0-8.5`, or from one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeRange {
    pub(crate) lowest: SeValue,
    pub(crate) highest: SeValue,
}

impl FromStr for SeRange {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let (lowest, highest) = text.split_once(['-', '–']).unwrap_or((text, text));
        let (lowest, highest) = (lowest.parse()?, highest.parse()?);
        match lowest <= highest {
            true => Ok(Self { lowest, highest }),
            false => {
                Err(InputError(format!("the lower rating must come first: {highest}-{lowest}")))
            }
        }
    }
}

/// How hard a puzzle is for Sudoku Explainer. It displays as the forums write it, as in `7.2/1.5/1.2`.
/// A full grid has 0.0 throughout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeRating {
    /// The hardest step. It is 20.0 if no technique applies.
    pub er: SeValue,
    /// The hardest step up to the first digit that is placed.
    pub ep: SeValue,
    /// The first step.
    pub ed: SeValue,
    /// Why the solve ended early, if it did. The values are then only lower bounds.
    pub halt: Option<Halt>,
    pub(super) has_placed: bool,
}

impl SeRating {
    /// Takes the next step's rating, and whether the step places a digit.
    pub fn add_step(&mut self, rating: SeValue, places: bool) {
        if self.ed == SeValue::default() {
            self.ed = rating;
        }
        self.er = self.er.max(rating);
        if !self.has_placed {
            (self.ep, self.has_placed) = (self.er, places);
        }
    }
}

impl fmt::Display for SeRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.er, self.ep, self.ed)
    }
}
