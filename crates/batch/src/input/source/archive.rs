//! Finds the members of a zip. They are then read as ranges of the file, like any other input.

use std::{
    fs::File,
    io::{self, BufReader, ErrorKind::Unsupported, Read, Seek, SeekFrom},
    path::Path,
};

use flate2::{CrcReader, bufread::DeflateDecoder};
use zip::{CompressionMethod, ZipArchive};

use super::window::Bytes;
use crate::input::error::Fault;

pub(crate) const ZIP_MAGIC: &[u8] = b"PK\x03\x04";

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub(crate) name: String,
    pub(crate) size: u64,
    start: u64,
    method: CompressionMethod,
    encrypted: bool,
    checksum: u32,
}

pub(crate) fn is_zip(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(4).read_to_end(&mut start)?;
    Ok(start == ZIP_MAGIC)
}

/// The files in a zip, without those that an operating system adds.
pub(crate) fn members(path: &Path) -> Result<Vec<Member>, Fault> {
    let damaged = |error| Fault::from(format!("the zip is cut off or damaged ({error})"));
    let mut zip = ZipArchive::new(BufReader::new(File::open(path)?)).map_err(damaged)?;
    if zip.file_names().any(|name| name == "[Content_Types].xml" || name == "mimetype") {
        return Err("is a spreadsheet or a document: save it as CSV".into());
    }
    let mut members = Vec::new();
    for index in 0..zip.len() {
        let file = zip.by_index_raw(index).map_err(damaged)?;
        let is_hidden = file.name().rsplit('/').next().is_some_and(|name| name.starts_with('.'));
        if file.is_file() && !is_hidden {
            members.push(Member {
                name: file.name().to_owned(),
                size: file.compressed_size(),
                start: file.data_start().ok_or("the zip is damaged")?,
                method: file.compression(),
                encrypted: file.encrypted(),
                checksum: file.crc32(),
            });
        }
    }
    Ok(members)
}

impl Member {
    /// The member's stored bytes.
    pub(crate) fn open(&self, path: &Path) -> io::Result<io::Take<File>> {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(self.start))?;
        Ok(file.take(self.size))
    }

    /// The member's content, from its stored bytes.
    pub(crate) fn expand(&self, stored: Bytes) -> io::Result<Bytes> {
        let content: Bytes = match self.method {
            _ if self.encrypted => {
                return Err(io::Error::new(Unsupported, "is encrypted: unzip it first"));
            }
            CompressionMethod::STORE => stored,
            CompressionMethod::DEFLATE => {
                Box::new(DeflateDecoder::new(BufReader::with_capacity(1 << 16, stored)))
            }
            _ => {
                return Err(io::Error::new(
                    Unsupported,
                    "is not packed with Deflate: unzip it first",
                ));
            }
        };
        Ok(Box::new(Checked { content: CrcReader::new(content), checksum: self.checksum }))
    }
}

struct Checked {
    content: CrcReader<Bytes>,
    checksum: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.content.read(buffer)? {
            0 if !buffer.is_empty() && self.content.crc().sum() != self.checksum => {
                Err(io::Error::new(io::ErrorKind::InvalidData, "wrong checksum"))
            }
            count => Ok(count),
        }
    }
}
