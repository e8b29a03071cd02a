//! A chain: what it concludes, and the nodes that prove it.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    rc::Rc,
};

use super::rank::Rank;
use crate::solvers::{
    se::{
        board::{Board, CANDIDATES, Candidate, Unit, members},
        find::Effect,
    },
    techniques::Pattern,
};

/// A candidate that is *on*, which is true, or *off*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::solvers) struct Node(u16);

impl Node {
    pub(super) const COUNT: usize = 2 * CANDIDATES;

    pub(in crate::solvers) fn on(candidate: Candidate) -> Self {
        Self(2 * candidate as u16 + 1)
    }

    pub(in crate::solvers) fn off(candidate: Candidate) -> Self {
        Self(2 * candidate as u16)
    }

    pub(in crate::solvers) fn is_on(self) -> bool {
        self.0 % 2 == 1
    }

    pub(super) fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub(in crate::solvers) fn candidate(self) -> Candidate {
        self.index() / 2
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn effect(self) -> Effect {
        if self.is_on() {
            Effect::Place(self.candidate())
        } else {
            Effect::Remove(vec![self.candidate()])
        }
    }
}

/// Why a node holds.
#[derive(Clone)]
pub(in crate::solvers) enum Because {
    Assumed,
    /// It shares a unit with this candidate, which is on.
    Sees(Candidate),
    /// The other options of this unit are off.
    Last(Unit),
    Inner(Rc<Inner>),
}

/// A step that removes candidates once some others are off.
pub(in crate::solvers) struct Inner {
    pub(in crate::solvers) needs: Vec<Candidate>,
    pub(in crate::solvers) step: InnerStep,
}

pub(in crate::solvers) enum InnerStep {
    Pattern(Pattern),
    /// With a hash of its nodes, by which it is known in another branch.
    Chain(Rc<Chain>, u64),
}

#[derive(Clone)]
pub(in crate::solvers) struct Link {
    pub(in crate::solvers) node: Node,
    pub(in crate::solvers) because: Because,
    /// Whether it is the last node of a branch.
    pub(in crate::solvers) is_end: bool,
}

/// How a chain's ends give its conclusion.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::solvers) enum Form {
    /// One line of nodes leads from an assumption to its opposite.
    Line,
    /// It leads back to the assumption.
    Cycle,
    /// Both ends follow from one assumption, and they are opposites.
    Contradiction,
    /// A candidate gives the conclusion whether it is on or off.
    Double,
    /// Each option of this unit gives it.
    Each(Unit),
}

pub(in crate::solvers) struct Chain {
    pub(super) rank: Rank,
    pub(in crate::solvers) form: Form,
    pub(in crate::solvers) effect: Effect,
    /// Each end, and then its ancestors.
    pub(in crate::solvers) links: Vec<Link>,
}

impl Chain {
    /// The candidates that it removes from its board.
    pub(super) fn victims(&self, board: &Board) -> Vec<Candidate> {
        match self.effect {
            Effect::Place(it) => {
                members(it / 9, board.options(it / 9) & !(1 << (it % 9))).collect()
            }
            Effect::Remove(ref all) => all.clone(),
        }
    }

    /// This chain of the `stalled` board, as a step of a branch that began on `start`. It needs the
    /// options that its units have lost since then to be off.
    pub(super) fn inside(self: &Rc<Self>, start: &Board, stalled: &Board) -> Inner {
        let (mut needs, mut hasher) = (Vec::new(), DefaultHasher::new());
        let mut rely_on =
            |unit| needs.extend(members(unit, start.options(unit) & !stalled.options(unit)));
        for link in &self.links {
            link.node.hash(&mut hasher);
            if let Because::Last(unit) = link.because {
                rely_on(unit);
            }
        }
        if let Form::Each(unit) = self.form {
            rely_on(unit);
        }
        Inner { needs, step: InnerStep::Chain(self.clone(), hasher.finish()) }
    }
}
