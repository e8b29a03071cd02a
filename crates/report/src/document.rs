//! Which figures and tables a report has, in which order, and under which file names.

use ninefold_results::FileError;

use crate::{
    analysis::{Analysis, Breakdown, Race},
    charts::{self, Figure},
    error::ReportError,
    folder::{FIGURES, Output, TABLES, signature},
    label::Label,
    prose::evenness,
    study::Measure::{Guesses, Time},
    svg::{Palette, PdfRenderer},
    tables::{self, Table},
    warnings::{Warning, caution},
};

/// Only so many datasets are drawn, since each takes a dozen files.
const MOST_DATASETS: usize = 200;

pub(crate) struct Document {
    pub(crate) palette: Palette,
    pub(crate) overview: Part,
    pub(crate) changes: Part,
    /// One for each breakdown.
    pub(crate) groups: Vec<Chapter>,
    /// One for each of the first races.
    pub(crate) chapters: Vec<Chapter>,
}

pub(crate) struct Chapter {
    /// Its subject's name, fit for a file name or a link.
    pub(crate) slug: String,
    pub(crate) essentials: Part,
    pub(crate) details: Part,
}

/// Figures and tables, each with the stem of its file's name.
pub(crate) struct Part {
    pub(crate) figures: Vec<(String, Figure)>,
    pub(crate) tables: Vec<(String, Table)>,
}

/// The kinds that use only what two solvers share, or set no solvers side by side.
const PAIRED: [&str; 4] = ["guess_ratios", "duels", "threads", "slowest"];

/// What all figures and tables of a part have in common.
struct Setting<'a> {
    prefix: String,
    /// Ends of captions: the second is for those that are not [`PAIRED`].
    caveat: &'a str,
    uneven: String,
}

impl Setting<'_> {
    fn part(
        &self,
        figures: impl IntoIterator<Item = Option<Figure>>,
        tables: impl IntoIterator<Item = Table>,
    ) -> Part {
        let stem = |kind| format!("{}{kind}", self.prefix);
        let uneven = |kind| if PAIRED.contains(&kind) { "" } else { self.uneven.as_str() };
        let figures = figures.into_iter().flatten().map(|figure| {
            let kind = figure.kind;
            (stem(kind), figure.with_footnote(uneven(kind)).with_caution(self.caveat))
        });
        let tables = tables.into_iter().filter(|table| !table.is_empty()).map(|table| {
            let kind = table.kind;
            (stem(kind), table.with_caution(uneven(kind)).with_caution(self.caveat))
        });
        Part { figures: figures.collect(), tables: tables.collect() }
    }
}

impl Document {
    pub(crate) fn new(analysis: &Analysis, warnings: &[Warning]) -> Self {
        let [results, with_baseline] = [false, true]
            .map(|it| caution(warnings, it))
            .map(|it| if it.is_empty() { it } else { format!(" {it}") });
        let (palette, labels) = (Palette::new(analysis.solvers()), analysis.labels());
        let (caveat, races) = (results.as_str(), &analysis.races);
        let mut chapters = Vec::new();
        for race in races.iter().take(MOST_DATASETS) {
            let slug = unused_slug(&race.dataset, &chapters);
            chapters.push(Chapter::on_race(slug, race, &palette, caveat));
        }
        let datasets = chapters.len();
        for breakdown in &analysis.breakdowns {
            let slug = unused_slug(&format!("by {}", breakdown.by), &chapters);
            chapters.push(Chapter::on_groups(slug, breakdown, &labels, &palette, caveat));
        }
        let overview = Setting { prefix: "".into(), caveat, uneven: evenness::of_races(races) }
            .part(
                [charts::overview(analysis, &palette)],
                [tables::marks(&analysis.marks())]
                    .into_iter()
                    .chain((races.len() > 1).then(|| tables::overview(analysis))),
            );
        let changes = analysis.baseline.as_ref().map_or(&[][..], |baseline| &baseline.changes);
        let changes = Setting { prefix: "".into(), caveat: &with_baseline, uneven: "".into() }
            .part(
                [charts::changes(changes, &palette)],
                [tables::changes(changes), tables::guess_changes(changes)],
            );
        Self { overview, changes, groups: chapters.split_off(datasets), chapters, palette }
    }

