//! From an input's stored bytes to its text: decompression, then decoding.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Cursor, ErrorKind::Unsupported, Read},
    path::PathBuf,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;
use ninefold_parquet::Table;
use ninefold_text::Produced;

use super::{
    archive::{Member, OTHER_OFFICE_FILE, ZIP_MAGIC},
    pipe::Pipe,
    watched::{Stamp, Watched, stdin},
    window::Bytes,
    workbook::sheet_text,
};

/// A larger zstd window than 2²⁵ bytes would break the promise of 64 MB.
const ZSTD_WINDOW_BITS: u32 = 25;

const ARROW: &str = "is an Arrow file: export it as Parquet or CSV";
const FOREIGN: &[(&[u8], &str)] = &[
    (
        ZIP_MAGIC,
        "is a zip or a workbook, which must be a file of its own: give its path, or unpack it",
    ),
    (b"\xfd7zX", "is packed with xz: pipe it through `xz -dc`"),
    (b"BZh", "is packed with bzip2: pipe it through `bzip2 -dc`"),
    (b"ARROW1", ARROW),
    (b"\xff\xff\xff\xff", ARROW),
    (b"7z\xbc\xaf", "is a 7z archive: unpack it first"),
    (
        ninefold_parquet::MAGIC,
        "is Parquet, which must be a file of its own: give its path, or unpack it",
    ),
    (b"\x93NUM", "is a NumPy file: in Python, use ninefold.solve(numpy.load(path))"),
    (b"\xd0\xcf\x11\xe0", OTHER_OFFICE_FILE),
    (b"\xff\xfe\0\0", "is in UTF-32: save it as UTF-8"),
    (b"\0\0\xfe\xff", "is in UTF-32: save it as UTF-8"),
];

/// Where bytes come from.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Stdin,
    Pipe(PathBuf),
    File { path: PathBuf, size: u64, content: Content },
    Member { path: PathBuf, member: Member },
    Bytes(Arc<[u8]>),
    Typed(Arc<[u8]>),
}

/// What a file holds. A table that is not text is made text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Content {
    Text,
    /// Its rows become JSON Lines.
    Parquet,
    /// The sheet with this name becomes CSV.
    Sheet(String),
}

/// What is known about the stored bytes while their text is read.
#[derive(Default)]
pub(crate) struct Stored {
    pub(crate) read: Arc<AtomicU64>,
    pub(crate) hash: Arc<OnceLock<String>>,
    /// The compressions and the encoding, outermost first.
    pub(crate) wrappings: Vec<&'static str>,
    /// Whether the text had a UTF-8 byte-order mark.
    pub(crate) has_mark: bool,
    pub(crate) stamp: Option<Stamp>,
}

impl Stored {
    /// The input's text: UTF-8, or a legacy encoding as it is.
    pub(crate) fn open(&mut self, origin: &Origin, cancel: &Arc<AtomicBool>) -> io::Result<Bytes> {
        let hash = self.hash.clone();
        let bytes: Bytes = match origin.clone() {
            Origin::Stdin => Box::new(Pipe::spawn(stdin, hash, cancel)?),
            Origin::Pipe(path) => Box::new(Pipe::spawn(|| File::open(path), hash, cancel)?),
            Origin::File { path, size, content } => {
                let (file, read) = (File::open(&path)?, self.read.clone());
                let (twin, is_text) = (file.try_clone(), content == Content::Text);
                let passed = move |share: f64| {
                    read.store((share * size as f64) as u64, Ordering::Relaxed);
                };
                let bytes: Bytes = match content {
                    Content::Text => Box::new(file),
                    Content::Parquet => parquet_text(file, passed)?,
                    Content::Sheet(name) => sheet_text(&path, &name, passed)?,
                };
                let file = Box::new(Watched::new(twin, bytes));
                self.stamp = file.stamp;
                if !is_text {
                    return Ok(file);
                }
                file
            }
            Origin::Member { member, .. } => {
                self.wrappings.push("zip");
                member.content()?
            }
            Origin::Bytes(bytes) | Origin::Typed(bytes) => Box::new(Cursor::new(bytes)),
        };
        self.unpack(Box::new(Counted { bytes, count: self.read.clone() }))
    }

