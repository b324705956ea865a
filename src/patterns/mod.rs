//! Pattern tables: the fewest moves that some of the tiles must make, which guide the search on 4x4
//! and 5x5.
//!
//! A table counts only the moves of its own tiles, so the counts of patterns that share no tile add
//! up. It stores one bit of each count, which is enough to tell whether a move raises it or lowers it.
//! `docs/format.md` specifies the bytes.

mod catalogue;
mod descent;
mod directory;
mod fifteen;
mod generate;
pub(crate) mod grid;
mod layouts;
mod order;
mod part;
mod scheme;
#[cfg(test)]
pub(crate) mod tests;
mod twenty_four;

use directory::Directory;
pub(crate) use {
    catalogue::{Catalogue, Sum},
    descent::count,
    part::Part,
    scheme::Scheme,
};

use crate::{
    board::Shape,
    format::{BLOCK_LEN, TableError},
    prefetch::prefetch,
};

/// The scheme of a shape whose file holds pattern tables.
pub(crate) fn scheme_of(shape: Shape) -> &'static Scheme {
    let is_its =
        |scheme: &&Scheme| [shape.rows(), shape.cols()] == [usize::from(scheme.grid.side); 2];
    [&fifteen::SCHEME, &twenty_four::SCHEME]
        .into_iter()
        .find(is_its)
        .expect("each file has its scheme")
}

/// A pattern's part of a board, and the blank's cell, turned as the part is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Entry {
    pub part: Part,
    blank: u8,
}

/// Checks the blocks of a file before they are first read.
pub(crate) trait Gate: Sync {
    fn admit(&self, bits: &[u32]) -> Result<(), TableError>;
}

/// The bytes of a scheme's tables.
#[derive(Clone, Copy)]
pub(crate) struct Patterns<'a> {
    pub scheme: &'a Scheme,
    bytes: &'a [u8],
    gate: Option<&'a dyn Gate>,
}

impl<'a> Patterns<'a> {
    /// With no `gate`, every block must have passed already.
    pub fn new(
        scheme: &'a Scheme,
        bytes: &'a [u8],
        gate: Option<&'a dyn Gate>,
    ) -> Result<Self, TableError> {
        debug_assert_eq!(bytes.len(), scheme.len());
        let patterns = Self { scheme, bytes, gate };
        patterns.admit_first(scheme.directory.len(scheme.grid))?;
        Ok(patterns)
    }

    /// The same tables once every block has passed, which spares each later lookup its check.
    pub fn checked(self) -> Result<Self, TableError> {
        self.admit_first(self.bytes.len())?;
        Ok(Self { gate: None, ..self })
    }

    fn admit_first(&self, len: usize) -> Result<(), TableError> {
        let Some(gate) = self.gate else { return Ok(()) };
        (0..8 * len as u32).step_by(8 * BLOCK_LEN).try_for_each(|bit| gate.admit(&[bit]))
    }

    /// The entry after a step that moves one of a part's tiles. Its count is as it was.
    /// `is_sideways` saves work, if the step is known to be so once it is turned as the part is.
    #[inline(always)]
    pub fn moved(&self, part: Part, step: u8, is_sideways: bool) -> Entry {
        let shift = self.scheme.shift(part.symmetry(), step);
        Entry {
            part: if is_sideways { part.slid(shift) } else { part.moved(shift) },
            blank: shift.from,
        }
    }

    /// Finds the bit of each entry, and starts them all on their way to the cache.
    #[inline(always)]
    pub fn locate(&self, entries: &[Entry], bits: &mut [u32]) -> Result<(), TableError> {
        // Each arm has a loop of its own, without a branch.
        match self.scheme.directory {
            Directory::BySet => self.locate_in(Directory::BySet, entries, bits),
            Directory::ByRank => self.locate_in(Directory::ByRank, entries, bits),
        }
        self.gate.map_or(Ok(()), |gate| gate.admit(&bits[..entries.len()]))
    }

    #[inline(always)]
    fn locate_in(self, directory: Directory, entries: &[Entry], bits: &mut [u32]) {
        // The rows are worked out while the listings load.
        for (&Entry { part, .. }, bit) in entries.iter().zip(&mut *bits) {
            let table = self.scheme.table_of(part);
            *bit = table.first_bit + part.order().rank() * table.row_bits;
            prefetch(self.bytes, directory.width() * directory.place(part.cells()));
        }
        for (&Entry { part, blank }, bit) in entries.iter().zip(bits) {
            *bit += directory.layout(self.bytes, part.cells(), blank);
            prefetch(self.bytes, *bit as usize / 8);
        }
    }

    /// Bit 1 of the count of an entry that has been located.
    #[inline(always)]
    pub fn read(&self, bit: u32) -> u8 {
        let byte = bit as usize / 8;
        if byte < self.bytes.len() {
            (u32::from(self.bytes[byte]) >> (bit % 8) & 1) as u8
        } else {
            0
        }
    }
}
