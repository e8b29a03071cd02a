//! Which paths may be written, and what may lie beside them.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use ninefold_text::shown;
use same_file::Handle;

use crate::{error::FileError, fields::Format};

/// What is added to a file's name until it is whole, and for its manifest.
pub(crate) const DRAFT: &str = ".partial";
pub(crate) const MANIFEST: &str = ".manifest.json";

/// Whether `path` is, or would become, a file that others can lie beside.
pub fn is_ordinary_file(path: &Path) -> bool {
    let names_a_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
    !names_a_descriptor.iter().any(|prefix| path.starts_with(prefix))
        && fs::metadata(path).map_or(true, |metadata| metadata.is_file())
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// Whether an output's name promises Parquet.
pub fn names_parquet(path: Option<&Path>) -> bool {
    path.is_some_and(|path| has_extension(path, &["parquet"]) && is_ordinary_file(path))
}

/// Refuses a name that promises something other than plain text.
pub(super) fn refuse_misnomer(path: &Path) -> Result<(), FileError> {
    if has_extension(path, &["gz", "zst", "zip", "xz", "bz2", "parquet", "xlsx"]) {
        return Err(FileError::Refused(format!(
            "{} would hold plain text: name it .csv or .txt, or pipe the output into a program \
             such as gzip",
            shown(path)
        )));
    }
    Ok(())
}

/// Through a symbolic link, the file is written and the link stays.
pub(super) fn followed(path: &Path) -> PathBuf {
    let beside = |target: PathBuf| fs::canonicalize(path).unwrap_or(path.with_file_name(target));
    fs::read_link(path).map_or(path.into(), beside)
}

impl Format {
    /// The format that an output's name promises. It refuses a name that promises a JSON document.
    #[doc(hidden)]
    pub fn of_name(path: Option<&Path>) -> Result<Self, FileError> {
        match path {
            Some(path) if has_extension(path, &["jsonl", "ndjson"]) => Ok(Self::Jsonl),
            _ => Self::Csv.unless_misnamed(path),
        }
    }

    /// Refuses a name that promises JSON, for an output that is CSV.
    #[doc(hidden)]
    pub fn unless_misnamed(self, path: Option<&Path>) -> Result<Self, FileError> {
        match path
            .filter(|path| self == Self::Csv && has_extension(path, &["json", "jsonl", "ndjson"]))
        {
            Some(path) => Err(FileError::Refused(format!(
                "{} would hold CSV: choose another name",
                shown(path)
            ))),
            None => Ok(self),
        }
    }
}

/// Refuses an output that is one of the inputs, under any name or by redirection. `None` is
/// standard output, or standard input.
pub(super) fn refuse_inputs(
    output: Option<&Path>,
    inputs: &[Option<PathBuf>],
) -> Result<(), FileError> {
    let written = regular_file(output, Handle::stdout);
    if written.is_some()
        && inputs.iter().any(|input| regular_file(input.as_deref(), Handle::stdin) == written)
    {
        let name = output.map_or("standard output".into(), shown);
        return Err(FileError::Refused(format!("{name} is also an input: write to another file")));
    }
    Ok(())
}

/// Opening a named pipe would wait, and take its data.
fn regular_file(path: Option<&Path>, stream: fn() -> io::Result<Handle>) -> Option<Handle> {
    match path {
        Some(path) => path.is_file().then(|| Handle::from_path(path).ok())?,
        None => stream().ok().filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file())),
    }
}
