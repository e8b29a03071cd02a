//! The report in brief, for a terminal.

use ninefold_batch::text::printable;

use crate::{
    analysis::{Analysis, Race},
    prose,
    tables::contents,
    words::bases,
};

pub(crate) fn ranking(analysis: &Analysis) -> String {
    let mut warnings = String::new();
    for alarm in &analysis.alarms {
        warnings += &line(&format!("ALARM: {}", alarm.headline));
        warnings.extend(alarm.examples.iter().map(|example| line(&format!("  {example}"))));
    }
    warnings.extend(analysis.cautions.iter().map(|caution| line(&format!("warning: {caution}"))));

    let mut blocks = vec![warnings];
    blocks.extend(analysis.races.iter().map(race));
    if let Some(baseline) = analysis.baseline.as_ref().filter(|it| !it.changes.is_empty()) {
        blocks
            .push(line("Against the baseline") + &contents::changes(&baseline.changes).terminal());
    }
    blocks.push(prose::findings(analysis).iter().map(|finding| line(finding)).collect());
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

fn race(race: &Race) -> String {
    let basis = bases(&race.entries);
    line(&format!("{} ({basis})", race.dataset.name)) + &contents::ranking(race).terminal()
}

fn line(text: &str) -> String {
    format!("{}\n", printable(text))
}
