//! Workbooks, written here as the least XML that a spreadsheet opens.

use std::{
    fs::{self, File},
    io::Write,
    path::Path,
};

use ninefold_formats::{Input, Request};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{expected, outline, puzzles, read};

const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// Style 1 is centred, style 2 has borders, and style 3 a colour.
const STYLES: &str = r#"<styleSheet><fills><fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FFDDDDDD"/></patternFill></fill></fills>
<borders><border/><border><left style="thin"/><right style="thin"/>
<top style="thin"/><bottom style="thin"/></border></borders><cellXfs><xf borderId="0"/>
<xf borderId="0"><alignment horizontal="center"/></xf><xf borderId="1"/><xf fillId="1"/></cellXfs></styleSheet>"#;

/// Each sheet is given as its `<row>` elements, perhaps after what stands before them.
fn write_workbook(path: &Path, sheets: &[String]) {
    let mut zip = ZipWriter::new(File::create(path).unwrap());
    let mut add = |name: &str, text: &str| {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    };
    let each =
        |element: &dyn Fn(usize) -> String| String::from_iter((1..=sheets.len()).map(element));
    let names = each(&|n| format!(r#"<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>"#));
    let links = each(&|n| {
        format!(
            r#"<Relationship Id="r{n}" Type="{OFFICE}/worksheet" Target="worksheets/{n}.xml"/>"#
        )
    });
    add(
        "_rels/.rels",
        &format!(
            r#"<Relationships><Relationship Id="r" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
        ),
    );
    add(
        "xl/workbook.xml",
        &format!(r#"<workbook xmlns:r="{OFFICE}"><sheets>{names}</sheets></workbook>"#),
    );
    add("xl/_rels/workbook.xml.rels", &format!("<Relationships>{links}</Relationships>"));
    add("xl/styles.xml", STYLES);
    for (rows, n) in sheets.iter().zip(1..) {
        let start = if rows.contains("<sheetData>") { "" } else { "<sheetData>" };
        add(
            &format!("xl/worksheets/{n}.xml"),
            &format!("<worksheet>{start}{rows}</sheetData></worksheet>"),
        );
    }
    zip.finish().unwrap();
}

/// A grid whose first cell is in row `top` and column `left`. A blank is the element `blank`.
fn drawn(puzzle: &str, top: usize, left: char, style: u8, blank: &str) -> String {
    let row = |(cells, row): (&[u8], usize)| {
        let cells = cells.iter().zip(left..).map(|(&cell, column)| match cell {
            b'.' => format!(r#"<c r="{column}{row}" s="{style}"{blank}"#),
            _ => format!(r#"<c r="{column}{row}" s="{style}"><v>{}</v></c>"#, char::from(cell)),
        });
        format!(r#"<row r="{row}">{}</row>"#, String::from_iter(cells))
    };
    puzzle.as_bytes().chunks(9).zip(top..).map(row).collect()
}

/// The puzzles of each sheet that is an input, or the first error.
fn read_sheets(sheets: &[String]) -> Result<Vec<Vec<crate::Row>>, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.xlsx");
    write_workbook(&path, sheets);
    let inputs = Input::resolve([&path]).map_err(|error| error.to_string())?;
    inputs.iter().map(|input| read(input, &Request::default())).collect()
}

fn outlines(sheets: &[String]) -> Vec<String> {
    read_sheets(sheets).unwrap().iter().map(|rows| outline(rows)).collect()
}

#[test]
fn grids_are_found_anywhere_in_any_style() {
    for (style, left, top) in [(0, 'A', 1), (1, 'C', 4), (2, 'B', 2), (2, 'P', 30)] {
        let grids = expected()[0]
            .into_iter()
            .enumerate()
            .map(|(at, it)| drawn(it, top + 11 * at, left, style, "/>"));
        assert_eq!(outlines(&[grids.collect()]), ["123"], "style {style} at {left}{top}");
    }
}

#[test]
fn borders_and_colours_show_the_empty_lines_at_an_edge() {
    let is_edge = |cell: usize| cell < 9 || cell.is_multiple_of(9);
    let puzzle = String::from_iter(
        expected()[0][0].char_indices().map(|(at, it)| if is_edge(at) { '.' } else { it }),
    );
    for style in [2, 3] {
        let sheets = read_sheets(&[drawn(&puzzle, 3, 'D', style, "/>")]).unwrap();
        assert_eq!(puzzles(&sheets[0]), [&puzzle]);
    }
}

#[test]
fn a_colour_on_the_clues_alone_is_no_frame() {
    let gap = |(at, cell): (usize, char)| if at / 9 == 4 { '.' } else { cell };
    let puzzle = String::from_iter(expected()[0][0].char_indices().map(gap));
    let sheet = drawn(&puzzle, 1, 'A', 3, "/>").replace(r#" s="3"/>"#, "/>");
    assert_eq!(puzzles(&read_sheets(&[sheet]).unwrap()[0]), [&puzzle]);
}

#[test]
fn grids_side_by_side_are_refused_as_such() {
    let [left, right] =
        [(0, 'A'), (1, 'K')].map(|(at, column)| drawn(expected()[0][at], 1, column, 2, "/>"));
    let rows = left.split_inclusive("</row>").zip(right.split_inclusive("</row>"));
    let joined =
        |(left, right): (&str, &str)| left.replace("</row>", right.split_once('>').unwrap().1);
    let error = read_sheets(&[rows.map(joined).collect()]).unwrap_err();
    assert!(error.contains("side by side"), "{error}");
}

#[test]
fn a_formula_is_its_saved_value() {
    let with_blanks = |blank| [drawn(expected()[0][0], 1, 'A', 0, blank)];
    assert_eq!(outlines(&with_blanks(r#" t="str"><f>""</f><v></v></c>"#)), ["1"]);
    let error = read_sheets(&with_blanks("><f>Z1</f><v></v></c>")).unwrap_err();
    assert!(error.contains("the formula in A1 has no saved value"), "{error}");
}

#[test]
fn a_bad_sheet_costs_no_other() {
    let sheets = expected()[0].map(|puzzle| drawn(puzzle, 1, 'A', 0, "/>"));
    let bad = sheets[1].replacen("<v>", "<v>1", 1);
    assert_eq!(
        outlines(&[sheets[0].clone(), bad, String::new(), sheets[2].clone()]),
        ["1", "x", "3"]
    );
}

#[test]
fn a_changed_byte_gives_an_error_or_the_same_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.xlsx");
    write_workbook(&path, &[drawn(expected()[0][0], 1, 'A', 2, "/>")]);
    let (whole, mut errors) = (fs::read(&path).unwrap(), 0);
    for at in (4..whole.len()).step_by(7) {
        let mut bytes = whole.clone();
        bytes[at] ^= 0x10;
        fs::write(&path, bytes).unwrap();
        match Input::resolve([&path]).ok().and_then(|it| read(&it[0], &Request::default()).ok()) {
            Some(rows) => assert_eq!(outline(&rows), "1", "byte {at}"),
            None => errors += 1,
        }
    }
    assert!(errors > 50, "{errors}");
}

#[test]
fn a_grid_without_borders_fills_the_range_that_its_sheet_declares() {
    let puzzle = ".......3.14..4..";
    let cell = |(at, digit): (usize, char)| {
        let (row, column) = (at / 4 + 1, ['A', 'B', 'C', 'D'][at % 4]);
        format!(r#"<row r="{row}"><c r="{column}{row}"><v>{digit}</v></c></row>"#)
    };
    let rows = String::from_iter(puzzle.char_indices().filter(|it| it.1 != '.').map(cell));
    let sheet = format!(r#"<dimension ref="A1:D4"/><sheetData>{rows}"#);
    assert_eq!(read_sheets(&[sheet]).unwrap()[0][0].puzzle.as_deref(), Ok(puzzle));
}

#[test]
fn numbered_grids_are_not_read_as_larger_ones() {
    for gap in 0..3 {
        let numbered = |(puzzle, number): (&str, usize)| {
            let top = number * (10 + gap);
            let title = format!(r#"<row r="{top}"><c r="B{top}"><v>{number}</v></c></row>"#);
            title + &drawn(puzzle, top + 1, 'B', 0, "/>")
        };
        let error =
            read_sheets(&[expected()[0].into_iter().zip(1..).map(numbered).collect()]).unwrap_err();
        assert!(error.contains("seem to be numbered"), "{error}");
    }
}
