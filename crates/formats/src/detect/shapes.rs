//! Reads a sample as puzzles that are not classic.
//!
//! Each side that its lengths suggest is tried. The rules know only classic puzzles, so they see the
//! sample with a classic stand-in for each grid, and the layout that they find then reads the original.

use std::{cmp::Reverse, collections::BTreeSet, sync::Arc};

use bstr::ByteSlice;
use ninefold_core::{Grid, ShapeSpec};

use super::{
    as_written, rehearse,
    rules::{RULES, first_match},
    sides,
};
use crate::{
    error::{Fault, Kind, Lead},
    layouts::{Syntax, drawn, text},
    notation::{
        Spelling, count_line_ends, line_contents, offset_in, shaped::Role, whole_lines, words,
    },
    records::{Records, Sample, with_rules},
    request::{InputFormat, Request},
};

/// One way to read the sample.
pub(super) struct Reading {
    pub(super) syntax: Syntax,
    records: Records,
    /// The lines of the puzzles whose clues do not clash, and of all puzzles.
    score: [usize; 2],
    /// The number of those first puzzles.
    pub(super) sound: usize,
}

/// The best reading. An error means that the sample looks like another shape, and `None` that it does not.
pub(super) fn detect(sample: Sample<'_>, request: &Request) -> Result<Option<Reading>, Fault> {
    let (mut readings, mut fault) = (Vec::new(), None);
    let is_forced = request.notation()?.is_none();
    for (mut spelling, share) in sides::suggested(sample, request)? {
        let is_likely = is_forced || share > 0.33 && spelling.beside == [0; 2];
        spelling.learn_rows(sample.text);
        let spelling = Arc::new(spelling);
        let in_pieces = request.format != Some(InputFormat::Grid);
        let in_rows =
            matches!(request.format, None | Some(InputFormat::Grid)) && request.column.is_none();
        let mut tried = Vec::new();
        for is_drawn in [in_pieces.then_some(false), in_rows.then_some(true)].into_iter().flatten()
        {
            match read(sample, &spelling, is_drawn, request) {
                Ok(reading) => tried.push(reading),
                Err(cause) if is_likely && cause.kind == Kind::NeedsColumn => {
                    fault = fault.or(Some(cause))
                }
                Err(_) => {}
            }
        }
        // Where nothing is read, the layout that cuts the fewest records has seen the grids.
        let best = tried.into_iter().min_by_key(|it| {
            (Reverse(it.score), if it.score[1] > 0 { 0 } else { it.records.len().wrapping_sub(1) })
        });
        let Some(best) = best else { continue };
        let puzzles = best.records.iter().filter(|it| it.puzzle().is_ok()).count();
        // Classic grids with labels, or side by side, clash as a larger one and lack its digits.
        let is_classic = best.sound == 0 && spelling.side > 9 && best.highest_digit() <= 9;
        if puzzles > 0 && (is_forced || 2 * puzzles >= best.records.len() && !is_classic) {
            readings.push(best);
        } else if is_likely {
            // A few cells too many or too few are likelier in a classic puzzle.
            let is_telling = |it: &Fault| {
                is_forced
                    || it.lead.is_some()
                    || spelling.side > 11
                    || spelling.has_marks
                    || sample.text.contains(&b'@')
            };
            fault = fault.or_else(|| best.refusal(&spelling).filter(is_telling));
        }
    }
    let side = |reading: &Reading| reading.syntax.plan.example.shape().side();
    // A line that carries its rules reads under any side, but its solution under its own alone.
    let is_apt = |it: &Reading| it.syntax.plan.spelling.iter().all(|own| own.side == side(it));
    readings.sort_by_key(|it| Reverse((it.score, is_apt(it))));
    match &readings[..] {
        [] => fault.map_or(Ok(None), Err),
        [best, next, ..] if best.score == next.score && side(best) != side(next) => {
            let cause =
                format!("it reads as {0}×{0} puzzles, and as {1}×{1}", side(best), side(next));
            Err(Kind::OtherShape.because(cause).with(Lead::Size))
        }
        [best, ..] if request.symbols.is_none() && best.has_zero_for_a_digit() => {
            let cause = format!(
                "it has 0 but no digit {}, so 0 may be a digit and not a blank",
                side(best)
            );
            Err(Kind::OtherShape.because(cause).with(Lead::Notation))
        }
        _ => Ok(readings.into_iter().next()),
    }
}

/// Gives the puzzles of a classic layout the rules that were asked for.
pub(super) fn add_rules(mut syntax: Syntax, request: &Request) -> Result<Syntax, Fault> {
    if request.shape.has_rules() {
        let mut spelling = Spelling::new(9, request.shape, &request.alphabet()?);
        spelling.has_classic_text = true;
        syntax.plan.example = with_rules(&Grid::EMPTY, &spelling)?;
        syntax.plan.spelling = Some(spelling.into());
    }
    Ok(syntax)
}

