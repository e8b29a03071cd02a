//! Runs the binary in a folder of its own.

use std::{
    collections::BTreeMap,
    fs,
    io::Write,
    path::PathBuf,
    process::{Child, Command, ExitStatus, Output, Stdio},
    thread,
    time::{Duration, Instant},
};

pub(crate) const TEXTBOOK: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub(crate) const TEXTBOOK_SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
pub(crate) const FIVE_SOLUTIONS: &str =
    "..231.6..8.6..5.7..318...5........4.......7....7.....8..8.4.51...3..2...14..6.2..";
pub(crate) const UNSOLVABLE: &str =
    "5.231.6..8.6..5.7..318...5........4.......7....7.....8..8.4.51...3..2...145.6.2..";
/// No solution, and `naive` would not find that out in a lifetime.
pub(crate) const STALLS_NAIVE: &str =
    "..........2.......43..........3.4..2..................34.......2.................";

/// The code of a run that has died by SIGINT.
pub(crate) const BY_CTRL_C: i32 = -2;

pub(crate) type Row = BTreeMap<String, String>;

pub(crate) struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub(crate) struct Run {
    /// If a signal ended the process, its negated number.
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        // Tests in a script's background would pass on its "ignore"; a handler is not inherited.
        #[cfg(unix)]
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGXFSZ] {
            let always = std::sync::Arc::new(true.into());
            signal_hook::flag::register_conditional_default(signal, always).unwrap();
        }
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into()
    }

    pub(crate) fn manifest(&self, results: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(&format!("{results}.manifest.json"))).unwrap()
    }

    /// Starts `ninefold` with these arguments, which are split at spaces, and three pipes.
    pub(crate) fn spawn(&self, arguments: &str) -> Child {
        self.start(Command::new(env!("CARGO_BIN_EXE_ninefold")).args(arguments.split(' ')))
    }

    pub(crate) fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    pub(crate) fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        feed(self.spawn(arguments), input.as_ref())
    }

    /// Runs a shell script, in which `ninefold` is the binary under test.
    pub(crate) fn shell(&self, script: &str) -> Run {
        let binary = PathBuf::from(env!("CARGO_BIN_EXE_ninefold"));
        let path = format!("{}:{}", binary.parent().unwrap().display(), env!("PATH"));
        feed(self.start(Command::new("sh").args(["-c", script]).env("PATH", path)), b"")
    }

    fn start(&self, command: &mut Command) -> Child {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        piped.current_dir(self.0.path()).spawn().unwrap()
    }
}

fn feed(mut child: Child, input: &[u8]) -> Run {
    let mut stdin = child.stdin.take().unwrap();
    thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap().into()
    })
}

fn code_of(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return -signal;
    }
    status.code().unwrap()
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            code: code_of(output.status),
            stdout: String::from_utf8_lossy(&output.stdout).into(),
            stderr: String::from_utf8_lossy(&output.stderr).into(),
        }
    }
}

impl Run {
    /// Asserts the exit code, and that standard error has this text.
    #[track_caller]
    pub(crate) fn expect(self, code: i32, message: &str) -> Self {
        assert!(
            self.code == code && self.stderr.contains(message),
            "exit {}: {}",
            self.code,
            self.stderr
        );
        self
    }

    pub(crate) fn column(&self, name: &str) -> Vec<String> {
        column(&self.stdout, name)
    }
}

pub(crate) fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub(crate) fn column(csv: &str, name: &str) -> Vec<String> {
    rows(csv).into_iter().map(|row| row[name].clone()).collect()
}

pub(crate) fn without_times(csv: &str) -> Vec<Row> {
    let mut rows = rows(csv);
    rows.iter_mut().for_each(|row| _ = row.remove("time_ns").unwrap());
    rows
}

/// One puzzle a line.
pub(crate) fn lines(puzzles: &[&str]) -> String {
    puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect()
}

/// The minute is there only to turn a hang into a failure.
#[track_caller]
pub(crate) fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "the condition never came true");
        thread::sleep(Duration::from_millis(5));
    }
}

/// Sends a signal such as `INT`, and waits for the end. Standard input stays open meanwhile.
pub(crate) fn signal(mut child: Child, name: &str) -> Run {
    let _stdin = child.stdin.take();
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    child.wait_with_output().unwrap().into()
}
