//! One JSON object a line, and tables of cells by column, which are turned into that.

use super::{
    locate::MAP_SIZE,
    objects::Examples,
    tokens::{entries, is_index, value_length},
};
use crate::{
    cells::Sizer,
    columns::Holding,
    error::Fault,
    layouts::{Layout, Sample, plain::line_scanner},
    request::{InputFormat, Request},
    text::{excerpt, line_contents, unquote_json},
};

/// `None` unless the format was asked for, or most lines are objects with a grid among their values.
pub(crate) fn json_lines(
    sample: Sample<'_>,
    sizer: &Sizer,
    request: &Request,
) -> Option<Result<Layout, Fault>> {
    let is_object = |line: &&[u8]| {
        line.len() > 2
            && line.trim_ascii_start().starts_with(b"{")
            && !line.trim_ascii_end().ends_with(b",")
    };
    let (lines, is_given) =
        (Vec::from_iter(sample.content_lines()), request.format == Some(InputFormat::JsonLines));
    let is_inside_list = matches!(lines.first()?.trim_ascii(), [b'[', ..] | [.., b'[' | b'{'])
        || lines.last()?.trim_ascii().starts_with(b"]");
    // pandas writes a whole table on one line, with row numbers as the inner or the outer keys.
    let is_table = match Vec::from_iter(lines.iter().copied().filter(is_object))[..] {
        [only] => {
            let all = || entries(only.trim_ascii_start());
            let is_numbered = |(key, value): (&[u8], &[u8])| {
                is_index(key) || value.starts_with(b"{") && entries(value).all(|it| is_index(it.0))
            };
            let has_grid_inside = |list: &[u8]| {
                list.starts_with(b"[")
                    && 2 * entries(list)
                        .filter(|it| sizer.size_of(&unquote_json(it.1)).is_some())
                        .count()
                        > entries(list).count()
            };
            let has_own_grid = all()
                .any(|it| !has_grid_inside(it.1) && sizer.size_of(&unquote_json(it.1)).is_some());
            all().all(is_numbered)
                || all().any(|it| has_grid_inside(it.1)) && !has_own_grid
                || all().filter(|it| sizer.size_of(&unquote_json(it.1)).is_some()).count()
                    >= MAP_SIZE
        }
        ref objects => 2 * objects.len() < lines.len(),
    };
    if !is_given
        && (is_table
            || is_inside_list
            || 2 * lines.iter().copied().filter(is_object).count() < lines.len())
    {
        return None;
    }
    let examples = Examples::of(lines.into_iter(), sizer);
    (is_given || examples.survey.holding.is_some()).then(|| layout(examples, "JSON Lines", request))
}

fn layout(examples: Examples, description: &str, request: &Request) -> Result<Layout, Fault> {
    let (plan, objects) = examples.plan(description, request)?;
    let scanner = line_scanner(&plan.syntax);
    Ok(Layout::new(InputFormat::JsonLines, plan, scanner, objects))
}

/// A table with a map for each column of cells. Each row is spread over all of it, so it must be whole.
pub(super) fn by_column(
    sample: Sample<'_>,
    sizer: &Sizer,
    request: &Request,
) -> Option<Result<Layout, Fault>> {
    let text = Some(sample.text.trim_ascii()).filter(|text| text.starts_with(b"{"))?;
    let columns = Vec::from_iter(entries(text));
    let &(first_name, first) = columns.first().filter(|(_, map)| map.starts_with(b"{"))?;
    let is_cell = |(key, value): (&[u8], &[u8])| {
        is_index(key) && sizer.alphabet.digit(&unquote_json(value)).is_some()
    };
    columns.iter().take(8).find(|it| it.1.starts_with(b"{") && entries(it.1).all(is_cell))?;
    if !sample.at_end {
        return Some(Err(
            "no puzzle found near the start; a map for each column of cells is read only up to \
            1 MiB and 20,000 lines: write an object for each row (in pandas, orient=\"records\")"
                .into(),
        ));
    } else if value_length(text, true) != Some(text.len()) {
        return Some(Err("a bracket is never closed: the file is cut off".into()));
    }
    let keys = |map| entries(map).map(|(key, _)| key);
    let mut rows = Vec::from_iter(keys(first).map(|key| [b"{\"index\":", key].concat()));
    for &(name, map) in &columns {
        if !keys(map).eq(keys(first)) {
            let [name, first_name] = [name, first_name].map(|it| excerpt(&unquote_json(it)));
            return Some(Err(format!("map {name} has other keys than map {first_name}").into()));
        }
        rows.iter_mut()
            .zip(entries(map))
            .for_each(|(row, (_, value))| row.extend([b",", name, b":", value].concat()));
    }
    rows.iter_mut().flatten().filter(|byte| b"\r\n".contains(byte)).for_each(|byte| *byte = b' ');
    let text = [rows.join(&b"}\n"[..]), b"}\n".into()].concat();
    let examples = Some(Examples::of(line_contents(&text), sizer))
        .filter(|it| it.survey.holding == Some(Holding::ByCell))?;
    let mut layout = layout(examples, "JSON with a map for each column", request);
    layout
        .iter_mut()
        .for_each(|it| (it.plan.is_assembled, it.replacement) = (true, Some(text.clone())));
    Some(layout)
}
