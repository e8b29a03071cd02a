//! The learnt clauses. Each watches two of its literals, and is looked at only when one turns false.

use std::cmp::Reverse;

use super::{
    literal::Literal,
    trail::{Conflict, Reason, Trail, Value},
};

/// The clauses never hold many more literals than this: 16 MB.
const MOST_LITERALS: usize = 1 << 22;

/// The clauses that may be kept at first, and how many more after each clearing.
const FIRST_CAPACITY: usize = 2000;
const GROWTH: usize = 100;

/// A clause's length and glue stand before its literals.
const HEADER: usize = 2;

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another of its literals. While that is true, the clause need not be read.
    blocker: Literal,
}

pub(super) struct Clauses {
    /// All clauses end to end. A clause is known by where it starts.
    words: Vec<Literal>,
    /// The clauses that watch each literal.
    watches: Vec<Vec<Watch>>,
    count: usize,
    capacity: usize,
}

impl Clauses {
    pub(super) fn new(variables: usize) -> Self {
        let watches = vec![Vec::new(); 2 * variables];
        Self { words: Vec::new(), watches, count: 0, capacity: FIRST_CAPACITY }
    }

    #[inline]
    pub(super) fn literals(&self, clause: u32) -> &[Literal] {
        let start = clause as usize;
        &self.words[start + HEADER..][..self.words[start].index()]
    }

    /// Adds a clause and watches its first two literals. Its glue is the number of its levels.
    pub(super) fn add(&mut self, literals: &[Literal], glue: u32) -> u32 {
        let clause = self.words.len() as u32;
        self.words.extend([literals.len() as u32, glue].map(Literal));
        self.words.extend(literals);
        self.watch(clause);
        clause
    }

    fn watch(&mut self, clause: u32) {
        self.count += 1;
        let &[first, second, ..] = self.literals(clause) else { return };
        self.watches[first.index()].push(Watch { clause, blocker: second });
        self.watches[second.index()].push(Watch { clause, blocker: first });
    }

    /// Draws every conclusion that the groups and the clauses allow, the cheap ones first.
    pub(super) fn propagate(&mut self, trail: &mut Trail<'_>) -> Result<(), Conflict> {
        loop {
            trail.place_singles()?;
            let length = trail.literals().len();
            while trail.literals().len() == length {
                let Some(literal) = trail.next_unseen() else { return Ok(()) };
                if !self.watches[(!literal).index()].is_empty() {
                    self.visit(!literal, trail)?;
                }
            }
        }
    }

    /// Finds another literal to watch in each clause that watches one which is now false.
    fn visit(&mut self, falsified: Literal, trail: &mut Trail<'_>) -> Result<(), Conflict> {
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let (mut next, mut kept, mut result) = (0, 0, Ok(()));
        while let Some(&watch) = watches.get(next) {
            watches[kept] = watch;
            (next, kept) = (next + 1, kept + 1);
            if trail.value(watch.blocker) == Value::True {
                continue;
            }
            let (clause, start) = (watch.clause, watch.clause as usize);
            let length = self.words[start].index();
            let (watched, rest) = self.words[start + HEADER..][..length].split_at_mut(2);
            let other = Literal(watched[0].0 ^ watched[1].0 ^ falsified.0);
            if trail.value(other) == Value::True {
                watches[kept - 1].blocker = other;
            } else if let Some(spare) = rest.iter_mut().find(|it| trail.value(**it) != Value::False)
            {
                if trail.value(*spare) == Value::True {
                    watches[kept - 1].blocker = *spare;
                    continue;
                }
                (watched[0], watched[1], *spare) = (other, *spare, falsified);
                self.watches[watched[1].index()].push(Watch { clause, blocker: other });
                kept -= 1;
            } else if trail.value(other) == Value::Open {
                trail.assign(other, Reason::Clause(clause));
            } else {
                result = Err(Conflict::Clause(clause));
                break;
            }
        }
        watches.drain(kept..next);
        self.watches[falsified.index()] = watches;
        result
    }

    pub(super) fn is_full(&self) -> bool {
        self.count >= self.capacity || self.words.len() >= MOST_LITERALS
    }

    /// If it is full, keeps the half with the least glue (Audemard and Simon, 2009). No guess may
    /// stand, since clauses move and reasons would not follow.
    pub(super) fn make_room(&mut self, trail: &Trail<'_>) {
        if !self.is_full() {
            return;
        }
        let mut clauses = Vec::with_capacity(self.count);
        let mut start = 0;
        while let Some(length) = self.words.get(start) {
            clauses.push(start as u32);
            start += HEADER + length.index();
        }
        clauses.retain(|&it| self.literals(it).iter().all(|&it| trail.value(it) != Value::True));
        clauses.sort_by_key(|&clause| (self.words[clause as usize + 1].0, Reverse(clause)));
        clauses.truncate(self.count / 2);
        let old = std::mem::take(&mut self.words);
        self.watches.iter_mut().for_each(Vec::clear);
        (self.count, self.capacity) = (0, self.capacity + GROWTH);
        for start in clauses.into_iter().map(|clause| clause as usize) {
            let clause = self.words.len();
            if clause > MOST_LITERALS / 2 {
                break;
            }
            let (header, literals) = old[start..][..HEADER + old[start].index()].split_at(HEADER);
            self.words.extend(header);
            self.words.extend(literals.iter().filter(|&&it| trail.value(it) == Value::Open));
            self.words[clause].0 = (self.words.len() - clause - HEADER) as u32;
            self.watch(clause as u32);
        }
    }
}
