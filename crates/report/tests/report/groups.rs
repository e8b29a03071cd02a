//! Rows in groups. A made-up row has 20 clues, and as many more as its line is over a multiple of 7.

use std::path::PathBuf;

use ninefold_report::{Report, ReportOptions};

use crate::fixture::*;

fn in_dataset(name: &str, rows: Vec<Row>) -> Vec<Row> {
    rows.into_iter().map(|row| Row { dataset: name.into(), ..row }).collect()
}

/// A result file with a kept column.
fn with_column(desk: &Desk, name: &str, rows: &[Row], value: impl Fn(u64) -> String) -> PathBuf {
    let values = [name.into()].into_iter().chain(rows.iter().map(|row| value(row.line)));
    let text = csv_text(rows);
    let lines = text.lines().zip(values).map(|(line, value)| format!("{line},\"{value}\"\n"));
    desk.write("kept.csv", lines.collect::<String>())
}

#[test]
fn a_group_has_the_mean_and_the_median_of_its_rows_in_all_datasets() {
    let time = |line, _| 9000 * line;
    let all = [rows("a", 14, 2, time), in_dataset("other", rows("a", 7, 2, time))].concat();
    let desk = Desk::new();
    let ranking = desk.publish_by(&[desk.save("r.csv", &all, |_| ())], "Clues", false).ranking();
    let columns = "by group puzzles attempts mean_ns median_ns mean_guesses median_guesses";
    let groups = desk.columns("groups", columns);
    // Lines 7, 14 and 7 have 20 clues.
    assert_eq!((groups.len(), &groups[0][..]), (7, "clues 20 3 6 84000 63000 9.33333 7"));
    assert_has(&ranking, "Mean time by clues:\n  clues");
    assert_has(&desk.read("out/tables/by-clues-mean_time.md"), "| 20 | a | 84.0 µs† |");
    assert_has(&desk.read("out/report.html"), ">by-clues-mean_guesses<");

    desk.report(&all);
    assert!(!desk.path("out/groups.csv").exists());
}

#[test]
fn every_solver_is_judged_on_the_same_mix_of_datasets() {
    // Both take 1 µs and 9 µs, but one has met few of the slow puzzles, and those only once.
    let both = |solver, puzzles, rounds| {
        let slow = in_dataset("slow", rows(solver, puzzles, rounds, |_, _| 9000));
        [rows(solver, 40, 3, |_, _| 1000), slow].concat()
    };
    let desk = Desk::new();
    let results = desk.save("r.csv", &[both("a", 120, 3), both("b", 4, 1)].concat(), |_| ());
    desk.publish_by(&[results], "status", false);
    let groups = desk.columns("groups", "solver puzzles mean_ns median_ns same_puzzles");
    assert_eq!(groups, ["a 160 7000 9000 false", "b 44 7000 9000 false"]);
}

#[test]
fn an_interval_holds_the_true_mean_about_95_times_in_100() {
    let mut random = ninefold_core::Random::new(1, 0);
    let times = Vec::from_iter((0..=12_000).map(|_| 1000 + random.below(8001) as u64));
    let desk = Desk::new();
    let all = rows("a", 12_000, 2, |line, _| times[line as usize]);
    desk.publish_by(
        &[with_column(&desk, "lot", &all, |it| format!("g{}", it % 200))],
        "lot",
        false,
    );
    let ends = |column| desk.columns("groups", column).into_iter().map(|it| it.parse().unwrap());
    let intervals = ends("mean_ns_low").zip(ends("mean_ns_high"));
    let holding =
        intervals.filter(|&(low, high): &(f64, f64)| (low..high).contains(&5000.0)).count();
    assert!((182..=198).contains(&holding), "{holding}");
}

