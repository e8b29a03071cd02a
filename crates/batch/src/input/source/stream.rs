//! From an input's stored bytes to its text: decompression, then decoding.

use std::{
    fs::File,
    io::{self, BufReader, Cursor, ErrorKind::Unsupported, Read},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use super::{
    archive::ZIP_MAGIC,
    input::{Input, Source},
    pipe::Pipe,
    window::Bytes,
};
use crate::input::notation::characters::without_bom;

/// A larger zstd window than 2²⁵ bytes would break the promise of 64 MB.
const ZSTD_WINDOW_BITS: u32 = 25;

const FOREIGN: [(&[u8], &str); 7] = [
    (ZIP_MAGIC, "is a zip, which must be a file of its own: give its path, or use `unzip -p`"),
    (b"\xfd7zX", "is packed with xz: pipe it through `xz -dc`"),
    (b"BZh9", "is packed with bzip2: pipe it through `bzip2 -dc`"),
    (b"7z\xbc\xaf", "is a 7z archive: unpack it first"),
    (b"PAR1", "is a Parquet file: export it as CSV"),
    (b"\x93NUM", "is a NumPy file: export it as CSV"),
    (b"\xd0\xcf\x11\xe0", "is a spreadsheet or a document: save it as CSV"),
];

/// What is known about the stored bytes while their text is read.
#[derive(Default)]
pub(crate) struct Stored {
    pub(crate) read: Arc<AtomicU64>,
    pub(crate) hash: Arc<OnceLock<String>>,
    /// The compressions and the encoding, outermost first.
    pub(crate) wrappings: Vec<&'static str>,
    /// The UTF-8 byte-order mark, if the text had one.
    pub(crate) mark: Vec<u8>,
}

impl Stored {
    /// The input's text: UTF-8, or a legacy encoding as it is.
    pub(crate) fn open(&mut self, input: &Input, cancel: &Arc<AtomicBool>) -> io::Result<Bytes> {
        let hash = self.hash.clone();
        let bytes: Bytes = match input.source.clone() {
            Source::Stdin => Box::new(Pipe::spawn(|| Ok(io::stdin()), hash, cancel)?),
            Source::Pipe(path) => Box::new(Pipe::spawn(|| File::open(path), hash, cancel)?),
            Source::File { path, .. } => Box::new(File::open(path)?),
            Source::Member { path, member } => Box::new(member.open(&path)?),
            Source::Bytes(bytes) | Source::Typed(bytes) => Box::new(Cursor::new(bytes)),
        };
        let mut bytes: Bytes = Box::new(Counted { bytes, count: self.read.clone() });
        if let Source::Member { member, .. } = &input.source {
            self.wrappings.push("zip");
            bytes = member.expand(bytes)?;
        }
        self.decode(bytes)
    }

    fn decode(&mut self, mut rest: Bytes) -> io::Result<Bytes> {
        let mut start = Vec::new();
        rest.by_ref().take(4).read_to_end(&mut start)?;
        if let Some((_, advice)) = FOREIGN.iter().find(|(magic, _)| start == *magic) {
            return Err(io::Error::new(Unsupported, *advice));
        }
        let text = without_bom(&start);
        self.mark = start[..start.len() - text.len()].to_vec();
        let bytes = Cursor::new(text.to_vec()).chain(rest);
        let encoding = match start[..] {
            [0x1f, 0x8b, ..] => {
                let bytes = MultiGzDecoder::new(BufReader::with_capacity(1 << 16, bytes));
                return self.decompress("gzip", Box::new(bytes));
            }
            // The second form is a skippable frame, with which pzstd starts its files.
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
                let mut bytes = zstd::Decoder::new(bytes)?;
                bytes.window_log_max(ZSTD_WINDOW_BITS)?;
                return self.decompress("zstd", Box::new(bytes));
            }
            [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => {
                return Err(io::Error::new(Unsupported, "is in UTF-32: save it as UTF-8"));
            }
            [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0] => UTF_16LE,
            [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255] => UTF_16BE,
            _ => return Ok(Box::new(bytes)),
        };
        self.wrappings.push("UTF-16");
        let mut decoder = DecodeReaderBytesBuilder::new();
        Ok(Box::new(decoder.encoding(Some(encoding)).strip_bom(true).build(bytes)))
    }

    fn decompress(&mut self, name: &'static str, content: Bytes) -> io::Result<Bytes> {
        if self.wrappings.len() == 2 {
            return Err(io::Error::new(
                Unsupported,
                "is compressed more than twice: unpack it first",
            ));
        }
        self.wrappings.push(name);
        self.decode(content)
    }

    /// The cause of a failed read, in the user's terms.
    pub(crate) fn explain(&self, error: &io::Error) -> String {
        let packing = self.wrappings.iter().rfind(|&&name| name != "UTF-16");
        let cause = error.to_string();
        match (packing, error.kind()) {
            _ if error.raw_os_error().is_some() => format!("cannot read: {cause}"),
            (Some(name), io::ErrorKind::UnexpectedEof) => format!("the {name} data is cut off"),
            (Some(&"zstd"), _) if cause.contains("memory") => {
                "needs a zstd window of more than 32 MiB: pipe it through `zstd -dc --long=31`"
                    .into()
            }
            (Some(name), kind) if kind != Unsupported => {
                format!("the {name} data is damaged ({cause})")
            }
            _ => cause,
        }
    }
}

struct Counted {
    bytes: Bytes,
    count: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        self.count.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}
