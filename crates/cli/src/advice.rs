//! The libraries' remedies, in terms of flags and commands.

use ninefold_batch::{Error, Remedy};
use ninefold_report::ReportError;
use ninefold_results::FileError;
use ninefold_text::shown;

const FORCE: &str = "choose another name, or replace it with --force";

pub(crate) fn on_error(error: &anyhow::Error) -> Option<String> {
    if let Some(Error { remedies, .. }) = error.downcast_ref() {
        return remedies.iter().map(on).reduce(|one, other| format!("{one}; or {other}"));
    }
    let advice = match error.downcast_ref()? {
        ReportError::File(FileError::NotResults(_)) => {
            "`ninefold solve --format csv -o FILE.csv` and `ninefold compare -o DIR` write result files"
        }
        ReportError::File(FileError::Foreign(_)) => FORCE,
        ReportError::File(_) => return None,
        ReportError::OverwritesInput(_) => "choose another folder with -o",
        ReportError::NoSuchColumn(..) => {
            "`solve --keep-columns` and `compare --by COLUMN` keep a column of the input"
        }
    };
    Some(advice.into())
}

pub(crate) fn on(remedy: &Remedy) -> String {
    let advice = match remedy {
        Remedy::Column => "choose one with --column",
        Remedy::AgainstColumn => "choose one with --against-column",
        Remedy::AnswerColumn => "choose one with --answer-column",
        Remedy::SolutionColumn => "choose one with --solution-column, or give --ignore-solutions",
        Remedy::ReadAsTable => "add --input-format csv",
        Remedy::ReadAsText => "--input-format text reads every whole grid in it",
        Remedy::Notation => {
            "give the digits with --symbols, as in --symbols 012345678 or 0123456789ABCDEF, or the blank with --blanks"
        }
        Remedy::Size => "give the side with --size",
        Remedy::Jigsaw => "if regions follow the cells, add --rules jigsaw",
        Remedy::Boxes(rows, columns) => &format!("add --box {rows}x{columns}"),
        Remedy::OtherSolver => "`ninefold solvers` shows who takes what",
        Remedy::PuzzlesAlone => "--lines writes the puzzles alone",
        Remedy::RowFormat => "--keep-columns needs --format csv or jsonl",
        Remedy::FileOfRows => "--resume needs --output with a CSV or JSONL file",
        Remedy::StartAgain(None) => "leave out --resume to start again",
        Remedy::StartAgain(Some((name, [was, is]))) => {
            &format!("--{name} was {was} and is now {is}; leave out --resume to start again")
        }
        Remedy::Force => FORCE,
        Remedy::Resume => "--resume goes on from there",
        Remedy::Report(results, folder) => &format!(
            "for a report of these rows: ninefold report {} -o {}",
            shown(results),
            shown(folder)
        ),
        Remedy::MoreGuesses => "raise --max-guesses",
        Remedy::MoreTime => "raise --timeout",
        Remedy::LongerStartup => "if it is slow to start, raise --startup",
        Remedy::NoSandbox => "if a program must write outside its folder, add --no-sandbox",
        Remedy::FirstSolution => "add the count, or compare with --limit 1",
        Remedy::ProcessForEach => "--program, in place of --external, runs any program as it is",
    };
    advice.into()
}
