//! The `plan.toml` that every run leaves in its folder, and with which it can be repeated.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

use ninefold_batch::compare::Attachment;
use ninefold_results::{FileError, Manifest};
use ninefold_text::{printable, shown};

use super::plan::Plan;
use crate::exit::tell;

/// The first line of a plan that Ninefold may replace. A plan without it is the user's own.
const SIGNATURE: &str =
    "# Ninefold wrote this plan, and the next run in this folder replaces it.\n";

impl Attachment for Plan {
    /// Also warns of each input that has changed since the plan was written.
    fn render(&self, manifest: &Manifest, folder: &Path) -> Result<(PathBuf, String), FileError> {
        let hashes =
            manifest.inputs.iter().filter_map(|it| Some((it.dataset.clone(), it.hash.clone()?)));
        let mut plan = Self { hashes: hashes.collect(), ..self.clone() };
        for (name, earlier) in &self.hashes {
            if plan.hashes.get(name).is_some_and(|hash| hash != earlier) {
                let name = printable(name);
                tell(format_args!("warning: {name} has changed since the plan was written\n"));
            }
        }
        let path = unused_name(folder);
        plan.directory =
            current_dir_from(folder).map_err(|cause| FileError::writing(Some(&path), cause))?;
        Ok((path, format!("{SIGNATURE}{}", plan.to_toml())))
    }
}

/// `plan.toml`, or a longer name if the user has a file of that name.
fn unused_name(folder: &Path) -> PathBuf {
    let is_the_users = |path: &Path| {
        fs::read(path).is_ok_and(|text| !text.starts_with(SIGNATURE.trim_end().as_bytes()))
    };
    let (usual, mut stem) = (folder.join("plan.toml"), String::from("plan"));
    let mut path = usual.clone();
    while is_the_users(&path) {
        stem += "-as-run";
        path = folder.join(format!("{stem}.toml"));
    }
    if path != usual {
        tell(format_args!(
            "note: {} is yours, so this run's plan is {}\n",
            shown(&usual),
            shown(&path)
        ));
    }
    path
}

/// The working directory, as a path relative to `folder`.
fn current_dir_from(folder: &Path) -> io::Result<String> {
    let here = env::current_dir()?.canonicalize()?;
    let path = pathdiff::diff_paths(&here, folder.canonicalize()?).unwrap_or(here);
    Ok(if path == Path::new("") { ".".into() } else { path.to_string_lossy().into() })
}
