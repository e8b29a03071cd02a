//! Accuracy, overall and by group.

use std::{collections::HashMap, fmt, ops::AddAssign};

use ninefold_core::Difficulty;
use ninefold_text::{counted, grouped, listed, printable};

use super::{
    places::{Group, Places},
    row::Scored,
    score::Verdict,
};
use crate::{RunSummary, driver::job_summary};

/// Later values are counted together, so that a column of ids cannot fill the memory.
const MOST_GROUPS: usize = 1000;
const LONGEST_GROUP_NAME: usize = 200;

#[derive(Clone, Copy, Debug, Default)]
struct Score {
    puzzles: u64,
    correct: u64,
    blanks: u64,
    blanks_correct: u64,
}

impl AddAssign for Score {
    fn add_assign(&mut self, more: Self) {
        self.puzzles += more.puzzles;
        self.correct += more.correct;
        self.blanks += more.blanks;
        self.blanks_correct += more.blanks_correct;
    }
}

/// The scores of consecutive rows.
#[derive(Default)]
pub(super) struct Scores {
    verdicts: [u64; Verdict::ALL.len()],
    total: Score,
    /// In input order, so that which groups get a line does not depend on the threads.
    groups: Vec<(Vec<u8>, Score)>,
}

impl Scores {
    pub(super) fn add(&mut self, row: &Scored<'_>) {
        let [blanks, blanks_correct] = row.blanks.unwrap_or_default();
        let correct = (row.verdict == Verdict::Correct).into();
        let score = Score { puzzles: 1, correct, blanks, blanks_correct };
        self.verdicts[row.verdict as usize] += 1;
        self.total += score;
        let name = |group: &[u8]| group[..group.len().min(LONGEST_GROUP_NAME)].to_vec();
        self.groups.extend(row.group.as_deref().map(|group| (name(group.trim_ascii()), score)));
    }
}

/// The same of a whole run, in bounded memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Accuracy {
    verdicts: [u64; Verdict::ALL.len()],
    total: Score,
    groups: HashMap<Vec<u8>, Score>,
    other_groups: Score,
}

impl Accuracy {
    pub(super) fn add(&mut self, more: Scores) {
        self.verdicts.iter_mut().zip(more.verdicts).for_each(|(sum, count)| *sum += count);
        self.total += more.total;
        for (name, score) in more.groups {
            if self.groups.len() < MOST_GROUPS || self.groups.contains_key(&name) {
                *self.groups.entry(name).or_default() += score;
            } else {
                self.other_groups += score;
            }
        }
    }

    pub(super) fn has_flaw(&self) -> bool {
        self.total.correct < self.total.puzzles
    }

    /// Classes from easy to hard, then numbers by size, then the rest by name.
    fn sorted_groups(&self) -> Vec<(String, Score)> {
        let name = |name: &[u8]| match name {
            b"" => "(empty)".to_owned(),
            _ => printable(&String::from_utf8_lossy(name)).into_owned(),
        };
        let mut groups: Vec<_> =
            self.groups.iter().map(|(key, &score)| (name(key), score)).collect();
        let class = |name: &str| {
            Difficulty::ALL.iter().position(|class| class.name() == name).unwrap_or(usize::MAX)
        };
        let number = |name: &str| name.parse().unwrap_or(f64::INFINITY);
        groups.sort_by(|(a, _), (b, _)| {
            class(a).cmp(&class(b)).then(number(a).total_cmp(&number(b))).then(a.cmp(b))
        });
        groups.extend(
            (self.other_groups.puzzles > 0).then(|| ("(others)".into(), self.other_groups)),
        );
        groups
    }

    fn write_groups(&self, f: &mut fmt::Formatter<'_>, grouping: &str) -> fmt::Result {
        let groups = self.sorted_groups();
        let width = groups.iter().map(|(name, _)| name.chars().count().min(40)).max().unwrap_or(0);
        writeln!(f, "By       {}", printable(grouping))?;
        writeln!(f, "  {:width$} {:>11} {:>8} {:>12}", "", "records", "puzzles", "blank cells")?;
        for (name, score) in groups {
            let puzzles = percent(score.correct, score.puzzles);
            let blanks = percent(score.blanks_correct, score.blanks);
            writeln!(
                f,
                "  {name:width$} {:>11} {puzzles:>8} {blanks:>12}",
                grouped(score.puzzles)
            )?;
        }
        Ok(())
    }
}

/// The verdicts and accuracy of a run. It displays as several ended lines for a terminal.
#[derive(Clone, Debug)]
pub struct Summary {
    run_summary: RunSummary,
    answers: Vec<String>,
    grouping: Option<String>,
    accuracy: Accuracy,
}

impl Summary {
    pub(super) fn new(run_summary: RunSummary, places: &[Places], accuracy: Accuracy) -> Self {
        let all = || run_summary.sources.iter().map(|source| &source.plan).zip(places);
        let mut answers: Vec<_> = all()
            .map(|(plan, it)| {
                it.answer
                    .as_ref()
                    .map_or("the record below each puzzle".into(), |at| plan.describe_grids(at))
            })
            .collect();
        answers.dedup();
        let grouping = all().next().and_then(|(plan, it)| {
            Some(match it.group? {
                Group::Column(at) => format!("column {}", plan.columns.label(at)),
                Group::Difficulty => "difficulty class".into(),
            })
        });
        Self { run_summary, answers, grouping, accuracy }
    }

    /// The rows with this verdict.
    pub fn count(&self, verdict: Verdict) -> u64 {
        self.accuracy.verdicts[verdict as usize]
    }

    /// The rows in the output.
    pub fn rows(&self) -> u64 {
        self.run_summary.rows()
    }

    /// The blank cells of all puzzles.
    pub fn blanks(&self) -> u64 {
        self.accuracy.total.blanks
    }

    /// How many of them the answers have right.
    pub fn blanks_correct(&self) -> u64 {
        self.accuracy.total.blanks_correct
    }
}

/// Only all is 100%, and only none is 0%.
fn percent(part: u64, whole: u64) -> String {
    let share = 100.0 * part as f64 / whole as f64;
    match whole {
        0 => "-".into(),
        _ if part == 0 || part == whole => format!("{share:.2}%"),
        _ => format!("{:.2}%", share.clamp(0.01, 99.99)),
    }
}

job_summary!(", and every record's verdict is `correct`");

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Score { puzzles, correct, blanks, blanks_correct } = self.accuracy.total;
        self.run_summary.write_opening(f, "Checked", puzzles, "record")?;
        writeln!(f, "Answers  {}", printable(&self.answers.join("; ")))?;
        let verdicts =
            Verdict::ALL.iter().map(|verdict| verdict.name()).zip(self.accuracy.verdicts);
        writeln!(f, "Verdicts {}", listed(verdicts))?;
        let accuracy = |part, whole, noun| {
            format!("{} ({} of {})", percent(part, whole), grouped(part), counted(whole, noun))
        };
        writeln!(f, "Accuracy {}", accuracy(correct, puzzles, "puzzle"))?;
        writeln!(f, "         {}", accuracy(blanks_correct, blanks, "blank cell"))?;
        if let Some(grouping) = &self.grouping {
            self.accuracy.write_groups(f, grouping)?;
        }
        self.run_summary.write_closing(f, puzzles, "row")
    }
}

#[cfg(test)]
mod tests {
    use super::percent;

    #[test]
    fn rounding_hides_no_failure_and_no_success() {
        let shown = [0, 1, 999_999, 1_000_000].map(|part| percent(part, 1_000_000));
        assert_eq!(shown, ["0.00%", "0.01%", "99.99%", "100.00%"]);
    }
}
