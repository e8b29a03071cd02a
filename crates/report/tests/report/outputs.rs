//! The files of a report.

use std::fs;

use crate::fixture::*;

fn figures(desk: &Desk) -> Vec<String> {
    desk.names("out/figures").iter().map(|name| desk.read(&format!("out/figures/{name}"))).collect()
}

#[test]
fn a_comparison_has_every_figure_and_table() {
    let desk = Desk::new();
    let results = desk.save("r.csv", &crowded("set"), |manifest| {
        add_pass(manifest, "mrv", 1, (100, 900));
        add_pass(manifest, "mrv", 2, (100, 500));
    });
    desk.publish(&[results], None);
    assert_eq!(
        desk.names("out"),
        ["figures", "report.html", "speedups.csv", "summary.csv", "tables"]
    );
    let kinds = "cactus clues distributions duels guess_ratios guess_survival guesses slowest speedups \
                 survival threads throughput";
    let expected: Vec<_> = kinds.split(' ').map(|kind| format!("set-{kind}.svg")).collect();
    assert_eq!(desk.names("out/figures"), expected);
    let kinds = [
        "guess_ratios",
        "guesses",
        "matrix",
        "outcomes",
        "ranking",
        "speedups",
        "throughput",
        "times",
    ];
    let tables = kinds.map(|kind| ["md", "tex"].map(|format| format!("set-{kind}.{format}")));
    assert_eq!(desk.names("out/tables"), tables.concat());
    let columns = "dataset,solver,threads,puzzles_per_second,puzzles_per_second_low,\
                   puzzles_per_second_high,basis,rounds,row_puzzles_per_second,puzzles,attempts,\
                   finished,timeouts,wrong,timing,median_ns,p90_ns,p99_ns,max_ns,penalised_mean_ns,\
                   mean_guesses,at_most,at_least,fault,success_rate,timed_attempts,timed_failures,\
                   median_guesses,p90_guesses,p99_guesses,max_guesses,startup_ns,checked_by,\
                   mean_steps,step_ns,shared_puzzles,shared_mean_steps,shared_step_ns\n";
    assert!(desk.read("out/summary.csv").starts_with(columns));
    // The first figure is there in two widths.
    assert_eq!(desk.read("out/report.html").matches("role=\"img\"").count(), expected.len() + 1);
}

#[test]
fn a_marker_lies_where_its_axis_says() {
    let desk = Desk::new();
    desk.report(&[rows("a", 5, 1, |_, _| 1000), rows("b", 5, 1, |_, _| 100_000)].concat());
    let text = desk.read("out/figures/set-throughput.svg");
    let svg = roxmltree::Document::parse(&text).unwrap();
    for label in ["1M", "10k"] {
        let tick = svg.descendants().find(|node| node.is_element() && node.text() == Some(label));
        let x: f64 = tick.unwrap().attribute("x").unwrap().parse().unwrap();
        let mut markers =
            svg.descendants().filter_map(|it| it.attribute("d")).filter(|d| d.ends_with('z'));
        assert!(markers.any(|d| d.starts_with(&format!("M{x:.1} "))), "{label}: {text}");
    }
}

#[test]
fn names_stay_text_in_every_output() {
    let desk = Desk::new();
    let ranking = desk
        .report(&AWKWARD_NAMES[..4].iter().flat_map(|it| crowded(it)).collect::<Vec<_>>())
        .ranking();
    assert!(!ranking.contains(|c: char| c.is_control() && c != '\n'));

    let page = desk.read("out/report.html");
    assert!(!page.contains("<script") && page.contains("a_b&amp;c%"));
    for figure in figures(&desk) {
        let svg = roxmltree::Document::parse(&figure).unwrap();
        assert!(!svg.descendants().any(|node| node.has_tag_name("script")));
    }
    let figure = desk.read("out/figures/script-throughput.svg");
    let svg = roxmltree::Document::parse(&figure).unwrap();
    for name in &AWKWARD_NAMES[..3] {
        assert!(svg.descendants().any(|node| node.text() == Some(name)), "{name}");
    }

    let summary = desk.summary();
    assert!(summary.iter().any(|row| row["dataset"] == "'=1+1" && row["solver"] == "'=1+1"));
    assert!(summary.iter().any(|row| row["solver"] == AWKWARD_NAMES[3]));
    let markdown = desk.read("out/tables/overview.md");
    for cell in ["| &lt;script&gt; |", r"| a\_b&amp;c% |", r#"| \[x\] \| "y" \\ {z}\\n"#] {
        assert_has(&markdown, cell);
    }
    let latex = desk.read("out/tables/overview.tex");
    for cell in [r"\textless{}script\textgreater{} &", r"a\_b\&c\% &", r"{[}x{]} \textbar{}"] {
        assert_has(&latex, cell);
    }
}

