//! Writes a table as HTML.

use maud::{Markup, html};

use super::table::ReportTable;

impl ReportTable {
    /// `key` gives the symbol that stands before a solver's name.
    pub(crate) fn html(&self, key: impl Fn(&str) -> Markup) -> Markup {
        let class = |is_numeric: bool| is_numeric.then_some("number");
        let (title, notes) = (&self.title, self.notes());
        html! {
            figure.table {
                figcaption { strong { (title) "." } " " (notes) }
                div.scroll tabindex="0" { table {
                    thead { tr { @for column in &self.columns {
                        th scope="col" class=[class(column.is_numeric)] {
                            bdi.name { (column.heading) }
                        }
                    } } }
                    tbody { @for row in &self.rows { tr {
                        @for (cell, column) in row.iter().zip(&self.columns) {
                            td class=[class(column.is_numeric)] {
                                @if let Some(solver) = &cell.solver {
                                    span.solver { (key(solver)) bdi.name { (cell.text) } }
                                } @else if !column.is_numeric {
                                    bdi.name { (cell.text) }
                                } @else { (cell.text) }
                            }
                        }
                    } } }
                } }
            }
        }
    }
}
