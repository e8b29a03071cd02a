use std::{
    collections::HashMap,
    ffi::{OsStr, OsString},
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use xxhash_rust::xxh3::Xxh3;

use super::{
    InputError,
    archive::{self, Member},
    cells,
    error::Fault,
};

/// A source of puzzles: a file, a member of a zip, a pipe or some text.
#[derive(Clone, Debug)]
pub struct Input {
    dataset: String,
    /// The name in messages: the path as it was given.
    name: String,
    pub(super) source: Source,
}

#[derive(Clone, Debug)]
pub(super) enum Source {
    Stdin,
    Pipe(PathBuf),
    File { path: PathBuf, size: u64 },
    Member { path: PathBuf, member: Member },
    Bytes(Arc<[u8]>),
    Typed(Arc<[u8]>),
}

impl Input {
    /// The inputs that command-line arguments name: standard input for `-` or for no argument,
    /// otherwise a file or a typed puzzle. A zip gives an input for each member with puzzles.
    pub fn resolve(arguments: &[OsString]) -> Result<Vec<Self>, InputError> {
        let mut inputs = Vec::new();
        for argument in arguments {
            let name = argument.to_string_lossy();
            inputs.extend(Self::named(argument).map_err(|fault| InputError::new(&name, fault))?);
        }
        if inputs.is_empty() {
            inputs.push(Self::new("stdin", Source::Stdin));
        }
        if inputs.iter().filter(|input| input.is_stdin()).count() > 1 {
            return Err(InputError::new("stdin", "is named twice, but can be read only once"));
        }
        make_datasets_unique(&mut inputs);
        Ok(inputs)
    }

    /// An input that is already in memory.
    pub fn from_bytes(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self::new(name, Source::Bytes(bytes.into()))
    }

    /// The name for the `dataset` column, unique among the inputs resolved together.
    pub fn dataset(&self) -> &str {
        &self.dataset
    }

    /// The file that holds the input, if one does.
    pub fn path(&self) -> Option<&Path> {
        match &self.source {
            Source::Pipe(path) | Source::File { path, .. } | Source::Member { path, .. } => {
                Some(path)
            }
            Source::Stdin | Source::Bytes(_) | Source::Typed(_) => None,
        }
    }

    /// Whether this is standard input.
    pub fn is_stdin(&self) -> bool {
        matches!(self.source, Source::Stdin)
    }

    /// The number of stored bytes. A pipe's is unknown.
    #[doc(hidden)]
    pub fn size(&self) -> Option<u64> {
        match &self.source {
            Source::Stdin | Source::Pipe(_) => None,
            Source::File { size, .. } => Some(*size),
            Source::Member { member, .. } => Some(member.size),
            Source::Bytes(bytes) | Source::Typed(bytes) => Some(bytes.len() as u64),
        }
    }

    /// Reads the stored bytes and gives `xxh3-128:` and their hash. A pipe can be read only once,
    /// so its hash comes from [`Reader::stream_hash`](super::Reader::stream_hash).
    #[doc(hidden)]
    pub fn hash(&self) -> Result<Option<String>, InputError> {
        let hash = match &self.source {
            Source::Stdin | Source::Pipe(_) => return Ok(None),
            Source::File { path, .. } => File::open(path).and_then(hash_of),
            Source::Member { path, member } => member.open(path).and_then(hash_of),
            Source::Bytes(bytes) | Source::Typed(bytes) => hash_of(&bytes[..]),
        };
        hash.map(Some).map_err(|error| self.error(error))
    }

    /// An error that names this input.
    pub(crate) fn error(&self, fault: impl Into<Fault>) -> InputError {
        InputError::new(&self.name, fault)
    }

    fn new(name: impl Into<String>, source: Source) -> Self {
        let name = name.into();
        Self { dataset: name.clone(), name, source }
    }

    fn named(argument: &OsStr) -> Result<Vec<Self>, Fault> {
        if argument == "-" {
            return Ok(vec![Self::new("stdin", Source::Stdin)]);
        }
        let path = PathBuf::from(argument);
        let source = match fs::metadata(&path) {
            Err(_) if looks_typed(&argument.to_string_lossy()) => {
                let text = argument.as_encoded_bytes().into();
                return Ok(vec![Self::new("argument", Source::Typed(text))]);
            }
            Err(error) => return Err(error.into()),
            Ok(found) if found.is_dir() => {
                return Err("is a directory: name the files in it".into());
            }
            Ok(found) if found.is_file() => Source::File { path: path.clone(), size: found.len() },
            Ok(_) => Source::Pipe(path.clone()),
        };
        let is_zip = matches!(source, Source::File { .. }) && archive::is_zip(&path)?;
        let file = Self {
            dataset: path.file_name().unwrap_or(argument).to_string_lossy().into(),
            name: argument.to_string_lossy().into(),
            source,
        };
        if is_zip { file.members(&path) } else { Ok(vec![file]) }
    }

    fn members(self, path: &Path) -> Result<Vec<Self>, Fault> {
        let input = |member: Member| Self {
            dataset: format!("{}/{}", self.dataset, member.name),
            name: format!("{}/{}", self.name, member.name),
            source: Source::Member { path: path.to_owned(), member },
        };
        let mut inputs: Vec<_> = archive::members(path)?.into_iter().map(input).collect();
        if inputs.len() > 1 {
            inputs.retain(super::reader::may_hold_puzzles);
        }
        match &mut inputs[..] {
            [] => return Err("no file in this zip holds a puzzle".into()),
            [only] => only.dataset = self.dataset,
            _ => {}
        }
        Ok(inputs)
    }
}

fn looks_typed(text: &str) -> bool {
    let cell_count = text.chars().filter(|&c| cells::value(c).is_some()).count();
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    let has_extension = text
        .rsplit_once('.')
        .is_some_and(|(_, end)| end.len() > 1 && end.chars().all(|c| c.is_ascii_alphabetic()));
    cell_count >= 16 && letters * 2 < cell_count && (cell_count >= 60 || !has_extension)
}

fn make_datasets_unique(inputs: &mut [Input]) {
    let mut uses = HashMap::<String, usize>::new();
    for input in inputs.iter() {
        *uses.entry(input.dataset.clone()).or_default() += 1;
    }
    let mut taken = std::collections::HashSet::new();
    for input in inputs {
        let base = if uses[&input.dataset] > 1 { &input.name } else { &input.dataset }.clone();
        input.dataset = base.clone();
        for copy in 2.. {
            if taken.insert(input.dataset.clone()) {
                break;
            }
            input.dataset = format!("{base} ({copy})");
        }
    }
}

fn hash_of(mut bytes: impl Read) -> io::Result<String> {
    let (mut hasher, mut buffer) = (Xxh3::new(), vec![0; 1 << 17]);
    loop {
        match bytes.read(&mut buffer) {
            Ok(0) => return Ok(hash_text(&hasher)),
            Ok(count) => hasher.update(&buffer[..count]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}

pub(super) fn hash_text(hasher: &Xxh3) -> String {
    format!("xxh3-128:{:032x}", hasher.digest128())
}
