//! The jobs that take puzzles.

use std::{
    num::NonZeroU32,
    sync::{Arc, atomic::AtomicBool},
};

use ninefold_core::{AnyGrid, SolverSpec};
use ninefold_formats::Records;
use ninefold_results::{COLUMNS, Row, TaskRecord};

use super::{
    Answered,
    frame::{Column, Frame, Framer, Wanted},
    grids::{Grids, Puzzles},
};
use crate::{
    Error, Runner,
    compare::Entrant,
    driver::{Given, Item, Job, Part, Settings, Source},
    jobs::{
        Forms, Pair, Passing,
        check::{Scored, Scorer},
        rate::{self, Rated, Rater},
        shuffle::random_for,
        solve::Solving,
    },
};

/// So many rows of a quick job take less time than starting threads may.
const FEW: usize = 64;

type Take<'a> = &'a mut (dyn FnMut(&mut [Column]) + Send);

/// What to do with each puzzle. The rows are those of the command with the same name.
pub enum Work<'a> {
    /// With this solver.
    Solve(SolverSpec, TaskRecord),
    /// There is an answer for each.
    Check(Grids<'a>),
    /// With the effort figure, if true.
    Rate(TaskRecord, bool),
    /// Rows of `puzzle` and `solution`.
    #[expect(missing_docs, reason = "they are the command's options")]
    Shuffle { solutions: Option<Grids<'a>>, seed: u64, copies: NonZeroU32 },
    /// Rows of `puzzle`.
    Canonical,
}

/// A job on puzzles in memory.
pub struct Call<'a> {
    puzzles: Puzzles<'a>,
    work: Work<'a>,
    settings: Settings,
}

impl<'a> Call<'a> {
    /// Refuses whatever would fail later.
    pub fn new(mut puzzles: Puzzles<'a>, work: Work<'a>) -> Result<Self, Error> {
        if matches!(work, Work::Solve(..) | Work::Check(_)) {
            puzzles.unify();
        }
        let refuse = |found: Option<(usize, &AnyGrid)>, why: &str| match found {
            Some((index, it)) => {
                Err(Error::refused(format!("puzzles[{index}] is {}, {why}", it.shape())))
            }
            None => Ok(()),
        };
        let mut settings = Settings::default();
        match &work {
            Work::Solve(solver, task) => {
                Entrant::from(solver.clone()).require_counting(task.limit)?;
                let is_foreign =
                    |it: &AnyGrid| it.shaped().is_some() && solver.for_puzzles_like(it).is_none();
                let why = || format!("which the solver {} cannot take", solver.name());
                puzzles.find(is_foreign).map_or(Ok(()), |found| refuse(Some(found), &why()))?;
                (settings.solver, settings.task) = (solver.clone(), task.clone());
                settings.handful = usize::MAX;
            }
            Work::Rate(task, _) => {
                refuse(puzzles.find(|it| it.shaped().is_some()), rate::UNRATED)?;
                (settings.task, settings.handful) = (task.clone(), rate::HANDFUL);
            }
            Work::Shuffle { solutions, copies, .. } => {
                require_fit(&puzzles, *solutions, "solutions")?;
                solutions.map_or(Ok(()), |solutions| require_grids(&puzzles, solutions))?;
                settings.copies = copies.get() as usize;
            }
            Work::Check(answers) => require_fit(&puzzles, Some(*answers), "answers")?,
            Work::Canonical => {}
        }
        Ok(Self { puzzles, work, settings })
    }

    /// The number of rows that it makes.
    pub fn rows(&self) -> usize {
        self.puzzles.count().saturating_mul(self.settings.copies)
    }

    /// Whether it ends within moments on one thread, whatever the puzzles are.
    pub fn is_quick(&self) -> bool {
        let Settings { solver, task, .. } = &self.settings;
        self.rows() <= FEW
            && self.puzzles.example.classic().is_some()
            && task.limit <= 2
            && ["auto", "band", "lanes"].contains(&solver.name())
            && !matches!(self.work, Work::Rate(_, true))
    }

