//! Refuses an input that can be read, but whose puzzles would not be those that were meant.

use ninefold_core::{AnyGrid, Puzzle, Shape};

use super::refusal::{LABELLED, has_labels};
use crate::{
    cells::{CellSyntax, is_region_map},
    columns::names::is_regions_name,
    error::{Fault, FaultKind, Hint},
    records::{Plan, Record, Records},
    text::words,
};

/// Checks the sample's records, and completes the plan by them.
pub(crate) fn accept(plan: &mut Plan, sample: &Records) -> Result<(), Fault> {
    let records =
        Vec::from_iter(sample.iter().filter_map(|record| Some((record, record.puzzle().ok()?))));
    let syntax = &plan.syntax;
    let hardest =
        records.iter().filter_map(|it| it.1.shaped()).max_by_key(|it| it.generality()).cloned();
    let empty = || {
        Puzzle::from_digits(syntax.shape.as_ref().ok()?, &vec![0; syntax.cells()])
            .ok()
            .filter(|_| !syntax.is_classic)
    };
    if let Some(example) = hardest.or_else(empty) {
        plan.example = AnyGrid::Shaped(example);
    }
    let most = |test: &dyn Fn(Record<'_>, &AnyGrid) -> bool, share: usize| {
        let mut found = records.iter().filter(|it| test(it.0, it.1)).peekable();
        found.peek().map(|it| it.0.line()).filter(|_| found.count() * share > records.len())
    };
    let refuse = |line, cause: &str| Fault::at(line, FaultKind::Misread.because(cause));
    let is_mask = |record: Record<'_>, puzzle: &AnyGrid| {
        puzzle.digits().iter().all(|&it| it <= 1)
            && !record.text_at(plan.columns.puzzle.start).contains(&b'.')
    };
    let has_many_ones = || {
        records.iter().any(|it| {
            it.1.clash().is_some()
                && (records.len() >= syntax.side || it.1.clue_count() > syntax.side)
        })
    };
    let has_marks = records.iter().any(|it| it.1.shaped().is_some_and(Puzzle::has_pencil_marks));
    if !has_marks
        && !records.is_empty()
        && records.iter().all(|it| is_mask(it.0, it.1))
        && has_many_ones()
    {
        return Err(refuse(
            records[0].0.line(),
            "the grids have only zeros and ones, as masks and one-hot arrays do: give each cell as its digit",
        ));
    } else if let Some(line) = most(&|_, puzzle| has_digit_for_a_blank(puzzle), 2) {
        return Err(refuse(line, "one digit stands in so many cells that it may mark the blanks")
            .with(Hint::Notation));
    } else if let Some(line) =
        most(&|record, puzzle| puzzle.clash().is_some() && has_labels(record.text()), 2)
    {
        return Err(refuse(line, LABELLED));
    } else if syntax.may_have_regions || syntax.has_mixed_sizes || syntax.has_marks {
        return Ok(());
    } else if let Some(line) = most(&|record, puzzle| has_regions(record, puzzle, plan), 3) {
        return Err(
            refuse(line, "it has a map of regions, but was read with boxes").with(Hint::Jigsaw)
        );
    }
    match other_boxes(&records, plan) {
        Some((rows, columns)) => {
            let cause = format!(
                "its grids fit boxes of {rows} rows and {columns} columns, and not the usual ones"
            );
            Err(FaultKind::Misread.because(cause).with(Hint::Boxes(rows as u8, columns as u8)))
        }
        None => Ok(()),
    }
}

/// As where the digits run from 0 to 8, and 9 is a blank.
fn has_digit_for_a_blank(puzzle: &AnyGrid) -> bool {
    let (side, digits) = (puzzle.shape().side(), puzzle.digits());
    let count = |digit: usize| digits.iter().filter(|&&it| usize::from(it) == digit).count();
    count(side) > 3 * side / 2
        && (0..side).all(|digit| count(digit) <= side)
        && (1..side).filter(|&it| count(it) > 0).count() > side / 2
}

/// Whether a record is a map of regions or has one, and its regions are not the boxes.
fn has_regions(record: Record<'_>, puzzle: &AnyGrid, plan: &Plan) -> bool {
    let (syntax, shape) = (&plan.syntax, puzzle.shape());
    let differs = |text: &[u8]| {
        let labels = syntax.labels(text).ok().filter(|_| syntax.is_regions(text));
        let is_uniform = |mut house: Vec<usize>, labels: &[&[u8]]| {
            house.pop().is_some_and(|last| house.iter().all(|&it| labels[it] == labels[last]))
        };
        labels.is_some_and(|it| {
            !shape
                .houses()
                .skip(2 * shape.side())
                .take(shape.side())
                .all(|house| is_uniform(house.collect(), &it))
        })
    };
    let is_map = |at: usize| {
        let (text, name) = (record.text_at(at), plan.columns.names.get(at));
        match plan.columns.puzzle.contains(&at) {
            true => {
                plan.columns.has_prompts
                    && syntax.find_grids(&text).iter().any(|it| differs(&it.cells_in(&text)))
            }
            // Regions may also be lists of their cells.
            false if name.is_some_and(|it| is_regions_name(it)) && !syntax.is_regions(&text) => {
                words(&text).count() >= syntax.cells()
            }
            false => text.len() >= syntax.cells() && differs(&text),
        }
    };
    // Below a drawn grid, a map of letters passes for the text between records.
    let around = [record.title(), record.records.text_before(record.index + 1)];
    is_region_map(&puzzle.digits(), shape.side())
        || (0..record.field_count()).any(is_map)
        || around.into_iter().any(differs)
}

/// Boxes in which the puzzles and their solutions have no clash, although most have one as they were read.
fn other_boxes(records: &[(Record<'_>, &AnyGrid)], plan: &Plan) -> Option<(usize, usize)> {
    let (syntax, side) = (&plan.syntax, plan.syntax.side);
    let boxes = (2..side)
        .filter(|rows| side.is_multiple_of(*rows) && syntax.spec.boxes.is_none())
        .map(|rows| (rows, side / rows));
    let fullest = |&(record, puzzle): &(Record<'_>, &AnyGrid)| {
        let solution = plan
            .columns
            .grids
            .iter()
            .filter_map(|it| record.grid_at(it).ok())
            .find(|it| it.blank_count() == 0);
        solution.as_ref().unwrap_or(puzzle).digits().into_owned()
    };
    let grids = Vec::from_iter(records.iter().filter(|_| boxes.clone().count() > 1).map(fullest));
    let clashes = |syntax: &CellSyntax| grids.iter().filter(|it| syntax.has_clash(it)).count();
    // One puzzle with few clues may fit other boxes by chance.
    let is_telling = clashes(syntax) >= 2 || grids.iter().all(|it| !it.contains(&0));
    let fits = |&(rows, columns): &(usize, usize)| {
        let shape = Shape::with_boxes(rows, columns).map_err(|it| it.to_string());
        10 * clashes(&CellSyntax { shape, ..syntax.clone() }) < grids.len()
    };
    (is_telling && 3 * clashes(syntax) > grids.len()).then(|| boxes.into_iter().find(fits))?
}
