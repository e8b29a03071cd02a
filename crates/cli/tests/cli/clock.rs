//! What a solver is charged for. The arithmetic is tested with a fake clock beside its code. These
//! tests assert only what no speed of the machine can change.
#![cfg(target_os = "linux")]

use crate::{compare::*, plugin, program::add_class, sandbox::*};

/// Runs `command` on one core, which a busy loop also wants.
fn on_a_busy_core(sandbox: &Sandbox, command: &str) -> Run {
    let one_core = "taskset -c $(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)";
    sandbox.shell(&format!(
        "{one_core} sh -c 'while [ ! -e done ]; do :; done' & {one_core} {command}; touch done; wait"
    ))
}

#[test]
fn sleeping_and_work_on_other_threads_count() {
    let sandbox = plugin::sandbox();
    let solvers = "--plugin a=plugin.so:sleeper --plugin b=plugin.so:delegator";
    let run = on_a_busy_core(&sandbox, &format!("ninefold solve p.txt -j 1 {solvers}"));
    let times = Vec::from_iter(run.column("time_ns").iter().map(|it| it.parse::<u64>().unwrap()));
    // Each takes 2 ms.
    assert!(times.len() == 24 && times.iter().all(|&time| time > 1_000_000), "{times:?}");
}

#[test]
fn several_threads_on_a_busy_machine_have_no_throughput() {
    let sandbox = sandbox_with_puzzles();
    let race = "ninefold compare p.txt -o out -s mrv -j 1,2 --repeats 1 --budget 1h";
    let run = on_a_busy_core(&sandbox, race);
    assert_eq!(run.stdout.matches("The machine was busy").count(), 1, "{run:?}");
    assert_eq!(column(&sandbox.read("out/summary.csv"), "threads"), ["1"]);
    assert_eq!(sandbox.manifest(RESULTS)["clock"], "corrected");
}

#[test]
fn a_busy_machine_is_named_where_waits_cannot_be_seen() {
    let sandbox = sandbox_with_puzzles();
    let solver = "--limit 1 --external 'x=while read l; do sleep 0.01; echo timeout; done'";
    let run = on_a_busy_core(&sandbox, &format!("ninefold compare p.txt {BRIEF} -s none {solver}"));
    assert!(run.stdout.contains("some solvers' times include that wait"), "{run:?}");
}

#[test]
fn a_program_ends_when_it_exits_and_what_it_left_is_killed() {
    let sandbox = sandbox_with_puzzles();
    add_class(&sandbox);
    let program = "x=class/cy; sleep 600 & echo $! >>sleepers";
    let solve = format!(
        "ninefold solve p.txt --no-sandbox --layout spaced --timeout 1min --program '{program}'"
    );
    assert_eq!(sandbox.shell(&solve).expect(0, "").column("status"), ["solved"; 12]);
    crate::external::assert_no_sleeper_survives(&sandbox);
}

#[test]
fn a_solver_that_times_out_has_its_peak_memory() {
    let sandbox = plugin::sandbox();
    sandbox.write("p.txt", with_blanks(10));
    sandbox.write("hoard.py", "import time\ninput()\nheld = 'x' * 50_000_000\ntime.sleep(600)\n");
    let solvers = "--plugin a=plugin.so:hoarder --external 'b=python3 hoard.py' \
                   --program 'c=python3 hoard.py; true' --layout line";
    sandbox
        .shell(&format!("ninefold solve p.txt -j 1 -o t.csv --timeout 1s --startup 1s {solvers}"));
    assert_eq!(column(&sandbox.read("t.csv"), "status"), ["timeout"; 3]);
    sandbox.run("report t.csv -o out").expect(0, "");
    let peaks = column(&sandbox.read("out/marks.csv"), "peak_bytes");
    assert!(peaks.iter().all(|it| it.parse::<u64>().unwrap() > 50_000_000), "{peaks:?}");
}
