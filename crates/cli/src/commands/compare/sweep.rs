//! Expands a recipe in which some keys are lists into one recipe for each combination of their values.

use std::collections::HashSet;

use crate::flags::{Complaint, Flag, Flags, Form};

/// Each point is generated and raced on its own, so more would be a mistake.
const MOST_POINTS: usize = 1000;

/// The keys that have several values.
pub(super) fn swept_keys(recipe: &Flags) -> impl Iterator<Item = &str> {
    recipe.0.iter().filter(|flag| flag.values.len() > 1).map(|flag| flag.name.as_str())
}

/// The recipes, with the values of the last key changing fastest.
pub(super) fn points(recipe: &Flags) -> Result<Vec<Flags>, Complaint> {
    let mut points = vec![Flags::default()];
    for flag in &recipe.0 {
        let mut seen = HashSet::new();
        if flag.values.is_empty() {
            return Err(flag.complaint("the list is empty"));
        } else if let Some(twice) = flag.values.iter().find(|&value| !seen.insert(value)) {
            return Err(flag.complaint(format!("the list has {twice} twice")));
        } else if points.len() * flag.values.len() > MOST_POINTS {
            return Err(flag.complaint(format!("a sweep has at most {MOST_POINTS} points")));
        }
        let with_each_value = |point: Flags| {
            flag.values.iter().map(move |value| {
                let one = Flag { values: vec![value.clone()], form: Form::Single, ..flag.clone() };
                point.clone().or(&Flags(vec![one]))
            })
        };
        points = points.into_iter().flat_map(with_each_value).collect();
    }
    Ok(points)
}

/// What the report of these recipes groups by if the plan does not say.
pub(super) fn usual_groups<'a>(recipes: impl Iterator<Item = &'a Flags>) -> Vec<String> {
    let keys = Vec::from_iter(recipes.flat_map(swept_keys));
    let has_clues = keys.contains(&"clues");
    let groups = [
        ("density", has_clues),
        // The groups by density have a panel for each size already.
        ("size", keys.contains(&"size") && !has_clues),
        ("dataset", keys.iter().any(|key| !["clues", "size"].contains(key))),
    ];
    groups.into_iter().filter(|group| group.1).map(|group| group.0.into()).collect()
}
