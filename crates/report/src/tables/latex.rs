use super::{Content, Table};
use crate::folder::signature;

/// A text column wider than this many characters wraps.
const WIDEST_UNWRAPPED: usize = 24;

impl Table {
    /// A float that shrinks to the line's width if it has to.
    pub(crate) fn latex(&self, stem: &str) -> String {
        let signature = signature(stem);
        let line = |row: &Vec<String>| {
            let cells: Vec<_> = row.iter().map(|cell| escape(cell)).collect();
            format!("    {} \\\\\n", cells.join(" & "))
        };
        let alignment = |(column, width): (&super::Column, usize)| match column.content {
            Content::Number => "r",
            _ if width > WIDEST_UNWRAPPED => "p{12em}",
            _ => "l",
        };
        let alignments: String = self.columns.iter().zip(self.widths()).map(alignment).collect();
        let rows: String = self.rows.iter().map(line).collect();
        let (caption, headings) = (escape(&self.caption()), line(&self.headings()));
        format!(
            r"% {signature}
% Needs \usepackage{{booktabs,graphicx}}.
\begin{{table}}[htbp]
  \centering\small
  \caption{{{caption}}}
  \label{{tab:{stem}}}
  \resizebox{{\ifdim\width>\linewidth\linewidth\else\width\fi}}{{!}}{{%
  \begin{{tabular}}{{{alignments}}}
    \toprule
{headings}    \midrule
{rows}    \bottomrule
  \end{{tabular}}}}
\end{{table}}
"
        )
    }
}

fn escape(text: &str) -> String {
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

        '–' => "--",
        '\u{fffd}' => "?",
        _ => return None,
    })
}
