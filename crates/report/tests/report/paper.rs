//! What `--paper` makes, set by LaTeX in two columns where `pdflatex` is installed.

use std::{env, fs, process::Command};

use ninefold_results::Process;

use crate::fixture::*;

/// Names that `pdflatex` has letters for, among them long ones.
fn results(desk: &Desk) -> std::path::PathBuf {
    let mut all =
        [crowded("set"), crowded("a_rather long & winding name of a dataset.txt")].concat();
    all.retain(|row| row.solver.is_ascii() && row.line <= 12);
    all.iter_mut().step_by(150).for_each(|row| row.status = "wrong");
    desk.save("r.csv", &all, |_| ())
}

/// In points, in a two-column `article`, whose text is 229.5 wide and 550 high.
fn smallest_lettering(svg: &str, floats: &str) -> f64 {
    let svg = roxmltree::Document::parse(svg).unwrap();
    let number = |text: &str| text.parse::<f64>().unwrap();
    let sizes = svg.descendants().filter_map(|it| it.attribute("font-size")).map(number);
    let share =
        sizes.fold(f64::MAX, f64::min) / number(svg.root_element().attribute("width").unwrap());
    let widths = floats.split("viewport=").skip(1).map(|rest| {
        let edges = Vec::from_iter(rest.split([' ', ',']).take(4).map(number));
        (0.85 * 550.0 * edges[2] / (edges[3] - edges[1])).min(229.5)
    });
    share * widths.reduce(f64::min).unwrap()
}

#[test]
fn the_same_results_give_the_same_pdf_files() {
    let desk = Desk::new();
    let results = [desk.save("r.csv", &crate::answer::textbook(), |_| ())];
    let pdfs = || {
        desk.publish_by(&results, "", true);
        let names = desk.names("out/figures").into_iter().filter(|it| it.ends_with(".pdf"));
        Vec::from_iter(names.map(|it| fs::read(desk.path("out/figures").join(it)).unwrap()))
    };
    let first = pdfs();
    assert!(first.len() > 8 && first == pdfs());
}

#[test]
fn every_table_and_figure_fits_one_of_two_columns_unscaled() {
    let desk = Desk::new();
    desk.publish_by(&[results(&desk)], "dataset", true);
    let mut paper = String::from(
        r"\documentclass[twocolumn]{article}\usepackage{booktabs,graphicx}
          \graphicspath{{out/figures/}}\begin{document}",
    );
    for folder in ["out/figures", "out/tables"] {
        for name in desk.names(folder).iter().filter(|name| name.ends_with(".tex")) {
            let float = desk.read(&format!("{folder}/{name}"));
            let is_in_8_points = float.contains(r"\fontsize{8}") && !float.contains("resizebox");
            assert!(is_in_8_points || folder == "out/figures", "{float}");
            if folder == "out/figures" {
                let svg = desk.read(&format!("{folder}/{}", name.replace(".tex", ".svg")));
                assert!(smallest_lettering(&svg, &float) >= 8.0, "{name}: {float}");
            }
            paper += &format!("\\input{{{folder}/{name}}}\\clearpage\n");
        }
    }
    assert_has(&desk.read("out/tables/set-times.tex"), r"\caption{Time per puzzle on set.}");
    desk.write("paper.tex", paper + r"\end{document}");
    let mut latex = Command::new("pdflatex");
    let Ok(run) = latex.args(["-halt-on-error", "paper.tex"]).current_dir(desk.path("")).output()
    else {
        return assert!(env::var_os("CI").is_none(), "CI needs pdflatex");
    };
    let log = String::from_utf8_lossy(&run.stdout);
    assert!(run.status.success(), "{log}");
    let faults = ["Overfull", "too large", "pdfTeX warning"];
    let faults =
        Vec::from_iter(log.lines().filter(|line| faults.iter().any(|it| line.contains(it))));
    assert!(faults.is_empty(), "{faults:#?}\n{log}");
}

#[test]
fn a_pdf_has_its_lettering_but_no_title_and_goes_with_its_report() {
    let desk = Desk::new();
    let results = [desk.save("r.csv", &rows("a", 5, 1, fast), |_| ())];
    desk.publish_by(&results, "", true);
    let pdf = fs::read(desk.path("out/figures/set-throughput.pdf")).unwrap();
    let pdf = String::from_utf8_lossy(&pdf);
    assert!(pdf.starts_with("%PDF") && !pdf.contains("/Font"));
    let other = Desk::new();
    other.publish_by(&[other.save("r.csv", &rows("b", 5, 1, fast), |_| ())], "", true);
    let renamed = fs::read(other.path("out/figures/set-throughput.pdf")).unwrap();
    assert_ne!(pdf, String::from_utf8_lossy(&renamed));
    let numbers = |text: &str, after| -> Vec<f64> {
        let words = text.split(after).nth(1).unwrap().split([' ', ']', '"']);
        words.take(4).map(|word| word.parse().unwrap()).collect()
    };
    let page = numbers(&pdf, "/MediaBox [");
    let picture = numbers(&desk.read("out/figures/set-throughput.svg"), "viewBox=\"");
    // A title takes 29 units.
    assert!(
        (page[3] / page[2] * picture[2] - (picture[3] - 29.0)).abs() < 1.0,
        "{page:?} {picture:?}"
    );

    desk.write("out/figures/set-cactus-mine.pdf", "%PDF");
    desk.publish_by(&results, "", false);
    let others =
        Vec::from_iter(desk.names("out/figures").into_iter().filter(|it| !it.ends_with(".svg")));
    assert_eq!(others, ["set-cactus-mine.pdf"]);
}

#[test]
fn a_time_that_is_lost_in_the_start_up_is_not_blamed_on_unfinished_puzzles() {
    let desk = Desk::new();
    let results = desk.save("r.csv", &rows("a", 40, 1, |_, _| 100_000), |manifest| {
        let process = Process { startup_ns: Some(99_000), ..Process::default() };
        manifest.outside.entry("a".into()).or_default().process = Some(process);
    });
    desk.publish_by(&[results], "", true);
    let table = desk.read("out/tables/set-programs.tex");
    assert_has(&table, "under 9.90");
    assert!(!table.contains("unfinished"), "{table}");
}
