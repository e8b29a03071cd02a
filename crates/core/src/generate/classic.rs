//! Classic puzzles, many at a time.

use std::ops::Range;

use super::{
    climb,
    dig::{self, Dig},
    fill,
    kind::PuzzleKind,
    options::Generator,
    spoil,
    tester::Tester,
    walk::FRESH_ATTEMPTS,
};
use crate::{GenerateError, Grade, Grid, Random, SeRater, cell_set::CellSet};

/// The attempts that advance together, so that their uniqueness tests fill the vector lanes.
const LOCKSTEP: usize = 512;

/// Each takes about a second.
const CLIMBS_FOR_A_RATING: usize = 400;

/// A puzzle that has been asked for.
struct Request {
    number: u64,
    random: Random,
    attempts: usize,
    puzzle: Option<Grid>,
}

impl Generator<'_> {
    pub(super) fn append_classic(
        &self,
        numbers: Range<u64>,
        puzzles: &mut Vec<Grid>,
    ) -> Result<(), GenerateError> {
        let (orbits, mut tester) = (self.symmetry.classic_orbits(), Tester::new(self.task));
        let mut numbers = numbers.map(|number| Request {
            number,
            random: Random::new(self.seed, number),
            attempts: 0,
            puzzle: None,
        });
        let (mut requests, mut rater) = (Vec::new(), None);
        loop {
            requests.extend(numbers.by_ref().take(LOCKSTEP - requests.len()));
            match requests.first_mut() {
                None => return Ok(()),
                Some(first) if first.attempts == self.fresh_attempts(first.number) => {
                    let clues = self
                        .clues
                        .filter(|_| self.se.is_none())
                        .ok_or(GenerateError::TooRare(first.attempts))?;
                    let (wanted, random) = ((first.number, clues), &mut first.random);
                    first.puzzle = Some(self.walk(wanted, &orbits, random, &mut tester)?);
                }
                Some(_) => self.attempt(&mut requests, &orbits, &mut tester, &mut rater)?,
            }
            let made = requests.iter().take_while(|request| request.puzzle.is_some()).count();
            puzzles.extend(requests.drain(..made).filter_map(|request| request.puzzle));
        }
    }

    fn fresh_attempts(&self, number: u64) -> usize {
        match (self.se, self.kind) {
            (Some(_), PuzzleKind::Hard) => self.attempts_at(number, CLIMBS_FOR_A_RATING),
            (Some(_), _) => self.attempts_at(number, self.max_attempts),
            (None, _) => self.clues.map_or(self.max_attempts, |_| FRESH_ATTEMPTS),
        }
    }

    /// Makes one batch of attempts, for the earliest requests first. A request that has often
    /// failed gets several at once, of which the first to succeed counts.
    fn attempt(
        &self,
        requests: &mut [Request],
        orbits: &[CellSet],
        tester: &mut Tester<'_>,
        rater: &mut Option<SeRater>,
    ) -> Result<(), GenerateError> {
        let (mut digs, mut owners) = (Vec::new(), Vec::new());
        for (owner, request) in requests.iter_mut().enumerate() {
            let room =
                (LOCKSTEP - digs.len()).min(self.fresh_attempts(request.number) - request.attempts);
            let wanted = if request.puzzle.is_some() { 0 } else { 1 + request.attempts / 8 };
            for _ in 0..wanted.min(room) {
                request.attempts += 1;
                let solution = fill::random_solution(&mut request.random);
                digs.push(Dig::new(&solution, &solution, orbits, &mut request.random));
                owners.push((owner, request.random.clone()));
            }
        }
        if self.kind != PuzzleKind::Easy {
            dig::minimise(&mut digs, tester)?;
        }
        for (dig, (owner, mut random)) in digs.into_iter().zip(owners) {
            if requests[owner].puzzle.is_none() {
                requests[owner].puzzle = match self.clues {
                    Some(clues) => self.fit((&dig, clues), orbits, &mut random, &mut 0),
                    None => self.finish(dig, orbits, &mut random, tester)?.filter(|puzzle| {
                        self.difficulty.is_none_or(|class| Grade::of(puzzle).difficulty() == class)
                    }),
                };
                if let Some((range, puzzle)) = self.se.zip(requests[owner].puzzle) {
                    let fits = rater.get_or_insert_default().is_in(range, &puzzle, &self.task);
                    requests[owner].puzzle =
                        fits.map_err(|_| GenerateError::Cancelled)?.then_some(puzzle);
                }
            }
        }
        Ok(())
    }

    /// Makes a dig into a puzzle of the right kind, if it can be.
    fn finish(
        &self,
        dig: Dig<'_>,
        orbits: &[CellSet],
        random: &mut Random,
        tester: &mut Tester<'_>,
    ) -> Result<Option<Grid>, GenerateError> {
        tester.check_cancel()?;
        Ok(match self.kind {
            PuzzleKind::Easy => Some(dig.while_singles_suffice(35 + random.below(6))),
            PuzzleKind::Hard => Some(climb::climb(dig.puzzle(), orbits, random, tester)?),
            PuzzleKind::Multiple => Some(dig::loosen(&dig.puzzle(), orbits, random)),
            PuzzleKind::Unsolvable => spoil::spoil(&dig.puzzle(), random, tester)?,
            _ => Some(dig.puzzle()),
        })
    }
}
