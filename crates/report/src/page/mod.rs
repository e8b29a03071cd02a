//! `report.html`: one file with no script and nothing to fetch.

mod method;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use ninefold_text::{counted, list, printable};

use crate::{
    analysis::{Analysis, Race},
    document::{Chapter, Document, Part},
    folder::{FIGURES, POLICY, TABLES},
    prose,
    warnings::Warning,
};

/// Past this many bytes of figures and tables, the page only names their files.
const ROOM: usize = 3_500_000;

/// The page lists no more alarms or warnings than this.
const MOST_ITEMS: usize = 200;

pub(crate) fn page(analysis: &Analysis, warnings: &[Warning], document: &Document) -> String {
    let mut writer = Writer { document, room: ROOM };
    let (overview, changes) = (writer.part(&document.overview), writer.part(&document.changes));
    // The essentials of all chapters are written first, so that the details are what is left out.
    let groups = Vec::from_iter(document.groups.iter().map(|it| writer.part(&it.essentials)));
    let essentials: Vec<_> =
        document.chapters.iter().map(|it| writer.part(&it.essentials)).collect();
    let chapters = || analysis.races.iter().zip(&document.chapters);
    let breakdowns = || analysis.breakdowns.iter().zip(&document.groups);
    let title = title(analysis);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { main {
                header { h1 { (title) } p.byline { (printable(&method::byline(analysis))) } }
                (banners(warnings))
                section #findings {
                    h2 { "Findings" }
                    ul { @for finding in prose::findings(analysis) { li { (printable(&finding)) } } }
                    @if document.chapters.len() < analysis.races.len() { p {
                        "Only the first " (document.chapters.len()) " of "
                        (counted(analysis.races.len() as u64, "dataset"))
                        " have figures and tables of their own. The findings, the overview and \
                         the CSV files cover them all."
                    } }
                    (overview)
                }
                @if analysis.races.len() > 1 { nav {
                    @for (breakdown, chapter) in breakdowns() {
                        a href={ "#" (chapter.slug) } { "By " (printable(&breakdown.by)) }
                    }
                    @for (race, chapter) in chapters() {
                        a href={ "#on-" (chapter.slug) } { (printable(&race.dataset)) }
                    }
                    a href="#method" { "Method and machine" }
                } }
                @if !document.changes.tables.is_empty() {
                    section #baseline { h2 { "Against the baseline" } (changes) }
                }
                @for ((breakdown, chapter), essentials) in breakdowns().zip(groups) {
                    section.dataset id=(chapter.slug) {
                        h2 { "By " (printable(&breakdown.by)) }
                        (essentials)
                        details {
                            summary { "Intervals, medians and guesses" }
                            (writer.part(&chapter.details))
                        }
                    }
                }
                @for (place, ((race, chapter), essentials)) in chapters().zip(essentials).enumerate() {
                    (writer.chapter(race, chapter, essentials, place == 0))
                }
                (method::method(analysis))
            } }
        }
    };
    page.into_string() + "\n"
}

fn title(analysis: &Analysis) -> String {
    let named = |names: Vec<&str>, noun| match names.as_slice() {
        [only] if only.chars().count() <= 30 => printable(only).into(),
        _ => counted(names.len() as u64, noun),
    };
    let datasets = analysis.races.iter().map(|race| race.dataset.as_str()).collect();
    format!("{} on {}", named(analysis.solvers(), "Sudoku solver"), named(datasets, "dataset"))
}

fn banners(warnings: &[Warning]) -> Markup {
    let (alarms, cautions): (Vec<_>, Vec<_>) = warnings.iter().partition(|it| it.is_alarm());
    html! {
        @if !alarms.is_empty() {
            section.alarms role="alert" {
                h2 { "Some answers are wrong" }
                @for alarm in alarms.iter().take(MOST_ITEMS) {
                    p { strong { (printable(&alarm.text)) } }
                    ul { @for example in &alarm.details { li { (printable(example)) } } }
                }
                (left_out(alarms.len()))
            }
        }
        @if !cautions.is_empty() {
            section.cautions {
                h2 { "Read with care" }
                ul { @for caution in cautions.iter().take(MOST_ITEMS) {
                    // The details are a solver's standard error, which may hold a secret.
                    li {
                        (printable(&caution.text))
                        @if !caution.details.is_empty() { " … (the terminal has the rest)" }
                    }
                } }
                (left_out(cautions.len()))
            }
        }
    }
}

fn left_out(count: usize) -> Markup {
    html! {
        @if count > MOST_ITEMS {
            p { "These are the first " (MOST_ITEMS) " of " (count) "; the terminal shows them all." }
        }
    }
}

/// Writes figures and tables until the page is full.
struct Writer<'a> {
    document: &'a Document,
    room: usize,
}

impl Writer<'_> {
    fn chapter(
        &mut self,
        race: &Race,
        chapter: &Chapter,
        essentials: Markup,
        is_open: bool,
    ) -> Markup {
        // With one dataset, the findings have just said the rest.
        let sentences = match self.document.chapters.len() {
            1 => vec![Some(prose::coverage(race))],
            _ => vec![Some(prose::lead(race)), prose::ties(race), Some(prose::coverage(race))],
        };
        html! {
            section.dataset id={ "on-" (chapter.slug) } {
                h2 { (printable(&race.dataset)) }
                p { @for sentence in sentences.iter().flatten() { (printable(sentence)) " " } }
                (essentials)
                details open[is_open] {
                    summary { "Times and guesses in detail, single puzzles and full tables" }
                    (self.part(&chapter.details))
                }
            }
        }
    }

    fn part(&mut self, part: &Part) -> Markup {
        let whole = html! {
            div.exhibits {
                @for (stem, figure) in &part.figures {
                    figure.chart {
                        (figure.svg())
                        figcaption { (printable(&figure.caption())) span.file { (stem) ".svg" } }
                    }
                }
                @for (_, table) in &part.tables {
                    (table.html(|solver| self.document.palette.style(solver).key()))
                }
            }
        };
        let Some(room) = self.room.checked_sub(whole.0.len()) else {
            return Self::file_names(part);
        };
        self.room = room;
        whole
    }

    fn file_names(part: &Part) -> Markup {
        let figures = part.figures.iter().map(|(stem, _)| format!("{FIGURES}/{stem}.svg"));
        let tables = part.tables.iter().map(|(stem, _)| format!("{TABLES}/{stem}.md"));
        let files: Vec<_> = figures.chain(tables).collect();
        html! { p.byline { "To keep this page small, these stand beside it: " (list(&files)) "." } }
    }
}
