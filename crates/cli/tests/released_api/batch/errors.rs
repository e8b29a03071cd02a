//! Real errors, matched by variant.
//!
//! Wording cannot tell one refusal from another here, so each case spoils one thing about a
//! request that succeeds.

use std::{fs, io, num::NonZeroUsize};

use ninefold_batch::{
    Error, Runner, Shard,
    check::{self, Grouping},
    clean::{self, SolutionColumn},
    compare::{self, Entrant},
    dedupe, explain, generate,
    input::Input,
    rate, shuffle, solutions, solve,
};
use ninefold_core::{Difficulty, PuzzleKind, SolverSpec};

use crate::{FIVE_SOLUTIONS, Folder, PUZZLE, SOLUTION, runner};

macro_rules! assert_fails {
    ($result:expr, $error:pat $(if $guard:expr)?) => {
        match $result {
            Err($error) $(if $guard)? => {}
            other => panic!("expected {}, got {other:?}", stringify!($error)),
        }
    };
}

fn band() -> SolverSpec {
    "band".parse().unwrap()
}

/// A table of one row, which has the puzzle and then `rest`.
fn table(folder: &Folder, name: &str, header: &str, rest: &[&str]) -> Vec<Input> {
    folder.input(name, &[header, &format!("{PUZZLE},{}", rest.join(","))])
}

/// Runs every job that reads inputs and writes one file.
fn each_job(inputs: &[Input], folder: &Folder, output: &str) -> [Result<(), Error>; 8] {
    let (runner, output) = (&runner(), || Some(folder.path(output)));
    macro_rules! run {
        ($job:ident, $options:expr) => {
            $job::$job(inputs, &with!($options, output = output()), runner).map(drop)
        };
    }
    let cleaning = with!(clean::Options::default(), dedupe.output = output());
    [
        run!(check, check::Options::default()),
        clean::clean(inputs, &cleaning, runner).map(drop),
        run!(dedupe, dedupe::Options::default()),
        run!(explain, explain::Options::default()),
        run!(rate, rate::Options::default()),
        run!(shuffle, shuffle::Options::new(1)),
        run!(solutions, solutions::Options::default()),
        run!(solve, solve::Options::new(band())),
    ]
}

#[test]
fn every_job_fails_alike_on_bad_inputs_and_outputs() {
    let folder = Folder::new();
    let good = table(&folder, "good.csv", "puzzle,solution", &[SOLUTION]);
    each_job(&good, &folder, "out").into_iter().for_each(Result::unwrap);

    for output in ["good.csv", "out.gz"] {
        for result in each_job(&good, &folder, output) {
            assert_fails!(result, Error::Refused(_));
        }
    }
    for result in each_job(&good, &folder, "missing/out") {
        assert_fails!(result, Error::Output { name, cause, .. }
            if name.contains("out") && cause.kind() == io::ErrorKind::NotFound);
    }

    let prose = folder.input("prose.txt", &["Nothing here is a puzzle."]);
    let ambiguous = table(&folder, "ambiguous.csv", "left,right", &[FIVE_SOLUTIONS]);
    let vanished = folder.input("vanished.txt", &[PUZZLE]);
    fs::remove_file(folder.path("vanished.txt")).unwrap();
    for inputs in [prose, ambiguous, vanished] {
        for result in each_job(&inputs, &folder, "out") {
            assert_fails!(result, Error::Input(_));
        }
    }
}

#[cfg(target_os = "linux")]
mod pipes {
    use std::{io::Write, os::fd::AsRawFd, path::PathBuf};

    use super::*;

    fn path_of(end: &impl AsRawFd) -> PathBuf {
        format!("/dev/fd/{}", end.as_raw_fd()).into()
    }

    #[test]
    fn an_output_without_a_reader_is_closed() {
        let _turn = crate::take_turn();
        let (_, writer) = io::pipe().unwrap();
        let options = with!(generate::Options::new(1, 1), output = Some(path_of(&writer)));
        assert_fails!(generate::generate(&options, &runner()), Error::OutputClosed);
    }

    #[test]
    fn a_stream_is_solved_but_not_resumed() {
        let folder = Folder::new();
        let options = with!(solve::Options::new(band()), output = Some(folder.path("out")));
        let run = |resume| {
            let (reader, mut writer) = io::pipe().unwrap();
            writeln!(writer, "{PUZZLE}").unwrap();
            drop(writer);
            let inputs = Input::resolve([path_of(&reader)]).unwrap();
            solve::solve(&inputs, &with!(options, resume = resume), &runner())
        };
        run(false).unwrap();
        assert_fails!(run(true), Error::Refused(_));
    }
}

