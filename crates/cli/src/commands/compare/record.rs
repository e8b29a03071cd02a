//! Leaves a plan in a run's folder, with which the run can be repeated.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

use ninefold_results::{FileError, Manifest, sync_if_it_replaces};
use ninefold_text::{printable, shown};

use super::plan::Plan;
use crate::exit::tell;

/// Tells a plan that may be replaced from a user's own.
const SIGNATURE: &str =
    "# Ninefold wrote this plan, and the next run in this folder replaces it.\n";

/// A run's plan, ready to be written.
pub(super) struct Record {
    path: PathBuf,
    text: String,
}

impl Record {
    /// It warns of each input that is not the one for which the plan was written.
    pub(super) fn new(
        mut plan: Plan,
        manifest: &Manifest,
        folder: &Path,
    ) -> Result<Self, FileError> {
        let hashes =
            manifest.inputs.iter().filter_map(|it| Some((it.dataset.clone(), it.hash.clone()?)));
        let earlier = std::mem::replace(&mut plan.hashes, hashes.collect());
        for (name, _) in
            earlier.iter().filter(|&(name, was)| plan.hashes.get(name).is_some_and(|is| is != was))
        {
            tell(format_args!(
                "warning: {} has changed since the plan was written\n",
                printable(name)
            ));
        }
        let path = unused_name(folder);
        plan.directory =
            way_here(folder).map_err(|cause| FileError::writing(Some(&path), cause))?;
        Ok(Self { path, text: format!("{SIGNATURE}{}", plan.to_toml()) })
    }

    pub(super) fn write(&self) -> Result<(), FileError> {
        let draft = self.path.with_extension("toml.partial");
        let written =
            fs::write(&draft, &self.text).and_then(|()| sync_if_it_replaces(&draft, &self.path));
        let renamed = written.and_then(|()| fs::rename(&draft, &self.path));
        renamed.map_err(|cause| FileError::writing(Some(&self.path), cause))
    }
}

/// The first name that no plan of the user's has.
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

/// The working directory, as seen from `folder`.
fn way_here(folder: &Path) -> io::Result<String> {
    let here = env::current_dir()?.canonicalize()?;
    let way = pathdiff::diff_paths(&here, folder.canonicalize()?).unwrap_or(here);
    Ok(if way == Path::new("") { ".".into() } else { way.to_string_lossy().into() })
}
