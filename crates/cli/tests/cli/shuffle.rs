use std::collections::HashSet;

use ninefold_core::Grid;

use crate::{
    input::{expected, samples},
    sandbox::*,
};

fn canonical(text: &str) -> Grid {
    text.parse::<Grid>().unwrap().canonical()
}

#[test]
fn the_copies_depend_on_the_seed_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", lines(&[TEXTBOOK, FIVE_SOLUTIONS]).repeat(2500));
    let run = |options| sandbox.run(&format!("shuffle in.txt --copies 5 {options}")).stdout;
    let copies = run("--seed 1 -j 1");
    assert!(copies == run("--seed 1 -j 3") && copies != run("--seed 2 -j 1"));
    assert_eq!(copies.lines().collect::<HashSet<_>>().len(), 25_000);
    let classes: Vec<_> = copies.lines().take(10).map(canonical).collect();
    assert_eq!(classes, [TEXTBOOK, FIVE_SOLUTIONS].map(|it| [canonical(it); 5]).concat());
}

#[test]
fn the_seed_of_a_release_is_the_seed_of_the_next() {
    let run = Sandbox::new().run(&format!("shuffle --seed 1 {TEXTBOOK}"));
    assert_eq!(
        run.stdout,
        "96..8....4.2...158.3.........42...1...75...6.6.54.98.3.8..41.......6.......8.2679\n"
    );
}

#[test]
fn every_layout_gives_equivalents_and_keeps_its_solutions_right() {
    let (sandbox, [puzzles, _]) = (Sandbox::new(), expected());
    let classes: Vec<_> = puzzles.iter().flat_map(|it| [canonical(it); 2]).collect();
    let mut with_solutions = 0;
    for (name, bytes) in samples("ordinary") {
        sandbox.write(&name, bytes);
        sandbox
            .run(&format!("shuffle {name} --seed 1 --copies 2 -o out"))
            .expect(0, "Wrote    6 puzzles");
        let copies = sandbox.run("solve out").column("puzzle");
        assert_eq!(copies.iter().map(|it| canonical(it)).collect::<Vec<_>>(), classes, "{name}");
        assert!(copies.iter().all(|copy| !puzzles.contains(copy)), "{name}");
        let check = sandbox.run("check out");
        assert_ne!(check.code, 1, "{name}");
        with_solutions += usize::from(check.code == 0);
    }
    assert_eq!(with_solutions, 11);
}

#[test]
fn other_columns_are_kept_and_stay_text() {
    let zeros = TEXTBOOK.replace('.', "0");
    let table = format!("id;puzzle;note;solution\n=1;{zeros};\"a;\"\"b\";\n");
    let run = Sandbox::new().pipe("shuffle --seed 1", table).expect(0, "");
    let row = run.stdout.strip_prefix("id;puzzle;note;solution\n'=1;").unwrap();
    assert!(row[..81].bytes().all(|cell| cell.is_ascii_digit()));
    assert_eq!(&row[81..], ";\"a;\"\"b\";\n");
}

#[test]
fn cells_in_columns_and_lists_in_objects_are_transformed() {
    let sandbox = Sandbox::new();
    let cells =
        |grid: &str| grid.replace('.', "0").chars().map(String::from).collect::<Vec<_>>().join(",");
    let (puzzle, solution) = (cells(TEXTBOOK), cells(TEXTBOOK_SOLVED));
    for text in [
        format!("{puzzle},{solution}\n"),
        format!("[{{\"board\": [{puzzle}],\n\"solution\": [{solution}]}}]"),
    ] {
        let copies = sandbox.pipe("shuffle --seed 1 --copies 3", text).expect(0, "").stdout;
        assert!(!copies.replace(' ', "").contains(&solution));
        sandbox.pipe("check", copies).expect(0, "3 correct");
    }
}

#[test]
fn a_bad_record_is_reported_once() {
    let table = format!("puzzle,solution\noops,\n{TEXTBOOK},123\n{TEXTBOOK},{TEXTBOOK_SOLVED}\n");
    let run = Sandbox::new().pipe("shuffle --seed 1 --copies 3", table);
    let run =
        run.expect(1, "stdin:3: column \"solution\": 3 cells").expect(1, "Left out 2 malformed");
    assert_eq!(run.column("puzzle").len(), 3);
}

#[test]
fn unlike_inputs_need_lines() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", format!("id,puzzle\n1,{TEXTBOOK}\n"));
    sandbox.run(&format!("shuffle a.csv {TEXTBOOK}")).expect(2, "--lines");
    assert_eq!(sandbox.run(&format!("shuffle --lines a.csv {TEXTBOOK}")).stdout.len(), 2 * 82);
}

#[test]
fn a_mask_is_moved_and_grids_in_sentences_follow_their_puzzle() {
    let mask =
        |grid: &str| String::from_iter(grid.chars().map(|c| if c == '.' { '0' } else { '1' }));
    let sentence = |puzzle: &str, solution: &str| format!("For {puzzle} I get <a>{solution}</a>.");
    let row = [TEXTBOOK, TEXTBOOK_SOLVED, &mask(TEXTBOOK), &sentence(TEXTBOOK, TEXTBOOK_SOLVED)];
    let table = format!("puzzle,solution,mask,=prompt\n{}\n", row.join(","));
    let copy = &rows(&Sandbox::new().pipe("shuffle --seed 1", table).expect(0, "").stdout)[0];
    assert_ne!(copy["puzzle"], TEXTBOOK);
    assert_eq!(copy["mask"], mask(&copy["puzzle"]));
    assert_eq!(copy["'=prompt"], sentence(&copy["puzzle"], &copy["solution"]));
}

#[test]
fn other_symbols_come_out_as_the_usual_ones() {
    let shifted =
        |grid: &str| Vec::from_iter(grid.chars().map(|c| c.to_digit(10).unwrap_or(0) + 1));
    let usual = |grid: &str| Vec::from_iter(shifted(grid).iter().map(|token| token - 1));
    let object = |cells: &dyn Fn(&str) -> Vec<u32>| {
        let [puzzle, solution] = [TEXTBOOK, TEXTBOOK_SOLVED].map(cells);
        format!(r#"{{"id": 10, "puzzle": {puzzle:?}, "reply": "It is {solution:?}, I think"}}"#)
    };
    let given = Sandbox::new()
        .pipe("shuffle --seed 1 --symbols 2,3,4,5,6,7,8,9,10 --blanks 1", object(&shifted));
    assert_eq!(
        given.expect(0, "").stdout,
        Sandbox::new().pipe("shuffle --seed 1", object(&usual)).stdout
    );
}

#[test]
fn a_column_whose_grid_cannot_be_moved_is_refused_by_name() {
    let drawn = Vec::from_iter(TEXTBOOK.chars().map(|c| c.to_string().replace('.', " "))).join("|");
    let object = format!(
        r#"{{"puzzle": "{TEXTBOOK}", "prompt": "Solve |{drawn}|", "ask": "Do {TEXTBOOK}"}}"#
    );
    let run =
        Sandbox::new().pipe("shuffle --seed 1 -q", object).expect(2, "column \"prompt\" has text");
    assert_eq!(run.stdout, "");
}
