use std::fmt;

/// What became of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Exactly one solution.
    Unique,
    /// At least two solutions.
    Multiple,
    /// A solution was found under a limit of 1; uniqueness is unknown.
    Solved,
    /// Two clues clash.
    Conflict,
    /// The search proved that there is no solution.
    Unsolvable,
    /// The time or guess budget ran out.
    Timeout,
    /// The record is not a puzzle.
    Malformed,
    /// The solver crashed, or its answer failed the independent check.
    Wrong,
}

impl Status {
    /// Every status, in the order of a summary.
    pub const ALL: &[Self] = &[
        Self::Unique,
        Self::Multiple,
        Self::Solved,
        Self::Conflict,
        Self::Unsolvable,
        Self::Timeout,
        Self::Malformed,
        Self::Wrong,
    ];

    /// The word in the `status` column.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Solved => "solved",
            Self::Conflict => "conflict",
            Self::Unsolvable => "unsolvable",
            Self::Timeout => "timeout",
            Self::Malformed => "malformed",
            Self::Wrong => "wrong",
        }
    }

    /// The status with this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|status| status.name() == name)
    }

    /// Whether the puzzle's question was answered. "No solution" is an answer.
    pub fn is_verdict(self) -> bool {
        !matches!(self, Self::Timeout | Self::Malformed | Self::Wrong)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How a row's time was obtained.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Timing {
    /// The clock ran around this puzzle alone.
    Measured,
    /// The puzzle's share, by work done, of a batch's measured time.
    Amortised,
}

impl Timing {
    /// The word in the `timing` column.
    pub fn name(self) -> &'static str {
        match self {
            Self::Measured => "measured",
            Self::Amortised => "amortised",
        }
    }

    /// The timing with this name.
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Measured, Self::Amortised].into_iter().find(|timing| timing.name() == name)
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
