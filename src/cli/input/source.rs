//! The input as numbered blocks of UTF-8, which several threads can fetch at once.

use std::{
    fs::File,
    io::{self, BufReader, Cursor, ErrorKind, Read, Seek},
    path::Path,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::system::{self, Pipe};

/// The system copies a cached file several times faster into a buffer that begins on a page.
const PAGE: usize = 4096;

/// A piece of the input, with a page of room in front for the unfinished record before it.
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
        let buffer = vec![0; capacity + 2 * PAGE];
        let start = PAGE + buffer.as_ptr().addr().wrapping_neg() % PAGE;
        Self { buffer, start, capacity, len: 0, number: 0, offset: 0, is_last: false }
    }

    pub fn text(&self) -> &[u8] {
        &self.buffer[self.start..][..self.len]
    }

    /// `before`, and then the text.
    pub fn text_after<'a>(&'a mut self, before: &'a mut Vec<u8>) -> &'a [u8] {
        if before.len() > PAGE {
            before.extend_from_slice(self.text());
            return before;
        }
        let joined = &mut self.buffer[self.start - before.len()..self.start + self.len];
        joined[..before.len()].copy_from_slice(before);
        joined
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
}

enum Supply {
    /// A regular file, which threads read side by side.
    File {
        file: File,
        start: u64,
        next: AtomicUsize,
    },
    Stream(Mutex<Stream>),
}

struct Stream {
    reader: Box<dyn Read + Send>,
    next: u64,
    offset: u64,
}

impl Source {
    pub fn of_text(name: &str, text: Vec<u8>) -> Self {
        Self::of_stream(name.into(), None, false, Cursor::new(text))
    }

    pub fn of_path(path: &Path) -> io::Result<Self> {
        Self::of_file(path.display().to_string(), File::open(path)?)
    }

    pub fn stdin() -> io::Result<Self> {
        match system::stdin_as_file() {
            Some(file) => Self::of_file("stdin".into(), file),
            None => Self::of_reader("stdin".into(), None, io::stdin()),
        }
    }

    fn of_file(name: String, mut file: File) -> io::Result<Self> {
        let Some(found) = file.metadata().ok().filter(|found| found.is_file() && found.len() > 0)
        else {
            return Self::of_reader(name, None, Pipe::new(file));
        };
        if system::is_output(&found) {
            return Err(io::Error::other("it is the output too; write to another file"));
        }
        let len = found.len();
        let start = file.stream_position()?;
        let head = read_head(&mut file)?;
        let (encoding, bom_len) = Encoding::for_bom(&head).unwrap_or((UTF_8, 0));
        if encoding != UTF_8 || !system::READS_AT_OFFSETS {
            return Self::of_reader(name, Some(len), Cursor::new(head).chain(file));
        }
        // Whoever shares this descriptor sees the input as consumed.
        file.seek(io::SeekFrom::End(0))?;
        let supply =
            Supply::File { file, start: start + bom_len as u64, next: AtomicUsize::new(0) };
        Ok(Self { name, len: Some(len.saturating_sub(start)), has_bom: bom_len > 0, supply })
    }

    fn of_reader(
        name: String,
        len: Option<u64>,
        mut reader: impl Read + Send + 'static,
    ) -> io::Result<Self> {
        let mut head = read_head(&mut reader)?;
        if head.is_empty() {
            return Ok(Self::of_text(&name, head));
        }
        let (encoding, bom_len) = Encoding::for_bom(&head).unwrap_or((UTF_8, 0));
        let reader = Cursor::new(head.split_off(bom_len)).chain(reader);
        Ok(if encoding == UTF_8 {
            Self::of_stream(name, len, bom_len > 0, reader)
        } else {
            let decoded = DecodeReaderBytesBuilder::new()
                .encoding(Some(encoding))
                .bom_sniffing(false)
                .build(reader);
            // Asked for under four bytes at a time, the decoder loses the end of its last character.
            Self::of_stream(name, len.map(|len| len / 2), true, BufReader::new(decoded))
        })
    }

    fn of_stream(
        name: String,
        len: Option<u64>,
        has_bom: bool,
        reader: impl Read + Send + 'static,
    ) -> Self {
        let stream = Stream { reader: Box::new(reader), next: 0, offset: 0 };
        Self { name, len, has_bom, supply: Supply::Stream(Mutex::new(stream)) }
    }

    pub fn is_stream(&self) -> bool {
        matches!(self.supply, Supply::Stream(_))
    }

    /// Fetches the next block; all blocks must have one capacity. A stream gives what it has, so
    /// that an answer never waits for later input. The block gets its number even on an error.
    pub fn fill(&self, block: &mut Block) -> io::Result<()> {
        block.len = 0;
        match &self.supply {
            Supply::File { file, start, next } => {
                block.number = next.fetch_add(1, Ordering::Relaxed) as u64;
                block.offset = block.number * block.capacity as u64;
                block.is_last = false;
                while block.len < block.capacity && !block.is_last {
                    let (len, offset) = (block.len, start + block.offset + block.len as u64);
                    let read = retry(|| system::read_at(file, &mut block.space()[len..], offset))?;
                    (block.len, block.is_last) = (len + read, read == 0);
                }
            }
            Supply::Stream(stream) => {
                let stream = &mut *stream.lock().unwrap_or_else(PoisonError::into_inner);
                (block.number, block.offset) = (stream.next, stream.offset);
                stream.next += 1;
                block.len = retry(|| stream.reader.read(block.space()))?;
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
