//! The pass that times each puzzle, on one thread. Its answers are the rows.

use std::time::Instant;

use ninefold_results::{Status, Timing};

use super::{
    contestant::{Contestant, LEAST_BATCH, WARM_UP},
    quota::{MOST_IN_A_SLICE, Quota, TimeSlice},
    results_file::ResultsFile,
    rules::Round,
    sequence::PuzzleSequence,
};

pub(super) struct LatencyPass<'a> {
    round: &'a Round<'a>,
    sequence: PuzzleSequence<'a>,
    pub(super) quota: Quota,
    /// For each puzzle attempted, the number of solutions if there is a verdict.
    pub(super) counts: Vec<Option<u64>>,
}

impl<'a> LatencyPass<'a> {
    /// It may take all the time that is left, since more puzzles tell more than more rounds.
    pub(super) fn new(round: &'a Round<'a>, contestant: &Contestant<'_>) -> Self {
        let sequence = round.sequence(0);
        let quota = Quota::new(sequence.len(), contestant.time_left);
        Self { round, sequence, quota, counts: Vec::new() }
    }

    /// Does one time slice if one is due, and returns the number of puzzles in it.
    pub(super) fn advance(
        &mut self,
        contestant: &mut Contestant<'_>,
        due: f64,
        rows: &mut ResultsFile,
    ) -> Option<usize> {
        let TimeSlice { positions, mut allowance } = self.quota.next(due, contestant.pace(1, 1))?;
        let mut grids = self.sequence.grids(positions.clone());
        if contestant.is_batched() {
            // Further equivalents of the same puzzles keep the lanes full. They get no rows.
            let wanted = positions.len();
            let filler = (wanted..self.batch_size(wanted, contestant)).map(|index| {
                positions.start + index % wanted + index / wanted * self.sequence.len()
            });
            grids.extend(filler.map(|position| self.sequence.grid(position)));
            allowance = allowance.max(self.round.rules.shortest_pass);
        }
        let warm_up = contestant.warm_up_grids();
        let engine = &mut contestant.engines[0];
        let began = Instant::now();
        engine.answer(&warm_up, WARM_UP, Timing::Measured);
        let warming = began.elapsed();
        engine.take_elapsed();
        let mut answers = engine.answer(&grids, allowance, Timing::Measured);
        let elapsed = began.elapsed();
        let timed = engine.take_elapsed();
        engine.complete(&grids, &mut answers);
        contestant.elapsed += timed;
        contestant.observe(
            positions.start,
            &answers,
            (elapsed - warming).saturating_sub(timed.left_out()),
        );

        let recorded = answers.len().min(positions.len());
        self.quota.charge(recorded, elapsed.mul_f64(recorded as f64 / answers.len().max(1) as f64));
        answers.truncate(recorded);
        contestant.check.inspect(|check| check.check(&grids, &mut answers));
        for ((position, grid), answer) in positions.zip(&grids).zip(&answers) {
            let verdict = answer.judge(grid, &self.round.rules.terms.task);
            self.counts.push(verdict.status.is_verdict().then_some(answer.solutions));
            contestant.has_wrong_row |= verdict.status == Status::Wrong;
            let drawn = self.sequence.drawn(position);
            rows.add(self.round.row(&contestant.name, drawn, verdict, answer.to(grid)));
        }
        (recorded > 0).then_some(recorded)
    }

    /// The size of a batch in which `wanted` puzzles stand, so that the pass is long enough.
    fn batch_size(&self, wanted: usize, contestant: &Contestant<'_>) -> usize {
        let in_the_pass = contestant.pace(1, 1).puzzles_in(self.round.rules.shortest_pass);
        let copies = (in_the_pass / self.sequence.len()).max(LEAST_BATCH / wanted);
        wanted.saturating_mul(copies).min(MOST_IN_A_SLICE)
    }
}
