//! Arguments that several commands share.

use std::{
    ffi::OsString,
    fmt::Display,
    hash::{BuildHasher, RandomState},
    io::{self, IsTerminal},
    num::NonZeroUsize,
    path::PathBuf,
    time::Duration,
};

use bytesize::ByteSize;
use clap::{
    Args, ValueHint,
    builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser},
};
use ninefold_batch::{
    JobSummary, Runner, Shard,
    input::{Input, InputFormat, ReadOptions},
    results::Format,
};
use ninefold_core::{ShapeSpec, Technique};

use crate::{
    advice,
    exit::{Ending, tell},
    interrupt, prompt,
};

#[derive(Args)]
pub(crate) struct InputArgs {
    /// A file (text, CSV, JSON, Parquet, .xlsx), - for standard input, or a puzzle on one line
    #[arg(value_name = "INPUT", default_value = "-", value_hint = ValueHint::FilePath)]
    inputs: Vec<OsString>,

    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Args)]
pub(crate) struct ReadArgs {
    /// Read this layout, instead of detecting it
    #[arg(long, value_name = "LAYOUT", value_parser = one_of(InputFormat::ALL, InputFormat::name))]
    #[arg(help_heading = "Input")]
    input_format: Option<InputFormat>,

    /// The column that holds the puzzle, by name or by number from 1
    #[arg(long, help_heading = "Input")]
    column: Option<String>,

    /// The digits in their order, if they are not 1-9A-Z: as 0123456789ABCDEF, or as 2,3,4,5,6,7,8,9,10
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = "Input")]
    symbols: Option<String>,

    /// More marks for an empty cell: as x, as -1, or several with commas between them
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = "Input")]
    blanks: Option<String>,
    #[command(flatten)]
    shape: ShapeArgs,
}

#[derive(Args)]
pub(crate) struct ShapeArgs {
    /// The number of rows, from 4 to 64 [default: a file's own; 9 for new puzzles]
    #[arg(long, value_name = "N", help_heading = "Shape")]
    size: Option<usize>,
    /// The rows and the columns of a box, as 3x2 [default: the squarest, wider than high]
    #[arg(long = "box", value_name = "RxC", value_parser = boxes, help_heading = "Shape")]
    boxes: Option<(usize, usize)>,
    /// More rules: x, windoku or jigsaw, or several joined by +
    #[arg(long, help_heading = "Shape")]
    rules: Option<ShapeSpec>,
}

impl ShapeArgs {
    pub(crate) fn spec(&self) -> ShapeSpec {
        let mut spec = self.rules.unwrap_or_default();
        (spec.side, spec.boxes) = (self.size, self.boxes.or(spec.boxes));
        spec
    }
}

fn boxes(text: &str) -> Result<(usize, usize), &'static str> {
    let spec = text.replace('×', "x").parse::<ShapeSpec>().ok().filter(|it| !it.has_rules());
    spec.and_then(|it| it.boxes).ok_or("expected rows and columns, as in 3x2")
}

impl InputArgs {
    /// The inputs, [or a typed grid](ReadArgs::or_typed).
    pub(crate) fn resolve(&self) -> anyhow::Result<Vec<Input>> {
        self.read.or_typed(Input::resolve(&self.inputs)?)
    }

    pub(crate) fn read_options(&self) -> ReadOptions {
        self.read.options()
    }
}

impl ReadArgs {
    /// If the only input is a terminal, its user is asked for a grid. Call this before
    /// [`RunArgs::runner`], so that Ctrl-C at the prompt ends the program at once.
    pub(crate) fn or_typed(&self, inputs: Vec<Input>) -> anyhow::Result<Vec<Input>> {
        let is_typed =
            matches!(&inputs[..], [only] if only.is_stdin()) && io::stdin().is_terminal();
        // The prompt knows only 9×9 cells in the usual notation.
        let shape = self.shape.spec();
        let is_nine = shape.known_side().is_none_or(|side| side == 9) && !shape.is_jigsaw;
        if is_typed && is_nine && self.symbols.is_none() && self.blanks.is_none() {
            return Ok(vec![prompt::ask()?]);
        }
        Ok(inputs)
    }

    pub(crate) fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.format = self.input_format;
        options.column = self.column.clone();
        options.symbols = self.symbols.clone();
        options.blanks = self.blanks.clone();
        options.shape = self.shape.spec();
        options
    }
}

#[derive(Args)]
pub(crate) struct OutputArgs {
    /// Write to this file, or to standard output with -
    #[arg(short, long, value_name = "FILE", default_value = "-", value_hint = ValueHint::FilePath)]
    output: Destination,

    #[command(flatten)]
    pub(crate) replacing: Replacing,
}

#[derive(Args)]
pub(crate) struct Replacing {
    /// Replace an output file even if it is not this command's own
    #[arg(long)]
    pub(crate) force: bool,
}

impl OutputArgs {
    pub(crate) fn file(&self) -> Option<PathBuf> {
        self.output.file()
    }
}

/// For a job that can be split and taken up again.
#[derive(Args)]
pub(crate) struct PartArgs {
    /// Go on from where an interrupted run left the output file
    #[arg(long, requires = "output")]
    pub(crate) resume: bool,