fn read(
    sample: Sample<'_>,
    spelling: &Arc<Spelling>,
    is_drawn: bool,
    request: &Request,
) -> Result<Reading, Fault> {
    // With a field for each cell, a table's columns are not those of its disguise.
    let is_wide = !is_drawn && sample.content_lines().any(|line| spelling.is_wide(line));
    let request = &Request {
        format: is_wide.then_some(InputFormat::Lines).or(request.format),
        ..request.clone()
    };
    let disguised = if is_drawn { Vec::new() } else { disguise(sample.text, spelling, is_wide) };
    let build = || {
        let mut syntax = match request.format {
            _ if is_drawn => drawn::syntax(sample, spelling, request),
            Some(InputFormat::Text) => text::syntax(request),
            _ => layout(sample, &disguised, request)?,
        };
        syntax.plan.rule = if is_drawn { "grids" } else { syntax.plan.rule };
        let mut spelling = spelling.clone();
        if syntax.plan.columns.are(request.own_columns) && request.shape == ShapeSpec::default() {
            Arc::make_mut(&mut spelling).is_own = true;
        }
        syntax.cutter.expect(&spelling);
        syntax.plan.spelling = Some(spelling);
        Ok::<_, Fault>(syntax)
    };
    let (records, mut syntax) = (rehearse(build()?, sample, sample.text), build()?);
    let puzzles = || {
        records.iter().filter_map(|record| {
            Some((record.puzzle().ok()?, line_contents(record.body()).count()))
        })
    };
    let sound = || puzzles().filter(|(puzzle, _)| puzzle.clash().is_none());
    let hardest = puzzles().map(|it| it.0).max_by_key(|it| it.to_puzzle().generality());
    syntax.plan.example = hardest.cloned().unwrap_or(syntax.plan.example);
    let score = [sound().map(|it| it.1).sum(), puzzles().map(|it| it.1).sum()];
    Ok(Reading { score, sound: sound().count(), syntax, records })
}

/// The layout of the disguised sample, for the original.
fn layout(sample: Sample<'_>, disguised: &[u8], request: &Request) -> Result<Syntax, Fault> {
    let found = first_match(&RULES, Sample { text: disguised, ..sample }, request);
    let mut syntax = found.expect("the last rule takes any text")?;
    if request.column.is_some()
        && !syntax.plan.has_columns()
        && syntax.plan.format != InputFormat::Json
    {
        return Err("a column was chosen, but this is no table".into());
    }
    let above = count_line_ends(&disguised[..syntax.start]) as usize;
    syntax.start = whole_lines(sample.text, true).take(above).map(|(_, line)| line.length).sum();
    syntax.plan.preamble = as_written(&syntax.plan.preamble, disguised, sample.text);
    Ok(syntax)
}

/// `text` with a classic grid in the place of each of `spelling`'s, and a number for regions.
fn disguise(text: &[u8], spelling: &Spelling, is_wide: bool) -> Vec<u8> {
    let full: [u8; 81] = std::array::from_fn(|at| b'1' + ((at / 9 * 3 + at / 27 + at) % 9) as u8);
    let puzzle: [u8; 81] = std::array::from_fn(|at| if at % 2 == 0 { full[at] } else { b'.' });
    let (mut disguised, mut passed) = (Vec::new(), 0);
    for (span, role) in spelling.pieces(text) {
        let mut before = &text[passed..span.start];
        // A name for each cell is more than a title may have.
        if is_wide
            && passed == 0
            && let Some(names) = line_contents(before).find(|line| is_header(line, spelling.side))
        {
            let (above, rest) = before.split_at(offset_in(before, names));
            disguised.extend([above, b"Header"].concat());
            before = &rest[names.len()..];
        }
        let quote = &b"\""[..usize::from(text[span.start] == b'[' && !before.ends_with(b"\""))];
        let stand_in: &[u8] = match role {
            Role::Puzzle => &puzzle,
            Role::Full => &full,
            Role::Regions => b"0",
        };
        disguised.extend([before, quote, stand_in, quote].concat());
        passed = span.end;
    }
    [&disguised, &text[passed..]].concat()
}

/// Whether a line has a word for each cell, and nearly all differ.
fn is_header(line: &[u8], side: usize) -> bool {
    BTreeSet::from_iter(words(line).map(|(_, word)| word)).len() >= side * side
}

impl Reading {
    /// Why its first bad record is bad.
    fn refusal(&self, spelling: &Spelling) -> Option<Fault> {
        let bad = || self.records.iter().filter(|it| it.puzzle().is_err());
        let record = bad().find(|it| it.body().len() >= spelling.side.pow(2)).or(bad().next())?;
        let (cause, side) = (record.puzzle().err()?, spelling.side);
        let kind = if spelling.has_marks { " pencil marks" } else { "" };
        let fault =
            Kind::OtherShape.because(format!("no puzzle found: as {side}×{side}{kind}, {cause}"));
        let lead = match () {
            _ if spelling.shape.as_ref().err().is_some_and(|it| it == cause) => {
                (!spelling.spec.has_rules()).then_some(Lead::Jigsaw)
            }
            _ if spelling.has_marks => Some(Lead::Size),
            _ => cause.contains(" is not ").then_some(Lead::Notation),
        };
        Some(Fault { lead, ..Fault::at(record.line(), fault) })
    }

    fn highest_digit(&self) -> usize {
        let puzzles = self.records.iter().filter_map(|it| it.puzzle().ok());
        puzzles.filter_map(|it| it.digits().iter().copied().max()).max().map_or(0, usize::from)
    }

    /// Whether the highest digit never occurs, and `0` stands beside another blank or beside all the
    /// other letters.
    fn has_zero_for_a_digit(&self) -> bool {
        let Some(spelling) =
            self.syntax.plan.spelling.as_ref().filter(|it| !it.has_marks && !it.is_own)
        else {
            return false;
        };
        let highest = self.highest_digit();
        let (mut has_zero, mut has_other) = (false, false);
        for text in self.records.iter().map(|it| it.body()).filter(|_| highest < spelling.side) {
            let grids = spelling
                .grids(text)
                .into_iter()
                .filter(|it| it.1 == Role::Puzzle && !text[it.0.clone()].contains_str("@"));
            for word in
                grids.take(1).flat_map(|(span, _)| spelling.words_of_cells(&text[span])).flatten()
            {
                has_zero |= word == b"0";
                has_other |=
                    word != b"0" && spelling.alphabet.digit(word, spelling.side) == Some(0);
            }
        }
        has_zero && (has_other || highest > 9 && highest + 1 == spelling.side)
    }
}
