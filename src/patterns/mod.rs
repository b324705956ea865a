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

pub(crate) use {
    catalogue::{Catalogue, Sum},
    part::Part,
    scheme::{STEPS, Scheme},
};

use crate::{
    board::Shape,
    format::{BLOCK_LEN, TableError},
    prefetch::prefetch,
};

/// The scheme of a shape whose file holds pattern tables.
pub(crate) fn scheme_of(shape: Shape) -> &'static Scheme {
    let mut schemes = [&fifteen::SCHEME, &twenty_four::SCHEME].into_iter();
    schemes
        .find(|scheme| shape.cols() == usize::from(scheme.grid.side))
        .expect("each file has its scheme")
}

/// What it takes to find an entry: the first bit of its order's row, the place of its set's listing,
/// and the blank's cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Key {
    row: u32,
    listing: u32,
    blank: u8,
}

/// Checks the blocks of a file before they are first read.
pub(crate) trait Gate: Sync {
    fn admit(&self, bits: &[u32]) -> Result<(), TableError>;
}

/// The bytes of a scheme's tables.
///
/// A lookup has three stages, `moved`, `locate` and `read`. Each starts the load that the next one
/// needs, so a caller takes many entries through one stage at a time.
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

    /// A part after a step that moves one of its tiles, with the count as it was, and its new entry.
    /// `is_sideways` saves work, if the step is known to be so once it is turned as the part is.
    #[inline(always)]
    pub fn moved(&self, part: Part, step: u8, is_sideways: bool) -> (Part, Key) {
        let shift = self.scheme.shift(part, step);
        let part = if is_sideways { part.slid(shift) } else { part.moved(shift) };
        (part, self.key(part, shift.from))
    }

    #[inline(always)]
    fn key(&self, part: Part, blank: u8) -> Key {
        let (table, listing) =
            (self.scheme.table_of(part), self.scheme.directory.place(part.cells()));
        prefetch(self.bytes, listing as usize);
        Key { row: table.first_bit + part.order().rank() * table.row_bits, listing, blank }
    }

    /// The bit of an entry.
    #[inline(always)]
    pub fn locate(&self, Key { row, listing, blank }: Key) -> u32 {
        let bit = row + self.scheme.directory.layout(self.bytes, listing, blank);
        prefetch(self.bytes, bit as usize / 8);
        bit
    }

    /// Must pass before these bits are read.
    #[inline]
    pub fn admit(&self, bits: &[u32]) -> Result<(), TableError> {
        self.gate.map_or(Ok(()), |gate| gate.admit(bits))
    }

    /// Bit 1 of an entry's count of moves.
    #[inline(always)]
    pub fn read(&self, bit: u32) -> u8 {
        self.bytes.get(bit as usize / 8).map_or(0, |byte| byte >> (bit % 8) & 1)
    }
}
