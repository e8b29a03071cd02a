//! What to guess: the variable that has taken part in the most recent conflicts (VSIDS, from Chaff).

use super::{
    cover::Cover,
    literal::Literal,
    trail::{Trail, Value},
};

/// The weight of a conflict, relative to that of the next one.
const DECAY: f32 = 0.95;
/// The variables that are compared at once, which the compiler does by vectors. So few stay open
/// that such a scan is quicker than a heap.
const GROUP: usize = 32;

pub(super) struct Vsids {
    /// The activity of each variable. It is always above 0.
    activity: Vec<f32>,
    bump: f32,
    /// By variable: its literal on the longest trail without a conflict. At first, "place it".
    phases: Vec<Literal>,
    longest: usize,
}

impl Vsids {
    /// Until there are conflicts, the members of small groups come first.
    pub(super) fn new(cover: &Cover) -> Self {
        let phases = Vec::from_iter((0..cover.variables()).map(Literal::of));
        let tightness = |&literal: &Literal| -> f32 {
            let sizes = cover
                .occurrences(literal)
                .iter()
                .map(|occurrence| cover.members(occurrence.group).len());
            sizes.map(|size| 0.01 / size.pow(2) as f32).sum()
        };
        Self { activity: phases.iter().map(tightness).collect(), bump: 1.0, phases, longest: 0 }
    }

    #[inline]
    pub(super) fn bump(&mut self, literal: Literal) {
        self.activity[literal.variable()] += self.bump;
    }

    pub(super) fn note_conflict(&mut self, trail: &Trail<'_>) {
        self.bump /= DECAY;
        if self.bump > 1e20 {
            self.activity.iter_mut().for_each(|it| *it = (*it / self.bump).max(1e-30));
            self.bump = 1.0;
        }
        let sound = trail.before_last_guess();
        if sound.len() > self.longest {
            self.longest = sound.len();
            sound.iter().for_each(|&literal| self.phases[literal.variable()] = literal);
        }
    }

    pub(super) fn restart(&mut self) {
        self.longest = 0;
    }

    /// `None` when every variable has a value.
    pub(super) fn next(&self, trail: &Trail<'_>) -> Option<Literal> {
        // Positive floats are in the order of their bits.
        let score = |(activity, values): (&f32, &[Value])| {
            activity.to_bits() as i32 & -i32::from(values[0] == Value::Open)
        };
        let groups = self.activity.chunks(GROUP).zip(trail.values().chunks(2 * GROUP));
        let (mut best, mut top) = (None, 0);
        for (number, (activity, values)) in groups.enumerate() {
            let scores = activity.iter().zip(values.chunks_exact(2)).map(score);
            let highest = scores.clone().fold(0, i32::max);
            if highest > top {
                (best, top) = (Some((number, scores)), highest);
            }
        }
        let (number, mut scores) = best?;
        Some(self.phases[number * GROUP + scores.position(|score| score == top)?])
    }
}
