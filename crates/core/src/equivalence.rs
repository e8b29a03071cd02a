//! Recognises equivalent puzzles of any shape, by trying every arrangement of their cells.

use std::collections::BTreeSet;

use crate::{Puzzle, Random, Shape, Transform};

/// Enough for a 6×6, which has 3,456.
const MOST_ARRANGEMENTS: usize = 4096;
/// So many random members generate any of these groups.
const GENERATORS: usize = 40;

/// The arrangements that a [`Transform`] can make of one kind of shape.
#[derive(Debug)]
pub struct Equivalence {
    /// For each cell of the result, the cell that it comes from. Empty if there are too many.
    arrangements: BTreeSet<Vec<u16>>,
}

impl Equivalence {
    /// Finds the arrangements of a shape. They serve every jigsaw with the same [`spec`](Shape::spec).
    pub fn of(shape: &Shape) -> Self {
        let random = &mut Random::new(0, 0);
        let generators = [(); GENERATORS]
            .map(|()| Transform::for_shape(shape, random).moved(shape.side(), |cell| cell));
        let (mut arrangements, mut new) =
            (BTreeSet::new(), vec![Vec::from_iter(0..shape.cells() as u16)]);
        while let Some(arrangement) = new.pop() {
            for sources in &generators {
                let next = Vec::from_iter(sources.iter().map(|&cell| arrangement[cell]));
                new.extend(arrangements.insert(next.clone()).then_some(next));
            }
            if arrangements.len() > MOST_ARRANGEMENTS {
                return Self { arrangements: BTreeSet::new() };
            }
        }
        Self { arrangements }
    }

    /// Whether [`form`](Self::form) sees through every transformation, and not only renamed digits.
    pub fn is_full_for(&self, puzzle: &Puzzle) -> bool {
        !self.arrangements.is_empty() && !puzzle.has_pencil_marks()
    }

    /// The puzzle that stands for all that are equivalent to this one.
    pub fn form(&self, puzzle: &Puzzle) -> Puzzle {
        if !self.is_full_for(puzzle) {
            return puzzle.with_standard_digits();
        }
        let (shape, digits) = (puzzle.shape(), Vec::from_iter(puzzle.digits()));
        let regions = Vec::from_iter(
            (0..shape.cells())
                .map(|cell| (usize::from(shape.houses_around(cell)[2]) % shape.side()) as u8 + 1),
        );
        let form = |sources| labelled(&digits, sources).chain(labelled(&regions, sources));

        let least = self.arrangements.iter().map(Vec::as_slice).min_by(|a, b| form(a).cmp(form(b)));
        let least = Vec::from_iter(least.into_iter().flat_map(form));
        let ((digits, regions), spec) = (least.split_at(shape.cells()), shape.spec());
        let shape = if spec.is_jigsaw {
            spec.shape(shape.side(), Some(regions))
        } else {
            Ok(shape.clone())
        };
        shape
            .and_then(|it| Puzzle::from_digits(&it, digits))
            .expect("an arrangement keeps the rules")
    }
}

/// The values in a new order, each but 0 named for when it first appears.
fn labelled(values: &[u8], sources: &[u16]) -> impl Iterator<Item = u8> {
    let (mut names, mut count) = ([0; Shape::MAX_SIDE + 1], 0);
    sources.iter().map(move |&cell| {
        let value = usize::from(values[usize::from(cell)]);
        if value != 0 && names[value] == 0 {
            count += 1;
            names[value] = count;
        }
        names[value]
    })
}
