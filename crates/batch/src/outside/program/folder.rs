//! The folder in which a program makes one attempt, as if no other attempt had been made.

use std::{
    env,
    fs::{self, DirEntry},
    io,
    os::unix::fs::{MetadataExt, symlink},
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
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
    /// The folder itself and each copy in it, with the time that it was given. Any change alters one.
    times: Vec<(PathBuf, SystemTime)>,
}

impl Folder {
    /// The working directory is empty, unless it is for a `command`. That may use relative paths, so it
    /// finds a mirror of the user's working directory, and of each folder above that.
    pub(super) fn new(root: PathBuf, command: Option<&str>) -> io::Result<Self> {
        let level = |path, originals| Level { path, originals, times: Vec::new() };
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
        let is_untouched = |(path, time): &(PathBuf, SystemTime)| {
            path.metadata().and_then(|it| it.modified()).is_ok_and(|now| now == *time)
        };
        if !self.times.is_empty() && self.times.iter().all(is_untouched) {
            return Ok(());
        }
        fs::create_dir_all(&self.path)?;
        let paths = fs::read_dir(&self.path)?.flatten().map(|entry| entry.path());
        for path in paths.filter(|path| Some(path) != below) {
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        }
        // An entry may have gone, or be the next level, and neither is a fault of the program.
        let mirrored = self.originals.iter().flat_map(|it| mirror(it, &self.path, below.is_none()));
        self.times = mirrored.flatten().chain([(self.path.clone(), UNIX_EPOCH)]).collect();
        // The clock of file times is coarse, so only an old time is sure to change with a write.
        self.times.iter().try_for_each(|(path, time)| fs::File::open(path)?.set_modified(*time))
    }
}

fn entries_for(command: &str, folder: &Path) -> Vec<DirEntry> {
    let mut entries = Vec::from_iter(fs::read_dir(folder).into_iter().flatten().flatten());
    if entries.len() > MOST_ENTRIES {
        entries.retain(|entry| command.contains(&*entry.file_name().to_string_lossy()));
    }
    entries
}

/// Makes a link, or a copy. It returns a copy's path, and the time of its original.
fn mirror(
    original: &DirEntry,
    folder: &Path,
    may_copy: bool,
) -> io::Result<Option<(PathBuf, SystemTime)>> {
    let (metadata, path) = (original.metadata()?, folder.join(original.file_name()));
    // A hidden file may hold a secret, and a new copy of an executable would start cold.
    let is_hidden = original.file_name().as_encoded_bytes().starts_with(b".");
    let is_data = metadata.is_file() && !is_hidden && metadata.mode() & 0o111 == 0;
    if may_copy && is_data && metadata.len() <= LARGEST_COPY {
        fs::copy(original.path(), &path)?;
        Ok(Some((path, metadata.modified()?)))
    } else {
        symlink(original.path(), path).map(|()| None)
    }
}
