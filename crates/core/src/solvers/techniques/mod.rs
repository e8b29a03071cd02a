//! The techniques that people use, one family a file, for puzzles of every shape. Each reads the
//! [pencil marks](Marks) and returns its first find. None changes anything.
//!
//! Ratings rest on one property. When a pattern loses a candidate, what it removed must still
//! follow from that technique or an easier one. Then the techniques up to any given one stall on
//! the same board in whatever order their finds are made, so also however the puzzle is turned.

mod colouring;
mod elimination;
mod fish;
mod locked;
mod marks;
mod names;
pub(super) mod pigeonhole;
pub(super) mod singles;
mod subsets;
mod wings;

pub use self::names::{Technique, Techniques};
pub(super) use self::{
    elimination::{Elimination, Pattern},
    marks::Marks,
};
use super::geometry::Geometry;

/// The easiest removal of candidates that these techniques find. It passes over those that are
/// `exhausted`, which are known to find nothing.
pub(super) fn eliminate<G: Geometry>(
    on: Techniques,
    exhausted: Techniques,
    marks: &Marks<G>,
) -> Option<(Technique, Elimination)> {
    on.without(exhausted)
        .iter()
        .find_map(|technique| Some((technique, find(technique, on, marks)?)))
}

/// The first find of one technique, among those that are `on`.
pub(super) fn find<G: Geometry>(
    technique: Technique,
    on: Techniques,
    marks: &Marks<G>,
) -> Option<Elimination> {
    use Technique::*;
    let group = |size| pigeonhole::Wanted { size, is_smallest: on.has_all_below(technique) };
    match technique {
        NakedSingle | HiddenSingle => None,
        LockedCandidates => locked::find(marks),
        NakedPair => subsets::naked(marks, group(2)),
        NakedTriple => subsets::naked(marks, group(3)),
        NakedQuad => subsets::naked(marks, group(4)),
        HiddenPair => subsets::hidden(marks, group(2)),
        HiddenTriple => subsets::hidden(marks, group(3)),
        HiddenQuad => subsets::hidden(marks, group(4)),
        XWing => fish::find(marks, group(2)),
        Swordfish => fish::find(marks, group(3)),
        Jellyfish => fish::find(marks, group(4)),
        XyWing => wings::find(marks, 2),
        XyzWing => wings::find(marks, 3),
        SimpleColouring => colouring::find(marks),
    }
}