#[test]
fn bad_arguments_fail_before_any_job() {
    let folder = Folder::new();
    for arguments in [vec![folder.path("missing")], vec![folder.path("")], vec!["-".into(); 2]] {
        assert_fails!(Input::resolve(arguments).map_err(Error::from), Error::Input(_));
    }
    assert_eq!("2/3".parse().ok(), Shard::new(2, 3));
    for text in ["two", "0/3", "4/3"] {
        assert_fails!(text.parse::<Shard>(), Error::Refused(_));
    }
    assert_fails!(Runner::new(Some(NonZeroUsize::MAX)), Error::Refused(_));
}

#[test]
fn solve_refuses() {
    let (folder, runner) = (Folder::new(), runner());
    let inputs = table(&folder, "in.csv", "puzzle,solution", &[SOLUTION]);
    let run = |options: &solve::Options| solve::solve(&inputs, options, &runner);
    let good = with!(solve::Options::new(band()), output = Some(folder.path("out")));
    let lines = with!(good, format = Some(solve::Format::Lines));
    let resuming = with!(good, resume = true);
    for options in [&lines, &good, &resuming] {
        run(options).unwrap();
    }
    for options in [
        with!(good, output = Some(folder.path("out.json"))),
        with!(lines, keep_columns = true),
        with!(lines, resume = true),
        with!(resuming, output = None),
        with!(resuming, limit = 1),
        with!(resuming, solver = "mrv".parse().unwrap()),
        with!(resuming, shard = Shard::new(1, 2)),
    ] {
        assert_fails!(run(&options), Error::Refused(_));
    }
    assert_fails!(run(&with!(good, read.column = Some("missing".into()))), Error::Input(_));

    let other = folder.input("other.txt", &[FIVE_SOLUTIONS]);
    assert_fails!(solve::solve(&other, &resuming, &runner), Error::Refused(_));

    let manifest = folder.path("out.manifest.json");
    for text in ["no JSON", r#"{"format_version": 1000000}"#] {
        fs::write(&manifest, text).unwrap();
        assert_fails!(run(&resuming), Error::Refused(_));
    }
    fs::remove_file(manifest).unwrap();
    assert_fails!(run(&resuming), Error::Refused(_));
}

#[test]
#[cfg(unix)]
fn solve_refuses_a_file_that_another_run_is_writing() {
    let folder = Folder::new();
    let other_run = fs::File::create(folder.path("out")).unwrap();
    other_run.lock().unwrap();
    let options = with!(solve::Options::new(band()), output = Some(folder.path("out")));
    let result = solve::solve(&folder.input("in.txt", &[PUZZLE]), &options, &runner());
    assert_fails!(result, Error::Refused(_));
}

#[test]
fn compare_refuses() {
    let (folder, runner) = (Folder::new(), runner());
    let inputs = folder.input("in.txt", &[PUZZLE]);
    let run = |options: &compare::Options| compare::compare(&inputs, options, &runner);
    let good = compare::Options::new([band()], folder.path("race"));
    let good = with!(good, threads = vec![NonZeroUsize::MIN], repeats = 1);
    let good = with!(good, budget = Some(std::time::Duration::from_millis(50)));
    run(&good).unwrap();
    let (library, host) = (folder.path("missing.so"), folder.path("missing"));
    for options in [
        with!(good, solvers = Vec::new()),
        with!(good, solvers = vec![band().into(), band().into()]),
        with!(good, solvers = vec![Entrant::from(band()).named("")]),
        with!(good, solvers = vec![Entrant::plugin("absent", library, "solve", host)]),
        with!(good, sample = 0),
        with!(good, repeats = 0),
        with!(good, threads = vec![NonZeroUsize::MAX]),
        with!(good, resume = true, seed = 99),
    ] {
        assert_fails!(run(&options), Error::Refused(_));
    }
    assert_fails!(run(&with!(good, folder = folder.path("in.txt/race"))), Error::Output { .. });
}

