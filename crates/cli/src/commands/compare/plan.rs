//! Reads and writes a plan, which is a study described in TOML.

use std::{collections::BTreeMap, fs::File, io::Read, path::Path};

use toml::{
    Spanned, Table, Value,
    de::{DeTable, DeValue},
};

use crate::flags::{Complaint, Flag, Flags, Form, Origin};

/// No plan comes near this, but a file of puzzles that was named by mistake may.
const MAX_BYTES: u64 = 16 << 20;

/// The top-level keys that are not flags of `compare`.
pub(super) const OWN_KEYS: [&str; 3] = ["dataset", "directory", "hashes"];
/// The key of a dataset that is generated instead of read from a file.
pub(super) const GENERATE: &str = "generate";

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    /// The working directory for its files and commands, relative to the plan's own folder.
    pub(super) directory: String,
    pub(super) settings: Flags,
    pub(super) datasets: Vec<Dataset>,
    /// The hash that each input had when the plan was written, by the input's name.
    pub(super) hashes: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Dataset {
    pub(super) line: Option<usize>,
    pub(super) flags: Flags,
    pub(super) recipe: Option<Flags>,
}

type Item<'a> = Spanned<DeValue<'a>>;

/// The text of a plan, which gives errors their line numbers.
struct Text(String);

impl Text {
    fn line(&self, position: usize) -> usize {
        self.0.bytes().take(position).filter(|&byte| byte == b'\n').count() + 1
    }

    fn table<'a>(&self, item: &'a Item<'a>, cause: &str) -> Result<&'a DeTable<'a>, Complaint> {
        let complaint = || Complaint(Some(self.line(item.span().start)), cause.into());
        item.get_ref().as_table().ok_or_else(complaint)
    }

    /// Turns the keys of `table`, except those in `skip`, into flags. An underscore in a key becomes a
    /// hyphen. A value that is neither a string nor an integer is taken as it is written.
    fn flags(&self, table: &DeTable, skip: &[&str]) -> Flags {
        let word = |item: &Item| match item.get_ref() {
            DeValue::String(text) => text.to_string(),
            DeValue::Integer(number) => number.to_string(),
            _ => self.0[item.span()].into(),
        };
        let flags = table.iter().filter(|(key, _)| !skip.contains(&key.get_ref().as_ref()));
        let flags = flags.map(|(key, item)| {
            let list = item.get_ref().as_array().map(|list| list.iter().map(word).collect());
            Flag {
                name: key.get_ref().replace('_', "-"),
                form: if list.is_some() { Form::List } else { Form::Single },
                values: list.unwrap_or_else(|| vec![word(item)]),
                origin: Origin::Line(self.line(key.span().start)),
            }
        });
        Flags(flags.collect())
    }

    fn dataset(&self, item: &Item) -> Result<Dataset, Complaint> {
        let table =
            self.table(item, r#"dataset: expected [[dataset]], and file = "…" below it"#)?;
        let recipe = table.get(GENERATE).map(|item| {
            let table = self.table(item, "generate: expected a table, as in { count = 100 }")?;
            Ok(self.flags(table, &[]))
        });
        let (line, flags) = (Some(self.line(item.span().start)), self.flags(table, &[GENERATE]));
        Ok(Dataset { line, flags, recipe: recipe.transpose()? })
    }
}

impl Plan {
    pub(super) fn read(path: &Path) -> Result<Self, Complaint> {
        let mut text = Text(String::new());
        let read = File::open(path).and_then(|it| it.take(MAX_BYTES).read_to_string(&mut text.0));
        if read.map_err(|cause| Complaint(None, cause.to_string()))? as u64 == MAX_BYTES {
            return Err(Complaint(None, format!("no plan has {} MB", MAX_BYTES >> 20)));
        }
        let top = DeTable::parse(&text.0).map_err(|error| {
            let line = error.span().map(|span| text.line(span.start));
            Complaint(line, format!("this is not TOML: {}", error.message()))
        })?;
        let top = top.get_ref();
        let datasets = top.get("dataset").map_or(&[][..], |item| match item.get_ref() {
            DeValue::Array(list) => list,
            _ => std::slice::from_ref(item),
        });
        let hashes = top.get("hashes").map(|item| text.table(item, "hashes: expected a table"));
        let hashes = hashes.transpose()?.into_iter().flatten().map(|(name, hash)| {
            (name.get_ref().to_string(), hash.get_ref().as_str().unwrap_or_default().into())
        });
        let directory = text.flags(top, &[]).get("directory").map(|it| it.values.concat());
        Ok(Self {
            directory: directory.unwrap_or_default(),
            settings: text.flags(top, &OWN_KEYS),
            datasets: datasets.iter().map(|item| text.dataset(item)).collect::<Result<_, _>>()?,
            hashes: hashes.collect(),
        })
    }

    pub(super) fn to_toml(&self) -> String {
        let dataset = |dataset: &Dataset| {
            let mut keys = table(&dataset.flags);
            keys.extend(dataset.recipe.iter().map(|it| (GENERATE.into(), table(it).into())));
            keys
        };
        let mut top = Table::from_iter([("directory".into(), self.directory.as_str().into())]);
        top.extend(table(&self.settings));
        top.insert("dataset".into(), Vec::from_iter(self.datasets.iter().map(dataset)).into());
        top.insert("hashes".into(), self.hashes.clone().into());
        top.to_string()
    }
}

fn table(flags: &Flags) -> Table {
    let word = |word: &String| match word.parse::<i64>() {
        Ok(number) if number.to_string() == *word => Value::from(number),
        _ => word.as_str().into(),
    };
    let value = |flag: &Flag| match (flag.form, &flag.values[..]) {
        (Form::Switch, values) => (values == ["true"]).into(),
        (Form::Single, [only]) => word(only),
        (_, values) => Value::Array(values.iter().map(word).collect()),
    };
    flags.0.iter().map(|flag| (flag.name.clone(), value(flag))).collect()
}
