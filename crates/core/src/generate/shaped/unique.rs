//! Puzzles of any shape with a number of clues, a class, or both. For a class, clues are taken out as long
//! as its techniques suffice, and those that leave it as it is are put back.

use crate::{Band, Difficulty, Generator, Grade, Puzzle, generate::kind::LONGEST_MINIMAL};

/// A full grid with some of its clues taken out.
struct Draft<'a> {
    full: &'a Puzzle,
    digits: Vec<u8>,
}

impl Draft<'_> {
    fn puzzle(&self) -> Puzzle {
        Puzzle::from_digits(self.full.shape(), &self.digits).expect("the digits fit")
    }

    fn count(&self) -> usize {
        self.digits.iter().filter(|&&digit| digit != 0).count()
    }

    /// Those of the orbits that are clues, or else those that are blank.
    fn among<'o>(&self, orbits: &'o [Vec<usize>], are_clues: bool) -> Vec<&'o [usize]> {
        orbits
            .iter()
            .map(Vec::as_slice)
            .filter(|it| (self.digits[it[0]] != 0) == are_clues)
            .collect()
    }

    /// Takes an orbit out or puts it back, if the puzzle then passes `test`.
    fn toggle(&mut self, orbit: &[usize], test: impl FnOnce(&Puzzle) -> bool) -> bool {
        let toggle = |draft: &mut Self| {
            orbit.iter().for_each(|&cell| draft.digits[cell] ^= draft.full.clues[cell]);
        };
        toggle(self);
        let stands = test(&self.puzzle());
        if !stands {
            toggle(self);
        }
        stands
    }
}

impl Generator<'_> {
    /// A puzzle with one solution, which comes as near to the request as this order of the orbits allows.
    pub(super) fn dig_as_asked(&self, full: &Puzzle, orbits: &[Vec<usize>]) -> Puzzle {
        let mut draft = Draft { full, digits: full.clues.clone() };
        let class = self.difficulty.filter(|&class| class > Difficulty::Easy);
        let (band, is_large) = (&mut Band::default(), self.side() > LONGEST_MINIMAL);
        let by_singles = |puzzle: &Puzzle| self.is_proper(puzzle, None);
        match (class, self.clues) {
            (None, Some(clues)) => self.adjust(&mut draft, orbits, clues, by_singles),
            // Singles are much cheaper, but digging with them first makes the other classes rarer.
            (Some(_), _) if !is_large => {}
            _ => orbits.iter().for_each(|orbit| _ = draft.toggle(orbit, by_singles)),
        }
        match (class, self.clues) {
            // Digging on would take long, and never gains so much.
            (_, Some(clues)) if is_large && clues < draft.count() * 7 / 8 => {}
            (Some(class), _) => self.harden(&mut draft, orbits, class, band),
            (None, Some(clues)) if self.difficulty.is_none() => {
                self.adjust(&mut draft, orbits, clues, |it| self.is_proper(it, Some(band)));
            }
            (None, _) => {}
        }
        draft.puzzle()
    }

    /// Takes out clues or puts them back, to leave so many, with each change that passes `test`.
    fn adjust(
        &self,
        draft: &mut Draft<'_>,
        orbits: &[Vec<usize>],
        clues: usize,
        mut test: impl FnMut(&Puzzle) -> bool,
    ) {
        let count = draft.count();
        let orbits = draft.among(orbits, count > clues);
        let toggle = |orbit: &&[usize]| draft.toggle(orbit, &mut test);
        self.symmetry.change_cells(&orbits, |it| it.len(), count.abs_diff(clues), toggle);
    }

    fn harden(
        &self,
        draft: &mut Draft<'_>,
        orbits: &[Vec<usize>],
        class: Difficulty,
        band: &mut Band,
    ) {
        let is_large = self.side() > LONGEST_MINIMAL;
        let mut is_within_class = |puzzle: &Puzzle| {
            let is_finished = || {
                let grade = Grade::within(class, puzzle, &self.task);
                grade.is_ok_and(|grade| grade.difficulty() <= class)
            };
            match class {
                Difficulty::Extreme => self.is_proper(puzzle, Some(band)),
                _ if is_large => is_finished(),
                // A search finds a second solution sooner than the techniques stall.
                _ => self.is_proper(puzzle, Some(band)) && is_finished(),
            }
        };
        let serves = |draft: &Draft<'_>| {
            self.clues.is_none_or(|clues| draft.count() <= clues) && self.has_class(&draft.puzzle())
        };
        for orbit in draft.among(orbits, true) {
            if draft.toggle(orbit, &mut is_within_class) && is_large && serves(draft) {
                break;
            }
        }
        if let Some(clues) = self.clues.filter(|_| serves(draft)) {
            self.adjust(draft, orbits, clues, |it| self.has_class(it));
        }
    }
}
