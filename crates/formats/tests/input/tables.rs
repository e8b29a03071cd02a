//! Tables with one column for the puzzle, or 81.

use crate::*;

fn with_column(column: &str) -> Request {
    Request { column: Some(column.into()), ..Request::default() }
}

fn cells(grid: &str) -> String {
    filled(grid).replace('.', "0").chars().map(String::from).collect::<Vec<_>>().join(",")
}

#[test]
fn the_solution_is_never_the_puzzle() {
    assert_reads(&[
        ("S1,P1\nS2,P2", "12"),
        ("a,b\nS1,P1\nS2,P2", "12"),
        ("Lösung;Rätsel\nS1;P1", "1"),
        ("id,puzzle,solution\n1,P1,S1\nP2,S2\n3,P3,S3", "1x3"),
        ("quizzes,solutions\n4.3E+78,S1\n4.3E+78,S2", "line 2: no puzzle found: 4.3E+78 is"),
        ("4,3E+78;S1\n4,3E+78;S2", "rounded by a spreadsheet"),
        ("puzzle,solution\n,S1\n,S2", "no puzzle found"),
        ("id,solution\n1,S1", "needs a column"),
        ("prediction,puzzle\nP2,P1", "1"),
        ("puzzle,solution\n\"1\",P1,S1\n\"2\",P2,S2", "12"),
    ]);
}

