//! The techniques in the order in which they are tried. The order beats the rating: a long dynamic chain
//! comes before a short one of the next level, although that would rate lower.

use super::{
    aligned,
    board::Board,
    bug,
    chains::Method::{self, Dynamic, Multiple, Nishio, Static},
    find::Find,
    locked::{
        self,
        Direction::{Claiming, Pointing},
    },
    scale::{SeRange, SeValue},
    singles, unique_loops,
};
use crate::Technique::{self, *};

#[derive(Clone, Copy)]
pub(super) enum Finder {
    Own(fn(&Board) -> Option<Find>),
    /// One of `logic`'s techniques.
    Shared(Technique),
    /// It is also given the last board on which it found nothing.
    Incremental(fn(&Board, &Board) -> Option<Find>),
    Chains(Method),
}

/// Each technique's lowest rating in tenths, its name and its finder.
pub(super) const ORDER: [(u8, &str, Finder); 32] = {
    use Finder::*;
    [
        (10, "last-cell", Own(singles::last_cell)),
        (12, "hidden-single", Own(singles::hidden)),
        (17, "direct-pointing", Own(singles::direct_pointing)),
        (20, "direct-pair", Own(|board| singles::direct_hidden_set(board, 2))),
        (23, "naked-single", Own(singles::naked)),
        (25, "direct-triple", Own(|board| singles::direct_hidden_set(board, 3))),
        (26, "pointing", Own(|board| locked::find(board, Pointing))),
        (28, "claiming", Own(|board| locked::find(board, Claiming))),
        (30, "naked-pair", Shared(NakedPair)),
        (32, "x-wing", Shared(XWing)),
        (34, "hidden-pair", Shared(HiddenPair)),
        (36, "naked-triple", Shared(NakedTriple)),
        (38, "swordfish", Shared(Swordfish)),
        (40, "hidden-triple", Shared(HiddenTriple)),
        (42, "xy-wing", Shared(XyWing)),
        (44, "xyz-wing", Shared(XyzWing)),
        (45, "unique-loop", Own(unique_loops::find)),
        (50, "naked-quad", Shared(NakedQuad)),
        (52, "jellyfish", Shared(Jellyfish)),
        (54, "hidden-quad", Shared(HiddenQuad)),
        (56, "bug", Own(bug::find)),
        (62, "aligned-pair", Incremental(aligned::pair)),
        (65, "chain", Chains(Static)),
        (75, "aligned-triple", Incremental(aligned::triple)),
        (75, "nishio", Chains(Nishio)),
        (80, "multiple-chain", Chains(Multiple)),
        (85, "dynamic-chain", Chains(Dynamic(0))),
        (90, "dynamic-plus", Chains(Dynamic(1))),
        (95, "nested-2", Chains(Dynamic(2))),
        (100, "nested-3", Chains(Dynamic(3))),
        (105, "nested-4", Chains(Dynamic(4))),
        (110, "nested-5", Chains(Dynamic(5))),
    ]
};

/// One of Sudoku Explainer's techniques. They are ordered as they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SeTechnique(u8);

impl SeTechnique {
    /// Every technique.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ORDER.len() as u8).map(Self)
    }

    /// The word for it, such as `unique-loop`.
    pub fn name(self) -> &'static str {
        ORDER[usize::from(self.0)].1
    }

    /// The lowest rating of its steps.
    pub fn lowest(self) -> SeValue {
        SeValue(ORDER[usize::from(self.0)].0)
    }

    /// Whether it places a digit with no pattern.
    pub fn is_single(self) -> bool {
        matches!(self.name(), "last-cell" | "hidden-single" | "naked-single")
    }

    pub(super) fn finder(self) -> Finder {
        ORDER[usize::from(self.0)].2
    }

    /// The last cell of a house is also a hidden single, and a direct step a pattern and then a single.
    /// Once a puzzle rates as high as those, it makes no difference which are used. This maps the rating
    /// of each such technique to the highest of the one that can take its place.
    pub(super) fn needless_from(self) -> SeValue {
        SeValue(match self.lowest().0 {
            10 => 15,
            17 => 26,
            20 => 34,
            25 => 40,
            _ => u8::MAX,
        })
    }
}

impl SeRange {
    /// Whether some step has one of these ratings.
    pub(crate) fn is_possible(self) -> bool {
        let is_rating = |tenths| {
            matches!(tenths, 15 | 45..=54 | 56..=62 | 65..)
                || SeTechnique::all().any(|it| it.lowest().0 == tenths)
        };
        (self.lowest.0..=self.highest.0).any(is_rating)
    }
}
