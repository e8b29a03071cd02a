//! The verdict on one answer, and how many blanks it has right.

use ninefold_core::{Cell, Flaw, Grid, Solver, Task};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Correct,
    ClueChanged,
    RuleBroken,
    Incomplete,
    Malformed,
}

impl Verdict {
    pub(super) const ALL: [Self; 5] =
        [Self::Correct, Self::ClueChanged, Self::RuleBroken, Self::Incomplete, Self::Malformed];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::ClueChanged => "clue_changed",
            Self::RuleBroken => "rule_broken",
            Self::Incomplete => "incomplete",
            Self::Malformed => "malformed",
        }
    }

    /// The verdict on a flawed answer, and its first offending cell.
    pub(super) fn of(flaw: Flaw, puzzle: &Grid) -> (Self, Option<Cell>) {
        match flaw {
            Flaw::ClueChanged(cell) => (Self::ClueChanged, Some(cell)),
            Flaw::Incomplete(cell) => (Self::Incomplete, Some(cell)),
            Flaw::RuleBroken(clash) => {
                // Of the two cells, a clue is not the one to blame.
                let [first, second] = clash.cells();
                (Self::RuleBroken, Some(if puzzle.get(first).is_some() { second } else { first }))
            }
            _ => (Self::RuleBroken, None),
        }
    }
}

/// How many of the puzzle's blanks have the same digit in `answer` as in `solution`.
pub(super) fn blanks_correct(puzzle: &Grid, answer: &Grid, solution: &Grid) -> usize {
    let cells = puzzle.digits().iter().zip(answer.digits()).zip(solution.digits());
    cells.filter(|&((&clue, given), right)| clue == 0 && given == right).count()
}

/// For a puzzle with several solutions, one that is close to `answer`, starting from any one.
///
/// It takes over the answer's digits one by one, those that clash with no other first, whenever
/// a solution remains.
pub(super) fn nearby_solution(
    puzzle: &Grid,
    answer: &Grid,
    mut solution: Grid,
    solver: &mut impl Solver,
    task: &Task<'_>,
) -> Grid {
    let shares_unit = |a: Cell, b: Cell| {
        a != b && (a.row() == b.row() || a.column() == b.column() || a.box_index() == b.box_index())
    };
    let clashes = |&(cell, digit): &(Cell, u8)| {
        answer.clues().filter(|&(peer, other)| other == digit && shares_unit(cell, peer)).count()
    };
    let mut filled: Vec<_> =
        answer.clues().filter(|&(cell, _)| puzzle.get(cell).is_none()).collect();
    filled.sort_by_cached_key(clashes);
    let mut taken = *puzzle.digits();
    for (cell, digit) in filled {
        taken[cell.index()] = digit;
        if solution.get(cell) == Some(digit) {
            continue;
        }
        let trial = Grid::from_digits(taken).filter(|trial| trial.clash().is_none());
        match trial.and_then(|trial| solver.solve(&trial, task).solution().copied()) {
            Some(closer) => solution = closer,
            None => taken[cell.index()] = 0,
        }
    }
    solution
}
