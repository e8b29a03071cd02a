//! The jobs that take puzzles.

use std::{mem, num::NonZeroU32, sync::Arc};

use ninefold_core::{AnyGrid, SolverSpec};
use ninefold_results::{COLUMNS, Row, TaskRecord};

use super::{
    Answered,
    frame::{Column, Frame, Framer, Wanted},
    grids::{Grids, Puzzles},
    host::Host,
    steps::Explaining,
};
use crate::{
    Error,
    compare::Entrant,
    driver::{Batch, Checked, Item, Piece, Problems, Settings, Source, Threads, process},
    jobs::{
        Pair,
        check::{Scored, Scorer},
        explain::StepSource,
        rate::{self, Rater, WithSe},
        shuffle::random_for,
        solve,
    },
    pipeline::Chunk,
    solving::one_at_a_time,
};

/// So many rows often take less time than starting threads may.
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
    /// With the budgets and the columns of these options.
    Rate(rate::Options),
    /// A row for each step.
    Explain(Explaining),
    /// Rows of `candidates`.
    Candidates,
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
        if matches!(work, Work::Solve(..) | Work::Check(_) | Work::Rate(_) | Work::Explain(_)) {
            puzzles.unify();
        }
        let refuse = |found: Option<(usize, &AnyGrid)>, why: &str| match found {
            Some((index, it)) => {
                Err(Error::refused(format!("puzzles[{index}] is {}, {why}", it.shape())))
            }
            None => Ok(()),
        };
        let mut settings = Settings::default();
        if matches!(&work, Work::Rate(it) if it.se)
            || matches!(&work, Work::Explain(it) if it.options.se)
        {
            let is_other = |it: &AnyGrid| it.to_grid().is_none();
            refuse(
                puzzles.find(is_other),
                "and Sudoku Explainer's rating is only for classic puzzles",
            )?;
        }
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
            Work::Rate(options) => {
                (settings.task, settings.batch_size) = (options.task(), options.batch_size());
            }
            Work::Explain(Explaining { options, .. }) => {
                require_one_size(&puzzles)?;
                StepSource::all(options, Threads::Caller(&|| false))?;
                (settings.task, settings.batch_size) = (options.status_task(), rate::BATCH_SIZE);
            }
            Work::Candidates => {
                require_one_size(&puzzles)?;
                settings = Settings::without_solving();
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
        if (puzzles.count() == 1 || settings.batch_size == 1) && settings.solver.name() == "auto" {
            settings.solver =
                one_at_a_time().for_puzzles_like(&puzzles.example).unwrap_or(settings.solver);
        }
        Ok(Self { puzzles, work, settings })
    }

    /// The number of rows that it makes, or of explanations.
    pub fn rows(&self) -> usize {
        self.puzzles.count().saturating_mul(self.settings.copies)
    }

    /// `take` sees the rows in order, a piece at a time. What it leaves in them is the answer.
    #[inline]
    pub fn run(
        mut self,
        wanted: Wanted<'_>,
        host: Host<'_>,
        take: Take<'_>,
    ) -> Result<Answered, Error> {
        let (rows, is_canonical) = (self.rows(), matches!(self.work, Work::Canonical));
        let (columns, expected) = match self.work {
            Work::Solve(..) => (COLUMNS, rows),
            Work::Check(_) => (Scored::COLUMNS, rows),
            Work::Rate(_) => (WithSe::COLUMNS, rows),
            Work::Explain(_) => (Explaining::COLUMNS, 0),
            Work::Candidates => (&["candidates"][..], rows),
            Work::Shuffle { .. } | Work::Canonical => (Pair::COLUMNS, rows),
        };
        let side = self.puzzles.example.shape().side();
        let framer = Framer::new(columns, wanted, side * side, expected);
        let (mut whole, mut problems) = (framer.empty(), Problems::default());
        host.run((rows, FEW), |threads| {
            let mut done = 0;
            self.process(threads, &framer, |piece| {
                let (mut frame, count) = mem::take(&mut piece.data);
                done += count;
                problems.append(mem::take(&mut piece.problems));
                // A missing form would pass for a class of its own.
                if let Some(cause) = problems.first().filter(|_| is_canonical) {
                    return Err(Error::refused(cause));
                }
                take(&mut frame.columns);
                framer.append(&mut whole, frame)
            })?;
            self.settings.first_new += done;
            Ok(())
        })?;
        Ok(Answered { columns: whole.columns, side, warnings: problems.to_string() })
    }

    /// A piece has its rows, and the number of items that they are for.
    #[inline]
    fn process(
        &mut self,
        threads: Threads<'_>,
        framer: &Framer,
        write: impl FnMut(&mut Piece<(Frame, u64)>) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let Self { puzzles, work, settings } = self;
        let (mut answers, mut scorer, mut step_sources) = (None, None, Vec::new());
        match *work {
            Work::Check(grids) => {
                answers = Some(grids);
                settings.needs_solving = scorer.insert(Scorer::of_pairs(threads)).needs_solving();
            }
            Work::Shuffle { solutions, .. } => answers = solutions,
            Work::Explain(ref it) => step_sources = StepSource::all(&it.options, threads)?,
            _ => {}
        }
        // `None` if the job was cancelled.
        let add_row = |item: Item<'_>, checked: Option<Checked<'_>>, piece: &mut Piece<(_, _)>| {
            let (frame, puzzle) = (&mut piece.data.0, item.record.puzzle().ok()?);
            let place = || format!("puzzles[{}]", item.ordinal);
            match *work {
                Work::Solve(..) => framer.add(&solve::row(item, checked?), frame),
                Work::Check(_) => framer.add(&scorer.as_ref()?.row(item, checked)?, frame),
                Work::Rate(ref it) => {
                    framer.add(&WithSe(Rater::new(it, threads).row(item, checked)?), frame)
                }
                Work::Explain(ref it) => {
                    let (steps, ending) = it.rows((item, checked?), &step_sources[0], framer);
                    (!threads.is_cancelled()).then(|| frame.extend(steps))?;
                    ending.problem().inspect(|cause| piece.problems.add(place, cause));
                }
                Work::Candidates => {
                    framer.next_row(frame).masks(&puzzle.open_candidates(), puzzle.shape().side());
                }
                Work::Shuffle { seed, .. } => {
                    // The same random numbers make the same change.
                    let moved =
                        |grid: &AnyGrid| grid.random_equivalent(&mut random_for(seed, item));
                    let solution = answers.and_then(|_| item.record.answer().ok()).map(moved);
                    framer
                        .add(&Pair { puzzle: &moved(puzzle), solution: solution.as_ref() }, frame);
                }
                Work::Canonical => match puzzle.canonical() {
                    Ok(form) => framer.add(&Pair { puzzle: &form, solution: None }, frame),
                    Err(cause) => piece.problems.add(place, &cause.to_string()),
                },
            }
            Some(())
        };
        let add_row =
            |item: Item<'_>, checked: Option<Checked<'_>>, piece: &mut Piece<_>| match (!threads
                .is_cancelled())
            .then(|| add_row(item, checked, piece))
            .flatten()
            {
                Some(()) => piece.data.1 += 1,
                None => piece.interrupt(),
            };

        // A chunk's rows wait in memory, however many copies its records have.
        let (step, count) = ((PER_CHUNK / settings.copies).max(1), puzzles.count());
        let (sources, puzzles) = (&[Arc::new(Source::given(puzzles.example.clone()))], &*puzzles);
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
        process(threads, settings, sources, chunks, add_row, write)
    }
}

fn require_one_size(puzzles: &Puzzles<'_>) -> Result<(), Error> {
    let shape = puzzles.example.shape();
    puzzles.find(|it| it.shape().side() != shape.side()).map_or(Ok(()), |(index, it)| {
        let why = "but an array of masks holds puzzles of one size";
        Err(Error::refused(format!("puzzles[{index}] is {} among {shape}, {why}", it.shape())))
    })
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