#[test]
fn two_possible_columns_need_a_choice() {
    assert_reads(&[
        ("a,b\nP1,P2", r#"columns "a", "b" could each be the puzzle: needs a column"#),
        ("puzzle_a,puzzle_b\nP1,P2", "needs a column"),
        ("P1,P2", "columns 1, 2 could"),
    ]);
    let chosen = |text, column| read_text(text, &with_column(column)).map(|rows| outline(&rows));
    assert_eq!(chosen("a,b\nP1,P2", "B").unwrap(), "2");
    assert_eq!(chosen("P1 P2\nP3 P1", "2").unwrap(), "21");
    assert_eq!(chosen("puzzle\nP1", "puzzle").unwrap(), "1");
    assert_eq!(chosen("puzzle,solution\nP1,S1", "solution").unwrap(), "?");
    let error = chosen("a,b\nP1,P2", "c").unwrap_err();
    assert_eq!(error, r#"test: there is no column "c"; the columns are "a", "b""#);
}

#[test]
fn a_bad_first_row_is_no_header() {
    assert_reads(&[
        ("4.3E+78,8.6E+80\nP2,S2", "x2"),
        ("oops,S1\nP2,S2", "x2"),
        ("1,oops\n2,P2", "x2"),
        ("id,puzzle\n1,oops\n2,\n3,P3", "xx3"),
        ("Week 3, easy\n\nid,puzzle\nZoe,oops\nAl,P3", "x3"),
        ("Puzzles\nname,text\nZoe,oops\nAl,P3", "x3"),
        ("puzzle,solution\n#NAME?,S1\nP2,S2", "x2"),
    ]);
}

#[test]
fn headers_and_comments_are_not_records() {
    assert_reads(&[
        ("sep=;\n\"id\";\"puzzle\"\n1;P1\n\"id\";\"puzzle\"\n2;P2", "12"),
        ("# made today, by me\n# puzzle,solution\nP1,S1\n#P3,S3\nP2,S2", "12"),
        ("#,puzzle\n#1,P1\n# a remark\n#2,P2\n#3,oops", "12x"),
        (",0,1\n0,P1,S1", "1"),
        ("| id | puzzle |\n|---|:--|\n| 1 | P1 |", "1"),
    ]);
}

#[test]
fn an_unclosed_quote_spoils_only_its_row() {
    assert_reads(&[
        ("puzzle,note\nP1,\"oops\nP2,b\nP3,c", "x23"),
        ("puzzle,note\nP1,\"oops\nP2,b\"\nP3,\"c\"", "x23"),
        ("id,puzzle\n\"1,P1\n\"2\",P2\n3,\"P3", "x2x"),
        ("id,note,puzzle\n1,\"a\nb, c\",P1\n2,\"\nS2\n\",P2", "12"),
        ("puzzle,note\nP1,9\" tall\nP2,\"Escargot\" by Inkala\nP3,", "123"),
    ]);
}

#[test]
fn ragged_rows_lose_no_field() {
    let options = Request { carry: Carry::Others, ..Request::default() };
    let text = format!("id,puzzle,a,b\n{}2,P2\n3,P3,\"x\"\"\",y,z,,", "1,P1,x,y\n".repeat(300));
    let rows = read_text(&text, &options).unwrap();
    assert_eq!([&rows[300].others, &rows[301].others], [&["", ""], &["x\"", "y,z"]]);
}

#[test]
fn a_legacy_encoding_passes_through() {
    let bytes = [b"name,puzzle\nZo\xeb,", expected()[0][0].as_bytes()].concat();
    let mut reader =
        Reader::open(&Input::from_bytes("test", bytes), &Default::default(), &Default::default());
    let records = reader.as_mut().unwrap().next().unwrap().unwrap().parse().unwrap();
    assert_eq!((records.get(0).id(), records.get(0).puzzle().is_ok()), (&b"Zo\xeb"[..], true));
}

#[test]
fn cells_are_found_among_other_columns() {
    let [p1, p2, s1, s2] = ["P1", "P2", "S1", "S2"].map(cells);
    let header = |stem| (1..=81).map(|cell| format!("{stem}{cell}")).collect::<Vec<_>>().join(",");
    assert_reads(&[
        (&format!("0,{p1}\n1,{p2}"), "12"),
        (&format!("#DIV/0!{}\n{p2}", &p1[1..]), "x2"),
        (&format!("{p1},\n{p2},"), "12"),
        (&format!("{}\n{p2}", ["lost"; 81].join(",")), "x2"),
        (&format!("{s1},{p1}\n{s2},{p2}"), "12"),
        (&format!("{p1},S1\n{p2},S2"), "12"),
        (&format!("S1,{p1}\nS2,{p2}"), "12"),
        (&format!("id,{},solution\na,{p1},S1\nb,{p2},S2", header("c")), "12"),
        (&format!("P1,{s1}\nP2,{s2}"), "12"),
        (&format!("4.3E+78,{s1}\n4.3E+78,{s2}"), "rounded by a spreadsheet"),
        (&format!("{s1},4.3E+78\n{s2},4.3E+78"), "rounded by a spreadsheet"),
        (&format!("{p1},4.3E+80\n{p2},4.3E+80"), "12"),
        (&format!("id,{},level\n0,{p1},1\n1,{p2},2", header("c")), "12"),
        (&format!("{}\n{p1}", header("")), "1"),
        (&format!("{}\n{p1}\n{p2},0\n{p2}", &p1[2..]), "x1x2"),
        (&format!("{}\n{}", p1.replace(',', ".0,"), p2.replace(',', ".0,")), "12"),
    ]);
}

#[test]
fn a_number_padded_with_zeros_is_no_puzzle() {
    assert_reads(&[(&format!("id,puzzle\n1,P1\n2,790200860800001{}", "0".repeat(66)), "1x")]);
}

#[test]
fn a_row_without_values_is_not_the_empty_grid() {
    let [p1, p2] = ["P1", "P2"].map(|grid| cells(grid).replace('0', ""));
    let all = |field| [field; 81].join(",");
    let empty = all("");
    assert_reads(&[
        (&format!("{empty}\n{p1}\n{empty}\n{p2}\n{}\n{empty}", all("\"\"")), "12"),
        (&format!("a,{p1}\nb,{empty}\n,{empty}\nc,{p2}"), "1x2"),
        (&format!("{p1},easy\n{empty},hard\n{p2},easy"), "1x2"),
        (&format!("{p1}\n{}\n{p2}", all("NA")), "1x2"),
        (&format!("[\"P1\", [{}]]", all("null")), "1x"),
        (&format!("{p1}\n{}\n{}", all("0"), all(".")), "1??"),
    ]);
    let rows = read_text(&format!("a,{p1}\nb,{empty}"), &Default::default()).unwrap();
    assert_eq!((&*rows[1].id, puzzles(&rows)[1]), ("b", "empty where a grid should be"));
}

#[test]
fn only_so_many_columns_of_one_name_are_kept() {
    let table = |count| format!("puzzle{}\nP1{}", ",note".repeat(count), ",x".repeat(count));
    let keeping = Request { carry: Carry::Others, ..Request::default() };
    assert_eq!(read_text(&table(1000), &keeping).unwrap()[0].others.len(), 1000);
    let error = read_text(&table(1001), &keeping).unwrap_err();
    assert_eq!(error, r#"test: more than 1,000 columns are named "note": too many to keep"#);
    assert_reads(&[(&table(1001), "1")]);
}
