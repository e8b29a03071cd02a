//! The pass that times many puzzles at once, on some number of threads.

use std::time::Duration;

use ninefold_core::AnyGrid;
use ninefold_results::{BUSY_SHARE, Measurement, Pass, Status, Timing, Verdict};
use ninefold_text::counted;

use super::{
    contestant::Contestant,
    latency::LatencyPass,
    quota::{Quota, TimeSlice},
    results_file::ResultsFile,
    rules::Round,
    sequence::PuzzleSequence,
    threads::{self, ThreadWork},
};
use crate::{Error, clock::Elapsed, solving::Answer};

pub(super) struct ThroughputPass<'a> {
    round: &'a Round<'a>,
    sequence: PuzzleSequence<'a>,
    quota: Quota,
    /// What the solver's latency pass found. Equivalent puzzles have as many solutions.
    counts: &'a [Option<u64>],
    /// The sum over its threads.
    elapsed: Elapsed,
    pub(super) record: Pass,
}

impl<'a> ThroughputPass<'a> {
    /// A pass over the puzzles that the latency pass reached, as often as it takes to time them.
    pub(super) fn new(
        round: &'a Round<'a>,
        contestant: &Contestant<'_>,
        threads: usize,
        latency: &'a LatencyPass<'a>,
    ) -> Self {
        let counts = &latency.counts;
        let pace = contestant.pace(threads, threads.min(round.rules.cores));
        let enough = pace.puzzles_in(round.rules.shortest_pass).max(pace.least);
        let record = Pass {
            dataset: round.sample.dataset.as_str().into(),
            solver: contestant.name.as_str().into(),
            threads,
            repeat: round.repeat,
            originals: counts.len() as u64,
            ..Pass::default()
        };
        let sequence = round.sequence(threads).first(counts.len());
        let puzzles = enough.next_multiple_of(counts.len());
        // `enough` knows nothing of time-outs, and cycling through those would spend any budget. A
        // single cycle is not cut short, or one slow puzzle would stand for all that follow it.
        let ample = latency.quota.spent.mul_f64(1.5) + 3 * round.rules.shortest_pass;
        let time = if puzzles > counts.len() { ample } else { Duration::MAX };
        let quota = Quota::new(puzzles, time.min(contestant.time_left));
        Self { round, sequence, quota, counts, elapsed: Elapsed::default(), record }
    }

    /// Whether it had several threads, and other programs took their cores. What the threads would
    /// have done side by side cannot be worked out from that. `load` probes so many threads.
    pub(super) fn was_disturbed(
        &self,
        contestant: &Contestant<'_>,
        load: impl FnOnce(usize) -> f64,
    ) -> bool {
        let threads = self.record.threads;
        let has_waited = self.elapsed.busy_share(threads, self.round.rules.cores) >= BUSY_SHARE;
        threads > 1
            && match contestant.check {
                None => has_waited,
                // Its threads may have waited for its own helpers, or unseen.
                Some(_) => {
                    (has_waited || self.elapsed.may_hide_waits()) && load(threads) >= BUSY_SHARE
                }
            }
    }

    /// Does one time slice if one is due, and returns the number of puzzles in it.
    pub(super) fn advance(
        &mut self,
        contestant: &mut Contestant<'_>,
        due: f64,
        rows: &mut ResultsFile,
    ) -> Result<Option<usize>, Error> {
        let threads = self.record.threads;
        let at_once = threads.min(self.round.rules.cores);
        let Some(TimeSlice { positions, allowance }) =
            self.quota.next(due, contestant.pace(threads, at_once))
        else {
            return Ok(None);
        };
        let boundary = |thread: usize| positions.start + positions.len() * thread / threads;
        let share = |thread| ThreadWork {
            warm_up: contestant.warm_up_grids(),
            grids: self.sequence.grids(boundary(thread)..boundary(thread + 1)),
            ..ThreadWork::default()
        };
        let mut shares: Vec<_> = (0..threads).map(share).collect();
        threads::work(contestant.engines, &mut shares, allowance)?;
        let last_end = shares.iter().map(|share| share.busy.end).max().unwrap_or(0);
        self.quota.charge(positions.len(), Duration::from_nanos(last_end));

        self.record.elapsed_ns += threads::busy_time(&shares, at_once);
        shares.iter().for_each(|share| self.elapsed += share.elapsed);
        let before = self.record.puzzles;
        for (thread, ThreadWork { grids, answers, .. }) in shares.iter().enumerate() {
            for ((position, grid), answer) in (boundary(thread)..).zip(grids).zip(answers) {
                let verdict = self.judge(position, grid, answer);
                self.record.puzzles += 1;
                self.record.failures += u64::from(!verdict.status.is_verdict());
                if verdict.status == Status::Wrong && !contestant.has_wrong_row {
                    self.expose(contestant, position, answer, &verdict.error, rows);
                }
            }
        }
        Ok(Some((self.record.puzzles - before) as usize))
    }

    fn judge(&self, position: usize, grid: &AnyGrid, answer: &Answer) -> Verdict {
        let verdict = answer.judge(grid, &self.round.rules.terms.task);
        match self.counts[position % self.counts.len()] {
            Some(earlier) if verdict.status.is_verdict() && earlier != answer.solutions => {
                let found = counted(answer.solutions, "solution");
                let error = format!(
                    "it found {found}, but {earlier} for the equivalent grid in this round's \
                     other row with this line; one of the two is wrong"
                );
                Verdict { status: Status::Wrong, error }
            }
            _ => verdict,
        }
    }

    /// Gives a row to a wrong answer. The puzzle is solved once more, only so that the row has a
    /// time of the same kind as the solver's others.
    fn expose(
        &self,
        contestant: &mut Contestant<'_>,
        position: usize,
        answer: &Answer,
        cause: &str,
        rows: &mut ResultsFile,
    ) {
        let (grid, drawn) = (self.sequence.grid(position), self.sequence.drawn(position));
        let again = contestant.engines[0].answer(
            std::slice::from_ref(&grid),
            Duration::ZERO,
            Timing::Measured,
        );
        let Answer { time_ns, timing, .. } = *again.first().unwrap_or(answer);
        let measured = Measurement { time_ns, timing, ..answer.to(&grid) };
        let verdict = Verdict::extra(self.record.threads, cause);
        rows.add(self.round.row(&contestant.name, drawn, verdict, measured));
        contestant.has_wrong_row = true;
    }
}
