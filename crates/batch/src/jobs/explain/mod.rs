//! Explains every record of the inputs step by step. Text and JSON are written as the steps are
//! made, so a long search takes no memory.

mod explanation;
mod json;
mod options;
mod page;
mod step_source;
mod text;

use std::{fmt, mem};

use ninefold_core::{Grade, Task};
use ninefold_formats::{Carry, Input};
use ninefold_results::{Content, Status, Verdict};
use ninefold_text::shown;

use crate::{
    Error, RunSummary, Runner,
    driver::{Checked, Item, Piece, Problems, Run, Source, Threads, job_summary},
};

pub use self::options::{Candidates, Format, Options};
pub(crate) use self::{
    explanation::{Ending, Subject},
    step_source::StepSource,
};

/// Text is handed to the output when there is this much, and at the end of each puzzle.
const BUFFER_BYTES: usize = 16 << 10;

/// The records that were not explained to the end. It displays as a warning for each.
#[derive(Clone, Debug)]
pub struct Summary {
    run_summary: RunSummary,
}

job_summary!(", and every record was a puzzle and was explained as far as was asked");

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.run_summary.warnings())
    }
}

/// Explains each record in turn, by each solver in turn.
pub fn explain(inputs: &[Input], options: &Options, runner: &Runner) -> Result<Summary, Error> {
    let context = &runner.context();
    let step_sources = StepSource::all(options, Threads::Pool(context))?;
    let request = options.read.request(Carry::Nothing);
    let mut run = Run::open("explain", inputs, request, options.output.as_deref(), context)?;
    if options.se {
        run.for_each_source(Source::require_classic)?;
    }
    run.settings.task = options.status_task();
    let task = &Threads::Pool(context).task(&run.settings.task);
    if options.format == Format::Html {
        check_page(&mut run, options)?;
    }
    run.content = match options.format {
        Format::Text => Content::Text,
        Format::Json => Content::RequestedJson,
        Format::Html => Content::Html,
    };
    let mut output = run.create()?;
    let mut has_written = false;
    let mut remedies = Vec::new();
    let result = run.process(
        |item, checked, piece: &mut Piece<Vec<_>>| piece.data.push(grade(item, checked, task)),
        |Piece { batch, first, data, problems, .. }| {
            let rows = data.drain(..).zip(*first..).take_while(|_| !context.is_cancelled());
            for ((verdict, grade), index) in rows {
                let (source, record) = (&*batch.source, batch.records.get(index));
                let (subject, mut endings) =
                    (Subject { source, record, verdict, grade, is_se: options.se }, Vec::new());
                let mut write = |bytes: &[u8]| context.write(&mut output, bytes);
                if options.format == Format::Html {
                    let page;
                    (page, endings) = page::page(&subject, &step_sources)?;
                    write(page.as_bytes())?;
                } else {
                    for step_source in &step_sources {
                        if mem::replace(&mut has_written, true) && options.format == Format::Text {
                            write(b"\n")?;
                        }
                        endings.push(stream(&subject, step_source, options, &mut write)?);
                        if context.is_cancelled() {
                            break;
                        }
                    }
                }
                remedies.extend(endings.iter().filter_map(|it| it.remedy.clone()));
                remedies.dedup();
                note(&subject, &step_sources, endings, problems);
            }
            Ok(())
        },
    );
    if let Err(error) = result {
        if options.format == Format::Html {
            output.discard();
        }
        return Err(error);
    }
    let mut run_summary = run.finish(output)?;
    run_summary.remedies.extend(remedies);
    let draft = run_summary.draft.as_deref().map(shown);
    run_summary
        .notes
        .extend(draft.map(|it| format!("Interrupted; the steps so far are in {it}\n")));
    Ok(Summary { run_summary })
}

/// Warns of each solver that was stopped, or else of a record without a verdict.
fn note(
    subject: &Subject<'_>,
    step_sources: &[StepSource<'_>],
    endings: Vec<Ending>,
    problems: &mut Problems,
) {
    let mut problem = subject.verdict.problem();
    for (step_source, ending) in step_sources.iter().zip(endings) {
        if let Some(cause) = ending.problem() {
            let name = step_source.name().map_or(String::new(), |name| format!("with {name}, "));
            problems.add(|| subject.place(), &(name + cause));
            problem = None;
        }
    }
    problem.into_iter().for_each(|cause| problems.add(|| subject.place(), cause));
}

/// What is said before the steps, which stop at the first solution.
fn grade(
    item: Item<'_>,
    checked: Option<Checked<'_>>,
    task: &Task<'_>,
) -> (Verdict, Option<Grade>) {
    let verdict = checked.expect("every puzzle is solved").verdict;
    let unique = item.record.puzzle().ok().filter(|_| verdict.status == Status::Unique);
    (verdict, unique.and_then(|puzzle| Grade::of_any(puzzle, task).ok()))
}

/// Writes one solver's steps as they are made.
fn stream(
    subject: &Subject<'_>,
    step_source: &StepSource<'_>,
    options: &Options,
    mut write: impl FnMut(&[u8]) -> Result<(), Error>,
) -> Result<Ending, Error> {
    let (mut buffer, mut ending) = (Vec::new(), Ending::default());
    let is_json = options.format == Format::Json;
    match is_json {
        true => json::begin(subject, step_source, &mut buffer),
        false => text::begin(subject, step_source, &mut buffer),
    }
    let write_step = if is_json { json::step } else { text::step };
    step_source.explain(subject, &mut ending, |puzzle, step| {
        let with_candidates = options.candidates.is_some_and(|when| when.are_shown_for(step));
        write_step(step, puzzle.shape(), with_candidates, &mut buffer);
        if buffer.len() < BUFFER_BYTES {
            return Ok(());
        }
        write(&buffer).map(|()| buffer.clear())
    })?;
    match is_json {
        true => json::end(subject, &ending, &mut buffer),
        false => text::end(&ending, &mut buffer),
    }
    write(&buffer).map(|()| ending)
}

/// Refuses what a page cannot show.
fn check_page(run: &mut Run<'_>, options: &Options) -> Result<(), Error> {
    if options.candidates.is_some() {
        Err(Error::refused("only text and JSON can show the candidates"))
    } else if !run.sources.has_at_most(1) {
        Err(Error::refused("a page plays one puzzle, and the input has more: give one alone"))
    } else {
        Ok(())
    }
}
