//! The input columns that `--keep-columns` carries into the output.

use super::Format;
use crate::{Error, input::Record, results::COLUMNS, sources::Source};

/// The columns of all inputs, each name once.
#[derive(Default)]
pub(super) struct KeptColumns {
    names: Vec<String>,
    /// For each source, where each of its columns goes.
    positions: Vec<Vec<usize>>,
}

impl KeptColumns {
    pub(super) fn new(sources: &[Source], wanted: bool, format: Format) -> Result<Self, Error> {
        let mut kept = Self::default();
        if !wanted {
            return Ok(kept);
        }
        if !format.has_columns() {
            return Err(Error::Refused("--keep-columns needs --format csv or jsonl".into()));
        }
        for source in sources {
            let mut positions = Vec::new();
            for name in source.layout.other_columns() {
                positions.push(kept.position_for(name, &positions));
            }
            kept.positions.push(positions);
        }
        Ok(kept)
    }

    /// A name that is ours, or that this input has used already, gets `input_` in front.
    fn position_for(&mut self, name: &str, taken: &[usize]) -> usize {
        let mut name = name.to_owned();
        loop {
            match self.names.iter().position(|known| *known == name) {
                Some(position) if !taken.contains(&position) => return position,
                None if !COLUMNS.iter().any(|ours| ours.eq_ignore_ascii_case(&name)) => {
                    self.names.push(name);
                    return self.names.len() - 1;
                }
                _ => name.insert_str(0, "input_"),
            }
        }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// Sets `fields` to a record's value for each name, empty where its input lacks the column.
    #[inline]
    pub(super) fn fill<'a>(&self, fields: &mut Vec<&'a [u8]>, source: usize, record: Record<'a>) {
        let Some(positions) = self.positions.get(source) else { return };
        fields.clear();
        fields.resize(self.names.len(), b"");
        for (&position, field) in positions.iter().zip(record.other_columns()) {
            fields[position] = field;
        }
    }
}
