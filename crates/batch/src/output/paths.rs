//! Which paths may be written, and what may lie beside them.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use same_file::Handle;

use crate::{Error, input::Input, text::shown};

/// Whether `path` is, or would become, a file that others can lie beside.
pub(crate) fn is_ordinary_file(path: &Path) -> bool {
    let names_a_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
    !names_a_descriptor.iter().any(|prefix| path.starts_with(prefix))
        && fs::metadata(path).map_or(true, |metadata| metadata.is_file())
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// Refuses a name that promises something other than plain text.
pub(super) fn refuse_misnomer(path: &Path) -> Result<(), Error> {
    if has_extension(path, &["gz", "zst", "zip", "xz", "bz2", "parquet", "xlsx"]) {
        return Err(Error::Refused(format!(
            "{} would hold plain text: choose another name, or pipe the output into a program \
             such as gzip",
            shown(path)
        )));
    }
    Ok(())
}

/// Refuses a name that promises JSON, for an output that is CSV.
pub(crate) fn refuse_json_name(path: Option<&Path>) -> Result<(), Error> {
    match path.filter(|path| has_extension(path, &["json", "jsonl", "ndjson"])) {
        Some(path) => {
            Err(Error::Refused(format!("{} would hold CSV: choose another name", shown(path))))
        }
        None => Ok(()),
    }
}

/// Something that is being read, and so must not be written.
pub(crate) trait Readable {
    /// `None` unless it is a regular file: opening a named pipe would wait, and take its data.
    fn handle(&self) -> Option<Handle>;
}

impl Readable for Path {
    fn handle(&self) -> Option<Handle> {
        self.is_file().then(|| Handle::from_path(self).ok()).flatten()
    }
}

impl Readable for PathBuf {
    fn handle(&self) -> Option<Handle> {
        self.as_path().handle()
    }
}

impl Readable for Input {
    fn handle(&self) -> Option<Handle> {
        if self.is_stdin() { redirected(Handle::stdin()) } else { self.path()?.handle() }
    }
}

fn redirected(stream: io::Result<Handle>) -> Option<Handle> {
    stream.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|data| data.is_file()))
}

/// Refuses an output that is one of the inputs under any name, or by redirection.
pub(crate) fn refuse_inputs(output: Option<&Path>, inputs: &[impl Readable]) -> Result<(), Error> {
    let written = output.map_or_else(|| redirected(Handle::stdout()), Path::handle);
    if written.is_some() && inputs.iter().any(|input| input.handle() == written) {
        let name = output.map_or("standard output".into(), shown);
        return Err(Error::Refused(format!("{name} is also an input: write to another file")));
    }
    Ok(())
}
