//! The nodes that a chain's ends follow from, which make its complexity.

use super::{
    branch::Branch,
    chain::{Because, InnerStep, Link, Node},
};
use crate::solvers::se::board::Board;

pub(super) struct Ancestors {
    /// Each end, and then its ancestors. A node that two ends share stands twice.
    pub(super) links: Vec<Link>,
    is_listed: [bool; Node::COUNT],
    /// The hashes of the inner chains, each once.
    inner: Vec<u64>,
}

impl Default for Ancestors {
    fn default() -> Self {
        Self { links: Vec::new(), is_listed: [false; Node::COUNT], inner: Vec::new() }
    }
}

impl Ancestors {
    /// Lists them, and returns their number plus the complexity of each inner chain. The branches began on `board`.
    pub(super) fn of<'a>(
        &mut self,
        ends: impl Iterator<Item = (&'a Branch, Node)>,
        board: &Board,
    ) -> u32 {
        let (Self { links, is_listed, inner }, mut nested) = (self, 0);
        links.clear();
        inner.clear();
        for (branch, end) in ends {
            let mut list = |links: &mut Vec<Link>, node: Node| {
                if !std::mem::replace(&mut is_listed[node.index()], true) {
                    links.push(Link { node, because: branch.because(node), is_end: node == end });
                }
            };
            let (first, mut at) = (links.len(), links.len());
            list(links, end);
            while let Some(Link { node, because, .. }) = links.get(at).cloned() {
                match because {
                    Because::Assumed => {}
                    Because::Sees(on) => list(links, Node::on(on)),
                    Because::Last(unit) => {
                        let others = board.members(unit).filter(|&it| it != node.candidate());
                        others.for_each(|it| list(links, Node::off(it)));
                    }
                    Because::Inner(it) => {
                        it.needs.iter().for_each(|&off| list(links, Node::off(off)));
                        if let InnerStep::Chain(chain, hash) = &it.step
                            && !inner.contains(hash)
                        {
                            inner.push(*hash);
                            nested += chain.rank.complexity;
                        }
                    }
                }
                at += 1;
            }
            links[first..].iter().for_each(|it| is_listed[it.node.index()] = false);
        }
        links.len() as u32 + nested
    }
}
