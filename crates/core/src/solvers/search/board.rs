//! The grid as a constraint problem: cells are its variables, and houses its constraints.

use crate::solvers::{
    bitmask::MaskedGrid,
    geometry::Geometry,
    progress::{DeadEnd, Event, Progress, Why},
};

pub(super) struct Assignment<'a, G: Geometry> {
    puzzle: &'a G,
    pub(super) grid: MaskedGrid<'a, G>,
    /// The cells without a clue, in the order that breaks ties. No list here has any other cell.
    pub(super) order: Vec<G::Place>,
    houses: Vec<Vec<G::Place>>,
    /// For each cell, the others that share a house with it.
    peers: Vec<Vec<G::Place>>,
    /// For each house, one more than the dead ends that it has caused.
    weights: Vec<u64>,
    /// The placements so far, in order.
    trail: Vec<(G::Place, u8)>,
}

impl<'a, G: Geometry> Assignment<'a, G> {
    /// `None` if two clues clash.
    pub(super) fn new(puzzle: &'a G) -> Option<Self> {
        let (grid, order) = MaskedGrid::new(puzzle)?;
        let (cells, side) = (grid.digits().len(), puzzle.side());
        let mut houses =
            Vec::from_iter((0..puzzle.house_count()).map(|_| Vec::with_capacity(side)));
        for &place in &order {
            puzzle.houses(place).for_each(|house| houses[house].push(place));
        }
        let (mut peers, mut last_seen_from) = (vec![Vec::new(); cells], vec![usize::MAX; cells]);
        for &place in &order {
            let cell = G::cell(place);
            last_seen_from[cell] = cell;
            peers[cell].reserve(3 * side);
            for &peer in puzzle.houses(place).flat_map(|house| &houses[house]) {
                if std::mem::replace(&mut last_seen_from[G::cell(peer)], cell) != cell {
                    peers[cell].push(peer);
                }
            }
        }
        let (weights, trail) = (vec![1; houses.len()], Vec::with_capacity(order.len()));
        Some(Self { puzzle, grid, order, houses, peers, weights, trail })
    }

    pub(super) fn is_empty(&self, place: G::Place) -> bool {
        self.grid.digits()[G::cell(place)] == 0
    }

    pub(super) fn empty_cells(&self) -> impl Iterator<Item = G::Place> {
        self.empty_among(&self.order)
    }

    pub(super) fn empty_peers(&self, place: G::Place) -> impl Iterator<Item = G::Place> {
        self.empty_among(&self.peers[G::cell(place)])
    }

    pub(super) fn empty_in(&self, house: usize) -> impl Iterator<Item = G::Place> {
        self.empty_among(&self.houses[house])
    }

    fn empty_among(&self, places: &[G::Place]) -> impl Iterator<Item = G::Place> {
        places.iter().copied().filter(|&place| self.is_empty(place))
    }

    pub(super) fn house_count(&self) -> usize {
        self.houses.len()
    }

    /// The number of digits placed.
    pub(super) fn depth(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn last_filled(&self) -> Option<G::Place> {
        self.trail.last().map(|&(place, _)| place)
    }

    pub(super) fn put(&mut self, place: G::Place, digit: u8, why: Why, search: &mut impl Progress) {
        search.note(Event::Put(G::cell(place), digit, why));
        self.grid.put(place, digit);
        self.trail.push((place, digit));
    }

    pub(super) fn go_back_to(&mut self, depth: usize, search: &mut impl Progress) {
        for (place, digit) in self.trail.drain(depth..).rev() {
            search.note(Event::TakeBack(G::cell(place)));
            self.grid.take_back(place, digit);
        }
    }

    /// The weight of the cell's houses that have another empty cell.
    pub(super) fn weighted_degree(&self, place: G::Place) -> u64 {
        let binds = |&house: &usize| self.empty_in(house).nth(1).is_some();
        self.puzzle.houses(place).filter(binds).map(|house| self.weights[house]).sum()
    }

    /// Adds weight to the house that has no place for a digit, or to those through which the last
    /// placement took a cell's last candidate.
    pub(super) fn blame(&mut self, dead_end: DeadEnd) {
        let puzzle = self.puzzle;
        match (dead_end, self.last_filled()) {
            (DeadEnd::NoPlace(_, house), _) => self.weights[house] += 1,
            (DeadEnd::NoCandidate(cell), Some(last)) => {
                let is_shared = |&house: &usize| puzzle.houses(last).any(|other| other == house);
                let houses = puzzle.houses(puzzle.place(cell)).filter(is_shared);
                houses.for_each(|house| self.weights[house] += 1);
            }
            (DeadEnd::NoCandidate(_), None) => {}
        }
    }
}
