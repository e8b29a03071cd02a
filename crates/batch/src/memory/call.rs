//! The jobs that take puzzles.

use std::{
    mem,
    num::NonZeroU32,
    sync::{Arc, atomic::AtomicBool},
};

use ninefold_core::{AnyGrid, SolverSpec};
use ninefold_results::{COLUMNS, Row, TaskRecord};

use super::{
    Answered,
    frame::{Column, Frame, Framer, Wanted},
    grids::{Grids, Puzzles},
};
use crate::{
    Error, Runner,
    compare::Entrant,
    driver::{Batch, Checked, Item, Piece, Settings, Source, process},
    jobs::{
        Forms, Pair,
        check::{Scored, Scorer},
        rate::{self, Rated, Rater},
        shuffle::random_for,
        solve,
    },
    pipeline::Chunk,
};

/// So many rows of a quick job take less time than starting threads may.
const FEW: usize = 64;

/// About as many records as a chunk of a file has.
const PER_CHUNK: usize = 2048;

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
                settings.batch_size = usize::MAX;
            }
            Work::Rate(task, _) => {
                refuse(puzzles.find(|it| it.shaped().is_some()), rate::UNRATED)?;
                (settings.task, settings.batch_size) = (task.clone(), rate::BATCH_SIZE);
            }
            Work::Shuffle { solutions, copies, .. } => {
                require_fit(&puzzles, *solutions, "solutions")?;
                solutions.map_or(Ok(()), |solutions| require_grids(&puzzles, solutions))?;
                settings =
                    Settings { copies: copies.get() as usize, ..Settings::without_solving() };
            }
            Work::Check(answers) => require_fit(&puzzles, Some(*answers), "answers")?,
            Work::Canonical => settings = Settings::without_solving(),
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
        let (scorer, forms, mut warnings) =
            (Scorer::of_pairs(cancel), Forms::default(), String::new());
        let rater = Rater::new(&settings.task, cancel, !matches!(work, Work::Rate(_, true)));
        let columns = match work {
            Work::Solve(..) => COLUMNS,
            Work::Rate(..) => Rated::COLUMNS,
            Work::Shuffle { .. } => Pair::COLUMNS,
            Work::Check(_) => {
                settings.needs_solving = scorer.needs_solving();
                Scored::COLUMNS
            }
            Work::Canonical => {
                if let Some((_, it)) = puzzles.find(|puzzle| !forms.is_full_for(puzzle)) {
                    warnings = format!("{}: forms are equal {}", it.shape(), forms.describe(it));
                }
                Pair::COLUMNS
            }
        };
        let framer = Framer::new(columns, wanted, puzzles.example.shape().cells(), rows);
        let add_row = |item: Item<'_>, checked: Option<Checked<'_>>, piece: &mut Piece<Frame>| {
            let (frame, puzzle) = (&mut piece.data, item.record.puzzle());
            let added = match work {
                Work::Solve(..) => checked.map(|it| framer.add(&solve::row(item, it), frame)),
                Work::Check(_) => scorer.row(item, checked).map(|row| framer.add(&row, frame)),
                Work::Rate(..) => rater.row(item, checked).map(|row| framer.add(&row, frame)),
                Work::Shuffle { seed, .. } => puzzle.ok().map(|puzzle| {
                    // The same random numbers make the same change.
                    let moved =
                        |grid: &AnyGrid| grid.random_equivalent(&mut random_for(seed, item));
                    let solution = answers.and_then(|_| item.record.answer().ok()).map(moved);
                    framer
                        .add(&Pair { puzzle: &moved(puzzle), solution: solution.as_ref() }, frame);
                }),
                Work::Canonical => puzzle.ok().map(|puzzle| {
                    framer.add(&Pair { puzzle: &forms.canonical(puzzle), solution: None }, frame);
                }),
            };
            added.unwrap_or_else(|| piece.interrupt());
        };

        // A chunk's rows wait in memory, however many copies its records have.
        let (step, count) = ((PER_CHUNK / settings.copies).max(1), puzzles.count());
        let (sources, puzzles) = (&[Arc::new(Source::given(puzzles.example.clone()))], &puzzles);
        let chunks = (0..count).step_by(step).map(|first| {
            let range = first..count.min(first + step);
            let count = range.len();
            let unpack = move || {
                let (source, records) =
                    (sources[0].clone(), puzzles.records(sources[0].plan.clone(), range, answers));
                Ok(Batch { source, records, first: first as u64 })
            };
            Ok(Chunk { count, way: 0, unpack })
        });
        let mut whole = framer.empty();
        process(context.as_ref(), &settings, sources, chunks, add_row, |piece| {
            take(&mut piece.data.columns);
            framer.append(&mut whole, mem::take(&mut piece.data))
        })?;
        Ok(Answered { columns: whole.columns, side: puzzles.example.shape().side(), warnings })
    }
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
