//! Other people's code does no harm, and nothing of the user's is published.
#![cfg(unix)]

use crate::{compare::*, plugin, program::add_class, sandbox::*};

const PATIENT: &str = "--timeout 1min --startup 1min --layout spaced";

/// `class/ann` solves only in an empty folder, and by way of a file. `above` is run first.
fn sandbox(above: &str) -> Sandbox {
    let sandbox = sandbox_with_puzzles();
    add_class(&sandbox);
    let cy = sandbox.path("cy");
    let script = format!(
        "#!/bin/sh\n{above}\n[ -z \"$(ls -A)\" ] && '{}' >solution.txt && cat solution.txt\n",
        cy.display()
    );
    sandbox.shell("mv class/cy .; rm class/*").expect(0, "");
    sandbox.write("class/ann", script);
    sandbox.shell("chmod +x class/ann").expect(0, "");
    sandbox.write("solution.txt", "The teacher's");
    sandbox
}

fn mark(sandbox: &Sandbox, options: &str) -> Run {
    let race = "compare p.txt -o out -s none --programs class -j 2 --repeats 1 --budget 1h";
    sandbox.run(format!("{race} {PATIENT} {options}").trim())
}

#[test]
fn each_attempt_has_an_empty_folder_of_its_own() {
    let sandbox = sandbox("");
    mark(&sandbox, "").expect(0, "each program ran in a fresh folder");
    assert_eq!(values(&rows_of(&sandbox, "ann"), "status"), ["solved"; 12]);
    assert_eq!(sandbox.read("solution.txt"), "The teacher's");
}

#[test]
fn a_command_finds_the_users_files_and_writes_to_copies() {
    let sandbox = sandbox("");
    sandbox
        .shell("mkdir below; cp solution.txt below; echo 'cat \"$@\"' >below/show.sh")
        .expect(0, "");
    let program = "x=grep -q teacher solution.txt && ../cy >solution.txt && cd .. && sh below/../below/show.sh below/solution.txt";
    let run = sandbox
        .shell(&format!("cd below; ninefold solve ../p.txt {PATIENT} --program '{program}'"));
    assert_eq!(run.expect(0, "").column("status"), ["solved"; 12]);
    assert_eq!(sandbox.read("below/solution.txt"), "The teacher's");
}

#[test]
fn a_script_finds_the_folders_above_its_own() {
    let sandbox = sandbox("");
    sandbox.shell("mkdir -p a/b; echo '../../cy' >a/b/run.sh").expect(0, "");
    let solve = format!("cd a/b; ninefold solve ../../p.txt {PATIENT} --program 'x=sh run.sh'");
    assert_eq!(sandbox.shell(&solve).expect(0, "").column("status"), ["solved"; 12]);
}

