//! Guesses as a result. A made-up row has one for each 9 µs.

use crate::fixture::*;

fn guessing(solver: &str, guesses: impl Fn(u64) -> u64) -> Vec<Row> {
    rows(solver, 40, 2, |line, _| 9000 * guesses(line) + 1)
}

#[test]
fn percentiles_are_nearest_ranks() {
    let desk = Desk::new();
    desk.report(&guessing("a", |line| line));
    let columns = "mean_guesses median_guesses p90_guesses p99_guesses max_guesses";
    assert_eq!(desk.columns("summary", columns), ["20.5 20 36 40 40"]);
}

#[test]
fn a_ratio_pairs_the_grids_and_has_a_jackknife_interval() {
    let desk = Desk::new();
    let (ours, theirs) = (|line| line % 2, |line| line % 5);
    desk.report(
        &[guessing("dlx", ours), guessing("mrv", theirs), guessing("band", |_| 0)].concat(),
    );
    let pairs = desk.columns("speedups", "solver against guess_ratio guess_verdict");
    assert_eq!(pairs, ["band dlx  ", "band mrv  ", "dlx mrv 4 fewer"]);

    let without = |line| ((80 - theirs(line)) as f64 / (20 - ours(line)) as f64).ln();
    let mean = (1..=40).map(without).sum::<f64>() / 40.0;
    let variance = (1..=40).map(|line| (without(line) - mean).powi(2)).sum::<f64>() * 39.0 / 40.0;
    // Student's t for 39 degrees of freedom.
    let expected = 4.0 * (2.022_69 * variance.sqrt()).exp();
    let high: f64 = desk.columns("speedups", "guess_ratio_high")[2].parse().unwrap();
    assert!((high / expected - 1.0).abs() < 1e-4, "{high} against {expected}");
}

#[test]
fn only_like_counts_are_compared() {
    let names = ["band", "mrv", "naive", "mine", "sat", "learn", "dlx", "other"];
    let all =
        Vec::from_iter((1..).zip(names).flat_map(|(count, name)| guessing(name, move |_| count)));
    let compared = |shape: Option<&str>| {
        let desk = Desk::new();
        let results = desk.save("r.csv", &all, |manifest| {
            manifest.built_in.insert("mine".into(), "bitmask".into());
            manifest.outside.entry("dlx".into()).or_default();
            manifest.inputs[0].shape = shape.map(Into::into);
        });
        desk.publish(&[results], None);
        let mut pairs = desk.columns("speedups", "solver against guess_verdict");
        pairs.retain(|pair| !pair.ends_with(' '));
        pairs
    };
    assert_eq!(compared(None), ["band mrv fewer", "naive mine fewer", "sat learn fewer"]);
    // There `band` adds the decisions of `learn` to its guesses.
    assert_eq!(compared(Some("9×9 x")), ["naive mine fewer", "sat learn fewer"]);
}

#[test]
fn two_solvers_that_the_clock_stopped_get_no_verdict_but_two_that_the_guess_limit_stopped_do() {
    for (most, verdict) in [(None, "inconclusive"), (Some(2), "fewer")] {
        let mut all = [guessing("dlx", |_| 2), guessing("mrv", |_| 8)].concat();
        all.iter_mut().filter(|row| row.line == 1).for_each(|row| row.status = "timeout");
        let desk = Desk::new();
        desk.publish(&[desk.save("r.csv", &all, |it| it.task.max_guesses = most)], None);
        assert_eq!(
            desk.columns("speedups", "guess_bound guess_verdict"),
            [format!("capped {verdict}")]
        );
    }
}

#[test]
fn a_change_in_guesses_is_judged_on_shared_grids() {
    let desk = Desk::new();
    let then = desk.save("then.csv", &guessing("a", |_| 3)[..35], |_| ());
    let now = desk.save("now.csv", &guessing("a", |line| if line <= 35 { 6 } else { 14 }), |_| ());
    desk.publish(&[now], Some(&then));
    let columns = "baseline_mean_guesses mean_guesses guess_ratio guess_verdict";
    assert_eq!(desk.columns("changes", columns), ["3 7 0.5 more"]);
}

#[test]
fn figures_with_nothing_to_show_are_left_out() {
    let desk = Desk::new();
    let mut all = [guessing("a", |_| 0), guessing("b", |_| 0)].concat();
    all.retain(|row| row.line % 7 == 0);
    desk.report(&all);
    let files = [desk.names("out/figures"), desk.names("out/tables")].concat();
    assert!(!files.iter().any(|it| it.contains("guess") || it.contains("clues")), "{files:?}");

    desk.report(&[guessing("idle", |_| 0), guessing("busy", |line| line)].concat());
    for kind in ["guesses", "guess_survival"] {
        let figure = desk.read(&format!("out/figures/set-{kind}.svg"));
        assert!(figure.contains(">busy<") && !figure.contains(">idle<"), "{figure}");
    }
}

#[test]
fn a_survival_curve_passes_through_the_share_that_is_left() {
    let desk = Desk::new();
    desk.report(&rows("a", 100, 1, |line, _| if line <= 90 { 1000 } else { 100_000 }));
    let text = desk.read("out/figures/set-survival.svg");
    let svg = roxmltree::Document::parse(&text).unwrap();
    let place = |label, axis| -> f64 {
        let tick = svg.descendants().find(|node| node.is_element() && node.text() == Some(label));
        tick.unwrap().attribute(axis).unwrap().parse().unwrap()
    };
    let curve = svg.descendants().find(|node| node.attribute("stroke-width") == Some("1.7"));
    let mut points = curve.unwrap().attribute("d").unwrap().split(['M', 'L']).filter_map(|point| {
        point.split_once(' ').map(|(x, y)| [x, y].map(|it| it.parse::<f64>().unwrap()))
    });
    // A label's baseline lies a little under its tick.
    let corner = [place("100 µs", "x"), place("10%", "y") - 4.4];
    assert!(points.any(|[x, y]| (x - corner[0]).hypot(y - corner[1]) < 0.3), "{text}");
}
