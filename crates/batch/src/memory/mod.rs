//! The jobs for a program that has its puzzles in memory, and wants its rows there: arrays in,
//! columns out. It serves the Python package, and may change in any release.
//!
//! The jobs are `#[inline]` so that only that package compiles them.

mod call;
mod frame;
mod grids;
mod host;
mod steps;

use ninefold_core::AnyGrid;
use ninefold_formats::{Carry, Input};
use ninefold_results::Row;

use self::{
    frame::{Frame, Framer},
    grids::empty_grid,
};
use crate::{
    Error,
    driver::{Piece, Run, Settings},
    input::ReadOptions,
    jobs::{Pair, generate},
    runner::Context,
};

pub use self::{
    call::{Call, Work},
    frame::{Column, Wanted, mask_bytes},
    grids::{Grids, Puzzles},
    host::Host,
    steps::Explaining,
};
pub use ninefold_results::TaskRecord;

/// So many new puzzles take about as long as starting threads does.
const FEW_TO_MAKE: usize = 32;

/// The rows of a job.
pub struct Answered {
    /// Those that were wanted.
    pub columns: Vec<Column>,
    /// That of the grids that are digits.
    pub side: usize,
    /// What the user should know, if anything.
    pub warnings: String,
}

/// New puzzles, as rows of `puzzle` and `solution`.
#[inline]
pub fn generate(
    options: &generate::Options,
    wanted: Wanted<'_>,
    host: Host<'_>,
) -> Result<Answered, Error> {
    let (generator, side) =
        (generate::generator(options)?, options.shape.known_side().unwrap_or(9));
    wanted.as_digits.then(|| empty_grid(options.shape)).transpose()?;
    let rows = options.count.try_into().unwrap_or(usize::MAX);
    let framer = Framer::new(Pair::COLUMNS, wanted, side * side, rows);
    let mut whole = framer.empty();
    let encode = |pair: Pair<'_>, _: &mut _, frame: &mut Frame| framer.add(&pair, frame);
    let mut rest = options.clone();
    host.run((rows, FEW_TO_MAKE), |threads| {
        let append = |_: &[u8], piece| framer.append(&mut whole, piece);
        let made = generate::produce(&rest, &generator, threads, encode, append)?;
        (rest.skip, rest.count) = (rest.skip + made, rest.count - made);
        Ok(())
    })?;
    Ok(Answered { columns: whole.columns, side, warnings: String::new() })
}

/// The puzzles of files, as rows of `puzzle`. A malformed record is an error, unless it `skips` those.
#[inline]
pub fn read(
    inputs: &[Input],
    options: &ReadOptions,
    skips: bool,
    wanted: Wanted<'_>,
    host: Host<'_>,
) -> Result<Answered, Error> {
    host.on_pool(|context| read_on(context, (inputs, options), skips, wanted))
}

#[inline]
fn read_on(
    context: &Context,
    (inputs, options): (&[Input], &ReadOptions),
    skips: bool,
    wanted: Wanted<'_>,
) -> Result<Answered, Error> {
    let mut run = Run::open("read", inputs, options.request(Carry::Nothing), None, context)?;
    let side = run.sources.example().shape().side();
    let mut spec = options.shape;
    spec.side = Some(side);
    let model = wanted.as_digits.then(|| empty_grid(spec)).transpose()?;
    let framer = Framer::new(Pair::COLUMNS, wanted, side * side, 0);
    let mut whole = framer.empty();
    run.settings = Settings::without_solving();
    run.process(
        |item, _, piece: &mut Piece<(Frame, Option<Error>)>| {
            let cause = match item.record.puzzle() {
                Ok(puzzle) if model.as_ref().is_some_and(|model| !fits(puzzle, model)) => &format!(
                    "an array of {} puzzles cannot hold this one: give its rules, or read strings",
                    model.as_ref().unwrap_or(puzzle).shape()
                ),
                Ok(puzzle) => {
                    return framer.add(&Pair { puzzle, solution: None }, &mut piece.data.0);
                }
                Err(cause) if skips => return piece.report_problem(item, Some(cause)),
                Err(cause) => cause,
            };
            let place = item.source().place(item.record.line());
            piece.data.1.get_or_insert_with(|| Error::refused(format!("{place}: {cause}")));
        },
        |piece| match std::mem::take(&mut piece.data) {
            (frame, None) => framer.append(&mut whole, frame),
            (_, Some(error)) => Err(error),
        },
    )?;
    Ok(Answered { columns: whole.columns, side, warnings: run.close().warnings() })
}

/// Whether its digits, in the shape of `model`, are all of a puzzle.
fn fits(puzzle: &AnyGrid, model: &AnyGrid) -> bool {
    puzzle.shape() == model.shape() && puzzle.shaped().is_none_or(|it| !it.has_pencil_marks())
}
