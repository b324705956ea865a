//! Bytes that are written many at a time, in stores of a fixed length.
//!
//! Such a store is one instruction or two, where any other copy is a call. It may write too much,
//! which the next one covers.

use std::mem;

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
        let total = self.memory.len();
        let mut pen = Pen(&mut self.memory[self.len..]);
        write(&mut pen);
        self.len = total - pen.0.len();
    }
}

/// The room that is left in a buffer. Unlike a vector's length, it stays in registers.
pub(super) struct Pen<'a>(&'a mut [u8]);

impl Pen<'_> {
    /// Has `write` fill up to `N` bytes, of which it gives the number that count.
    #[inline(always)]
    pub fn put_with<const N: usize>(&mut self, write: impl FnOnce(&mut [u8; N]) -> usize) {
        let len = write(self.0.first_chunk_mut().expect("room has been made"));
        self.0 = &mut mem::take(&mut self.0)[len..];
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
        let (room, rest) = mem::take(&mut self.0).split_at_mut(text.len());
        room.copy_from_slice(text);
        self.0 = rest;
    }
}
