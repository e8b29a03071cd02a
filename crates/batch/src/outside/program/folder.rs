//! The folder in which a program makes one attempt, as if no other attempt had been made.

use std::{
    ffi::OsString,
    fs::{self, DirEntry},
    io,
    os::unix::fs::{MetadataExt, symlink},
    path::{Path, PathBuf},
};

const PUZZLE: &str = "puzzle.txt";
const WORK: &str = "work";

/// A file up to this size is copied into the folder, so that the program may write to its own copy.
const LARGEST_COPY: u64 = 64 << 10;
/// From a working directory with more entries than this, a command gets only those that it names.
const MOST_ENTRIES: usize = 500;

pub(super) fn puzzle_file(root: &Path) -> PathBuf {
    root.join(PUZZLE)
}

pub(super) struct Folder {
    /// A temporary folder, which holds the puzzle's file and the program's working directory.
    root: PathBuf,
    /// The entries of the user's working directory that stand in the program's too.
    originals: Vec<DirEntry>,
    /// What the folder held when it was last set up.
    fresh: Listing,
}

/// Each entry's name, length and time of change.
type Listing = Vec<(OsString, u64, i64, i64)>;

impl Folder {
    /// The folder is empty, unless it is for a `command`. That may use relative paths, and so finds the
    /// entries of the user's working directory there.
    pub(super) fn new(root: PathBuf, command: Option<&str>) -> io::Result<Self> {
        let mut originals = Vec::new();
        if let Some(command) = command {
            originals.extend(fs::read_dir(std::env::current_dir()?)?.flatten());
            if originals.len() > MOST_ENTRIES {
                originals.retain(|entry| command.contains(&*entry.file_name().to_string_lossy()));
            }
        }
        Ok(Self { root, originals, fresh: Listing::new() })
    }

    /// Removes all that the last attempt left, and returns the program's working directory.
    pub(super) fn renew(&mut self, puzzle: &str) -> io::Result<PathBuf> {
        let (work, file) = (self.root.join(WORK), puzzle_file(&self.root));
        let _ = fs::remove_file(&file);
        if self.fresh.is_empty() || self.listing() != self.fresh {
            for entry in fs::read_dir(&self.root)?.flatten() {
                let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
            }
            fs::create_dir(&work)?;
            // The user's files come and go, and one that has gone is no fault of the program.
            self.originals.iter().for_each(|original| _ = mirror(original, &work));
            self.fresh = self.listing();
        }
        fs::write(file, format!("{puzzle}\n"))?;
        Ok(work)
    }

    fn listing(&self) -> Listing {
        let folders = [self.root.clone(), self.root.join(WORK)].map(fs::read_dir);
        let describe = |entry: DirEntry| {
            let it = entry.metadata().ok()?;
            Some((entry.file_name(), it.len(), it.mtime(), it.mtime_nsec()))
        };
        folders.into_iter().flatten().flatten().flatten().filter_map(describe).collect()
    }
}

fn mirror(original: &DirEntry, folder: &Path) -> io::Result<()> {
    let (metadata, copy) = (original.metadata()?, folder.join(original.file_name()));
    // A new copy of an executable would start cold.
    if metadata.is_file() && metadata.len() <= LARGEST_COPY && metadata.mode() & 0o111 == 0 {
        fs::copy(original.path(), &copy)?;
        // The clock of file times is coarse, so only an old time is sure to change with a write.
        fs::File::open(copy)?.set_modified(metadata.modified()?)
    } else {
        symlink(original.path(), copy)
    }
}