    /// Without a runner it works on the calling thread, and cannot be cancelled.
    ///
    /// `take` sees the rows in order, a piece at a time. What it leaves in them is the answer.
    #[inline]
    pub fn run(
        self,
        wanted: Wanted<'_>,
        runner: Option<&Runner>,
        take: Take<'_>,
    ) -> Result<Answered, Error> {
        let (context, never) = (runner.map(Runner::context), AtomicBool::new(false));
        let cancel = context.as_ref().map_or(&never, |context| &context.cancel);
        let (rows, Self { puzzles, work, mut settings }) = (self.rows(), self);
        if runner.is_none() && settings.solver.name() == "auto" && rows == 1 {
            settings.solver = "band".parse().expect("it is built in");
        }
        let answers = match work {
            Work::Check(answers) => Some(answers),
            Work::Shuffle { solutions, .. } => solutions,
            _ => None,
        };
        let given = Given {
            source: Arc::new(Source::given(puzzles.example.clone())),
            count: puzzles.count(),
            records: |range| puzzles.records(range, answers),
            settings,
            cancel,
            context: context.as_ref(),
        };
        let framer = |all| (Framer::new(all, wanted, puzzles.example.shape().cells(), rows), take);
        let mut warnings = String::new();
        let frame = match work {
            Work::Solve(..) => {
                gather(&given, &Solving, framer(COLUMNS), |_, (_, row), to| to.0.add(&row, to.1))
            }
            Work::Check(_) => {
                let job = Scorer::of_pairs(cancel);
                gather(&given, &job, framer(Scored::COLUMNS), |_, row, to| to.0.add(&row, to.1))
            }
            Work::Rate(task, has_effort) => {
                let job = Rater::new(&task, cancel, !has_effort);
                gather(&given, &job, framer(Rated::COLUMNS), |_, row, to| to.0.add(&row, to.1))
            }
            Work::Shuffle { seed, .. } => {
                gather(&given, &Passing, framer(Pair::COLUMNS), |item, (), to| {
                    // The same numbers make the same change.
                    let moved =
                        |grid: &AnyGrid| grid.random_equivalent(&mut random_for(seed, item));
                    let solution = answers.and_then(|_| item.record.answer(None).ok());
                    let (puzzle, solution) =
                        (&moved(puzzle_of(item)), solution.as_ref().map(moved));
                    to.0.add(&Pair { puzzle, solution: solution.as_ref() }, to.1);
                })
            }
            Work::Canonical => {
                let forms = Forms::default();
                if let Some((_, it)) = puzzles.find(|puzzle| !forms.is_full_for(puzzle)) {
                    warnings = format!("{}: forms are equal {}", it.shape(), forms.describe(it));
                }
                gather(&given, &Passing, framer(Pair::COLUMNS), |item, (), to| {
                    let puzzle = &forms.canonical(puzzle_of(item));
                    to.0.add(&Pair { puzzle, solution: None }, to.1);
                })
            }
        };
        Ok(Answered { columns: frame?.columns, side: puzzles.example.shape().side(), warnings })
    }
}

fn puzzle_of(item: Item<'_>) -> &AnyGrid {
    item.record.puzzle().expect("they are well-formed")
}

fn gather<J: Job>(
    given: &Given<'_, impl Fn(std::ops::Range<usize>) -> Records + Sync>,
    job: &J,
    (framer, take): (Framer, Take<'_>),
    add: impl for<'r> Fn(Item<'r>, J::Row<'r>, (&Framer, &mut Frame)) + Sync,
) -> Result<Frame, Error> {
    let mut whole = framer.empty();
    given.drive(
        job,
        |item, row, part: &mut Part<'_, Frame>| add(item, row, (&framer, &mut part.gathered)),
        |mut piece| {
            take(&mut piece.columns);
            framer.append(&mut whole, piece)
        },
    )?;
    Ok(whole)
}

fn require_fit(puzzles: &Puzzles<'_>, grids: Option<Grids<'_>>, name: &str) -> Result<(), Error> {
    let (count, side) = (puzzles.count(), puzzles.example.shape().side());
    let fits = match grids {
        None => true,
        Some(Grids::Texts(texts)) => texts.len() == count,
        Some(Grids::Digits(digits)) => {
            digits.len() == count * side * side
                && puzzles.find(|puzzle| puzzle.shape().side() != side).is_none()
        }
    };
    let refusal =
        || format!("{name} must have one grid of its size for each of the {count} puzzles");
    if fits { Ok(()) } else { Err(Error::refused(refusal())) }
}

/// A solution may be missing, but one that is no grid would be lost.
fn require_grids(puzzles: &Puzzles<'_>, solutions: Grids<'_>) -> Result<(), Error> {
    let Grids::Texts(texts) = solutions else { return Ok(()) };
    for index in (0..texts.len()).filter(|&index| !texts[index].is_empty()) {
        let read = puzzles.get(index).and_then(|puzzle| solutions.answer(index, &puzzle));
        read.map_err(|cause| Error::refused(format!("solutions[{index}]: {cause}")))?;
    }
    Ok(())
}
