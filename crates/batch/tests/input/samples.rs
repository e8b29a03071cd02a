use crate::*;

#[test]
fn lines_and_tables_give_the_three_puzzles() {
    for name in [
        "dots.txt",
        "cr-only.txt",
        "mixed-line-ends.txt",
        "quizzes-bom.csv",
        "archive.zip",
        "dots.txt.gz",
        "spreadsheet-semicolons.csv",
        "utf16.txt",
        "solution-first.csv",
        "81-columns.csv",
        "forum-ratings.txt",
    ] {
        let rows = read_fixture(&format!("ordinary/{name}")).unwrap();
        assert_eq!(puzzles(&rows), expected()[0], "{name}");
    }
}
