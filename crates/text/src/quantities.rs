//! Quantities in human units.

/// A time given in nanoseconds, to three digits: `640 ns`, `23.0 µs`, `1.25 s`.
pub fn duration(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    match units.into_iter().find(|&(size, _)| nanoseconds >= size * 0.9995) {
        Some((size, unit)) => format!("{} {unit}", three_digits(nanoseconds / size)),
        None => format!("{nanoseconds:.0} ns"),
    }
}

/// An amount of memory, to three digits: `14.1 MB`, `2.00 GB`.
pub fn bytes(count: u64) -> String {
    let (size, unit) = if count < 999_500_000 { (1e6, "MB") } else { (1e9, "GB") };
    format!("{} {unit}", three_digits(count as f64 / size))
}

/// A quantity to three digits, or whole and grouped from 100 up: `0.42`, `23.0`, `1,250,000`.
pub fn three_digits(value: f64) -> String {
    match value {
        ..9.995 => format!("{value:.2}"),
        ..99.95 => format!("{value:.1}"),
        _ => grouped(value.round() as u64),
    }
}

/// A count with a comma between thousands.
pub fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// A count and its noun, which takes a regular plural unless the count is 1.
pub fn counted(count: u64, noun: &str) -> String {
    let plural = if noun.ends_with('s') { "es" } else { "s" };
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { plural })
}

/// Such as `a, b and c`. A long list ends in a count.
pub fn list(items: impl IntoIterator<Item: ToString>) -> String {
    const MOST: usize = 8;
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    match items.as_slice() {
        [] | [_] => items.concat(),
        all if all.len() > MOST => {
            format!("{} and {} more", all[..MOST - 1].join(", "), all.len() + 1 - MOST)
        }
        [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
    }
}

/// Such as `1,200 unique, 3 conflict`, without those that never occurred.
pub fn listed(counts: impl Iterator<Item = (&'static str, u64)>) -> String {
    let present = counts.filter(|&(_, count)| count > 0);
    present.map(|(name, count)| format!("{} {name}", grouped(count))).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_keep_three_digits() {
        let times = [640.0, 999.7, 23_040.0, 99_960.0, 1.254e9, 4.2e12].map(duration);
        assert_eq!(times, ["640 ns", "1.00 µs", "23.0 µs", "100 µs", "1.25 s", "4,200 s"]);
    }
}
