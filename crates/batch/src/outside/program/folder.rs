//! The folder in which a program makes one attempt, as if no other attempt had been made.

use std::{
    env,
    ffi::OsString,
    fs::{self, DirEntry},
    io, iter,
    os::unix::fs::{MetadataExt, symlink},
    path::{Path, PathBuf},
};

const PUZZLE: &str = "puzzle.txt";
const WORK: &str = "work";

/// A file up to this size is copied into the folder, so that the program may write to its own copy.
const LARGEST_COPY: u64 = 64 << 10;
/// From a folder with more entries than this, a command gets only those that it names.
const MOST_ENTRIES: usize = 500;

pub(super) fn puzzle_file(root: &Path) -> PathBuf {
    root.join(PUZZLE)
}

pub(super) struct Folder {
    /// A temporary folder, which holds the puzzle's file and the program's working directory.
    root: PathBuf,
    /// Folders within each other, down to the working directory, each with the user's entries that stand
    /// in it.
    levels: Vec<(PathBuf, Vec<DirEntry>)>,
    /// What they held when they were last set up.
    fresh: Listing,
}

/// Each entry's name, length and time of change.
type Listing = Vec<(OsString, u64, i64, i64)>;

impl Folder {
    /// The folder is empty, unless it is for a `command`. That may use relative paths, so the folder mirrors
    /// the user's working directory, and as many above it as the command may climb to.
    pub(super) fn new(root: PathBuf, command: Option<&str>) -> io::Result<Self> {
        let mut levels = vec![(root.join(WORK), Vec::new())];
        if let Some(command) = command {
            let here = env::current_dir()?;
            let folders = Vec::from_iter(here.ancestors().take(1 + command.matches("..").count()));
            for (depth, folder) in folders.iter().rev().enumerate() {
                if let Some(name) = folder.file_name().filter(|_| depth > 0) {
                    let (above, entries) = &mut levels[depth - 1];
                    entries.retain(|entry: &DirEntry| entry.file_name() != name);
                    let level = (above.join(name), Vec::new());
                    levels.push(level);
                }
                levels[depth].1 = entries_for(command, folder);
            }
        }
        Ok(Self { root, levels, fresh: Listing::new() })
    }

    /// Removes all that the last attempt left, and returns the program's working directory.
    pub(super) fn renew(&mut self, puzzle: &str) -> io::Result<PathBuf> {
        let file = puzzle_file(&self.root);
        let _ = fs::remove_file(&file);
        if self.fresh.is_empty() || self.listing() != self.fresh {
            for entry in fs::read_dir(&self.root)?.flatten() {
                let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
            }
            for (folder, originals) in &self.levels {
                fs::create_dir(folder)?;
                // The user's files come and go, and one that has gone is no fault of the program.
                originals.iter().for_each(|original| _ = mirror(original, folder));
            }
            self.fresh = self.listing();
        }
        fs::write(file, format!("{puzzle}\n"))?;
        Ok(self.levels[self.levels.len() - 1].0.clone())
    }

    fn listing(&self) -> Listing {
        let folders = iter::once(&self.root).chain(self.levels.iter().map(|(folder, _)| folder));
        let describe = |entry: DirEntry| {
            let it = entry.metadata().ok()?;
            Some((entry.file_name(), it.len(), it.mtime(), it.mtime_nsec()))
        };
        folders.flat_map(fs::read_dir).flatten().flatten().filter_map(describe).collect()
    }
}

fn entries_for(command: &str, folder: &Path) -> Vec<DirEntry> {
    let mut entries = Vec::from_iter(fs::read_dir(folder).into_iter().flatten().flatten());
    if entries.len() > MOST_ENTRIES {
        entries.retain(|entry| command.contains(&*entry.file_name().to_string_lossy()));
    }
    entries
}

fn mirror(original: &DirEntry, folder: &Path) -> io::Result<()> {
    let (metadata, copy) = (original.metadata()?, folder.join(original.file_name()));
    // A hidden file may hold a secret, and a new copy of an executable would start cold.
    let is_hidden = original.file_name().as_encoded_bytes().starts_with(b".");
    let is_data = metadata.is_file() && !is_hidden && metadata.mode() & 0o111 == 0;
    if is_data && metadata.len() <= LARGEST_COPY {
        fs::copy(original.path(), &copy)?;
        // The clock of file times is coarse, so only an old time is sure to change with a write.
        fs::File::open(copy)?.set_modified(metadata.modified()?)
    } else {
        symlink(original.path(), copy)
    }
}
