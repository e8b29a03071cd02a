//! Builds result files, and reads back what a report made of them.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use ninefold_report::{Report, ReportError, ReportOptions};
use ninefold_results::{COLUMNS, Comparison, InputRecord, Manifest, Pass};
use ninefold_text::guard_formula;
use tempfile::TempDir;

pub(crate) const LIMIT_NS: u64 = 400_000;

#[derive(Clone)]
pub(crate) struct Row {
    pub(crate) dataset: String,
    pub(crate) line: u64,
    pub(crate) id: String,
    pub(crate) solver: String,
    pub(crate) repeat: u64,
    pub(crate) status: &'static str,
    pub(crate) solutions: u64,
    pub(crate) time_ns: u64,
    pub(crate) timing: &'static str,
    pub(crate) puzzle: String,
    pub(crate) solution: String,
    pub(crate) error: String,
    pub(crate) steps: Option<u64>,
}

/// A unique puzzle, different for each line and round.
pub(crate) fn row(solver: &str, line: u64, repeat: u64, time_ns: u64) -> Row {
    Row {
        dataset: "set".into(),
        line,
        id: String::new(),
        solver: solver.into(),
        repeat,
        status: "unique",
        solutions: 1,
        time_ns,
        timing: "measured",
        puzzle: format!("{repeat:.<9}{line:.>72}"),
        solution: "1".repeat(81),
        error: String::new(),
        steps: None,
    }
}

/// `time` is given the line and the round.
pub(crate) fn rows(
    solver: &str,
    lines: u64,
    rounds: u64,
    mut time: impl FnMut(u64, u64) -> u64,
) -> Vec<Row> {
    let places = (1..=rounds).flat_map(|round| (1..=lines).map(move |line| (line, round)));
    places.map(|(line, round)| row(solver, line, round, time(line, round))).collect()
}

pub(crate) fn fast(line: u64, round: u64) -> u64 {
    (1000 + 37 * (line * line % 101)) * (9 + round) + round * line * 7
}

pub(crate) fn slow(line: u64, round: u64) -> u64 {
    (2000 + line.pow(3) % 997 * 41) * (14 - round * round % 5) + round * line % 11 * 130
}

/// Turns the rows that took longer than the limit into time-outs.
pub(crate) fn limited(rows: Vec<Row>) -> Vec<Row> {
    let limit = |row: Row| match row.time_ns {
        ..=LIMIT_NS => row,
        _ => Row {
            status: "timeout",
            time_ns: LIMIT_NS,
            error: "no verdict within 400 µs".into(),
            ..row
        },
    };
    rows.into_iter().map(limit).collect()
}

