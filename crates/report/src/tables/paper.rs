//! Writes a table as LaTeX. Nothing is scaled: a table that is too wide is set in blocks,
//! one under the other, which each begin with the columns that name a row.

use std::{collections::HashSet, mem, ops::Range};

use itertools::Itertools;

use super::{
    latex::escape,
    table::ReportTable,
    typeset::{FONT, GAP, WrappedColumn, blocks, widest},
};
use crate::words::{remark, sentences};

/// In points. A two-column `article` has the narrowest columns in common use, of 229.5.
const COLUMN_WIDTH: f64 = 227.0;
/// The same for an `article` in one column, which has 345.
const PAGE_WIDTH: f64 = 342.0;
/// The columns that name a row take no more than this share of the line, and wrap.
const WIDEST_NAMES: f64 = 0.44;
/// A float cannot break across pages, so a longer table goes on in another.
const MOST_LINES: usize = 50;

impl ReportTable {
    /// For a paper it fits one of two columns, and leaves its guide to the paper's text.
    pub(crate) fn latex(&self, stem: &str, caveats: &str, is_for_paper: bool) -> String {
        let line = if is_for_paper { COLUMN_WIDTH } else { PAGE_WIDTH };
        let texts = |column: usize| Vec::from_iter(self.rows.iter().map(|it| &*it[column].text));
        let set =
            |column: usize, room| WrappedColumn::new(&self.columns[column], &texts(column), room);
        let names = 0..self.naming_columns();
        // A column that says the same in every row takes less room as a note.
        let is_short = |it: usize| widest(&[&self.columns[it].heading, texts(it)[0]]) < line / 2.0;
        let is_constant =
            |&it: &usize| self.rows.len() > 1 && texts(it).iter().all_equal() && is_short(it);
        let (mut constant, mut shown): (Vec<_>, Vec<_>) =
            (names.end..self.columns.len()).partition(is_constant);
        if shown.is_empty() {
            shown = mem::take(&mut constant);
        }

        // A short name leaves its room to the others.
        let widths = Vec::from_iter(names.clone().map(|column| widest(&texts(column))));
        let fits =
            |&room: &f64| widths.iter().map(|it| it.min(room)).sum::<f64>() <= WIDEST_NAMES * line;
        let for_a_name = (1..30).rev().map(|step| 5.0 * f64::from(step)).find(fits).unwrap_or(5.0);
        let names = Vec::from_iter(names.map(|column| set(column, for_a_name)));
        let room = line - names.iter().map(|it| it.width() + GAP).sum::<f64>();
        let figures = Vec::from_iter(shown.into_iter().map(|column| set(column, room)));
        let blocks = blocks(&figures, room);
        let same = |&it: &usize| format!("{} {}", self.columns[it].heading, self.rows[0][it].text);
        let same = format!("In every row: {}.", constant.iter().map(same).join("; "));
        let guide = remark(!is_for_paper, &self.guide);
        let note = sentences([guide, remark(!constant.is_empty(), &same), caveats]);

        let height = |row| names.iter().chain(&figures).map(|it| it.height(row)).max().unwrap_or(1);
        let lines = MOST_LINES.saturating_sub((FONT.width(&note) / line) as usize) / blocks.len();
        let mut latex = String::from("% Needs \\usepackage{booktabs}.\n");
        let mut rows = 1..1;
        while rows.end <= self.rows.len() {
            let mut used = height(0) + 2;
            let fits = |&row: &usize| {
                used += height(row);
                used <= lines
            };
            rows =
                rows.end..rows.end + (rows.end..=self.rows.len()).take_while(fits).count().max(1);
            let caption = match (escape(&self.title), rows.start) {
                (title, 1) => format!(r"{{{title}.}}\label{{tab:{stem}}}"),
                (title, _) => format!("{{{title}, continued.}}"),
            };
            let blocks = blocks.iter().map(|it| tabular(names.iter().chain(*it).collect(), &rows));
            latex += &float(&caption, &Vec::from_iter(blocks).join("  \\par\\medskip\n"), &note);
        }
        latex
    }

    /// How many of the first columns it takes to tell the rows apart and to name their solvers.
    fn naming_columns(&self) -> usize {
        let are_enough = |&count: &usize| {
            let names =
                self.rows.iter().map(|row| Vec::from_iter(row[..count].iter().map(|it| &it.text)));
            HashSet::<_>::from_iter(names).len() == self.rows.len()
                && self.rows[0][count].solver.is_none()
        };
        let most = (self.columns.len() - 1).min(3);
        (1..most).find(are_enough).unwrap_or(most)
    }
}

fn tabular(columns: Vec<&WrappedColumn>, rows: &Range<usize>) -> String {
    let line = |row| format!("    {} \\\\\n", columns.iter().map(|it| it.cell(row)).join(" & "));
    let (headings, body) = (line(0), String::from_iter(rows.clone().map(line)));
    let alignments = String::from_iter(columns.iter().map(|column| column.alignment));
    format!(
        r"  \begin{{tabular*}}{{\linewidth}}{{@{{\extracolsep{{\fill}}}}{alignments}@{{}}}}
    \toprule
{headings}    \midrule
{body}    \bottomrule
  \end{{tabular*}}
"
    )
}

fn float(caption: &str, blocks: &str, note: &str) -> String {
    let (note, padding) = (escape(note), GAP / 2.0);
    format!(
        r"\begin{{table}}[htbp]
  \caption{caption}
  \smallskip\fontsize{{8}}{{9.5}}\selectfont\setlength{{\tabcolsep}}{{{padding}pt}}
{blocks}  \par\smallskip\raggedright {note}\par
\end{{table}}
"
    )
}
