//! Bytes that are written many at a time, in stores of a fixed length.
//!
//! Such a store is one instruction or two, where any other copy is a call. It may write too much,
//! which the next one covers.

/// The longest store.
const MAX_STORE: usize = 64;

/// Clearing leaves its memory as it is, so that making room again costs nothing.
#[derive(Clone, Default)]
pub struct Buffer {
    memory: Vec<u8>,
    len: usize,
}

impl Buffer {
    pub fn bytes(&self) -> &[u8] {
        &self.memory[..self.len]
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// The bytes, and whatever lies after them.
    pub(super) fn padded(&self) -> &[u8] {
        &self.memory
    }

    /// Appends what `write` puts, which must be at most `most` bytes.
    #[inline(always)]
    pub(super) fn append(&mut self, most: usize, write: impl FnOnce(&mut Pen)) {
        let needed = self.len + most + MAX_STORE;
        if self.memory.len() < needed {
            self.memory.resize(needed, 0);
        }
        let mut pen = Pen { memory: &mut self.memory, at: self.len };
        write(&mut pen);
        self.len = pen.at;
    }
}

/// A place in a buffer. Unlike a vector's length, it stays in a register.
pub(super) struct Pen<'a> {
    memory: &'a mut [u8],
    at: usize,
}

impl Pen<'_> {
    /// Has `write` fill up to `N` bytes, of which it gives the number that count.
    #[inline(always)]
    pub fn put_with<const N: usize>(&mut self, write: impl FnOnce(&mut [u8; N]) -> usize) {
        let room = &mut self.memory[self.at..self.at + N];
        self.at += write(room.try_into().expect("N bytes"));
    }

    /// Puts the first `len` of `bytes`.
    #[inline(always)]
    pub fn put_fixed<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
        self.put_with(|room| {
            *room = *bytes;
            len
        });
    }

    /// Puts the first `len` bytes of `text`, which is fastest if the text goes on.
    #[inline(always)]
    pub fn put(&mut self, text: &[u8], len: usize) {
        match text.first_chunk::<MAX_STORE>() {
            Some(chunk) if len <= MAX_STORE => self.put_fixed(chunk, len),
            _ => self.put_all(&text[..len]),
        }
    }

    #[inline(always)]
    pub fn put_all(&mut self, text: &[u8]) {
        self.memory[self.at..][..text.len()].copy_from_slice(text);
        self.at += text.len();
    }
}
