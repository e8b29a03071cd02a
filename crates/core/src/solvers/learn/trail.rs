//! What is taken to be true, in the order in which it was found, and why.

use super::{
    cover::{Cover, Occurrence},
    literal::Literal,
};
use crate::mask::ones;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Value {
    False,
    True,
    Open,
}

/// Why a literal is true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    Guess,
    /// It denies a member of a group in which this other member is true.
    Rival(Literal),
    /// The other members of this group are false.
    LastOf(u32),
    /// The other literals of this learnt clause are false.
    Clause(u32),
}

/// Literals that cannot all be false, and are.
#[derive(Clone, Copy)]
pub(super) enum Conflict {
    /// Two members of a group are true.
    Rivals(Literal, Literal),
    Empty(u32),
    Clause(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Origin {
    /// The number of guesses that stood when the variable got its value.
    pub(super) level: u32,
    pub(super) reason: Reason,
}

pub(super) struct Trail<'a> {
    pub(super) cover: &'a Cover,
    /// The value of each literal.
    values: Vec<Value>,
    origins: Vec<Origin>,
    literals: Vec<Literal>,
    /// Where each guess stands among the literals.
    guesses: Vec<usize>,
    /// How many of the literals have had their rivals struck out.
    struck: usize,
    /// How many of them the learnt clauses have seen.
    seen: usize,
    /// For each group, a bit for each member that is not false.
    live: Vec<u64>,
    /// A queue of the groups that are down to one member or none.
    tight: Vec<u32>,
    tight_start: usize,
    tight_end: usize,
}

impl<'a> Trail<'a> {
    pub(super) fn new(cover: &'a Cover) -> Self {
        let groups = 0..cover.groups();
        let live =
            Vec::from_iter(groups.clone().map(|group| !0 >> (64 - cover.members(group).len())));
        let mut tight = Vec::from_iter(groups.filter(|&group| live[group as usize] == 1));
        let tight_end = tight.len();
        tight.resize(2 * live.len() + 1, 0);
        Self {
            cover,
            values: vec![Value::Open; 2 * cover.variables()],
            origins: vec![Origin { level: 0, reason: Reason::Guess }; cover.variables()],
            literals: Vec::with_capacity(cover.variables()),
            guesses: Vec::new(),
            struck: 0,
            seen: 0,
            live,
            tight,
            tight_start: 0,
            tight_end,
        }
    }

    #[inline]
    pub(super) fn value(&self, literal: Literal) -> Value {
        self.values[literal.index()]
    }

    pub(super) fn values(&self) -> &[Value] {
        &self.values
    }

    #[inline]
    pub(super) fn origin(&self, literal: Literal) -> Origin {
        self.origins[literal.variable()]
    }

    pub(super) fn literals(&self) -> &[Literal] {
        &self.literals
    }

    pub(super) fn level(&self) -> u32 {
        self.guesses.len() as u32
    }

    /// The guesses after so many. None of their levels may be empty.
    pub(super) fn guesses_after(&self, count: usize) -> impl Iterator<Item = Literal> {
        self.guesses.iter().skip(count).map(|&position| self.literals[position])
    }

    pub(super) fn before_last_guess(&self) -> &[Literal] {
        &self.literals[..self.guesses.last().copied().unwrap_or(0)]
    }

    /// The next literal that the learnt clauses have not seen.
    pub(super) fn next_unseen(&mut self) -> Option<Literal> {
        self.literals.get(self.seen).copied().inspect(|_| self.seen += 1)
    }

    /// The grid, once every variable has a value.
    pub(super) fn solution(&self) -> Vec<u8> {
        let mut digits = self.cover.digits.clone();
        for (variable, &(cell, digit)) in self.cover.placements.iter().enumerate() {
            if self.value(Literal::of(variable)) == Value::True {
                digits[usize::from(cell)] = digit;
            }
        }
        digits
    }

    /// Opens a level. It stays empty if the literal is true already.
    pub(super) fn guess(&mut self, literal: Literal) {
        self.guesses.push(self.literals.len());
        if self.value(literal) == Value::Open {
            self.assign(literal, Reason::Guess);
        }
    }

    /// Makes an open literal true.
    #[inline(always)]
    pub(super) fn assign(&mut self, literal: Literal, reason: Reason) {
        self.values[literal.index()] = Value::True;
        self.values[(!literal).index()] = Value::False;
        self.origins[literal.variable()] = Origin { level: self.level(), reason };
        self.literals.push(literal);
        let mut end = self.tight_end;
        for &Occurrence { group, place } in self.cover.occurrences(!literal) {
            let live = &mut self.live[group as usize];
            *live &= !(1 << place);
            // Whether a group is tight is too hard to predict for a branch.
            self.tight[end] = group;
            end += usize::from(*live & live.wrapping_sub(1) == 0);
        }
        self.tight_end = end;
    }

    /// Draws every conclusion that the groups allow.
    pub(super) fn place_singles(&mut self) -> Result<(), Conflict> {
        loop {
            while let Some(&literal) = self.literals.get(self.struck) {
                self.struck += 1;
                self.strike_rivals(literal)?;
            }
            if self.tight_start == self.tight_end {
                (self.tight_start, self.tight_end) = (0, 0);
                return Ok(());
            }
            let group = self.tight[self.tight_start];
            self.tight_start += 1;
            let place = self.live[group as usize].trailing_zeros() as usize;
            let &last = self.cover.members(group).get(place).ok_or(Conflict::Empty(group))?;
            if self.value(last) == Value::Open {
                self.assign(last, Reason::LastOf(group));
            }
        }
    }

    #[inline(always)]
    fn strike_rivals(&mut self, literal: Literal) -> Result<(), Conflict> {
        for &Occurrence { group, place } in self.cover.occurrences(literal) {
            let members = self.cover.members(group);
            for rival in ones(self.live[group as usize] & !(1 << place)).map(|place| members[place])
            {
                if self.value(rival) == Value::True {
                    return Err(Conflict::Rivals(literal, rival));
                }
                self.assign(!rival, Reason::Rival(literal));
            }
        }
        Ok(())
    }

    /// Forgets all that came after so many guesses.
    pub(super) fn back_to(&mut self, level: u32) {
        let Some(&length) = self.guesses.get(level as usize) else { return };
        for literal in self.literals.drain(length..) {
            self.values[literal.index()] = Value::Open;
            self.values[(!literal).index()] = Value::Open;
            for &Occurrence { group, place } in self.cover.occurrences(!literal) {
                self.live[group as usize] |= 1 << place;
            }
        }
        self.guesses.truncate(level as usize);
        (self.struck, self.seen, self.tight_start, self.tight_end) = (length, length, 0, 0);
    }
}
