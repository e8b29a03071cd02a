//! Writes a table as LaTeX that shrinks to the width of the line.

use super::table::{Cell, Column, ReportTable};

/// A text column wider than this many characters wraps.
const WIDEST_UNWRAPPED: usize = 24;
/// A float cannot break across pages, so a longer table goes on in another.
const MOST_ROWS: usize = 36;

impl ReportTable {
    pub(crate) fn latex(&self, stem: &str) -> String {
        let alignment = |(column, width): (&Column, usize)| match column.is_numeric {
            true => "r",
            false if width > WIDEST_UNWRAPPED => "p{12em}",
            false => "l",
        };
        let alignments: String = self.columns.iter().zip(self.widths()).map(alignment).collect();
        let float = |(place, rows): (usize, &[Vec<Cell>])| {
            self.float(&self.latex_caption(stem, &self.caption(), place == 0), &alignments, rows)
        };
        let floats: String = self.rows.chunks(MOST_ROWS).enumerate().map(float).collect();
        format!("% Needs \\usepackage{{booktabs,graphicx}}.\n{floats}")
    }

    /// It shrinks to the line's width if it has to.
    fn float(&self, caption: &str, alignments: &str, rows: &[Vec<Cell>]) -> String {
        let escaped = |row: &Vec<Cell>| row.iter().map(|cell| escape(&cell.text)).collect();
        let body = ruled_rows([self.headings()].iter().chain(rows).map(escaped));
        format!(
            r"\begin{{table}}[htbp]
  \centering\small\setlength{{\tabcolsep}}{{4pt}}
  \caption{caption}
  \smallskip
  \resizebox{{\ifdim\width>\linewidth\linewidth\else\width\fi}}{{!}}{{%
  \begin{{tabular}}{{{alignments}}}
{body}  \end{{tabular}}}}
\end{{table}}
"
        )
    }

    /// The argument of `\caption` for a table's first float, which has `text`, or for a later one.
    pub(super) fn latex_caption(&self, stem: &str, text: &str, is_first: bool) -> String {
        match is_first {
            true => format!("{{{}}}\\label{{tab:{stem}}}", escape(text)),
            false => format!("{{{}, continued.}}", escape(&self.title)),
        }
    }
}

/// The headings, which come first, and then the other rows, between the rules of `booktabs`.
pub(super) fn ruled_rows(rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut lines = rows.map(|cells| format!("    {} \\\\\n", cells.join(" & ")));
    let (headings, rows) = (lines.next().unwrap_or_default(), String::from_iter(lines));
    format!("    \\toprule\n{headings}    \\midrule\n{rows}    \\bottomrule\n")
}

pub(super) fn escape(text: &str) -> String {
    let escape = |character| match character {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{character}"),
        // Bare, these would continue the `\\` before them or join into ligatures.
        '[' | ']' | '*' | '-' | '`' => format!("{{{character}}}"),
        _ => symbol(character).map_or_else(|| character.to_string(), String::from),
    };
    text.chars().map(escape).collect()
}

fn symbol(character: char) -> Option<&'static str> {
    Some(match character {
        '\\' => r"\textbackslash{}",
        '~' => r"\textasciitilde{}",
        '^' => r"\textasciicircum{}",
        '<' => r"\textless{}",
        '>' => r"\textgreater{}",
        '|' => r"\textbar{}",
        '"' => r"\texttt{\char34}",
        'µ' => r"$\mu$",
        '×' => r"$\times$",
        '≥' => r"$\geq$",
        '≤' => r"$\leq$",
        '≈' => r"$\approx$",
        '†' => r"$\dagger$",
        '–' => "--",
        '\u{fffd}' => "?",
        _ => return None,
    })
}
