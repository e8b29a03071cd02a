//! No figure or table shows the speed of a faulty solver without its mark.

use std::path::PathBuf;

use crate::fixture::*;

/// `suspect` and two honest solvers on two datasets, of which `adjust` changes the suspect's `set`.
fn save(desk: &Desk, name: &str, threads: &[usize], adjust: impl Fn(&mut Row)) -> PathBuf {
    let honest = [rows("a", 9, 3, slow), rows("b", 9, 3, |line, _| 900_000 + line)].concat();
    let mut suspect = rows("suspect", 10, 3, fast);
    let other = [&suspect[..], &honest].concat().into_iter();
    let other = other.map(|row| Row { dataset: "other".into(), line: row.line + 50, ..row });
    let other = other.map(|row| Row { puzzle: row.puzzle.replacen('.', "9", 1), ..row }).collect();
    suspect.iter_mut().for_each(adjust);
    desk.save(name, &[suspect, honest, other].concat(), |manifest| {
        for (solver, &threads) in threads.iter().flat_map(|it| [("suspect", it), ("a", it)]) {
            add_pass(manifest, solver, threads, (100, 90_000 / threads as u64));
        }
    })
}

fn spoil(row: &mut Row) {
    row.status = if row.line == 2 { "wrong" } else { row.status };
}

/// Only the suspect met line 10, and it contradicts itself there.
fn waver(row: &mut Row) {
    if row.line == 10 {
        row.puzzle = ".".repeat(81);
        row.status = if row.repeat == 1 { "multiple" } else { "unique" };
    }
}

/// What a reader sees of a file: a figure's lettering without its description, or a table's rows
/// without its caption.
fn visible(desk: &Desk, name: &str) -> String {
    let text = desk.read(name);
    if !name.ends_with(".svg") {
        let rows = text.lines().filter(|line| line.starts_with('|') || line.ends_with(r"\\"));
        // LaTeX breaks a long name into lines.
        return rows.collect::<Vec<_>>().join("\n").replace(r"\\", " ");
    }
    let svg = roxmltree::Document::parse(&text).unwrap();
    let texts = svg.descendants().filter(|node| node.has_tag_name("text"));
    let parts = texts.flat_map(|text| text.descendants().filter(|node| node.is_text()));
    parts.filter_map(|part| part.text()).collect::<Vec<_>>().join(" ")
}

/// The figures and tables that name the suspect: those that show `mark`, and those that do not.
fn marked_and_bare(desk: &Desk, mark: &str) -> (Vec<String>, Vec<String>) {
    let in_folder = |folder| desk.names(folder).into_iter().map(move |it| format!("{folder}/{it}"));
    let files = ["out/figures", "out/tables"].into_iter().flat_map(in_folder);
    let files = files.filter(|name| visible(desk, name).contains("suspect"));
    files.partition(|name| visible(desk, name).contains(mark))
}

#[test]
fn every_figure_and_table_marks_a_faulty_solver_on_that_dataset() {
    // The figure of threads has rows for two counts, and curves for more.
    for (adjust, mark, threads) in [
        (spoil as fn(&mut Row), "wrong answers", &[1, 2][..]),
        (waver, "disputed answers", &[1, 2, 4]),
    ] {
        let desk = Desk::new();
        let then = save(&desk, "then.csv", threads, |_| ());
        desk.publish(&[save(&desk, "now.csv", threads, adjust)], Some(&then));
        let (marked, bare) = marked_and_bare(&desk, mark);
        // A change of guesses is not judged, and so has no row.
        let is_elsewhere =
            |name: &String| name.contains("/other-") || name.contains("guess_changes");
        assert!(bare.iter().all(is_elsewhere), "{bare:?}");
        assert!(!marked.iter().any(|name| name.contains("/other-")), "{marked:?}");
        // All but the ratios, which leave it out: thirteen figures, and eight tables in two formats.
        assert_eq!(marked.len(), 13 + 2 * 8, "{marked:?}");
    }
}

#[test]
fn a_fault_on_either_side_of_a_change_is_marked_and_gets_no_verdict() {
    let desk = Desk::new();
    let sound = save(&desk, "sound.csv", &[], |row| row.time_ns *= 3);
    let faulty = save(&desk, "faulty.csv", &[], spoil);
    for (now, then, label) in [
        (&faulty, &sound, "suspect (wrong answers)"),
        (&sound, &faulty, "suspect (wrong answers in the baseline)"),
    ] {
        let ranking = desk.publish(&[now.into()], Some(then)).ranking();
        assert_has(&ranking, &format!("Not judged against the baseline: {label} on set. No other"));
        for table in [ranking, desk.read("out/tables/changes.md")] {
            let row = table
                .lines()
                .find(|line| line.contains(label) && line.contains("row times"))
                .unwrap();
            assert_has(row, "not judged");
        }
        let figure = visible(&desk, "out/figures/changes.svg");
        assert_has(&figure, &label.replace(['(', ')'], ""));
    }
}

#[test]
fn no_name_is_so_long_that_it_pushes_out_its_mark() {
    let mut all = rows(&format!("suspect{}", "W".repeat(300)), 10, 3, fast);
    all.iter_mut().for_each(spoil);
    let desk = Desk::new();
    desk.report(&all);
    let (marked, bare) = marked_and_bare(&desk, "wrong answers");
    assert_eq!((marked.len(), bare), (8 + 2 * 5, Vec::new()));
}
