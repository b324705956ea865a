//! Bytes that are written many at a time, in stores of a fixed length.

/// A piece of up to this many bytes is copied whole, and the next one covers what was too much. A
/// copy of a fixed length is one or two stores, where any other is a call.
pub(super) const SHORT: usize = 32;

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
        let needed = self.len + most + 2 * SHORT;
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
        match text.first_chunk::<SHORT>() {
            Some(short) if len <= SHORT => self.put_fixed(short, len),
            _ => {
                self.memory[self.at..][..len].copy_from_slice(&text[..len]);
                self.at += len;
            }
        }
    }
}
