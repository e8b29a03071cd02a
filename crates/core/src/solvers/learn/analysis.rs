//! From a conflict to a clause that rules it out.

use super::{
    choice::Vsids,
    clauses::Clauses,
    literal::Literal,
    trail::{Conflict, Origin, Reason, Trail, Value},
};

/// How many reasons deep a literal is followed to show that it is needless.
const DEEPEST: u32 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// In the clause, or implied by what is.
    Covered,
    NotImplied,
}

/// A clause whose literals are all false. Back at `level`, the first is open and must be true.
pub(super) struct LearntClause<'a> {
    pub(super) clause: &'a [Literal],
    pub(super) level: u32,
    pub(super) glue: u32,
}

pub(super) struct Analysis {
    clause: Vec<Literal>,
    /// What is known of each variable.
    marks: Vec<Mark>,
    marked: Vec<Literal>,
    /// By level: whether the clause has a literal from it.
    has_level: Vec<bool>,
}

impl Analysis {
    pub(super) fn new(variables: usize) -> Self {
        let marks = vec![Mark::None; variables];
        Self { clause: Vec::new(), marks, marked: Vec::new(), has_level: Vec::new() }
    }

    pub(super) fn learn(
        &mut self,
        conflict: Conflict,
        trail: &Trail<'_>,
        clauses: &Clauses,
        choice: &mut Vsids,
    ) -> LearntClause<'_> {
        self.trace(conflict, trail, clauses);
        self.blame_placements(trail);
        self.marked.iter().for_each(|&literal| choice.bump(literal));
        self.shorten(trail, clauses);
        self.marked.drain(..).for_each(|literal| self.marks[literal.variable()] = Mark::None);

        let level = |literal: Literal| trail.origin(literal).level;
        self.clause[1..].sort_unstable_by_key(|&literal| (!level(literal), literal.0));
        let glue = self.clause.chunk_by(|&a, &b| level(a) == level(b)).count() as u32;
        LearntClause {
            clause: &self.clause,
            level: self.clause.get(1).map_or(0, |&it| level(it)),
            glue,
        }
    }

    /// Replaces the latest literal by its reason, until one alone is from the last level: the first
    /// unique implication point. If a placement struck that one out, the placement is taken.
    fn trace(&mut self, conflict: Conflict, trail: &Trail<'_>, clauses: &Clauses) {
        self.clause.clear();
        self.clause.push(Literal::default());
        let mut pending = match conflict {
            Conflict::Rivals(one, other) => self.include(&[!one, !other], trail),
            Conflict::Empty(group) => self.include(trail.cover.members(group), trail),
            Conflict::Clause(clause) => self.include(clauses.literals(clause), trail),
        };
        for &literal in trail.literals().iter().rev() {
            if self.marks[literal.variable()] == Mark::None {
                continue;
            }
            pending -= 1;
            let reason = trail.origin(literal).reason;
            if pending == 0 && !matches!(reason, Reason::Rival(_)) {
                self.clause[0] = !literal;
                return;
            }
            pending += self.include(causes(&reason, trail, clauses), trail);
        }
    }

    /// Marks literals, adds those of earlier levels to the clause, and counts the others.
    #[inline]
    fn include(&mut self, literals: &[Literal], trail: &Trail<'_>) -> usize {
        let mut of_last_level = 0;
        for &literal in literals {
            let level = trail.origin(literal).level;
            if self.marks[literal.variable()] == Mark::None && level > 0 {
                self.mark(literal, Mark::Covered);
                if level == trail.level() {
                    of_last_level += 1;
                } else {
                    self.clause.push(falsified(literal, trail));
                }
            }
        }
        of_last_level
    }

    /// One placement strikes out many candidates, so it makes a shorter clause than they do.
    /// That about halves the conflicts on a 25×25.
    fn blame_placements(&mut self, trail: &Trail<'_>) {
        let mut kept = 1;
        for position in 1..self.clause.len() {
            let mut literal = self.clause[position];
            if let Reason::Rival(placement) = trail.origin(literal).reason {
                if self.marks[placement.variable()] != Mark::None {
                    continue;
                }
                self.mark(placement, Mark::Covered);
                literal = !placement;
            }
            self.clause[kept] = literal;
            kept += 1;
        }
        self.clause.truncate(kept);
    }

    /// Drops the literals that follow from the others.
    fn shorten(&mut self, trail: &Trail<'_>, clauses: &Clauses) {
        self.has_level.clear();
        self.has_level.resize(trail.level() as usize + 1, false);
        let mut clause = std::mem::take(&mut self.clause);
        clause[1..].iter().for_each(|&it| self.has_level[trail.origin(it).level as usize] = true);
        let first = clause[0];
        clause.retain(|&literal| literal == first || !self.follows(literal, trail, clauses, 0));
        self.clause = clause;
    }

    fn follows(
        &mut self,
        literal: Literal,
        trail: &Trail<'_>,
        clauses: &Clauses,
        depth: u32,
    ) -> bool {
        let Origin { level, reason } = trail.origin(literal);
        if reason == Reason::Guess || !self.has_level[level as usize] || depth > DEEPEST {
            return false;
        }
        causes(&reason, trail, clauses).iter().all(|&cause| match self.marks[cause.variable()] {
            Mark::Covered => true,
            Mark::NotImplied => false,
            Mark::None
                if cause.variable() == literal.variable() || trail.origin(cause).level == 0 =>
            {
                true
            }
            Mark::None => {
                let follows = self.follows(cause, trail, clauses, depth + 1);
                self.mark(cause, if follows { Mark::Covered } else { Mark::NotImplied });
                follows
            }
        })
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal);
    }
}

fn falsified(literal: Literal, trail: &Trail<'_>) -> Literal {
    Literal(literal.0 ^ u32::from(trail.value(literal) == Value::True))
}

/// The variables behind a conclusion, maybe with its own.
#[inline]
fn causes<'a>(reason: &'a Reason, trail: &'a Trail<'_>, clauses: &'a Clauses) -> &'a [Literal] {
    match reason {
        Reason::Guess => &[],
        Reason::Rival(rival) => std::slice::from_ref(rival),
        Reason::LastOf(group) => trail.cover.members(*group),
        Reason::Clause(clause) => clauses.literals(*clause),
    }
}
