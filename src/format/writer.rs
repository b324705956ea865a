//! Writes a table file from front to back, so that it can go down a pipe.

use std::{
    io::{self, Write},
    mem,
};

use super::{BLOCK_LEN, Layout, header};

/// Takes the entries in pieces of any length, and puts the header and the checksums around them.
pub(crate) struct Writer<W> {
    out: W,
    checksums: Vec<u8>,
    block: crc32fast::Hasher,
    block_len: usize,
}

impl<W: Write> Writer<W> {
    pub fn new(layout: Layout, mut out: W) -> io::Result<Self> {
        out.write_all(&header::encode(layout))?;
        Ok(Self { out, checksums: Vec::new(), block: crc32fast::Hasher::new(), block_len: 0 })
    }

    pub fn write(&mut self, mut entries: &[u8]) -> io::Result<()> {
        self.out.write_all(entries)?;
        while !entries.is_empty() {
            let (piece, rest) = entries.split_at(entries.len().min(BLOCK_LEN - self.block_len));
            self.block.update(piece);
            self.block_len += piece.len();
            if self.block_len == BLOCK_LEN {
                self.end_block();
            }
            entries = rest;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        if self.block_len > 0 {
            self.end_block();
        }
        self.out.write_all(&self.checksums)?;
        self.out.flush()
    }

    fn end_block(&mut self) {
        self.checksums.extend(mem::take(&mut self.block).finalize().to_le_bytes());
        self.block_len = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_a_checksum_for_each_block_however_the_entries_are_cut() {
        for (len, piece) in [(2 * BLOCK_LEN, 1000), (2 * BLOCK_LEN + 1, BLOCK_LEN + 7), (5, 1)] {
            let entries: Vec<u8> = (0..len).map(|index| (index % 251) as u8).collect();
            let mut file = Vec::new();
            let mut writer =
                Writer::new(Layout::new(Default::default()).unwrap(), &mut file).unwrap();
            entries.chunks(piece).for_each(|piece| writer.write(piece).unwrap());
            writer.finish().unwrap();
            let checksums =
                entries.chunks(BLOCK_LEN).flat_map(|block| crc32fast::hash(block).to_le_bytes());
            assert!(
                file[64..].iter().copied().eq(entries.iter().copied().chain(checksums)),
                "{len}"
            );
        }
    }
}
