//! The input as numbered blocks of UTF-8, which several threads can fetch at once.

use std::{
    fs::{File, Metadata},
    io::{self, BufReader, Cursor, Read, Seek},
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

#[derive(Default)]
pub struct Source {
    pub name: String,
    /// The length of the text, where that is known.
    pub len: Option<u64>,
    pub has_bom: bool,
    file: Option<File>,
    /// `None` for a regular file in UTF-8, which threads read side by side from `start` on.
    stream: Option<Mutex<Stream>>,
    start: u64,
    /// How many blocks have been handed out, or for a file, begun.
    fetched: AtomicUsize,
}

struct Stream {
    reader: Box<dyn Read + Send>,
    offset: u64,
}

impl Source {
    pub fn of_text(name: &str, text: Vec<u8>) -> Result<Self, Failure> {
        Self::of_stream(name, Cursor::new(text)).map_err(|error| Failure::of_input(name, &error))
    }

    /// The path `-` is standard input.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let name = if path == "-" { "stdin".into() } else { path.display().to_string() };
        let opened = if !Self::is_stdin(path) {
            File::open(path).and_then(|file| Self::of_file(&name, file))
        } else if let Some(file) = system::as_file(io::stdin()) {
            Self::of_file(&name, file)
        } else {
            Self::of_stream(&name, io::stdin())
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

    fn of_file(name: &str, mut file: File) -> io::Result<Self> {
        let found = file.metadata().ok().filter(|found| found.is_file() && found.len() > 0);
        if found.as_ref().is_some_and(system::is_output) {
            return Err(io::Error::other("it is the output too; write to another file"));
        }
        let position = file.stream_position().unwrap_or(0);
        let mut source = Self::of_stream(name, Pipe::new(file.try_clone()?))?;
        if let Some(found) = found {
            let is_utf16 = source.start == 2;
            source.len = Some(found.len().saturating_sub(position) / if is_utf16 { 2 } else { 1 });
            if system::READS_AT_OFFSETS && !is_utf16 {
                (source.stream, source.start) = (None, position + source.start);
                // Whoever shares this descriptor sees the input as consumed.
                file.seek(io::SeekFrom::End(0))?;
            }
        }
        Ok(Self { file: Some(file), ..source })
    }

    /// Leaves `start` as the length of the byte order mark.
    fn of_stream(name: &str, mut reader: impl Read + Send + 'static) -> io::Result<Self> {
        let mut head = read_head(&mut reader)?;
        let (encoding, bom_len) = Encoding::for_bom(&head).unwrap_or((UTF_8, 0));
        // A terminal tells of its end only once.
        let rest = reader.take(if head.is_empty() { 0 } else { u64::MAX });
        let mut reader: Box<dyn Read + Send> =
            Box::new(Cursor::new(head.split_off(bom_len)).chain(rest));
        if encoding != UTF_8 {
            let mut decoder = DecodeReaderBytesBuilder::new();
            decoder.encoding(Some(encoding)).bom_sniffing(false);
            // Asked for under four bytes at a time, the decoder loses the end of its last character.
            reader = Box::new(BufReader::new(decoder.build(reader)));
        }
        let (name, stream) = (name.into(), Some(Mutex::new(Stream { reader, offset: 0 })));
        Ok(Self { name, has_bom: bom_len > 0, stream, start: bom_len as u64, ..Self::default() })
    }

    pub fn is_stream(&self) -> bool {
        self.stream.is_some()
    }

    /// Whether a block follows this one, and will be there within `patience`.
    pub fn has_more(&self, block: &Block, patience: Duration) -> bool {
        let is_ready = |file| system::wait(file, Ready::ToRead, patience);
        let is_fetched = self.fetched.load(Relaxed) as u64 > block.number + 1;
        !block.is_last && (is_fetched || self.file.as_ref().is_some_and(is_ready))
    }

    /// Fetches the next block; all blocks must have one capacity. A stream gives what it has, so
    /// that an answer never waits for later input. The block gets its number even on an error.
    pub fn fill(&self, block: &mut Block) -> io::Result<()> {
        block.len = 0;
        if let Some(stream) = &self.stream {
            let stream = &mut *stream.lock().unwrap_or_else(PoisonError::into_inner);
            let read = stream.reader.read(block.space());
            (block.number, block.offset) =
                (self.fetched.fetch_add(1, Relaxed) as u64, stream.offset);
            block.len = read?;
            block.is_last = block.len == 0;
            stream.offset += block.len as u64;
        } else if let Some(file) = &self.file {
            block.number = self.fetched.fetch_add(1, Relaxed) as u64;
            block.offset = block.number * block.capacity as u64;
            block.is_last = false;
            while block.len < block.capacity && !block.is_last {
                let (len, offset) = (block.len, self.start + block.offset + block.len as u64);
                let read = system::read_at(file, &mut block.space()[len..], offset)?;
                (block.len, block.is_last) = (len + read, read == 0);
            }
        }
        Ok(())
    }
}

/// Reads enough to recognise a byte order mark, but never waits for bytes that cannot be part of one.
fn read_head(reader: &mut impl Read) -> io::Result<Vec<u8>> {
    let (mut head, mut len) = (vec![0; 4], 0);
    while len == 0 || len < 3 && head[0] >= 0xEF {
        match reader.read(&mut head[len..])? {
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
