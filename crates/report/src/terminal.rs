//! The report in brief, for a terminal.

use ninefold_text::printable;

use crate::{
    analysis::{Analysis, Race},
    prose::{
        self,
        phrases::{bases, mean_by},
    },
    study::Measure,
    tables,
    warnings::Warning,
    words::sentences,
};

pub(crate) fn summary(analysis: &Analysis, warnings: &[Warning]) -> String {
    let mut top = String::new();
    for warning in warnings {
        top += &line(&format!(
            "{}: {}",
            if warning.is_alarm() { "ALARM" } else { "warning" },
            warning.text
        ));
        top.extend(warning.details.iter().map(|detail| line(&format!("  {detail}"))));
    }

    let mut blocks = vec![top];
    blocks.extend(analysis.races.iter().map(race));
    blocks.extend(analysis.breakdowns.iter().map(|breakdown| {
        let table = tables::groups_in_brief(breakdown, &analysis.labels()).terminal();
        let uneven = prose::evenness::of_groups(breakdown);
        line(&sentences([mean_by(Measure::Time, breakdown) + ".", uneven])) + &table
    }));
    if analysis.entries().any(|entry| entry.series.process().is_some()) {
        blocks.push(line("Marks") + &tables::marks(&analysis.marks()).terminal());
    }
    if !analysis.changes.is_empty() {
        blocks.push(line("Against the baseline") + &tables::changes(&analysis.changes).terminal());
    }
    blocks.push(prose::findings(analysis).iter().map(|finding| line(finding)).collect());
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

fn race(race: &Race) -> String {
    let basis = bases(&race.entries);
    let programs = Some(tables::programs(race)).filter(|table| !table.is_empty());
    let programs = programs.map(|table| format!("\n{}", table.terminal())).unwrap_or_default();
    line(&format!("{} ({basis})", race.dataset)) + &tables::ranking(race).terminal() + &programs
}

fn line(text: &str) -> String {
    format!("{}\n", printable(text))
}