    /// Take only every Nth record, from the Kth on; `ninefold merge` joins the shards
    #[arg(long, value_name = "K/N")]
    pub(crate) shard: Option<Shard>,
}

#[derive(Args)]
pub(crate) struct FormatArgs {
    /// The form of the rows [default: csv; JSON Lines or Parquet for a file named so]
    #[arg(long, value_parser = one_of(Format::ALL, Format::name))]
    pub(crate) format: Option<Format>,
}

/// A file to write, or `-` for standard output.
#[derive(Clone)]
pub(crate) struct Destination(PathBuf);

impl From<OsString> for Destination {
    fn from(argument: OsString) -> Self {
        Self(argument.into())
    }
}

impl Destination {
    /// `None` for standard output.
    pub(crate) fn file(&self) -> Option<PathBuf> {
        Some(self.0.clone()).filter(|path| path.as_os_str() != "-")
    }
}

/// A parser for a folder to write into.
pub(crate) fn folder() -> impl TypedValueParser<Value = PathBuf> {
    let refusal = "several files are written, so this must be a folder and not standard output";
    PathBufValueParser::new().try_map(move |path| Destination(path).file().ok_or(refusal))
}

#[derive(Args)]
pub(crate) struct RunArgs {
    /// The number of threads [default: one for each core]
    #[arg(short = 'j', long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    #[command(flatten)]
    pub(crate) voice: Voice,
}

impl RunArgs {
    pub(crate) fn runner(&self, output: &OutputArgs) -> anyhow::Result<Runner> {
        self.voice.runner(self.threads, &output.replacing)
    }
}

#[derive(Args)]
pub(crate) struct Voice {
    /// Show no progress and no summary, only warnings and errors
    #[arg(short, long)]
    pub(crate) quiet: bool,
}

impl Voice {
    pub(crate) fn runner(
        &self,
        threads: Option<NonZeroUsize>,
        replacing: &Replacing,
    ) -> anyhow::Result<Runner> {
        let runner = Runner::new(threads)?;
        let runner = if replacing.force { runner.with_force() } else { runner };
        interrupt::cancel_on_signal(runner.canceller());
        Ok(if self.quiet { runner } else { runner.with_progress() })
    }

    /// Shows a job's summary, and what could be done next.
    pub(crate) fn conclude(&self, summary: &impl JobSummary) -> Ending {
        let run_summary = summary.run_summary();
        self.summarise(summary, run_summary.warnings());
        run_summary.remedies.iter().for_each(|it| tell(format_args!("hint: {}\n", advice::on(it))));
        Ending::clean_if(run_summary.is_clean())
    }

    /// Shows a summary, or with `--quiet` only the warnings that are part of it.
    pub(crate) fn summarise(&self, summary: impl Display, warnings: impl Display) {
        if self.quiet { tell(warnings) } else { tell(summary) }
    }
}

/// A time budget, which may be absent.
#[derive(Clone, Copy)]
pub(crate) struct Timeout(pub(crate) Option<Duration>);

impl Timeout {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        if text == "none" { Ok(Self(None)) } else { time(text).map(|time| Self(Some(time))) }
    }
}

/// A time above zero, such as `100ms`, `1.5s` or `2min`. A bare number is in seconds.
pub(crate) fn time(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = seconds.or_else(|| humantime::parse_duration(text).ok());
    time.filter(|time| !time.is_zero())
        .ok_or_else(|| "expected a time above zero, such as 100ms, 1.5s or 2min".into())
}

/// An amount of memory, which may be absent.
#[derive(Clone, Copy)]
pub(crate) struct Memory(pub(crate) Option<u64>);

impl Memory {
    /// A number needs its unit, since some would mean bytes and others megabytes.
    pub(crate) fn parse(text: &str) -> Result<Self, &'static str> {
        if text == "none" {
            return Ok(Self(None));
        }
        let size = text
            .parse::<ByteSize>()
            .ok()
            .filter(|size| size.0 > 0 && text.contains(char::is_alphabetic));
        size.map(|size| Self(Some(size.0)))
            .ok_or("expected an amount such as 500MB or 4GB, or none")
    }
}

/// The help of `--techniques`, which lists their names.
pub(crate) fn techniques_help(purpose: &str) -> String {
    let names: Vec<_> = Technique::ALL.iter().map(|technique| technique.name()).collect();
    let names = names.join(", ");
    format!(
        "{purpose}, joined by commas: {names}; or the sets all, classic, singles and none. no-NAME leaves one out, as in no-x-wing"
    )
}

/// A parser for one of `values`, which lists their names in the help.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(values.iter().copied().map(name));
    names.try_map(move |text| {
        values.iter().copied().find(|&value| name(value) == text).ok_or("not a possible value")
    })
}

/// Told at once, even with `--quiet`, since nothing else can bring the puzzles back.
pub(crate) fn announced_seed() -> u64 {
    // Forty-eight bits survive a spreadsheet.
    let seed = RandomState::new().hash_one(()) >> 16;
    tell(format_args!("Using --seed {seed}\n"));
    seed
}
