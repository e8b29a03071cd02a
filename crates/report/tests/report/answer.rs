//! The first screen: the winner, the reason for it, and each caveat once.

use crate::fixture::*;

/// On line `n` it takes `n` times `steps` steps, each of `step_ns`.
pub(crate) fn stepping(solver: &str, lines: u64, steps: u64, step_ns: u64) -> Vec<Row> {
    let all = rows(solver, lines, 2, |line, _| line * steps * step_ns).into_iter();
    all.map(|row| Row { steps: Some(row.line * steps), ..row }).collect()
}

pub(crate) fn textbook() -> Vec<Row> {
    [stepping("naive", 9, 500, 70), stepping("bitmask", 40, 500, 10), stepping("mrv", 80, 5, 30)]
        .concat()
}

/// Ten solvers on five datasets, with time-outs, few puzzles and single rounds among them.
pub(crate) fn ten_solvers() -> Vec<Row> {
    let names = "lanes band logic mrv dlx learn search sat bitmask naive".split(' ');
    let set =
        (1..).zip(names).flat_map(|(place, name)| stepping(name, 66 - 6 * place, place.pow(5), 3));
    let mut set = limited(set.collect());
    set.retain(|row| row.repeat == 1 || row.solver != "naive");
    let copy = |dataset: &'static str| {
        set.iter().map(move |row| Row { dataset: dataset.into(), ..row.clone() })
    };
    ["a", "b", "c", "d", "e"].into_iter().flat_map(copy).collect()
}

#[test]
fn the_reason_is_told_from_the_puzzles_that_all_finished() {
    let desk = Desk::new();
    let ranking = desk.report(&textbook()).ranking();
    assert!(
        ranking.starts_with("On set, mrv was fastest: 16.9 times as fast as bitmask"),
        "{ranking}"
    );
    assert_has(&ranking, "mrv      fills the cell with the fewest options");
    for text in [ranking, desk.read("out/report.html")] {
        assert_has(
            &text,
            "bitmask takes the same number of steps as naive, but each step is 7.00 times as fast. mrv \
             takes 1 step for every 100 that bitmask takes, but each step takes 3.00 times as long.",
        );
    }
    assert_has(&desk.read("out/figures/set-steps.svg"), ">10.0 ns × 2,500 steps†<");
    assert_eq!(
        desk.columns(
            "summary",
            "solver mean_steps step_ns shared_puzzles shared_mean_steps shared_step_ns"
        ),
        ["mrv 202.5 30 18 25 30", "bitmask 10250 10 18 2500 10", "naive 2500 70 18 2500 70"]
    );
}

#[test]
fn solvers_that_count_no_steps_or_finish_nothing_stay_out_of_the_reason() {
    let stuck = limited(stepping("naive", 5, LIMIT_NS, 2));
    let all = [
        stuck,
        stepping("mrv", 40, 5, 30),
        stepping("dlx", 40, 1, 50),
        rows("sat", 40, 2, |_, _| 9),
    ];
    let desk = Desk::new();
    let ranking = desk.report(&all.concat()).ranking();
    assert_has(
        &ranking,
        "dlx takes 1 step for every 5.00 that mrv takes, but each step takes 1.67 times as long. Steps cannot be counted for sat.",
    );
    assert_eq!(
        desk.columns("summary", "solver shared_puzzles"),
        ["sat ", "dlx 80", "mrv 80", "naive "]
    );
    assert_has(&desk.summary()[3]["at_least"], "mean_steps");
}

#[test]
fn a_column_of_steps_in_an_earlier_format_is_the_inputs_own() {
    let desk = Desk::new();
    desk.publish(&[desk.save("r.csv", &textbook(), |it| it.format_version = 2)], None);
    assert_eq!(desk.columns("summary", "mean_steps"), ["", "", ""]);
}

#[test]
fn one_puzzle_gives_a_lead_and_says_why_it_is_unsure() {
    let ranking = Desk::new().report(&[row("a", 1, 1, 1000), row("b", 1, 1, 144_000)]).ranking();
    assert_has(
        &ranking,
        "On set, a was 144 times as fast as b, but it takes more than 1 puzzle to be sure.\n",
    );
}

#[test]
fn datasets_count_alike_and_a_defeat_on_one_is_named() {
    let race = |dataset: &'static str, [a, b]: [u64; 2]| {
        let both = [rows("a", 40, 2, |_, _| a), rows("b", 40, 2, |_, _| b)].concat();
        both.into_iter().map(move |row| Row { dataset: dataset.into(), ..row })
    };
    let mut all = Vec::from_iter(race("quick", [10, 320]).chain(race("slow", [200_000, 100_000])));
    all.extend(race("third", [5, 5]).filter(|row| row.solver == "a"));
    let ranking = Desk::new().report(&all).ranking();
    assert_has(&ranking, "Averaged over 2 datasets, a was fastest: 4.00 times as fast as b");
    assert_has(&ranking, "It was beaten by b on slow.\n");
    assert_has(&ranking, "leaves out the datasets that only some solvers ran: third.");
}

#[test]
fn ten_solvers_fit_a_screen_and_each_caveat_stands_once_with_its_marks() {
    let desk = Desk::new();
    let ranking = desk.report(&ten_solvers()).ranking();
    // `compare` adds up to four lines of its own.
    assert!(ranking.lines().count() <= 21 && ranking.contains("  naive  "), "{ranking}");
    let page = desk.read("out/report.html");
    let caveats =
        ["until it was stopped", "tried the same puzzles", "fewer than 30", "only one round"];
    for (number, caveat) in (1..).zip(caveats) {
        assert_eq!([&page, &ranking].map(|it| it.matches(caveat).count()), [1, 1], "{caveat}");
        let item = page.split(&format!("id=\"caveat-{number}\"")).nth(1).unwrap();
        assert_has(item.split("</li>").next().unwrap(), caveat);
        assert_has(page.split("</figure>").next().unwrap(), &format!("href=\"#caveat-{number}\""));
    }
    assert!(!page.contains("<details open"));
}

#[test]
fn many_solvers_are_cut_to_a_screen() {
    let all = Vec::from_iter(
        (1..=30).flat_map(|place| stepping(&format!("s{place}"), 31 - place, place, 9)),
    );
    let ranking = Desk::new().report(&all).ranking();
    assert!(ranking.lines().count() <= 21 && ranking.contains("and 18 more\n"), "{ranking}");
}
