//! The hash by which a manifest knows an input.

use std::io::{self, Read};

use xxhash_rust::xxh3::Xxh3;

/// `xxh3-128:` and the hash of all the bytes.
pub fn hash_of(bytes: impl Read) -> io::Result<String> {
    hash_pieces(bytes, |_| Ok(()))
}

/// Reads `bytes` to their end, and shows each piece to `visit` as it arrives.
pub(super) fn hash_pieces(
    mut bytes: impl Read,
    mut visit: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<String> {
    let (mut hasher, mut buffer) = (Xxh3::new(), vec![0; 1 << 16]);
    loop {
        match bytes.read(&mut buffer) {
            Ok(0) => return Ok(format!("xxh3-128:{:032x}", hasher.digest128())),
            Ok(count) => {
                hasher.update(&buffer[..count]);
                visit(&buffer[..count])?;
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}
