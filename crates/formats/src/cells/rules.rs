//! The rules that come with a puzzle's cells: the words of Ninefold's notation, or a map of regions.

use bstr::ByteSlice;
use ninefold_core::{Puzzle, Shape, ShapeSpec};

use super::{split::Splitter, syntax::CellSyntax};
use crate::text::{spanning, trim_separators, words};

impl CellSyntax {
    pub(super) fn with_own_rules(&self, text: &[u8]) -> Result<Puzzle, String> {
        let puzzle: Puzzle =
            trim_separators(text).to_str_lossy().parse().map_err(|it| format!("{it}"))?;
        let (shape, given) = (puzzle.shape(), self.spec);
        let rules = |spec: ShapeSpec| [spec.is_jigsaw, spec.has_diagonals, spec.has_windows];
        let agrees = given.known_side().is_none_or(|side| side == shape.side())
            && given.boxes.is_none_or(|boxes| Some(boxes) == shape.boxes())
            && (!given.has_rules() || rules(given) == rules(shape.spec()));
        if agrees {
            Ok(puzzle)
        } else {
            Err(format!("it says that it is {shape}, against the options"))
        }
    }

    /// The cells, and the second half of the rows or the words if there are twice as many as a grid has.
    pub(crate) fn without_regions<'a>(&self, text: &'a [u8]) -> (&'a [u8], Option<&'a [u8]>) {
        let mut parts = self.splitter().rows(text);
        if parts.len() == 1 {
            parts = words(text).collect();
        }
        let (cells, regions) = parts.split_at(parts.len() / 2);
        let whole = |parts: &[&[u8]]| Some(spanning(text, parts.first()?, parts.last()?));
        match whole(cells).zip(whole(regions)) {
            Some((cells, regions)) if self.labels(regions).is_ok() => (cells, Some(regions)),
            _ => (text, None),
        }
    }

    /// A label for each cell, as a map of regions has.
    pub(crate) fn labels<'a>(&self, text: &'a [u8]) -> Result<Vec<&'a [u8]>, String> {
        Splitter { has_marks: false, ..self.splitter() }.grid(text)
    }

    pub(super) fn shape_with(&self, regions: Option<&[u8]>) -> Result<Shape, String> {
        match regions.filter(|it| !it.is_empty()) {
            _ if !self.spec.is_jigsaw => self.shape.clone(),
            None => Err(format!(
                "no regions follow the cells: a label is due for each of {}",
                self.cells()
            )),
            Some(text) => {
                let labels = self.labels(text).map_err(|cause| format!("the regions: {cause}"))?;
                self.spec.shape(self.side, Some(&labels)).map_err(|it| it.to_string())
            }
        }
    }

    /// Whether a digit stands twice in a house. Of a jigsaw only the lines are known.
    pub(crate) fn has_clash(&self, digits: &[u8]) -> bool {
        let rows = || Shape::jigsaw(&Vec::from_iter((0..self.cells()).map(|at| at / self.side)));
        let puzzle =
            self.shape.clone().or_else(|_| rows()).and_then(|it| Puzzle::from_digits(&it, digits));
        puzzle.is_ok_and(|it| it.clash().is_some())
    }
}
