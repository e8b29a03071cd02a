//! The names of temporary files and manifests, and checks of an output's path.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use ninefold_text::shown;
use same_file::Handle;

use crate::error::FileError;

/// The suffixes of a file that is still being written, and of a result file's manifest.
pub(crate) const PARTIAL: &str = ".partial";
pub(crate) const MANIFEST: &str = ".manifest.json";

/// Whether `path` is, or would become, a regular file and not a device, a pipe or a stream.
pub fn is_ordinary_file(path: &Path) -> bool {
    let names_a_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
    !names_a_descriptor.iter().any(|prefix| path.starts_with(prefix))
        && fs::metadata(path).map_or(true, |metadata| metadata.is_file())
}

/// Where a file is written until it is whole. For a link, that is beside the file that it points to.
pub fn draft_of(path: &Path) -> PathBuf {
    with_suffix(&followed(path), PARTIAL)
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The target of a symbolic link, so that replacing the file keeps the link. Any other path is unchanged.
pub(crate) fn followed(path: &Path) -> PathBuf {
    let beside = |target: PathBuf| fs::canonicalize(path).unwrap_or(path.with_file_name(target));
    fs::read_link(path).map_or(path.into(), beside)
}

/// Syncs a temporary file to the disk if renaming it would replace a file. Otherwise a power cut
/// could lose both.
pub(crate) fn sync_if_it_replaces(draft: &Path, destination: &Path) -> io::Result<()> {
    if !destination.exists() {
        return Ok(());
    }
    // Only Windows needs the right to write, which the draft of a read-only file lacks.
    File::options().read(true).write(cfg!(windows)).open(draft)?.sync_all()
}

/// Refuses an output that is one of the inputs, under any name or by redirection. `None` is
/// standard output, or standard input.
pub(crate) fn refuse_inputs(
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

/// `None` unless it is a regular file, because opening a named pipe would wait and take its data.
fn regular_file(path: Option<&Path>, stream: fn() -> io::Result<Handle>) -> Option<Handle> {
    match path {
        Some(path) => path.is_file().then(|| Handle::from_path(path).ok())?,
        None => stream().ok().filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file())),
    }
}