#[test]
fn extreme_times_give_finite_figures() {
    for times in [[0, 0], [1, 1], [0, u64::MAX], [u64::MAX, u64::MAX]] {
        let desk = Desk::new();
        let both = |solver| rows(solver, 2, 2, |line, round| times[(line + round) as usize % 2]);
        desk.report(&[both("a"), both("b"), rows("c", 1, 1, |_, _| 7)].concat());
        for output in [desk.read("out/report.html"), desk.read("out/summary.csv")] {
            assert!(!output.contains("NaN") && !output.contains("inf"), "{times:?}");
        }
    }
}

#[test]
fn the_same_results_give_the_same_bytes() {
    let desk = Desk::new();
    let outputs = || {
        desk.report(&crowded("set"));
        (desk.read("out/report.html"), desk.read("out/summary.csv"), figures(&desk))
    };
    assert!(outputs() == outputs());
}

#[test]
fn many_datasets_are_all_summed_up_and_the_first_drawn_in_files_of_their_own() {
    let desk = Desk::new();
    let dataset = |number: u32| {
        let name = char::from_u32(0x4e00 + number).unwrap().to_string();
        let both = [rows("a", 3, 1, fast), rows("b", 3, 1, slow)].concat();
        both.into_iter().map(move |row| Row { dataset: name.clone(), ..row })
    };
    for count in [200, 250] {
        let report = desk.report(&(0..count).flat_map(dataset).collect::<Vec<_>>());
        let page = desk.read("out/report.html");
        assert!(page.len() < 5_000_000);
        assert_eq!(page.contains("Only the first 200 of "), count > 200);
        assert_eq!(desk.names("out/figures").len(), 200 * 10 + 1);
        assert_eq!(desk.summary().len(), 2 * count as usize);
        let last = dataset(count - 1).next().unwrap().dataset;
        assert_has(&desk.read("out/tables/overview.md"), &last);
        assert_has(&report.ranking(), &format!("Averaged over {count} datasets"));
    }
}

#[test]
fn stale_files_go_and_other_peoples_stay() {
    let desk = Desk::new();
    desk.report(&crowded("old"));
    desk.write("out/figures/mine.svg", "<svg/>");
    desk.write("out/figures/keep.svg", desk.read("out/figures/old-cactus.svg"));
    desk.report(&rows("a", 3, 1, fast));
    let names = [desk.names("out/figures"), desk.names("out/tables")].concat();
    let others: Vec<_> = names.iter().filter(|name| !name.starts_with("set-")).collect();
    assert_eq!(others, ["keep.svg", "mine.svg"]);
}

#[test]
fn an_input_is_never_overwritten() {
    let desk = Desk::new();
    let precious = desk.save("out/summary.csv", &rows("a", 3, 1, fast), |_| ());
    let other = desk.save("other.csv", &rows("a", 3, 1, fast), |_| ());
    let solved_from_it = desk.save("third.csv", &rows("a", 3, 1, fast), |manifest| {
        manifest.arguments.push(precious.display().to_string());
    });
    let before = fs::read(&precious).unwrap();
    for (results, baseline) in
        [(&precious, None), (&other, Some(&*precious)), (&solved_from_it, None)]
    {
        let report = load(&[results.into()], baseline).unwrap();
        let error = report.prepare(&desk.path("out/../out"), false).err().unwrap().to_string();
        assert_has(&error, "summary.csv: the report would overwrite this input");
    }
    assert_eq!(fs::read(&precious).unwrap(), before);
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let desk = Desk::new();
    let report = desk.report(&rows("a", 3, 1, fast));
    let error = report.prepare(&desk.write("taken", "a file"), false).err().unwrap().to_string();
    assert_has(&error, &format!("cannot write {}: ", desk.path("taken").display()));
}

#[test]
fn a_narrow_panel_has_several_labels_on_its_axis() {
    let timed = |name| rows(name, 2, 1, |line, _| if line == 1 { 4000 } else { 40_000 });
    let desk = Desk::new();
    desk.report(&["a", "b", "c", "d", "e", "f"].map(timed).concat());
    let text = desk.read("out/figures/set-duels.svg");
    let svg = roxmltree::Document::parse(&text).unwrap();
    let centred = svg.descendants().filter(|it| it.attribute("text-anchor") == Some("middle"));
    let labels: Vec<_> =
        centred.filter_map(|it| it.text()).filter(|it| it.ends_with("µs")).collect();
    assert_eq!(labels, ["1 µs", "10 µs", "100 µs"].repeat(5));
}
