//! Records which command wrote a file of puzzles or text, whose contents cannot show that.
//!
//! The stamp is an extended attribute. It has the file's length and time, so an edit voids it. Where
//! the file system has no such attributes, no file is stamped.

use std::{path::Path, time::UNIX_EPOCH};

fn stamp(path: &Path, command: &str) -> Option<String> {
    let metadata = path.metadata().ok()?;
    let time = metadata.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
    Some(format!("{command} {} {}", metadata.len(), time.as_nanos()))
}

pub(super) fn put_on(path: &Path, command: &str) {
    stamp(path, command).inspect(|stamp| attribute::write(path, stamp));
}

pub(super) fn is_on(path: &Path, command: &str) -> bool {
    attribute::read(path).is_some_and(|stored| Some(stored) == stamp(path, command))
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
mod attribute {
    use std::path::Path;

    use rustix::fs::{XattrFlags, getxattr, setxattr};

    const NAME: &str = "user.ninefold";

    pub(super) fn write(path: &Path, value: &str) {
        let _ = setxattr(path, NAME, value.as_bytes(), XattrFlags::empty());
    }

    pub(super) fn read(path: &Path) -> Option<String> {
        let mut value = [0; 100];
        let length = getxattr(path, NAME, &mut value).ok()?;
        String::from_utf8(value[..length].into()).ok()
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
mod attribute {
    use std::path::Path;

    pub(super) fn write(_: &Path, _: &str) {}

    pub(super) fn read(_: &Path) -> Option<String> {
        None
    }
}
