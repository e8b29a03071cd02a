//! Which columns could hold the answers or the solutions of the puzzles.

use std::ops::Range;

use super::{
    names::{is_answer_name, is_prediction_name, is_reference_name},
    roles::Columns,
};

impl Columns {
    /// The places that could be the answers to score, passing over the column `taken`.
    ///
    /// Beside a solution column, a column of predictions is the one. Without one, the solutions
    /// must not be scored in place of replies that have no whole grid.
    pub fn answers(&self, taken: Option<usize>) -> Vec<Range<usize>> {
        let mut predictions = self.named_as(is_prediction_name);
        predictions.retain(|place| {
            self.grids.contains(place)
                || self.replies.contains(&place.start)
                || self.is_one_word(place)
        });
        if !predictions.is_empty() {
            return predictions;
        }
        let mut others =
            if self.grids.is_empty() { self.named_as(is_answer_name) } else { self.grids.clone() };
        if !others.is_empty() || self.replies.contains(&self.puzzle.start) {
            others
                .extend(self.replies.iter().filter(|&&at| Some(at) != taken).map(|&at| at..at + 1));
            others.sort_by_key(|place| place.start);
            others.dedup();
        }
        others
    }

    /// Whether a place is named as the right answer, by which others are scored.
    pub fn is_reference(&self, place: &Range<usize>) -> bool {
        is_reference_name(&self.names[place.start])
    }

    /// The places that could be the solutions. A model's predictions are never among them.
    pub fn solutions(&self) -> Vec<Range<usize>> {
        let is_solution = |place: &Range<usize>| is_answer_name(&self.names[place.start]);
        let mut grids = self.grids.clone();
        if grids.is_empty() {
            // Every solution may be lost, as after a spreadsheet. `solution_count` never held any.
            grids = self.named_as(is_answer_name);
            grids.retain(|place| self.is_one_word(place));
        }
        grids.retain(|place| !is_prediction_name(&self.names[place.start]));
        if grids.iter().any(is_solution) {
            grids.retain(is_solution);
        }
        grids
    }

    /// The columns in which a record may have a solution, although the sample showed none.
    pub fn stray_solutions(&self) -> Vec<usize> {
        self.others().filter(|&at| !is_prediction_name(&self.names[at])).collect()
    }

    fn named_as(&self, is_named: fn(&str) -> bool) -> Vec<Range<usize>> {
        let others =
            (0..self.names.len()).filter(|&at| self.puzzle.len() == 1 && at != self.puzzle.start);
        others.filter(|&at| is_named(&self.names[at])).map(|at| at..at + 1).collect()
    }

    fn is_one_word(&self, place: &Range<usize>) -> bool {
        self.names[place.start].chars().all(char::is_alphabetic)
    }
}
