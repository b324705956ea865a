//! The input as numbered blocks of UTF-8, which several threads can fetch at once.

use std::{
    fs::{File, Metadata},
    io::{self, BufReader, Cursor, ErrorKind, Read, Seek},
    path::Path,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::cli::{
    failure::Failure,
    system::{self, Pipe, Ready},
};

/// The system copies a cached file several times faster into a buffer that begins on a page.
const PAGE: usize = 4096;

/// A piece of the input.
pub struct Block {
    buffer: Vec<u8>,
    start: usize,
    capacity: usize,
    len: usize,
    /// Its place among the blocks.
    pub number: u64,
    /// The bytes in all the blocks before it.
    pub offset: u64,
    pub is_last: bool,
}

impl Block {
    pub fn new(capacity: usize) -> Self {
        let buffer = vec![0; capacity + PAGE];
        let start = buffer.as_ptr().addr().wrapping_neg() % PAGE;
        Self { buffer, start, capacity, len: 0, number: 0, offset: 0, is_last: false }
    }

    pub fn text(&self) -> &[u8] {
        &self.buffer[self.start..][..self.len]
    }

    fn space(&mut self) -> &mut [u8] {
        &mut self.buffer[self.start..][..self.capacity]
    }
}

pub struct Source {
    pub name: String,
    /// The length of the text, where that is known.
    pub len: Option<u64>,
    pub has_bom: bool,
    supply: Supply,
    /// How many blocks have been handed out, or for a file, begun.
    fetched: AtomicUsize,
}

enum Supply {
    /// A regular file, which threads read side by side.
    File { file: File, start: u64 },
    /// `pipe` is what the stream reads from, if that can keep it waiting.
    Stream { stream: Mutex<Stream>, pipe: Option<File> },
}

struct Stream {
    reader: Box<dyn Read + Send>,
    offset: u64,
}

impl Source {
    pub fn of_text(name: &str, text: Vec<u8>) -> Self {
        Self::of_stream(name.into(), None, false, Cursor::new(text), None)
    }

    /// The path `-` is standard input.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let name = if path == "-" { "stdin".into() } else { path.display().to_string() };
        let opened = if !Self::is_stdin(path) {
            File::open(path).and_then(|file| Self::of_file(name.clone(), file))
        } else if let Some(file) = system::as_file(io::stdin()) {
            Self::of_file(name.clone(), file)
        } else {
            Self::of_reader(name.clone(), None, io::stdin(), None)
        };
        opened.map_err(|error| Failure::of_input(name, &error))
    }

    pub fn is_stdin(path: &Path) -> bool {
        path == "-" || system::names_socket(path, io::stdin())
    }

    /// Fails as [`Source::open`] would, as far as that can be known without taking from a stream.
    pub fn probe(path: &Path) -> Result<(), Failure> {
        let is_stream = |found: Metadata| !found.is_file() && !found.is_dir();
        if Self::is_stdin(path) || path.metadata().is_ok_and(is_stream) {
            return Ok(());
        }
        Self::open(path).map(drop)
    }

    fn of_file(name: String, mut file: File) -> io::Result<Self> {
        let Some(found) = file.metadata().ok().filter(|found| found.is_file() && found.len() > 0)
        else {
            let pipe = file.try_clone().ok();
            return Self::of_reader(name, None, Pipe::new(file), pipe);
        };
        if system::is_output(&found) {
            return Err(io::Error::other("it is the output too; write to another file"));
        }
        let len = found.len();
        let start = file.stream_position()?;
        let head = read_head(&mut file)?;
        let (encoding, bom_len) = Encoding::for_bom(&head).unwrap_or((UTF_8, 0));
        if encoding != UTF_8 || !system::READS_AT_OFFSETS {
            return Self::of_reader(name, Some(len), Cursor::new(head).chain(file), None);
        }
        // Whoever shares this descriptor sees the input as consumed.
        file.seek(io::SeekFrom::End(0))?;
        let supply = Supply::File { file, start: start + bom_len as u64 };
        let (len, has_bom) = (Some(len.saturating_sub(start)), bom_len > 0);
        Ok(Self { name, len, has_bom, supply, fetched: AtomicUsize::new(0) })
    }

    fn of_reader(
        name: String,
        len: Option<u64>,
        mut reader: impl Read + Send + 'static,
        pipe: Option<File>,
    ) -> io::Result<Self> {
        let mut head = read_head(&mut reader)?;
        if head.is_empty() {
            return Ok(Self::of_text(&name, head));
        }
        let (encoding, bom_len) = Encoding::for_bom(&head).unwrap_or((UTF_8, 0));
        let reader = Cursor::new(head.split_off(bom_len)).chain(reader);
        Ok(if encoding == UTF_8 {
            Self::of_stream(name, len, bom_len > 0, reader, pipe)
        } else {
            let decoded = DecodeReaderBytesBuilder::new()
                .encoding(Some(encoding))
                .bom_sniffing(false)
                .build(reader);
            // Asked for under four bytes at a time, the decoder loses the end of its last character.
            Self::of_stream(name, len.map(|len| len / 2), true, BufReader::new(decoded), pipe)
        })
    }

    fn of_stream(
        name: String,
        len: Option<u64>,
        has_bom: bool,
        reader: impl Read + Send + 'static,
        pipe: Option<File>,
    ) -> Self {
        let stream = Mutex::new(Stream { reader: Box::new(reader), offset: 0 });
        let supply = Supply::Stream { stream, pipe };
        Self { name, len, has_bom, supply, fetched: AtomicUsize::new(0) }
    }

    pub fn is_stream(&self) -> bool {
        matches!(self.supply, Supply::Stream { .. })
    }

    /// Whether a block follows this one, and will be there within `patience`.
    pub fn has_more(&self, block: &Block, patience: Duration) -> bool {
        let is_coming = || match &self.supply {
            Supply::File { .. } => true,
            Supply::Stream { pipe: None, .. } => self.len.is_some(),
            Supply::Stream { pipe: Some(pipe), .. } => system::wait(pipe, Ready::ToRead, patience),
        };
        !block.is_last && (self.fetched.load(Relaxed) as u64 > block.number + 1 || is_coming())
    }

    /// Fetches the next block; all blocks must have one capacity. A stream gives what it has, so
    /// that an answer never waits for later input. The block gets its number even on an error.
    pub fn fill(&self, block: &mut Block) -> io::Result<()> {
        block.len = 0;
        match &self.supply {
            Supply::File { file, start } => {
                block.number = self.fetched.fetch_add(1, Relaxed) as u64;
                block.offset = block.number * block.capacity as u64;
                block.is_last = false;
                while block.len < block.capacity && !block.is_last {
                    let (len, offset) = (block.len, start + block.offset + block.len as u64);
                    let read = retry(|| system::read_at(file, &mut block.space()[len..], offset))?;
                    (block.len, block.is_last) = (len + read, read == 0);
                }
            }
            Supply::Stream { stream, .. } => {
                let stream = &mut *stream.lock().unwrap_or_else(PoisonError::into_inner);
                let read = retry(|| stream.reader.read(block.space()));
                block.number = self.fetched.fetch_add(1, Relaxed) as u64;
                block.offset = stream.offset;
                block.len = read?;
                block.is_last = block.len == 0;
                stream.offset += block.len as u64;
            }
        }
        Ok(())
    }
}

/// Reads enough to recognise a byte order mark, but never waits for bytes that cannot be part of one.
fn read_head(reader: &mut impl Read) -> io::Result<Vec<u8>> {
    let (mut head, mut len) = (vec![0; 4], 0);
    while len == 0 || len < 3 && head[0] >= 0xEF {
        match retry(|| reader.read(&mut head[len..]))? {
            0 => break,
            read => len += read,
        }
    }
    head.truncate(len);
    match head[..] {
        [0x1F, 0x8B, ..] => Err(io::Error::other("it is compressed; pipe it through `gzip -dc`")),
        [b'P', b'K', 3, 4] => {
            Err(io::Error::other("it is a workbook or a zip archive; save it as CSV"))
        }
        _ => Ok(head),
    }
}

fn retry(mut read: impl FnMut() -> io::Result<usize>) -> io::Result<usize> {
    loop {
        match read() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
