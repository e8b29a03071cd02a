//! Forcing chains: assume each candidate in turn, and see what its branch contradicts, or has in common
//! with the branches of its alternatives.

use super::{
    ancestors::Ancestors,
    branch::Branch,
    chain::{Chain, Form, Node},
    finds::Finds,
    links::WeakLinks,
    rank::{Kind, Method, Rank},
};
use crate::{
    Halt,
    mask::{Mask, NINE_DIGITS},
    solvers::se::board::{Board, CANDIDATES, Candidate, Unit, members, units_of},
};

/// Adds the consequences of patterns or inner chains to a branch that has stalled on a board, and says
/// whether there were any.
pub(super) type Extend<'a> = &'a mut dyn FnMut(&mut Branch, &Board) -> Result<bool, Halt>;

/// What one search leaves for the next to use again.
#[derive(Default)]
pub(super) struct Memory {
    /// The first is for the assumption that a candidate is off.
    branches: Vec<Branch>,
    ancestors: Box<Ancestors>,
    weak_links: Box<WeakLinks>,
}

struct Search<'a> {
    board: &'a Board,
    method: Method,
    finds: &'a mut Finds,
    memory: &'a mut Memory,
    extend: Extend<'a>,
    /// For each candidate, the position of the branch in which it is on, or 0 if that is not made yet.
    positions: [u16; CANDIDATES],
    branch_count: usize,
}

impl Memory {
    /// Gives `finds` the chains of a method. Nishio looks only at `digits`.
    pub(super) fn search(
        &mut self,
        board: &Board,
        digits: u16,
        method: Method,
        finds: &mut Finds,
        extend: Extend<'_>,
    ) -> Result<(), Halt> {
        let has_cases = method != Method::Nishio;
        let digits = if has_cases { NINE_DIGITS } else { digits };
        self.weak_links.build(board, digits, has_cases);
        let (positions, branch_count) = ([0; CANDIDATES], 0);
        let mut search =
            Search { board, method, finds, memory: self, extend, positions, branch_count };
        // Sudoku Explainer's multiple chains pass over a cell with two candidates, and so over each
        // digit of a house whose first place is such a cell.
        let fewest = if method == Method::Multiple { 3 } else { 2 };
        for cell in (0..81).filter(|&cell| board.options(cell).len() >= fewest) {
            for candidate in members(cell, board.options(cell) & digits) {
                if method != Method::Multiple {
                    search.assume_both_ways(candidate)?;
                }
                for &(unit, bit) in &units_of(candidate)[1..] {
                    let is_first = board.options(unit) & (bit - 1) == 0;
                    if has_cases && is_first && board.options(unit) != bit {
                        search.assume_each(unit, Kind::Region)?;
                    }
                }
            }
            if has_cases {
                search.assume_each(cell, Kind::Cell)?;
            }
        }
        Ok(())
    }
}

impl Search<'_> {
    /// The position of the branch that assumes `node`.
    fn branch(&mut self, node: Node) -> Result<usize, Halt> {
        let mut at = 0;
        if node.is_on() {
            let position = &mut self.positions[node.candidate()];
            if *position > 0 {
                return Ok((*position).into());
            }
            self.branch_count += 1;
            (at, *position) = (self.branch_count, self.branch_count as u16);
        }
        let Memory { branches, weak_links, .. } = &mut *self.memory;
        branches.resize_with(branches.len().max(at + 1), Branch::default);
        let (branch, mut board) = (&mut branches[at], *self.board);
        // Without inner steps each node is at least as deep as the last, so a branch can end early.
        let has_inner = matches!(self.method, Method::Dynamic(1..));
        let limit =
            self.finds.highest_complexity().filter(|_| !has_inner).map_or(u16::MAX, |it| it as u16);
        branch.assume(node);
        while branch.propagate(&mut board, weak_links, self.method, limit)
            && has_inner
            && (self.extend)(branch, &board)?
        {}
        Ok(at)
    }

    fn assume_both_ways(&mut self, candidate: Candidate) -> Result<(), Halt> {
        let nodes = [Node::on(candidate), Node::off(candidate)];
        let both = [self.branch(nodes[0])?, self.branch(nodes[1])?];
        for (at, assumed) in both.into_iter().zip(nodes) {
            if let Some(end) = self.memory.branches[at].contradiction() {
                let ends = [(at, Node::on(end)), (at, Node::off(end))].into_iter();
                self.offer((Kind::Contradiction, Form::Contradiction), assumed.opposite(), ends);
            }
        }
        if self.method != Method::Nishio && self.board.options(candidate / 9).len() > 2 {
            self.offer_shared((Kind::Double, Form::Double), &both);
        }
        Ok(())
    }

    fn assume_each(&mut self, unit: Unit, kind: Kind) -> Result<(), Halt> {
        let (mut positions, mut count) = ([0; 9], 0);
        for candidate in self.board.members(unit) {
            (positions[count], count) = (self.branch(Node::on(candidate))?, count + 1);
        }
        self.offer_shared((kind, Form::Each(unit)), &positions[..count]);
        Ok(())
    }

    /// Each node that the branches at these positions all have, in the order of the first.
    fn offer_shared(&mut self, kind: (Kind, Form), positions: &[usize]) {
        let (branches, mut shared) = (&self.memory.branches, Vec::new());
        let fewest = positions.iter().map(|&at| &branches[at]).min_by_key(|it| it.len());
        for nodes in fewest.expect("a unit has options").nodes() {
            shared.extend(nodes.filter(|&node| positions.iter().all(|&at| branches[at].has(node))));
        }
        shared.sort_by_key(|&node| (!node.is_on(), branches[positions[0]].position(node)));
        for node in shared {
            self.offer(kind, node, positions.iter().map(|&at| (at, node)));
        }
    }

    /// `ends` are the last nodes of the chain, each with the position of its branch.
    fn offer(
        &mut self,
        (kind, form): (Kind, Form),
        conclusion: Node,
        ends: impl Iterator<Item = (usize, Node)> + Clone,
    ) {
        let Memory { branches, ancestors, .. } = &mut *self.memory;
        let ends = ends.map(|(at, end)| (&branches[at], end));
        let rank = |complexity| Rank::new(self.method.base(), complexity, kind);
        let least = ends.clone().map(|(branch, end)| branch.depth(end)).sum();
        let is_new =
            !conclusion.is_on() || self.board.options(conclusion.candidate() / 9).len() > 1;
        if is_new && self.finds.admits_for(conclusion, rank(least)) {
            let rank = rank(ancestors.of(ends, self.board));
            if self.finds.admits_for(conclusion, rank) {
                let links = ancestors.links.clone();
                self.finds.add(
                    Some(conclusion),
                    Chain { rank, form, effect: conclusion.effect(), links },
                );
            }
        }
    }
}