pub(crate) fn csv_text(rows: &[Row]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(COLUMNS).unwrap();
    for row in rows {
        let numbers = [
            row.line,
            row.repeat,
            row.solutions,
            20 + row.line % 7,
            row.time_ns / 9000,
            row.time_ns,
        ];
        let [line, repeat, solutions, clues, guesses, time] = numbers.map(|it| it.to_string());
        let [dataset, id, solver, error] =
            [&row.dataset, &row.id, &row.solver, &row.error].map(|it| guard_formula(it));
        let (status, timing, puzzle, solution) =
            (row.status, row.timing, &row.puzzle, &row.solution);
        let steps = row.steps.map(|it| it.to_string()).unwrap_or_default();
        let record: [&str; 15] = [
            &dataset, &line, &id, &solver, &repeat, status, &solutions, &clues, &guesses, &time,
            timing, puzzle, solution, &error, &steps,
        ];
        writer.write_record(record).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

/// A pass of `puzzles` in `elapsed_ns` on the dataset `set`.
pub(crate) fn add_pass(
    manifest: &mut Manifest,
    solver: &str,
    threads: usize,
    (puzzles, elapsed_ns): (u64, u64),
) {
    let mut pass = Pass::default();
    (pass.dataset, pass.solver, pass.threads) = ("set".into(), solver.into(), threads);
    (pass.puzzles, pass.elapsed_ns) = (puzzles, elapsed_ns);
    manifest.command = "compare".into();
    let passes = &mut manifest.comparison.get_or_insert_with(Comparison::default).throughput;
    let earlier = passes.iter().filter(|it| it.solver == solver && it.threads == threads);
    pass.repeat = earlier.count() as u32 + 1;
    passes.push(pass);
}

pub(crate) fn load(results: &[PathBuf], baseline: Option<&Path>) -> Result<Report, ReportError> {
    let baseline = baseline.map(Into::into);
    Report::load(results, &ReportOptions { baseline, ..ReportOptions::default() })
}

pub(crate) struct Desk(TempDir);

impl Desk {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Saves a finished `solve` run, whose manifest `adjust` may change.
    pub(crate) fn save(
        &self,
        name: &str,
        rows: &[Row],
        adjust: impl FnOnce(&mut Manifest),
    ) -> PathBuf {
        let (mut manifest, mut input) = (Manifest::default(), InputRecord::default());
        (input.dataset, input.hash) = ("set".into(), Some("xxh3-128:1".into()));
        (manifest.finished, manifest.rows) = (true, Some(rows.len() as u64));
        (manifest.task.limit, manifest.task.timeout_ns) = (2, Some(LIMIT_NS));
        (manifest.inputs, manifest.threads) = (vec![input], vec![1]);
        (manifest.command, manifest.machine.processor) = ("solve".into(), "Abacus".into());
        adjust(&mut manifest);
        self.write(&format!("{name}.manifest.json"), serde_json::to_string(&manifest).unwrap());
        self.write(name, csv_text(rows))
    }

    /// Writes a report into `out`.
    pub(crate) fn publish(&self, results: &[PathBuf], baseline: Option<&Path>) -> Report {
        let report = load(results, baseline).unwrap();
        report.prepare(&self.path("out"), false).unwrap().commit().unwrap();
        report
    }

    /// The same with groups, and perhaps for a paper.
    pub(crate) fn publish_by(&self, results: &[PathBuf], by: &str, is_for_paper: bool) -> Report {
        let by = by.split_terminator(',').map(String::from).collect();
        let report =
            Report::load(results, &ReportOptions { baseline: None, by, is_for_paper }).unwrap();
        report.prepare(&self.path("out"), false).unwrap().commit().unwrap();
        report
    }

    pub(crate) fn report(&self, rows: &[Row]) -> Report {
        self.publish(&[self.save("results.csv", rows, |_| ())], None)
    }

    fn records(&self, stem: &str) -> Vec<BTreeMap<String, String>> {
        let mut reader = csv::Reader::from_path(self.path(format!("out/{stem}.csv"))).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }

    pub(crate) fn summary(&self) -> Vec<BTreeMap<String, String>> {
        self.records("summary")
    }

    /// These columns of each row of one of the report's CSV files.
    pub(crate) fn columns(&self, stem: &str, columns: &str) -> Vec<String> {
        let rows = self.records(stem).into_iter();
        rows.map(|row| Vec::from_iter(columns.split(' ').map(|it| &*row[it])).join(" ")).collect()
    }

    /// The sorted names of the files in a folder.
    pub(crate) fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

#[track_caller]
pub(crate) fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

pub(crate) const AWKWARD_NAMES: [&str; 8] = [
    "<script>",
    "=1+1",
    "a_b&c%",
    "[x] | \"y\" \\ {z}\n\u{1b}[2J\u{ffff}",
    "高速な数独ソルバーの第二版、改良済み",
    "Решатель судоку с возвратом",
    "logic:naked-single+hidden-single+naked-pair+locked-candidates",
    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
];

/// Each awkward name as a solver and an id, beside ordinary solvers of every kind.
pub(crate) fn crowded(dataset: &str) -> Vec<Row> {
    let mut all = rows("stuck", 3, 3, |_, _| 2 * LIMIT_NS);
    let batched = rows("lanes", 40, 3, |line, round| fast(line, round) / 100);
    all.extend(batched.into_iter().map(|row| Row { timing: "amortised", ..row }));
    for (place, name) in (1..).zip(AWKWARD_NAMES.into_iter().chain(["mrv", "dlx", "naive"])) {
        let named = rows(name, 40, 3, |line, round| slow(line, round) * place * place / 80);
        all.extend(named.into_iter().map(|row| Row { id: name.into(), ..row }));
    }
    limited(all).into_iter().map(|row| Row { dataset: dataset.into(), ..row }).collect()
}