#[test]
fn generate_refuses() {
    let (folder, runner) = (Folder::new(), runner());
    let good = with!(generate::Options::new(1, 1), output = Some(folder.path("out")));
    generate::generate(&good, &runner).unwrap();
    for options in [
        with!(good, kind = PuzzleKind::Easy, difficulty = Some(Difficulty::Extreme)),
        with!(good, skip = u64::MAX),
        with!(good, output = Some(folder.path("out.gz"))),
    ] {
        assert_fails!(generate::generate(&options, &runner), Error::Refused(_));
    }
}

#[test]
fn check_and_rate_refuse() {
    let (folder, runner) = (Folder::new(), runner());
    let inputs = table(&folder, "in.csv", "puzzle,solution", &[SOLUTION]);
    let good = with!(check::Options::default(), output = Some(folder.path("out")));
    check::check(&inputs, &good, &runner).unwrap();
    let no_answers = folder.input("bare.txt", &[PUZZLE]);
    let two_answers = table(&folder, "two.csv", "puzzle,left,right", &[SOLUTION, SOLUTION]);
    for (inputs, options) in [
        (&no_answers, good.clone()),
        (&two_answers, good.clone()),
        (&inputs, with!(good, answer_column = Some("missing".into()))),
        (&inputs, with!(good, by = Some(Grouping::Column("missing".into())))),
    ] {
        assert_fails!(check::check(inputs, &options, &runner), Error::Input(_));
    }

    let json = Some(folder.path("out.json"));
    let checking = with!(good, output = json.clone());
    assert_fails!(check::check(&inputs, &checking, &runner), Error::Refused(_));
    let rating = with!(rate::Options::default(), output = json);
    assert_fails!(rate::rate(&inputs, &rating, &runner), Error::Refused(_));
}

#[test]
fn dedupe_and_clean_refuse() {
    let (folder, runner) = (Folder::new(), runner());
    let inputs = table(&folder, "in.csv", "puzzle,solution", &[SOLUTION]);
    let against = table(&folder, "against.csv", "puzzle,solution", &[SOLUTION]);
    let run = |options: &dedupe::Options| dedupe::dedupe(&inputs, options, &runner);
    let good = with!(dedupe::Options::default(), output = Some(folder.path("out")));
    let good = with!(good, against = against, dropped = Some(folder.path("dropped.csv")));
    run(&good).unwrap();
    for dropped in ["out", "in.csv", "against.csv", "dropped.json"] {
        assert_fails!(run(&with!(good, dropped = Some(folder.path(dropped)))), Error::Refused(_));
    }
    assert_fails!(run(&with!(good, against_column = Some("missing".into()))), Error::Input(_));
    let stdin = Input::resolve(["-"]).unwrap();
    let twice = with!(good, against = stdin.clone());
    assert_fails!(dedupe::dedupe(&stdin, &twice, &runner), Error::Refused(_));

    let good = with!(clean::Options::default(), dedupe = good);
    clean::clean(&inputs, &good, &runner).unwrap();
    let two_solutions = table(&folder, "two.csv", "puzzle,left,right", &[SOLUTION, SOLUTION]);
    assert_fails!(clean::clean(&two_solutions, &good, &runner), Error::Input(_));
    let missing = with!(good, solutions = SolutionColumn::Given("missing".into()));
    assert_fails!(clean::clean(&inputs, &missing, &runner), Error::Input(_));
}

#[test]
fn unlike_inputs_are_joined_only_as_lines() {
    let (folder, runner) = (Folder::new(), runner());
    let csv = table(&folder, "in.csv", "puzzle,solution", &[SOLUTION]);
    let unlike = [csv, folder.input("in.txt", &[PUZZLE])].concat();
    let document = |name| folder.input(name, &[&format!("[\"{PUZZLE}\"]")]);
    let documents = [document("a.json"), document("b.json")].concat();

    let options = with!(dedupe::Options::default(), output = Some(folder.path("out")));
    for inputs in [&unlike, &documents] {
        dedupe::dedupe(inputs, &with!(options, lines = true), &runner).unwrap();
        assert_fails!(dedupe::dedupe(inputs, &options, &runner), Error::Refused(_));
    }
    let options = with!(shuffle::Options::new(1), output = Some(folder.path("out")));
    shuffle::shuffle(&unlike, &with!(options, lines = true), &runner).unwrap();
    assert_fails!(shuffle::shuffle(&unlike, &options, &runner), Error::Refused(_));
}
