//! Shards of one job, and shards that only look like that.

use std::path::PathBuf;

use ninefold_results::{Manifest, Shard};

use crate::fixture::*;

fn save(desk: &Desk, name: &str, number: u32, adjust: impl FnOnce(&mut Manifest)) -> PathBuf {
    let mut rows = rows("a", 40, 1, fast);
    rows.retain(|row| (row.line - 1) % 4 + 1 == u64::from(number));
    desk.save(&format!("s/{name}.csv"), &rows, |manifest| {
        manifest.shard = Shard::new(number, 4);
        adjust(manifest);
    })
}

/// Four shards, of which `adjust` changes the second.
fn ranking_with(desk: &Desk, adjust: impl Fn(&mut Manifest)) -> String {
    for number in 1..=4 {
        save(desk, &number.to_string(), number, |it| {
            if number == 2 {
                adjust(it)
            }
        });
    }
    desk.publish(&[desk.path("s")], None).ranking()
}

#[test]
fn all_shards_give_the_report_of_one_run() {
    let (split, whole) = (Desk::new(), Desk::new());
    assert_eq!(ranking_with(&split, |_| ()), whole.report(&rows("a", 40, 1, fast)).ranking());
    assert_eq!(split.summary(), whole.summary());
}

#[test]
fn missing_unfinished_and_doubled_shards_are_named_at_the_top() {
    let desk = Desk::new();
    let unfinished = |it: &mut Manifest| (it.finished, it.rows) = (false, None);
    let files = [
        save(&desk, "old", 1, unfinished),
        save(&desk, "1", 1, |_| ()),
        save(&desk, "4", 4, unfinished),
    ];
    let killed = desk.read("s/4.csv");
    desk.write("s/4.csv", &killed[..killed.len() - 30]);
    let ranking = desk.publish(&files, None).ranking();
    let page = desk.read("out/report.html");
    let warnings =
        ["Shards 2-3 of 4 are missing", "Shard 4 of 4 is unfinished", "Shard 1 of 4 is doubled"];
    for (line, warning) in ranking.lines().zip(warnings) {
        assert_has(line, warning);
        assert_has(page.split("id=\"answer\"").next().unwrap(), warning);
    }
    assert_has(&ranking, "old.csv.\n");
    assert_eq!(desk.summary()[0]["attempts"], "19");
}

#[test]
fn one_unfinished_shard_makes_the_job_incomplete() {
    for finished in [true, false] {
        let desk = Desk::new();
        ranking_with(&desk, |it| it.finished = finished);
        assert_eq!(desk.publish(&[desk.path("s")], None).is_complete(), finished);
    }
}

#[test]
fn shards_of_another_job_are_not_merged() {
    let check = |adjust: fn(&mut Manifest), difference| {
        let desk = Desk::new();
        let ranking = ranking_with(&desk, adjust);
        assert_has(&ranking, "Shard 2 of 4 is missing");
        assert_has(&ranking, &format!("2.csv differ in {difference}"));
        assert_eq!(desk.summary().len(), 2);
    };
    check(|it| it.inputs[0].hash = Some("xxh3-128:2".into()), "the contents of set");
    check(|it| it.shard = Shard::new(2, u32::MAX), "the number of shards (4 against 4294967295)");
    check(|it| it.task.limit = 1, "the option limit (2 against 1)");
    check(|it| it.seed = Some(7), "the option seed (none against 7)");
}

#[test]
fn other_processors_are_announced() {
    let ranking = ranking_with(&Desk::new(), |it| it.machine.processor = "Loom".into());
    assert_has(&ranking, "differ in processor (Abacus for shards 1,3-4; Loom for shard 2).");
    let ranking = ranking_with(&Desk::new(), |it| {
        it.resumed_on.push(it.machine.clone());
        it.resumed_on[0].processor = "Loom".into();
    });
    assert_has(&ranking, "differ in processor (Abacus for shards 1-4; Loom for shard 2).");
    let ranking = ranking_with(&Desk::new(), |it| it.threads = vec![8]);
    assert_has(&ranking, "differ in threads used (1 for shards 1,3-4; 8 for shard 2).");
}

#[test]
fn passes_of_shards_make_one_round_in_which_every_puzzle_counts_alike() {
    let desk = Desk::new();
    // For ten puzzles each: 1 ms a puzzle in one shard, 3 ms in the other.
    let files = [(1, 120), (2, 40)].map(|(number, puzzles)| {
        save(&desk, &number.to_string(), number, |it| add_pass(it, "a", 1, (puzzles, 120_000_000)))
    });
    desk.publish(&files, None);
    let summary = &desk.summary()[0];
    assert_eq!([&summary["rounds"], &summary["puzzles_per_second"]], ["1", "500"]);
}
