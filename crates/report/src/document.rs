//! Which figures and tables a report has, in which order, and under which file names.

use ninefold_results::FileError;

use crate::{
    analysis::{Analysis, Breakdown, Race},
    charts::{self, Figure},
    error::ReportError,
    folder::{FIGURES, ReportFile, TABLES, signature},
    label::Label,
    prose::evenness,
    study::Measure::{Guesses, Time},
    svg::{Palette, PdfRenderer},
    tables::{self, ReportTable},
    warnings::{Warning, caution},
    words::{remark, sentences},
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
    pub(crate) tables: Vec<(String, ReportTable)>,
}

/// The figures and tables that are fair even if the solvers met different puzzles. They use only the
/// puzzles that two solvers share, or do not compare solvers.
const PAIRED: [&str; 4] = ["guess_ratios", "duels", "threads", "slowest"];

impl Part {
    /// Every caption ends in `caution`, and all but the [`PAIRED`] also have `uneven`.
    fn new(
        prefix: &str,
        [uneven, caution]: [&str; 2],
        figures: impl IntoIterator<Item = Option<Figure>>,
        tables: impl IntoIterator<Item = ReportTable>,
    ) -> Self {
        let uneven = |kind| remark(!PAIRED.contains(&kind), uneven);
        let figures = figures.into_iter().flatten().map(|mut figure| {
            (figure.footnote, figure.cautions) = (uneven(figure.kind).into(), caution.into());
            (format!("{prefix}{}", figure.kind), figure)
        });
        let tables = tables.into_iter().filter(|table| !table.is_empty()).map(|mut table| {
            table.cautions = sentences([uneven(table.kind), caution]);
            (format!("{prefix}{}", table.kind), table)
        });
        Self { figures: figures.collect(), tables: tables.collect() }
    }
}

impl Document {
    pub(crate) fn new(analysis: &Analysis, warnings: &[Warning]) -> Self {
        let (palette, labels) = (Palette::new(analysis.solvers()), analysis.labels());
        let (races, changes) = (&analysis.races, &analysis.changes);
        let [caution, for_changes] =
            [false, true].map(|with_baseline| caution(warnings, with_baseline));
        let mut chapters = Vec::new();
        for race in races.iter().take(MOST_DATASETS) {
            let slug = unused_slug(&race.dataset, &chapters);
            chapters.push(Chapter::on_race(slug, race, &palette, &caution));
        }
        let datasets = chapters.len();
        for breakdown in &analysis.breakdowns {
            let slug = unused_slug(&format!("by {}", breakdown.by), &chapters);
            chapters.push(Chapter::on_groups(slug, breakdown, &labels, &palette, &caution));
        }
        let marks = analysis.has_outside_solvers().then(|| tables::marks(&analysis.marks()));
        let overview = Part::new(
            "",
            [&evenness::of_races(races), &caution],
            [charts::overview(analysis, &palette)],
            marks.into_iter().chain((races.len() > 1).then(|| tables::overview(analysis))),
        );
        let tables = [tables::changes(changes), tables::guess_changes(changes)];
        let changes =
            Part::new("", ["", &for_changes], [charts::changes(changes, &palette)], tables);
        Self { overview, changes, groups: chapters.split_off(datasets), chapters, palette }
    }

    /// Each figure and table as files of its own.
    pub(crate) fn files(&self, is_for_paper: bool) -> Result<Vec<ReportFile>, ReportError> {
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
                    files.push((name.clone(), renderer.pdf(&figure.canvas).map_err(failed)?));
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
    fn on_race(slug: String, race: &Race, palette: &Palette, caution: &str) -> Self {
        let (prefix, uneven) = (format!("{slug}-"), evenness::of_race(race));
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
        let times = [tables::times(race), tables::programs(race)];
        let essentials = Part::new(&prefix, [&uneven, caution], essentials, times);
        let details = Part::new(&prefix, [&uneven, caution], figures, tables.map(|it| it(race)));
        Self { slug, essentials, details }
    }

    fn on_groups(
        slug: String,
        breakdown: &Breakdown,
        solvers: &[Label],
        palette: &Palette,
        caution: &str,
    ) -> Self {
        let (prefix, uneven) = (format!("{slug}-"), evenness::of_groups(breakdown));
        let figures = [Time, Guesses].map(|it| charts::groups(breakdown, it, solvers, palette));
        let brief = tables::groups_in_brief(breakdown, solvers);
        let full = [Time, Guesses].map(|it| tables::groups(breakdown, it, solvers));
        let essentials = Part::new(&prefix, [&uneven, caution], figures, [brief]);
        Self { slug, essentials, details: Part::new(&prefix, [&uneven, caution], [], full) }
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
