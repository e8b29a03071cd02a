//! How hard a puzzle is: for a person, by the techniques it needs, and for a search, by guesses.

use super::{bitboard::Bitboard, board::Board, solver::Logic};
use crate::{Grid, Halt, Random, Search, Task, Technique, Techniques, Transform};

/// A class of puzzles, by the hardest technique that they need. Ordered from easiest to hardest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Singles are enough.
    Easy,
    /// Needs locked candidates or pairs.
    Medium,
    /// Needs triples, an X-wing or an XY-wing.
    Hard,
    /// Needs a swordfish, an XYZ-wing, simple colouring, quads or a jellyfish.
    Expert,
    /// All the techniques together stall, so it needs guessing.
    Extreme,
}

crate::names!(Difficulty {
    Easy => "easy",
    Medium => "medium",
    Hard => "hard",
    Expert => "expert",
    Extreme => "extreme",
});

/// What a puzzle asks of a person. Equivalent puzzles have the same grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grade {
    hardest: Option<Technique>,
    finished: bool,
}

impl Grade {
    /// Grades a puzzle by reasoning alone, with no search.
    ///
    /// Reasoning can finish only a puzzle with exactly one solution, so any other comes out as
    /// [`Difficulty::Extreme`]. Ask a solver to tell those apart.
    pub fn of(puzzle: &Grid) -> Self {
        Bitboard::new(puzzle)
            .and_then(Self::of_board)
            .unwrap_or(Self { hardest: None, finished: false })
    }

    /// Makes deductions until the board is full. `None` if they stall.
    fn of_board<B: Board>(mut board: B) -> Option<Self> {
        let mut hardest = board.take_shortcuts(Techniques::ALL);
        while !board.is_full() {
            let (technique, _) = board.eliminate(Techniques::ALL, B::SHORTCUTS)?;
            hardest = hardest.max(Some(technique)).max(board.take_shortcuts(Techniques::ALL));
        }
        Some(Self { hardest, finished: true })
    }

    /// The puzzle's class.
    pub fn difficulty(self) -> Difficulty {
        match self.hardest {
            _ if !self.finished => Difficulty::Extreme,
            Some(hardest) if hardest > Technique::XyWing => Difficulty::Expert,
            Some(hardest) if hardest > Technique::HiddenPair => Difficulty::Hard,
            Some(hardest) if hardest > Technique::HiddenSingle => Difficulty::Medium,
            _ => Difficulty::Easy,
        }
    }

    /// The first technique that, with all those before it, finishes the puzzle.
    /// `None` if the grid is already complete or needs guessing.
    pub fn hardest_technique(self) -> Option<Technique> {
        self.hardest
    }
}

/// A puzzle's grade, and the effort that it costs a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating {
    grade: Grade,
    guesses: u64,
}

// These three define the effort figure. To change one is to change every published rating.
const EFFORT_TECHNIQUES: Techniques = Techniques::SINGLES;
const EFFORT_SAMPLES: u64 = 8;
const EFFORT_SEED: u64 = 0;

impl Rating {
    /// Rates a puzzle that has exactly one solution; for any other the result means nothing.
    /// The task's budgets hold for all the searches together, and its limit is ignored.
    pub fn of(puzzle: &Grid, task: &Task<'_>) -> Result<Self, Halt> {
        let grade = Grade::of(puzzle);
        let needs_search = grade.difficulty() > Difficulty::Easy;
        let Some(mut board) = needs_search.then(|| Bitboard::new(puzzle)).flatten() else {
            return Ok(Self { grade, guesses: 0 });
        };
        // Every equivalent would begin with the same singles, so they are placed only once.
        board.take_shortcuts(EFFORT_TECHNIQUES);
        let stalled = board.grid();
        let outcome = Search::<Grid>::run(&task.with_limit(EFFORT_SAMPLES + 1), |search| {
            (0..EFFORT_SAMPLES).try_for_each(|sample| {
                let transform = Transform::random(&mut Random::new(EFFORT_SEED, sample));
                Logic(EFFORT_TECHNIQUES).search(Bitboard::new(&transform.apply(&stalled)), search)
            })
        });
        outcome.halt().map_or(Ok(Self { grade, guesses: outcome.guesses() }), Err)
    }

    /// The class and the hardest technique.
    pub fn grade(self) -> Grade {
        self.grade
    }

    /// The mean number of guesses with which `logic`, using singles alone, solves eight seeded
    /// equivalents of the puzzle and proves the solution unique. It is 0 for an easy puzzle.
    pub fn effort(self) -> f64 {
        self.guesses as f64 / EFFORT_SAMPLES as f64
    }
}
