//! Loads reports in headless Chromium, wide and narrow. `CHROMIUM` names the browser if it is not
//! on the `PATH`.

use std::{
    env,
    io::{self, Write},
    path::PathBuf,
    process::Command,
};

use maud::{PreEscaped, html};
use ninefold_report::{Report, ReportOptions};

use crate::{
    answer::{ten_solvers, textbook},
    fixture::*,
};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
                     --disable-background-networking --disable-component-update \
                     --enable-logging=stderr --timeout=120000 --dump-dom";

fn find_browser() -> Option<PathBuf> {
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let folders = env::var_os("PATH").unwrap_or_default();
    let mut candidates = env::split_paths(&folders).flat_map(|it| names.map(|name| it.join(name)));
    let browser =
        env::var_os("CHROMIUM").map(PathBuf::from).or_else(|| candidates.find(|it| it.is_file()));
    if browser.is_none() {
        assert!(env::var_os("CI").is_none(), "CI needs chromium on the PATH or in CHROMIUM");
        // The test harness would swallow `eprintln!`.
        let notice =
            "\n*** SKIPPED the browser test: put chromium on the PATH or in CHROMIUM ***\n";
        io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    browser
}

fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout.trim_ascii() == b"0")
}

/// What is wrong with the named pages, and what they wrote to the console. `None` if there is no
/// browser.
fn inspect(pages: &[(&str, String)]) -> Option<Vec<String>> {
    let mut command = Command::new(find_browser()?);
    let harness = html! {
        meta charset="utf-8";
        pre #faults {}
        script { (PreEscaped(include_str!("inspect.js"))) }
        @for (name, page) in pages { @for width in [360, 800, 1280] {
            iframe title=(name) width=(width) height="800" srcdoc=(page) {}
        } }
    };
    let desk = Desk::new();
    command.args(FLAGS.split_whitespace()).args(is_root().then_some("--no-sandbox"));
    command.arg(format!("--user-data-dir={}", desk.path("profile").display()));
    let output = command.arg(desk.write("harness.html", harness.0)).output().unwrap();
    let (dom, log) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    let faults = dom.split_once(">BEGIN\n").and_then(|(_, rest)| rest.split_once("\nEND"));
    let (faults, _) = faults.unwrap_or_else(|| panic!("the browser did not load the page:\n{log}"));
    let console = log.lines().filter(|line| line.contains(":CONSOLE"));
    Some(faults.lines().chain(console).map(String::from).collect())
}

fn page_of(rows: &[Row]) -> String {
    let desk = Desk::new();
    desk.report(rows);
    desk.read("out/report.html")
}

fn crowded_page_with_a_baseline() -> String {
    let desk = Desk::new();
    let mut all = [crowded("set"), crowded(AWKWARD_NAMES[7]), crowded(AWKWARD_NAMES[4])].concat();
    all.iter_mut().step_by(200).for_each(|row| row.status = "wrong");
    let results = desk.save("now.csv", &all, |manifest| {
        for threads in [1, 2, 3, 16] {
            add_pass(manifest, "mrv", threads, (100, 90_000 / threads as u64));
        }
    });
    let baseline = Some(desk.save("then.csv", &crowded("set"), |_| ()));
    let by = ["clues", "dataset", "id"].map(String::from).into();
    let report = Report::load(&[results], &ReportOptions { baseline, by, is_for_paper: false });
    report.unwrap().prepare(&desk.path("out"), false).unwrap().commit().unwrap();
    desk.read("out/report.html")
}

#[test]
fn pages_load_with_no_error_no_request_and_no_label_clipped_or_overlapping() {
    let pages = [
        ("crowded", crowded_page_with_a_baseline()),
        ("three solvers", page_of(&textbook())),
        ("ten solvers", page_of(&ten_solvers())),
        ("one solver", page_of(&rows("mrv", 40, 3, fast))),
        ("one puzzle", page_of(&[row("mrv", 1, 1, 5000), row("dlx", 1, 1, 7000)])),
        ("only time-outs", page_of(&limited(rows("naive", 5, 2, |_, _| u64::MAX)))),
    ];
    if let Some(faults) = inspect(&pages) {
        assert!(faults.is_empty(), "{faults:#?}");
    }
}

#[test]
fn the_inspection_sees_each_kind_of_fault() {
    let labels =
        r#"<text x="-9" y="50">left</text><text x="0" y="50">over</text></svg><figcaption>"#;
    let spoilt = page_of(&[row("mrv", 1, 1, 5000)])
        .replace("</svg><figcaption>", labels)
        .replace("</style>", ".table { max-height: 1em } nav { display: none }</style>")
        .replace("<details>", "<details open>")
        .replace("<main>", r#"<main><img src="missing.png"><hr width="2000">"#);
    if let Some(faults) = inspect(&[("spoilt", spoilt)]) {
        for fault in [
            "clipped: left",
            ", over in",
            "too wide",
            "request: IMG",
            ":CONSOLE",
            "cut off: ",
            "start open",
            "scroll away",
        ] {
            assert_has(&faults.join("\n"), fault);
        }
    }
}