    /// Each figure and table as files of its own.
    pub(crate) fn files(&self, is_for_paper: bool) -> Result<Vec<Output>, ReportError> {
        let chapters = self.groups.iter().chain(&self.chapters);
        let chapters = chapters.flat_map(|it| [&it.essentials, &it.details]);
        let (mut files, renderer) = (Vec::new(), is_for_paper.then(PdfRenderer::new));
        let signed = |stem: &str, latex| format!("% {}\n{latex}", signature(stem)).into();
        for part in [&self.overview, &self.changes].into_iter().chain(chapters) {
            for (stem, figure) in &part.figures {
                let svg = format!("<!-- {} -->\n{}\n", signature(stem), figure.svg().0);
                files.push((format!("{FIGURES}/{stem}.svg"), svg.into()));
                if let Some(renderer) = &renderer {
                    let name = format!("{FIGURES}/{stem}.pdf");
                    let failed = |cause| FileError::in_file(name.as_ref(), cause);
                    files.push((name.clone(), figure.pdf(renderer).map_err(failed)?));
                    let float = tables::figure_float(stem, &figure.short_caption());
                    files.push((format!("{FIGURES}/{stem}.tex"), signed(stem, float)));
                }
            }
            for (stem, table) in &part.tables {
                let markdown = format!("<!-- {} -->\n\n{}", signature(stem), table.markdown());
                let latex =
                    if is_for_paper { table.latex_for_paper(stem) } else { table.latex(stem) };
                files.push((format!("{TABLES}/{stem}.md"), markdown.into()));
                files.push((format!("{TABLES}/{stem}.tex"), signed(stem, latex)));
            }
        }
        Ok(files)
    }
}

impl Chapter {
    fn on_race(slug: String, race: &Race, palette: &Palette, caveat: &str) -> Self {
        let setting =
            Setting { prefix: format!("{slug}-"), caveat, uneven: evenness::of_race(race) };
        let speedups = charts::speedups(race, palette);
        let mut distributions = charts::distributions(race, palette);
        let essentials =
            [charts::throughput(race, palette), speedups.or_else(|| distributions.take())];
        let figures = [
            charts::cactus(race, palette),
            distributions,
            charts::survival(race, Time, palette),
            charts::survival(race, Guesses, palette),
            charts::guess_ratios(race, palette),
            charts::threads(race, palette),
            charts::clues(race, palette),
            charts::guesses(race, palette),
            charts::duels(race, palette),
            charts::slowest(race, palette),
        ];
        let tables = [
            tables::throughput,
            tables::speedups,
            tables::guesses,
            tables::guess_ratios,
            tables::outcomes,
        ];
        Self {
            essentials: setting.part(essentials, [tables::times(race), tables::programs(race)]),
            details: setting.part(figures, tables.map(|table| table(race))),
            slug,
        }
    }

    fn on_groups(
        slug: String,
        breakdown: &Breakdown,
        solvers: &[Label],
        palette: &Palette,
        caveat: &str,
    ) -> Self {
        let uneven = evenness::of_groups(breakdown);
        let setting = Setting { prefix: format!("{slug}-"), caveat, uneven };
        let figures = [Time, Guesses].map(|it| charts::groups(breakdown, it, solvers, palette));
        Self {
            essentials: setting.part(figures, [tables::groups_in_brief(breakdown, solvers)]),
            details: setting
                .part([], [Time, Guesses].map(|it| tables::groups(breakdown, it, solvers))),
            slug,
        }
    }
}

/// Lower-case ASCII words and hyphens, which every file system and LaTeX accept.
fn unused_slug(name: &str, chapters: &[Chapter]) -> String {
    let is_extension = |it: &str| it.len() <= 5 && it.chars().all(|c| c.is_ascii_alphabetic());
    let name = name.rsplit_once('.').filter(|(_, it)| is_extension(it)).map_or(name, |it| it.0);
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let joined = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    let head = joined[..joined.len().min(40)].trim_end_matches('-');
    let base = if head.is_empty() { "dataset" } else { head };
    let (mut slug, mut number) = (String::from(base), chapters.len());
    while chapters.iter().any(|chapter| chapter.slug == slug) {
        number += 1;
        slug = format!("{base}-{number}");
    }
    slug
}
