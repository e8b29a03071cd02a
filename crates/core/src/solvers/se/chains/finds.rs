//! The chains that a search keeps: the best of all, or the best for each conclusion.

use std::rc::Rc;

use super::{
    chain::{Chain, Node},
    rank::Rank,
};
use crate::solvers::se::find::Effect;

pub(super) struct Finds {
    wants_all: bool,
    /// A chain must rank below this.
    bound: Rank,
    /// The same for each conclusion, if all are wanted.
    bounds: Vec<Rank>,
    chains: Vec<(Option<Node>, Chain)>,
}

impl Finds {
    pub(super) fn new(wants_all: bool) -> Self {
        let bounds = vec![Rank::WORST; if wants_all { Node::COUNT } else { 0 }];
        Self { wants_all, bound: Rank::WORST, bounds, chains: Vec::new() }
    }

    pub(super) fn wants_all(&self) -> bool {
        self.wants_all
    }

    /// Whether any chain of this rank could be kept.
    #[inline]
    pub(super) fn admits(&self, rank: Rank) -> bool {
        rank < self.bound
    }

    #[inline]
    pub(super) fn admits_for(&self, conclusion: Node, rank: Rank) -> bool {
        rank < if self.wants_all { self.bounds[conclusion.index()] } else { self.bound }
    }

    /// What a chain's complexity must not exceed, among chains of one base rating.
    pub(super) fn highest_complexity(&self) -> Option<u32> {
        (self.bound != Rank::WORST).then_some(self.bound.complexity)
    }

    /// Whether a cycle that is as good removes the same.
    pub(super) fn has_cycle(&self, rank: Rank, effect: &Effect) -> bool {
        self.chains.iter().any(|(_, it)| it.rank <= rank && it.effect == *effect)
    }

    /// Adds a chain that is admitted. A cycle has no single conclusion.
    pub(super) fn add(&mut self, conclusion: Option<Node>, chain: Chain) {
        if !self.wants_all {
            self.bound = chain.rank;
            self.chains.clear();
        } else if let Some(node) = conclusion {
            self.bounds[node.index()] = chain.rank;
        }
        self.chains.push((conclusion, chain));
    }

    /// The chains from the best on, and between equals in the order of their discovery. It starts afresh.
    pub(super) fn take(&mut self) -> Vec<Rc<Chain>> {
        let (mut kept, bounds) = (Vec::new(), &mut self.bounds);
        // The last chain for a conclusion is its best.
        for (conclusion, chain) in self.chains.drain(..).rev() {
            let bound = conclusion.and_then(|node| bounds.get_mut(node.index()));
            if bound.is_none_or(|it| std::mem::replace(it, Rank::WORST) != Rank::WORST) {
                kept.push(Rc::new(chain));
            }
        }
        self.bound = Rank::WORST;
        kept.reverse();
        kept.sort_by_key(|chain| chain.rank);
        kept
    }
}
