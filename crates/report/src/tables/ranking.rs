//! The table of a report's answer.

use ninefold_text::{grouped, printable};

use super::table::{Cell, ReportTable, TableBuilder};
use crate::{
    analysis::{Speedup, Standings, Verdict},
    prose::phrases::over,
    study::Total,
    topic::Topic,
    words::{factor, number, out_of, remark},
};

pub(crate) fn ranking(standings: &Standings) -> ReportTable {
    let Standings { races, lists: [others, programs], unranked } = standings;
    let lists = [(others, Some("")), (programs, Some("P")), (unranked, None)];
    let rows = lists.into_iter().flat_map(|(list, prefix)| list.iter().map(move |it| (it, prefix)));
    let guide = [
        "Solved counts the right answers of all rounds.",
        remark(races.len() > 1, "The averages are geometric means, so each dataset counts alike."),
    ];
    TableBuilder::new(rows)
        .number("#", |(it, prefix)| Some(format!("{}{}", prefix?, it.rank)))
        .text("Solver", |(it, _)| it.label)
        .text("What it is", |(it, _)| &*it.entries[0].series.description)
        .number("Solved", |(it, _)| {
            let count = match it.total() {
                Total { attempts, unfinished: 0, .. } => format!("all {}", grouped(attempts)),
                Total { attempts, unfinished, .. } => out_of(attempts - unfinished, attempts),
            };
            let mut own = it.entries.iter().zip(races);
            let tried_fewer = own.any(|(own, race)| own.series.puzzles() < race.most_puzzles());
            Cell::from(count).marked_if(tried_fewer, "‡", Topic::Uneven)
        })
        .number("Puzzles/s", |(it, _)| Cell::bounded(it.rate(), number).rough_if(it.is_rough()))
        .text("Against the best", |(it, prefix)| match (prefix, it.behind) {
            (None, _) => "not ranked".into(),
            (_, None) => "best".into(),
            (_, Some(lead)) => against_best(lead, it.beaten_by),
        })
        .finish("ranking", &over("Ranking", standings), &guide)
}

fn against_best(Speedup { estimate, verdict, .. }: Speedup, beaten_by: Option<&str>) -> Cell {
    let words = match verdict {
        Verdict::Faster => " slower",
        Verdict::Hidden => " slower with its start-up",
        Verdict::NoDifferent => return verdict.words().into(),
        Verdict::FinishedMore => return "solved fewer".into(),
        _ if estimate.value < 1.0 => return "no clear gap".into(),
        _ => &beaten_by
            .map_or(" slower, but not surely".into(), |it| format!(" slower; {it} beat it")),
    };
    let mut cell = Cell::bounded(estimate, factor);
    cell.text += &printable(words);
    cell
}
