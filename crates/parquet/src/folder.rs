//! A folder of parts, as Spark, DuckDB and pyarrow write a large table.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use percent_encoding::percent_decode_str;

use crate::{
    damage::refused,
    file::{is_table, start_of},
};

/// What writers put beside the parts, or leave of an empty one.
fn is_no_part(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '_'])
        || ["README.md", "dataset_info.json", "dataset_dict.json", "state.json"].contains(&&*name)
        || path.metadata().is_ok_and(|it| it.is_file() && it.len() == 0)
}

/// The parts below `folder`, in the order of their paths.
pub(crate) fn parts_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let mut parts = Vec::new();
    for path in paths.into_iter().filter(|path| !is_no_part(path)) {
        if path.is_dir() && !path.is_symlink() {
            parts.extend(parts_in(&path)?);
        } else if path.is_file() && is_table(&start_of(&path)?) {
            parts.push(path);
        } else {
            let name = path.file_name().unwrap_or_default().display();
            return Err(refused(format!(
                "is a directory in which {name} is no Parquet or Arrow file: name the files in it"
            )));
        }
    }
    Ok(parts)
}

/// The columns that Hive's folders `name=value` give a part. A value may be null.
pub(crate) fn partition_values(folder: &Path, part: &Path) -> Vec<(String, Option<String>)> {
    let folders = part.strip_prefix(folder).ok().and_then(Path::parent).into_iter().flatten();
    let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let column = |(name, value)| {
        (decoded(name), (value != "__HIVE_DEFAULT_PARTITION__").then(|| decoded(value)))
    };
    folders.filter_map(|it| it.to_str()?.split_once('=')).map(column).collect()
}
