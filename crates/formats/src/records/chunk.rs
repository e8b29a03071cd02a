//! Records that have been cut and wait to be parsed.

use std::sync::Arc;

use ninefold_core::{AnyGrid, Grid, Puzzle};

use super::{
    parse::Parse,
    parsed::{Record, Records},
    scan::Frame,
    values::Values,
};
use crate::notation::{FOREIGN_DIGIT, Notation, Spelling};

impl Frame {
    fn moved(self, by: impl Fn(u32) -> u32) -> Self {
        Self { start: by(self.start), body: by(self.body), end: by(self.end), ..self }
    }
}

/// Some whole records, not yet parsed. It may hold none, if its text is all comments.
#[derive(Clone)]
pub struct Chunk {
    /// The answer below each record, if they are read in pairs.
    pub(crate) answers: Vec<Result<AnyGrid, String>>,
    pub(crate) text: Vec<u8>,
    pub(crate) frames: Vec<Frame>,
    pub(crate) parser: Arc<dyn Parse>,
    pub(crate) notation: Notation,
    pub(crate) spelling: Option<Arc<Spelling>>,
}

impl Chunk {
    /// The number of records.
    pub fn len(&self) -> usize {
        self.frames.len()
    }

    /// Whether there is no record.
    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    pub(crate) fn append(&mut self, later: Self) {
        let offset = self.text.len() as u32;
        self.frames.extend(later.frames.iter().map(|frame| frame.moved(|at| at + offset)));
        self.text.extend(later.text);
    }

    /// Takes off the records from `first` on.
    pub(super) fn split_off(&mut self, first: usize) -> Self {
        let start = self.frames[first].start;
        let frames = self.frames.drain(first..).map(|frame| frame.moved(|at| at - start)).collect();
        let (parser, notation, spelling) =
            (self.parser.clone(), self.notation.clone(), self.spelling.clone());
        Self {
            answers: Vec::new(),
            text: self.text.split_off(start as usize),
            frames,
            parser,
            notation,
            spelling,
        }
    }

    /// Reads each record's puzzle, or finds why it has none.
    pub fn parse(self) -> Records {
        let Self { answers, text, frames, parser, notation, spelling } = self;
        let respelled = (!notation.is_usual()).then(|| notation.respell(&text));
        let parse = |frame: &Frame, values: &mut Values| {
            let (title, body) = (frame.title(&text), frame.body(&text));
            let classic = |values: &mut Values| match &respelled {
                None => parser.parse(title, body, values),
                Some(respelled) => {
                    parse_respelled(&*parser, title, [body, frame.body(respelled)], values)
                }
            };
            let puzzle = match spelling.as_deref() {
                None => classic(values).map(AnyGrid::Classic),
                Some(it) if it.has_classic_text => {
                    classic(values).and_then(|grid| with_rules(&grid, it))
                }
                Some(it) => parser
                    .cells(it, title, body, values)
                    .and_then(|cells| it.puzzle(&cells, body))
                    .map(AnyGrid::Shaped),
            };
            frame.fault.map_or(puzzle, |fault| Err(fault.into()))
        };

        let mut values = Values::default();
        let mut first_values = Vec::with_capacity(frames.len() + 1);
        let mut puzzles = Vec::with_capacity(frames.len());
        let mut ragged_lines = Vec::new();
        for frame in &frames {
            first_values.push(values.count());
            puzzles.push(parse(frame, &mut values));
            if std::mem::take(&mut values.is_ragged) && matches!(puzzles.last(), Some(Ok(_))) {
                ragged_lines.push(frame.line);
            }
        }
        first_values.push(values.count());
        Records {
            text,
            parser: Some(parser),
            notation,
            spelling,
            frames,
            puzzles,
            answers,
            first_values,
            values,
            ragged_lines,
        }
    }
}

impl Record<'_> {
    /// A record of the same input with other text, such as this one [rewritten](crate::Rewriter).
    pub fn with_text(self, text: Vec<u8>) -> Records {
        let Records { parser, notation, spelling, .. } = self.records;
        let end = text.len() as u32;
        Chunk {
            answers: Vec::new(),
            text,
            frames: vec![Frame { start: 0, body: 0, end, line: self.line(), fault: None }],
            parser: parser.clone().expect("a record with text has been parsed"),
            notation: notation.clone(),
            spelling: spelling.clone(),
        }
        .parse()
    }
}

pub(crate) fn with_rules(grid: &Grid, spelling: &Spelling) -> Result<AnyGrid, String> {
    let puzzle = Puzzle::from_digits(spelling.shape.as_ref()?, grid.digits());
    puzzle.map(AnyGrid::Shaped).map_err(|it| it.to_string())
}

fn parse_respelled(
    parser: &dyn Parse,
    title: &[u8],
    texts: [&[u8]; 2],
    values: &mut Values,
) -> Result<Grid, String> {
    parser.add_values(title, texts, values);
    let [text, respelled] = texts;
    parser.parse(title, respelled, &mut Values::default()).map_err(|cause| {
        match text.iter().zip(respelled).any(|(&was, &is)| was != is && is == FOREIGN_DIGIT) {
            true => format!("{cause} (? is a digit that is not among the symbols)"),
            false => cause,
        }
    })
}
