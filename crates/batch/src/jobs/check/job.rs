//! The work on one run of records: verify each answer, solve where that is needed, format.

use ninefold_core::{Cell, Flaw, Grade, Grid, Lanes, Outcome, Solver, Task};

use super::{
    plan::{Group, Plan},
    score::{Verdict, blanks_correct, nearby_solution},
    summary::{Score, Tally},
};
use crate::{
    input::Record,
    output::CsvRow,
    pipeline::{Claim, Job},
    runner::Context,
    solving::TaskRecord,
    sources::Batch,
};

/// Records whose puzzles are solved together, to fill the vector lanes.
const HANDFUL: usize = 128;

pub(super) struct CheckJob<'a> {
    plans: Vec<Plan>,
    task: Task<'a>,
    context: &'a Context,
}

/// A record, and what is known of it without solving.
struct Attempt<'a> {
    record: Record<'a>,
    answer: Result<Grid, String>,
    flaw: Option<Flaw>,
    needs_solving: bool,
}

impl<'a> CheckJob<'a> {
    pub(super) fn new(plans: Vec<Plan>, context: &'a Context) -> Self {
        let task = TaskRecord::AMPLE.to_task(&context.cancel);
        Self { plans, task, context }
    }

    fn score(&self, attempt: &Attempt<'_>, outcome: Option<&Outcome>, solver: &mut Lanes) -> Score {
        let Ok(puzzle) = attempt.record.puzzle() else { return Score::of_one(false, 0, 0) };
        let blanks = 81 - puzzle.clue_count();
        let right = match (&attempt.answer, attempt.flaw, outcome) {
            (Ok(_), None, _) => return Score::of_one(true, blanks, blanks),
            (Ok(answer), _, Some(outcome)) => outcome.solution().map_or(0, |&solution| {
                let nearest = match outcome.solutions() {
                    1 => solution,
                    _ => {
                        nearby_solution(puzzle, answer, solution, solver, &self.task.with_limit(1))
                    }
                };
                blanks_correct(puzzle, answer, &nearest)
            }),
            _ => 0,
        };
        Score::of_one(false, blanks, right)
    }
}

impl<'a> Attempt<'a> {
    fn new(record: Record<'a>, plan: &Plan) -> Self {
        let answer = record.grid_at(&plan.answer);
        let pair = record.puzzle().ok().zip(answer.as_ref().ok());
        let flaw = pair.and_then(|(puzzle, answer)| puzzle.verify(answer).err());
        let is_graded = plan.group == Some(Group::Difficulty) && record.puzzle().is_ok();
        Self { record, answer, flaw, needs_solving: flaw.is_some() || is_graded }
    }

    /// The verdict, the first offending cell and the cause.
    fn judge(&self) -> (Verdict, Option<Cell>, String) {
        match (self.record.puzzle(), &self.answer, self.flaw) {
            (Err(cause), ..) => (Verdict::Malformed, None, cause.into()),
            (_, Err(cause), _) => (Verdict::Malformed, None, format!("the answer: {cause}")),
            (_, _, None) => (Verdict::Correct, None, String::new()),
            (Ok(puzzle), _, Some(flaw)) => {
                let (verdict, cell) = Verdict::of(flaw, puzzle);
                (verdict, cell, flaw.to_string())
            }
        }
    }

    fn group(&self, group: Group, outcome: Option<&Outcome>) -> &'a [u8] {
        let class = match (group, self.record.puzzle().ok().zip(outcome)) {
            (Group::Column(at), _) => return self.record.field(at).trim_ascii(),
            (_, None) => "malformed",
            (_, Some((_, outcome))) if outcome.halt().is_some() => "timeout",
            (_, Some((puzzle, outcome))) => match outcome.solutions() {
                0 => "unsolvable",
                1 => Grade::of(puzzle).difficulty().name(),
                _ => "multiple",
            },
        };
        class.as_bytes()
    }
}

impl Job<Batch> for CheckJob<'_> {
    type Worker = Lanes;
    type Note = Tally;

    fn worker(&self) -> Lanes {
        Lanes::default()
    }

    fn work(
        &self,
        solver: &mut Lanes,
        batch: &Batch,
        claim: &mut Claim<'_>,
        output: &mut Vec<u8>,
    ) -> Tally {
        let (plan, mut tally, mut done) = (&self.plans[batch.source], Tally::default(), 0);
        loop {
            let records = claim.by_ref().take(HANDFUL).map(|index| batch.records.get(index));
            let attempts: Vec<_> = records.map(|record| Attempt::new(record, plan)).collect();
            let unsolved = attempts.iter().filter(|attempt| attempt.needs_solving);
            let puzzles: Vec<_> =
                unsolved.filter_map(|it| it.record.puzzle().ok()).copied().collect();
            let outcomes = if puzzles.is_empty() {
                Vec::new()
            } else {
                solver.solve_all(&puzzles, &self.task)
            };
            let mut outcomes = outcomes.iter();
            for attempt in &attempts {
                let outcome = if attempt.needs_solving { outcomes.next() } else { None };
                let score = self.score(attempt, outcome, solver);
                if self.context.is_cancelled() {
                    return tally;
                }
                let group = plan.group.map(|group| attempt.group(group, outcome));
                let verdict = write_row(attempt, plan, score, group, &mut tally, output);
                tally.add(verdict, score, group);
                done += 1;
                claim.vouch(done);
            }
            if attempts.len() < HANDFUL {
                return tally;
            }
        }
    }
}

fn write_row(
    attempt: &Attempt<'_>,
    plan: &Plan,
    score: Score,
    group: Option<&[u8]>,
    tally: &mut Tally,
    output: &mut Vec<u8>,
) -> Verdict {
    let (record, (verdict, cell, cause)) = (attempt.record, attempt.judge());
    if verdict == Verdict::Malformed {
        tally.problems.add(|| plan.source.place(record.line()), &cause);
    }
    let puzzle = record.puzzle().ok();
    CsvRow(output)
        .text(plan.source.input.dataset())
        .number(record.line())
        .text(record.id())
        .plain(verdict.name())
        .plain(cell.map(|cell| cell.to_string()).unwrap_or_default())
        .number(puzzle.map(|_| score.blanks))
        .number(puzzle.map(|_| score.blanks_correct))
        .text(group.unwrap_or_default())
        .grid(puzzle)
        .grid(attempt.answer.as_ref().ok())
        .text(cause)
        .end();
    verdict
}
