use crate::Difficulty;

/// What sort of puzzle a [`Generator`](crate::Generator) makes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PuzzleKind {
    /// One solution, 35 clues or more, and naked and hidden singles are enough to find it.
    Easy,
    /// One solution, and no clue to spare; under a symmetry, no set of matching clues.
    #[default]
    Minimal,
    /// Minimal, and the best of a search for puzzles that need many guesses.
    Hard,
    /// Several solutions: a minimal puzzle less one clue, or one set of matching clues.
    Multiple,
    /// No solution, though no two clues clash and it takes a guess to reach a contradiction.
    Unsolvable,
}

crate::names!(PuzzleKind {
    Easy => "easy",
    Minimal => "minimal",
    Hard => "hard",
    Multiple => "multiple",
    Unsolvable => "unsolvable",
});

impl PuzzleKind {
    pub(super) fn comes_in(self, difficulty: Difficulty) -> bool {
        match self {
            Self::Easy => difficulty == Difficulty::Easy,
            Self::Minimal => true,
            Self::Hard => difficulty == Difficulty::Extreme,
            Self::Multiple | Self::Unsolvable => false,
        }
    }
}
