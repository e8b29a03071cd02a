//! When the scripts and the docs' recipes fail, and when they stop.
#![cfg(unix)]

use std::{fs, os::unix::fs::PermissionsExt};

use crate::sandbox::*;

const SCRIPTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts");

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", lines(&[TEXTBOOK, &TEXTBOOK[1..]]));
    sandbox
}

/// Writes `./stand-in`, which runs this shell code in the program's place.
fn stand_in(sandbox: &Sandbox, code: &str) {
    sandbox.write("stand-in", format!("#!/bin/sh\n{code}\n"));
    fs::set_permissions(sandbox.path("stand-in"), PermissionsExt::from_mode(0o755)).unwrap();
}

const STARTS: &str = r#"[ "$1" = --version ] && exec ninefold --version"#;

/// The command that runs the parallel script, unless a test in `shards` has told of its lack.
fn parallel(sandbox: &Sandbox) -> Option<String> {
    let command = format!("PARALLEL_HOME=. PARALLEL=-j1 bash '{SCRIPTS}/shards_parallel.sh'");
    (sandbox.shell("command -v parallel").code == 0).then_some(command)
}

#[test]
fn a_shard_counts_only_with_a_finished_manifest_of_its_own_job() {
    let slurm = format!("SLURM_ARRAY_TASK_ID=1 bash '{SCRIPTS}/shards_slurm.sh'");
    for (script, failure) in [(Some(slurm), 2), (parallel(&sandbox()), 1)] {
        let Some(script) = script else { continue };
        for job in ["solve p.txt", "compare p.txt -s mrv --budget 10ms"] {
            let sandbox = sandbox();
            let run = |program, options| {
                sandbox.shell(&format!("NINEFOLD={program} {script} 1 s {job} {options}"))
            };
            stand_in(&sandbox, &format!("{STARTS}; exit 1"));
            run("./stand-in", "").expect(failure, "is not finished");
            run("ninefold", "").expect(0, "80 cells");
            run("ninefold", "--limit 1").expect(failure, "--limit was 2");
            // As the loader ends when glibc is too old.
            run("false", "--limit 1").expect(failure, "false does not start");
            sandbox.shell(r"sed -i.old /finished/s/true/false/ $(find s -name \*.json)");
            run("./stand-in", "").expect(failure, "is not finished");
        }
    }
}

#[test]
fn the_parallel_script_begins_no_shard_after_an_interruption() {
    let sandbox = sandbox();
    let Some(script) = parallel(&sandbox) else { return };
    // Ctrl-C reaches the script and parallel, but not the shards.
    for interruption in ["exit 130", "kill -INT $(cat script) $PARALLEL_PID; sleep 60"] {
        stand_in(&sandbox, &format!("{STARTS}; echo $2 >>begun; {interruption}"));
        sandbox.write("begun", "");
        let run = format!("echo $$ >script; exec env NINEFOLD=./stand-in {script} 3 s solve p.txt");
        sandbox.shell(&run).expect(130, "");
        assert_eq!(sandbox.read("begun"), "--shard=1/3\n");
        assert_eq!(sandbox.shell("ls -A s").stdout, "");
    }
}

#[test]
fn the_measurements_stop_quietly_on_an_interruption() {
    let sandbox = sandbox();
    for interruption in ["exit 130", "kill -INT $PPID; exec sleep 60 >&- 2>&-"] {
        stand_in(&sandbox, interruption);
        let run = sandbox
            .shell(&format!("python3 '{SCRIPTS}/reproduce.py' --ninefold stand-in --only solvers"));
        assert_eq!((run.code, run.stderr.as_str()), (130, ""));
    }
}
