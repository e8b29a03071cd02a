//! Writes a table as HTML.

use maud::{Markup, html};

use super::table::ReportTable;
use crate::svg::Palette;

/// A text that is longer than this many characters wraps.
const LONGEST_UNWRAPPED: usize = 20;

impl ReportTable {
    /// `marks` ends its caption.
    pub(crate) fn html(&self, marks: &Markup, palette: &Palette) -> Markup {
        // The style sheet sets a table as a list on any screen that is too narrow for its class.
        let width: usize = self.widths().iter().map(|it| LONGEST_UNWRAPPED.min(*it) + 2).sum();
        let size = match width {
            ..=40 => "narrow",
            41..=80 => "medium",
            81..=125 => "wide",
            _ => "huge",
        };
        let class = |is_numeric: bool| is_numeric.then_some("number");
        html! {
            figure class={ "table " (size) " " (self.kind) } {
                table {
                    thead { tr { @for column in &self.columns {
                        th scope="col" class=[class(column.is_numeric)] { bdi { (column.heading) } }
                    } } }
                    tbody { @for row in &self.rows { tr {
                        @for (cell, column) in row.iter().zip(&self.columns) {
                            td class=[class(column.is_numeric)] data-heading=(column.heading) {
                                @if let Some(solver) = &cell.solver { (palette.style(solver).key()) }
                                @if !cell.text.is_empty() { bdi { (cell.text) } }
                            }
                        }
                    } } }
                }
                figcaption { strong { (self.title) "." } " " (self.guide) (marks) }
            }
        }
    }
}