#[test]
fn values_stand_in_their_natural_order_and_many_numbers_make_ranges() {
    let groups = |lines, value: &dyn Fn(u64) -> String| {
        let desk = Desk::new();
        let results = with_column(&desk, "Rating", &rows("a", lines, 1, fast), value);
        desk.publish_by(&[results], "rating", false);
        desk.columns("groups", "group puzzles")
    };
    let of = |values: [&'static str; 5]| groups(5, &move |line| values[line as usize - 1].into());
    assert_eq!(of(["10", "9", "NA", "9.0", "-1,5"]), ["'-1,5 1", "9 2", "10 1", " 1"]);
    assert_eq!(
        of(["hard", "=x", "Easy", "medium", "7"]),
        ["Easy 1", "medium 1", "hard 1", "7 1", "'=x 1"]
    );
    assert_eq!(
        of(["Evil", "level 10", "very_hard", "level 9", "beginner"]),
        ["beginner 1", "very_hard 1", "Evil 1", "level 9 1", "level 10 1"]
    );
    let ranges = groups(100, &|line| line.to_string());
    assert_eq!((ranges.len(), &ranges[1][..]), (20, "6 to 10 5"));
}

#[test]
fn datasets_stand_in_the_order_in_which_they_were_given() {
    let all = ["zeta", "hard", "easy"].map(|name| in_dataset(name, rows("a", 3, 1, fast))).concat();
    let desk = Desk::new();
    desk.publish_by(&[desk.save("r.csv", &all, |_| ())], "dataset", false);
    assert_eq!(desk.columns("groups", "group rank_correlation"), ["zeta ", "hard ", "easy "]);
}

#[test]
fn ordered_groups_get_their_rank_correlation_with_time() {
    let correlation = |values: [&str; 3], times: [u64; 6]| {
        let (desk, all) = (Desk::new(), rows("a", 6, 1, |line, _| times[line as usize - 1]));
        let results =
            with_column(&desk, "level", &all, |line| values[(line as usize - 1) / 2].into());
        desk.publish_by(&[results], "level", false);
        desk.columns("groups", "rank_correlation").remove(0)
    };
    // SciPy's `spearmanr([1, 1, 2, 2, 3, 3], [10, 30, 20, 30, 900, 40])`.
    let times = [10, 30, 20, 30, 900, 40];
    assert_eq!(correlation(["easy", "medium", "hard"], times), "0.788241");
    assert_eq!(correlation(["11.5", "9", "2"], times), "-0.788241");
    assert_eq!(correlation(["red", "green", "blue"], times), "");
    assert_eq!(correlation(["1", "2", "3"], [7; 6]), "");
}

#[test]
fn difficulty_and_size_come_from_the_puzzles_and_a_kept_column_has_another_name() {
    let puzzles = [
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
        &".".repeat(81),
        "12..............",
    ];
    let mut all = rows("a", 4, 1, fast);
    all.iter_mut()
        .zip(puzzles)
        .for_each(|(row, it)| (row.puzzle, row.solution) = (it.into(), "".into()));
    let desk = Desk::new();
    let results = with_column(&desk, "difficulty", &all, |_| "theirs".into());
    desk.write("kept.csv", desk.read("kept.csv").replace(",1,24,", ",1,2,"));
    let ranking = desk.publish_by(&[results], "difficulty,size,input_difficulty", false).ranking();
    let groups = desk.columns("groups", "group puzzles");
    assert_eq!(groups, ["easy 1", "extreme 1", " 2", "4 1", "9 3", "theirs 4"]);
    assert_has(&ranking, "input_difficulty stands for");
    ["not rated", "4×4"].iter().for_each(|it| assert_has(&desk.read("out/report.html"), it));
}

#[test]
fn a_missing_column_or_one_with_too_many_values_is_refused() {
    let desk = Desk::new();
    let results = [with_column(&desk, "serial", &rows("a", 10_001, 1, fast), |it| it.to_string())];
    let error = |by: &str| {
        let options = ReportOptions { by: vec![by.into()], ..ReportOptions::default() };
        Report::load(&results, &options).unwrap_err().to_string()
    };
    assert_has(
        &error("rating"),
        "column named rating; they can be grouped by difficulty, er, size, density, clues, dataset, serial",
    );
    assert_has(&error("serial"), "kept.csv: line 10002: serial has over 10,000 values");
}
