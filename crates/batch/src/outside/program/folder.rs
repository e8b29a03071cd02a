//! The folder in which a program makes one attempt, as if no other attempt had been made.

use std::{
    env,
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
/// From a folder with more entries than this, a command gets only those that it names.
const MOST_ENTRIES: usize = 500;

pub(super) fn puzzle_file(root: &Path) -> PathBuf {
    root.join(PUZZLE)
}

pub(super) struct Folder {
    /// Folders within each other, from a temporary one down to the program's working directory.
    levels: Vec<Level>,
}

struct Level {
    path: PathBuf,
    /// The user's entries that stand in it.
    originals: Vec<DirEntry>,
    /// What it held when it was last set up.
    fresh: Option<Listing>,
}

/// Each entry's name, with its length and time of change if it is a file.
type Listing = Vec<(OsString, Option<(u64, i64, i64)>)>;

impl Folder {
    /// The working directory is empty, unless it is for a `command`. That may use relative paths, so it
    /// finds a mirror of the user's working directory, and of each folder above that.
    pub(super) fn new(root: PathBuf, command: Option<&str>) -> io::Result<Self> {
        let level = |path, originals| Level { path, originals, fresh: None };
        let work = root.join(WORK);
        let mut levels = vec![level(root, Vec::new())];
        let Some(command) = command else {
            levels.push(level(work, Vec::new()));
            return Ok(Self { levels });
        };
        for folder in Vec::from_iter(env::current_dir()?.ancestors()).into_iter().rev() {
            let path = work.join(folder.strip_prefix("/").unwrap_or(folder));
            levels.push(level(path, entries_for(command, folder)));
        }
        Ok(Self { levels })
    }

    /// Removes all that the last attempt left, and returns the program's working directory.
    pub(super) fn renew(&mut self, puzzle: &str) -> io::Result<PathBuf> {
        let (file, mut below) = (puzzle_file(&self.levels[0].path), None);
        let _ = fs::remove_file(&file);
        for level in self.levels.iter_mut().rev() {
            level.renew(below)?;
            below = Some(&level.path);
        }
        fs::write(file, format!("{puzzle}\n"))?;
        Ok(self.levels[self.levels.len() - 1].path.clone())
    }
}

impl Level {
    /// `below` is the next level, which stays. The working directory has none.
    fn renew(&mut self, below: Option<&PathBuf>) -> io::Result<()> {
        if self.fresh.is_some() && self.listing() == self.fresh {
            return Ok(());
        }
        fs::create_dir_all(&self.path)?;
        let paths = fs::read_dir(&self.path)?.flatten().map(|entry| entry.path());
        for path in paths.filter(|path| Some(path) != below) {
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        }
        // An entry may have gone, or be the next level, and neither is a fault of the program.
        for original in &self.originals {
            let _ = mirror(original, &self.path, below.is_none());
        }
        self.fresh = self.listing();
        Ok(())
    }

    fn listing(&self) -> Option<Listing> {
        let describe = |entry: DirEntry| {
            let is_file = entry.file_type().is_ok_and(|it| it.is_file());
            let metadata = is_file.then(|| entry.metadata().ok()).flatten();
            (entry.file_name(), metadata.map(|it| (it.len(), it.mtime(), it.mtime_nsec())))
        };
        Some(fs::read_dir(&self.path).ok()?.flatten().map(describe).collect())
    }
}

fn entries_for(command: &str, folder: &Path) -> Vec<DirEntry> {
    let mut entries = Vec::from_iter(fs::read_dir(folder).into_iter().flatten().flatten());
    if entries.len() > MOST_ENTRIES {
        entries.retain(|entry| command.contains(&*entry.file_name().to_string_lossy()));
    }
    entries
}

fn mirror(original: &DirEntry, folder: &Path, may_copy: bool) -> io::Result<()> {
    let (metadata, copy) = (original.metadata()?, folder.join(original.file_name()));
    // A hidden file may hold a secret, and a new copy of an executable would start cold.
    let is_hidden = original.file_name().as_encoded_bytes().starts_with(b".");
    let is_data = metadata.is_file() && !is_hidden && metadata.mode() & 0o111 == 0;
    if may_copy && is_data && metadata.len() <= LARGEST_COPY {
        fs::copy(original.path(), &copy)?;
        // The clock of file times is coarse, so only an old time is sure to change with a write.
        fs::File::open(copy)?.set_modified(metadata.modified()?)
    } else {
        symlink(original.path(), copy)
    }
}
