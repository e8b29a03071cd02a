//! Puzzles of any shape with a number of clues, a class, or both. Singles dig first, which is cheap. A
//! harder class then takes out more clues until it is needed, and puts back those that leave it so.

use crate::{Band, Difficulty, Generator, Grade, Puzzle};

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
        let band = &mut Band::default();
        match self.clues.filter(|_| class.is_none()) {
            Some(clues) => self.adjust(&mut draft, orbits, clues, |it| self.is_proper(it, None)),
            None => orbits.iter().for_each(|orbit| {
                draft.toggle(orbit, |it| self.is_proper(it, None));
            }),
        }
        // On a large grid, digging on takes long and never gains so much.
        let is_hopeless = |clues| self.side() > 9 && clues < draft.count() * 7 / 8;
        match (class, self.clues) {
            (_, Some(clues)) if is_hopeless(clues) => {}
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
        let mut reached = Difficulty::Easy;
        for orbit in draft.among(orbits, true) {
            draft.toggle(orbit, |puzzle| {
                if class == Difficulty::Extreme && !self.is_proper(puzzle, Some(band)) {
                    return false;
                }
                let found = Grade::within(class, puzzle, &self.task).map(Grade::difficulty);
                found.ok().filter(|&found| found <= class).inspect(|&it| reached = it).is_some()
            });
            if reached == class && self.clues.is_none_or(|clues| draft.count() <= clues) {
                let clues = self.clues.unwrap_or(draft.count());
                return self.adjust(draft, orbits, clues, |it| self.has_class(it));
            }
        }
    }
}
