//! The input columns that `--keep-columns` carries into the output.

use super::source::Source;
use crate::input::Record;

/// The columns of all inputs, each name once.
#[derive(Default)]
pub(crate) struct KeptColumns {
    names: Vec<String>,
    /// For each source, where each of its columns goes.
    positions: Vec<Vec<usize>>,
}

impl KeptColumns {
    /// Columns to follow `ours`. There are none unless the sources were opened to keep them.
    pub(crate) fn new(sources: &[Source], ours: &[&str]) -> Self {
        let mut kept = Self::default();
        for source in sources {
            let mut positions = Vec::new();
            for name in source.layout.other_columns() {
                positions.push(kept.position_for(name, ours, &positions));
            }
            kept.positions.push(positions);
        }
        kept
    }

    /// A name that is ours, or that this input has used already, gets `input_` in front.
    fn position_for(&mut self, name: &str, ours: &[&str], taken: &[usize]) -> usize {
        let mut name = name.to_owned();
        loop {
            match self.names.iter().position(|known| *known == name) {
                Some(position) if !taken.contains(&position) => return position,
                None if !ours.iter().any(|ours| ours.eq_ignore_ascii_case(&name)) => {
                    self.names.push(name);
                    return self.names.len() - 1;
                }
                _ => name.insert_str(0, "input_"),
            }
        }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// Sets `fields` to a record's value for each name, empty where its input lacks the column.
    #[inline]
    pub(crate) fn fill<'a>(&self, fields: &mut Vec<&'a [u8]>, source: usize, record: Record<'a>) {
        if self.names.is_empty() {
            return;
        }
        fields.clear();
        fields.resize(self.names.len(), b"");
        for (&position, field) in self.positions[source].iter().zip(record.other_columns()) {
            fields[position] = field;
        }
    }
}