    fn unpack(&mut self, mut rest: Bytes) -> io::Result<Bytes> {
        let mut start = Vec::new();
        rest.by_ref().take(6).read_to_end(&mut start)?;
        if let Some((_, advice)) = FOREIGN.iter().find(|(magic, _)| start.starts_with(magic)) {
            return Err(io::Error::new(Unsupported, *advice));
        }
        let bytes = Cursor::new(start.clone()).chain(rest);
        match start[..] {
            [0x1f, 0x8b, ..] => {
                let bytes = Gzip(Some(GzDecoder::new(BufReader::with_capacity(1 << 16, bytes))));
                self.decompress("gzip", Box::new(bytes))
            }
            // The second form is a skippable frame, with which pzstd starts its files.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                let mut bytes = zstd::Decoder::new(bytes)?;
                bytes.window_log_max(ZSTD_WINDOW_BITS)?;
                self.decompress("zstd", Box::new(bytes))
            }
            _ => Ok(self.decode(&start, Box::new(bytes))),
        }
    }

    fn decode(&mut self, start: &[u8], bytes: Bytes) -> Bytes {
        // The first release read UTF-16 without a mark, by these two patterns.
        let unmarked = match start {
            [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
            [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
            _ => None,
        };
        let encoding = Encoding::for_bom(start).map(|(marked, _)| marked).or(unmarked);
        self.has_mark = encoding == Some(UTF_8);
        let encoding = encoding.filter(|&it| it != UTF_8);
        self.wrappings.extend(encoding.map(|_| "UTF-16"));
        let mut decoder = DecodeReaderBytesBuilder::new();
        Box::new(decoder.encoding(encoding).utf8_passthru(true).strip_bom(true).build(bytes))
    }

    fn decompress(&mut self, name: &'static str, content: Bytes) -> io::Result<Bytes> {
        if self.wrappings.len() == 2 {
            return Err(io::Error::new(
                Unsupported,
                "is compressed more than twice: unpack it first",
            ));
        }
        self.wrappings.push(name);
        self.unpack(content)
    }

    /// The cause of a failed read, in the user's terms.
    pub(crate) fn explain(&self, error: &io::Error) -> String {
        let packing = self.wrappings.iter().rfind(|&&name| name != "UTF-16");
        let cause = error.to_string();
        match (packing, error.kind()) {
            _ if error.raw_os_error().is_some() => format!("cannot read: {cause}"),
            (Some(name), io::ErrorKind::UnexpectedEof) => format!("the {name} data is cut off"),
            (Some(&"zstd"), kind) if kind != Unsupported => format!(
                "the zstd data is damaged, or needs a window of more than 32 MiB ({cause}): \
                 try `zstd -dc --long=31`"
            ),
            (Some(name), kind) if kind != Unsupported => {
                format!("the {name} data is damaged ({cause})")
            }
            _ => cause,
        }
    }
}

/// A line for each row. `passed` is told the share of the rows that has been read.
fn parquet_text(file: File, passed: impl Fn(f64) + Send + 'static) -> io::Result<Bytes> {
    let mut table = Table::open(file)?;
    if table.rows() == 0 {
        return Err(io::Error::new(Unsupported, "no puzzle found: the table has no rows"));
    }
    Ok(Box::new(Produced::new(Vec::new(), move |text| {
        passed((table.count() as f64 / table.rows() as f64).min(1.0));
        Ok(table.advance()? && table.write_json(text).map(|()| true)?)
    })))
}

/// Members one after another, as `MultiGzDecoder` reads them; but that refuses the zeros with which
/// a tape or a block device pads the last.
struct Gzip<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            if let count @ 1.. = member.read(buffer)? {
                return Ok(count);
            }
            let rest = member.get_mut();
            while let [0, ..] = rest.fill_buf()? {
                rest.consume(1);
            }
            let has_more = !rest.fill_buf()?.is_empty();
            self.0 = self.0.take().filter(|_| has_more).map(|it| GzDecoder::new(it.into_inner()));
        }
        Ok(0)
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