#[test]
fn the_summary_says_truly_whether_a_program_can_write_elsewhere_and_use_tcp() {
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let elsewhere = Sandbox::new();
    let sandbox = sandbox(&format!(
        "touch '{}'; bash -c ': >/dev/tcp/127.0.0.1/{}'",
        elsewhere.path("left").display(),
        server.local_addr().unwrap().port()
    ));
    for options in ["--sample 1", "--sample 1 --no-sandbox"] {
        let said = mark(&sandbox, options).stderr;
        assert_eq!(
            elsewhere.path("left").exists(),
            !said.contains("could write only there"),
            "{said}"
        );
        assert_eq!(server.accept().is_ok(), !said.contains("could not use TCP"), "{said}");
    }
    assert!(elsewhere.path("left").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_solver_that_eats_memory_gets_a_row_that_says_so() {
    let sandbox = plugin::sandbox();
    sandbox.write("p.txt", with_blanks(10));
    sandbox.write("eat.py", "import time\ninput()\nheld = 'x' * 50_000_000\ntime.sleep(600)\n");
    let solvers = "--plugin a=plugin.so:hoarder --external 'b=python3 eat.py' --program 'c=python3 eat.py; true'";
    let run =
        sandbox.shell(&format!("ninefold solve p.txt -j 1 {PATIENT} --max-memory 40MB {solvers}"));
    assert_eq!(run.column("status"), ["wrong"; 3]);
    let errors = run.column("error");
    assert!(
        errors.iter().all(|it| it.contains("went over its limit of 40.0 MB of memory")),
        "{errors:?}"
    );
    sandbox.run("solve p.txt --max-memory 40").expect(2, "such as 500MB");
}

#[test]
#[cfg(target_os = "linux")]
fn memory_counts_once_however_it_is_shared_and_wherever_it_is_held() {
    let sandbox = sandbox("");
    sandbox.write("p.txt", with_blanks(10));
    let forks = "import multiprocessing, time\nheld = 'x' * 60_000_000\n\
                 multiprocessing.get_context('fork').Pool(6).map(time.sleep, [0.1] * 6)";
    sandbox.write("forks.py", forks);
    sandbox.write("eat.py", "import time\nheld = 'x' * 250_000_000\ntime.sleep(600)");
    let solvers =
        "--program 'a=python3 forks.py && ./cy' --program 'b=(python3 eat.py &); sleep 600'";
    let run =
        sandbox.shell(&format!("ninefold solve p.txt -j 1 {PATIENT} --max-memory 200MB {solvers}"));
    assert_eq!(run.column("status"), ["solved", "wrong"]);
    assert!(run.column("error")[1].contains("went over its limit"));
}

#[test]
fn a_program_that_is_denied_something_is_told_of_the_sandbox() {
    let sandbox = sandbox("echo 'cannot create log: Permission denied' >&2; exit 1");
    assert!(mark(&sandbox, "--sample 1").stderr.contains("add --no-sandbox"));
    assert!(!mark(&sandbox, "--sample 1 --no-sandbox").stderr.contains("add --no-sandbox"));
}

#[test]
fn a_plan_runs_no_command_unless_that_is_allowed() {
    let sandbox = sandbox_with_puzzles();
    let plan = |keys: &str| {
        let settings = "solvers = 'none'\nlimit = 1\nrepeats = 1\nthreads = 1\nbudget = '10ms'";
        sandbox.write("s.toml", format!("{settings}\n{keys}\n[[dataset]]\nfile = 'p.txt'"));
    };
    let external = "external = 'x=touch ran; while read p; do echo timeout; done'";
    plan(&format!("{external}\nprogram = ['y=./y']\nplugin = 'z=z.so:f'\nprograms = 'class'"));
    let mut run = sandbox.run("compare --plan s.toml -o out");
    for part in
        ["external \"x=touch ran;", "\"y=./y\"", "\"z=z.so:f\"", "\"class\"", "--allow-commands"]
    {
        run = run.expect(2, part);
    }
    for key in ["allow-commands", "allow_commands", "force"] {
        plan(&format!("{external}\n{key} = true"));
        sandbox.run("compare --plan s.toml -o out").expect(2, "no such key");
    }
    assert!(!sandbox.path("ran").exists() && !sandbox.path("out").exists());
    plan(external);
    sandbox.run("compare --plan s.toml -o out --allow-commands").expect(0, "");
    assert!(sandbox.path("ran").exists());
}

#[test]
fn only_the_plan_has_a_command_and_no_published_file_has_a_folder() {
    let sandbox = sandbox_with_puzzles();
    sandbox.shell("mkdir -p 'home/ada b'/a 'home/ada b'/b").expect(0, "");
    sandbox.write(
        "home/ada b/s.py",
        "import os\ninput()\nopen(__file__ + '.missing.' + os.environ['TOKEN'])",
    );
    let race = r#"home="$PWD/home/ada b"; cp p.txt "$home/a"; cp p.txt "$home/b"
        ninefold compare "$home"/?/p.txt -o "$home/out" -s mrv -j 1 --repeats 1 --sample 1 --budget 1h \
          --layout line --timeout 1min --startup 1min --external "py=TOKEN=hunter2 python3 '$home/s.py'" \
          --program="once=TOKEN=hunter2 python3 '$home/s.py' --if=missing"
        ninefold report "$home/out" --baseline "$home/out" -o again; mv "$home/out" ."#;
    sandbox.shell(race).expect(0, "s.py.missing");
    let holding = |text| sandbox.shell(&format!("grep -rlF '{text}' out again | sort")).stdout;
    assert_eq!(holding("hunter2"), "out/plan.toml\n");
    assert_eq!(holding("s.py.missing"), "out/results.csv\nout/results.csv.manifest.json\n");
    // The manifest's arguments name the inputs.
    assert_eq!(holding("ada b"), "out/plan.toml\nout/results.csv.manifest.json\n");
    let manifest = sandbox.manifest(RESULTS);
    let hash = manifest["outside"]["py"]["hash"].as_str().unwrap();
    assert!(manifest["arguments"].as_array().unwrap().contains(&format!("py={hash}").into()));
    assert!(sandbox.read("out/report.html").contains(hash));
    assert_eq!(manifest["inputs"][1]["dataset"], "b/p.txt");
}
