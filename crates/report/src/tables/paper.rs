//! LaTeX for one column of a paper. Nothing is scaled: a table that is too wide is set in blocks,
//! one under the other, which each begin with the columns that name a row.

use std::{collections::HashSet, mem, ops::Range};

use itertools::Itertools;

use super::{
    latex::{escape, ruled_rows},
    table::ReportTable,
    typeset::{GAP, WrappedColumn, blocks, widest, width},
};
use crate::words::{remark, sentences};

/// In points. A two-column `article` has the narrowest columns in common use, of 229.5.
const LINE_WIDTH: f64 = 227.0;
/// The columns that name a row take no more of the line than this, and wrap.
const WIDEST_NAMES: f64 = 100.0;
/// A float cannot break across pages, so a longer table goes on in another.
const MOST_LINES: usize = 50;

impl ReportTable {
    pub(crate) fn latex_for_paper(&self, stem: &str) -> String {
        let texts = |column: usize| Vec::from_iter(self.rows.iter().map(|it| &*it[column].text));
        let set =
            |column: usize, room| WrappedColumn::new(&self.columns[column], &texts(column), room);
        let names = 0..self.naming_columns();
        // A column that says the same in every row takes less room as a note.
        let is_constant =
            |&it: &usize| self.rows.len() > 1 && texts(it).windows(2).all(|it| it[0] == it[1]);
        let (mut constant, mut shown): (Vec<_>, Vec<_>) =
            (names.end..self.columns.len()).partition(is_constant);
        if shown.is_empty() {
            shown = mem::take(&mut constant);
        }

        // A short name leaves its room to the others.
        let widths = Vec::from_iter(names.clone().map(|column| widest(&texts(column))));
        let fits = |&room: &f64| widths.iter().map(|it| it.min(room)).sum::<f64>() <= WIDEST_NAMES;
        let for_a_name = (1..20).rev().map(|step| 5.0 * f64::from(step)).find(fits).unwrap_or(5.0);
        let names = Vec::from_iter(names.map(|column| set(column, for_a_name)));
        let room = LINE_WIDTH - names.iter().map(|it| it.width() + GAP).sum::<f64>();
        let figures = Vec::from_iter(shown.into_iter().map(|column| set(column, room)));
        let (blocks, note) = (blocks(&figures, room, names.len() == 1), self.note(&constant));

        let height = |row| names.iter().chain(&figures).map(|it| it.height(row)).max().unwrap_or(1);
        let lines = MOST_LINES.saturating_sub((width(&note) / LINE_WIDTH) as usize) / blocks.len();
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
            let caption = self.latex_caption(stem, &format!("{}.", self.title), rows.start == 1);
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

    /// What stands under the table: the `constant` columns, its signs and its cautions.
    fn note(&self, constant: &[usize]) -> String {
        let same = |&it: &usize| format!("{} {}", self.columns[it].heading, self.rows[0][it].text);
        let same = format!("In every row: {}.", constant.iter().map(same).join("; "));
        sentences([remark(!constant.is_empty(), &same), &self.short_notes()])
    }
}

fn tabular(columns: Vec<&WrappedColumn>, rows: &Range<usize>) -> String {
    let cells = |row| columns.iter().map(|column| column.cell(row)).collect();
    let body = ruled_rows([0].into_iter().chain(rows.clone()).map(cells));
    let alignments = String::from_iter(columns.iter().map(|column| column.alignment));
    format!(
        r"  \begin{{tabular*}}{{\linewidth}}{{@{{\extracolsep{{\fill}}}}{alignments}@{{}}}}
{body}  \end{{tabular*}}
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

/// A float for the PDF figure with this stem.
pub(crate) fn figure_float(stem: &str, caption: &str) -> String {
    format!(
        r"% Needs \usepackage{{graphicx}}, and this folder in \graphicspath.
\ifdefined\pdfsuppresswarningpagegroup\pdfsuppresswarningpagegroup=1 \fi
\begin{{figure}}[htbp]
  \centering
  \includegraphics[width=\linewidth,height=0.85\textheight,keepaspectratio]{{{stem}.pdf}}
  \caption{{{}}}\label{{fig:{stem}}}
\end{{figure}}
",
        escape(caption)
    )
}
