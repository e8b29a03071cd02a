//! A busy machine is named, and one paused row decides little.

use crate::fixture::*;

const PAUSE_NS: u64 = 90_000_000;

#[test]
fn the_slowest_puzzle_is_slow_in_every_round() {
    let time = |line, round| match (line, round) {
        (2900, _) => 50_000 + round * 1000,
        _ if line % 100 == round => PAUSE_NS,
        _ => 1000 + line,
    };
    let mut all = rows("a", 3000, 3, time);
    all.insert(3000, row("a", 3001, 1, PAUSE_NS));
    let desk = Desk::new();
    desk.report(&all);
    let figure = desk.read("out/figures/set-slowest.svg");
    let svg = roxmltree::Document::parse(&figure).unwrap();
    let texts = svg.descendants().filter(|node| node.is_text()).filter_map(|node| node.text());
    let lines: Vec<_> = texts.filter_map(|text| text.strip_prefix("line ")).collect();
    assert_eq!(lines, ["2,900", "3,000", "2,999", "2,998", "2,997", "2,996"]);
    assert_has(&figure, ">51.0 µs<");
}
