use crate::{compare::*, sandbox::*};

pub(crate) fn sandbox() -> Sandbox {
    let sandbox = sandbox_with_puzzles();
    sandbox.write("plugin.c", include_str!("../fixtures/plugin.c"));
    sandbox.shell("cc -shared -fPIC -pthread -o plugin.so plugin.c").expect(0, "");
    sandbox
}

/// Enters each function under its own name.
fn race(sandbox: &Sandbox, symbols: &[&str], options: &str) -> Run {
    let plugins: String =
        symbols.iter().map(|it| format!(" --plugin {it}=plugin.so:{it}")).collect();
    sandbox.run(&format!("compare p.txt --startup 1min {options}{plugins}"))
}

#[test]
fn plug_ins_agree_with_a_built_in_solver_on_any_number_of_threads() {
    let sandbox = sandbox();
    let clash = format!("55{}", &with_blanks(9)[2..]);
    sandbox.write("p.txt", lines(&[TEXTBOOK, FIVE_SOLUTIONS, UNSOLVABLE, &clash]));
    let symbols = ["honest", "reticent", "strict", "counter", "chatty"];
    let options = "-o out -s naive --repeats 1 -j 1,3 --budget 1h --timeout 1min --as-given";
    race(&sandbox, &symbols, options).expect(0, "");
    for symbol in symbols {
        let statuses = values(&rows_of(&sandbox, symbol), "status");
        assert_eq!(statuses, ["unique", "multiple", "unsolvable", "conflict"], "{symbol}");
    }
    let guesses = |solver| values(&rows_of(&sandbox, solver)[..3], "guesses");
    assert_eq!(guesses("honest"), guesses("naive"));
    assert_eq!(guesses("reticent"), [""; 3]);
    assert_eq!(rows_of(&sandbox, "reticent")[0]["solution"], TEXTBOOK_SOLVED);
}

#[test]
fn a_fault_in_a_batch_is_charged_to_its_puzzle() {
    let sandbox = sandbox();
    let options = format!("{BRIEF} -s none --timeout 1min");
    race(&sandbox, &["crash", "quit", "lie"], &options).expect(1, "");
    for (symbol, error) in
        [("crash", "SIGABRT"), ("quit", "status: 0"), ("lie", "failed the check")]
    {
        assert_only_the_target_failed(&rows_of(&sandbox, symbol), "wrong", error);
    }
}

#[test]
fn a_hang_in_a_batch_is_charged_to_its_puzzle() {
    let sandbox = sandbox();
    race(&sandbox, &["hang"], &format!("{BRIEF} -s none --timeout 700ms")).expect(0, "");
    assert_only_the_target_failed(&rows_of(&sandbox, "hang"), "timeout", "within 700 ms");
    assert_ne!(sandbox.manifest(RESULTS)["comparison"]["throughput"][0]["failures"], 0);
}

#[test]
fn a_crash_in_the_warm_up_costs_no_puzzle_on_any_thread() {
    let sandbox = sandbox();
    let solve = "solve p.txt -j 3 --timeout 1min --startup 1min --plugin x=plugin.so:picky";
    assert_eq!(sandbox.run(solve).expect(0, "").column("status"), ["unique"; 12]);
}

#[test]
fn a_missing_symbol_is_refused() {
    let sandbox = sandbox();
    race(&sandbox, &["absent"], BRIEF).expect(2, "solver absent: cannot load it");
    assert!(!sandbox.path("out").exists());
}

#[test]
fn a_library_that_only_counts_is_marked_so() {
    let sandbox = sandbox();
    let options = format!("{BRIEF} -s none --timeout 1min");
    let run =
        race(&sandbox, &["counter", "strict"], &options).expect(0, "only its counts are checked");
    assert!(
        run.stdout.contains("counter (checked by count only)")
            && !run.stdout.contains("strict (checked")
    );
    assert_eq!(values(&rows_of(&sandbox, "counter"), "solution"), [""; 12]);
    assert!(sandbox.read("out/figures/p-throughput.svg").contains("count only"));
    let summary = rows(&sandbox.read("out/summary.csv"));
    assert!(summary.iter().all(|it| (it["checked_by"] == "count") == (it["solver"] == "counter")));
}

#[test]
fn a_library_may_be_moved_but_a_rebuilt_one_is_another_solver() {
    let sandbox = sandbox();
    let jobs = [format!("compare p.txt {BRIEF} -s none"), "solve p.txt -o s.csv".into()];
    let resume = |job, library| {
        sandbox.run(&format!(
            "{job} --timeout 1min --startup 1min --resume --plugin x={library}:honest"
        ))
    };
    sandbox
        .shell("cp plugin.so moved.so; cc -O1 -shared -fPIC -o rebuilt.so plugin.c")
        .expect(0, "");
    for job in &jobs {
        resume(job, "plugin.so").expect(0, "");
        resume(job, "moved.so").expect(0, "");
        resume(job, "rebuilt.so").expect(2, "the solver x has changed");
    }
}

#[test]
fn solve_runs_a_library_over_a_whole_file_in_order() {
    let sandbox = sandbox();
    sandbox.write("many.txt", sandbox.read("p.txt").repeat(300) + "12\n" + FIVE_SOLUTIONS);
    let solve =
        |solver| sandbox.run(&format!("solve many.txt -j 3 --startup 1min {solver}")).expect(1, "");
    let (ours, theirs) = (solve("-s naive"), solve("--plugin x=plugin.so:strict"));
    for column in ["line", "status", "solution", "guesses"] {
        assert_eq!(theirs.column(column), ours.column(column), "{column}");
    }
    let both = sandbox.run("solve p.txt --plugin a=plugin.so:honest -s dlx").expect(0, "");
    assert_eq!(both.column("solver"), ["dlx", "a"].repeat(12));
}
