//! Any text: each whole grid in it is a record, and so are cells that nearly make one.

use super::{Cut, Layout, Sample};
use crate::{
    cells::{CellSyntax, Sizer},
    columns::Columns,
    error::Fault,
    records::{Fields, Plan, RECORD_LIMIT, Scan, Split},
    request::{InputFormat, Request},
};

/// The text is scanned in blocks of a fixed size, so that how it arrives changes nothing.
const BLOCK: usize = RECORD_LIMIT / 4;
/// What is found this near to a block's end may go on beyond it.
const MARGIN: usize = 16 << 10;

#[derive(Clone)]
struct Prose(CellSyntax);

pub(crate) fn layout(sample: Sample<'_>, sizer: &Sizer, request: &Request) -> Layout {
    let syntax = sizer.syntax(sizer.size_in_prose(sample.text).unwrap_or(sizer.usual()));
    let mut plan = Plan::new(
        "grids in free text",
        Columns::fixed(&["puzzle", "regions"], request),
        syntax.clone(),
    );
    plan.is_assembled = true;
    plan.columns.kept.iter_mut().for_each(|kept| kept.retain(|&at| at == 0));
    Layout::new(InputFormat::Text, plan, Prose(syntax.clone()), Prose(syntax))
}

impl Cut for Prose {
    /// Passes one block.
    fn cut(&mut self, scan: &mut Scan<'_>) -> Result<(), Fault> {
        let text = scan.rest();
        let (block, settled) = match text.get(..BLOCK) {
            Some(block) => (block, BLOCK - MARGIN),
            None if scan.at_end => (text, text.len()),
            None => return Ok(()),
        };
        let (found, mut passed, mut end) = (self.0.find_grids(block), 0, settled);
        for record in found.chunk_by(|above, below| self.0.is_map(below) && !self.0.is_map(above)) {
            let span = record[0].span.start..record[record.len() - 1].span.end;
            if span.end > settled {
                end = end.min(span.start);
                break;
            }
            scan.skip(span.start - passed);
            scan.take(
                0,
                span.len(),
                (!record[0].is_whole).then_some("cells that make no whole grid"),
            );
            passed = span.end;
        }
        if end == 0 && !text.is_empty() {
            return Err(Fault::at(
                scan.line,
                "rows of cells go on past the limit of 240 KiB for free text",
            ));
        }
        scan.skip(end - passed - usize::from(end > passed && text[end - 1..].starts_with(b"\r\n")));
        Ok(())
    }
}

impl Split for Prose {
    fn split(&self, _: &[u8], body: &[u8], fields: &mut Fields) -> Result<(), String> {
        let found = self.0.find_grids(body).into_iter().filter(|it| it.is_whole);
        found.take(2).for_each(|it| fields.push_assembled(&it.cells_in(body)));
        Ok(())
    }
}
