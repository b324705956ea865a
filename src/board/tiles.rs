//! A board's cells without its size or any check, for the loops that handle millions of them.

#[cfg(feature = "cli")]
use super::cells::write_cell;
use super::{MAX_CELLS, Size};

/// A byte for each cell, the first one lowest. As one number they stay in registers, where an array
/// that is written a byte at a time would stall the next wide read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Tiles(pub u128);

impl Tiles {
    /// Two digits and a separator for each cell.
    #[cfg(feature = "cli")]
    pub const MAX_TEXT: usize = 3 * MAX_CELLS;

    #[inline(always)]
    pub fn from_fn(size: Size, tile_at: impl Fn(usize) -> u8) -> Self {
        Self((0..size.cells()).rev().fold(0, |tiles, cell| tiles << 8 | u128::from(tile_at(cell))))
    }

    /// The first bytes, one for each cell. One load takes them, unless the bytes end just there.
    #[inline(always)]
    pub fn load(size: Size, bytes: &[u8]) -> Self {
        match bytes.first_chunk() {
            Some(&chunk) => {
                Self(u128::from_le_bytes(chunk) & (u128::MAX >> (8 * (MAX_CELLS - size.cells()))))
            }
            None => Self::from_fn(size, |cell| bytes[cell]),
        }
    }

    #[inline(always)]
    pub fn at(self, cell: usize) -> u8 {
        self.0.to_le_bytes()[cell]
    }

    /// Writes them as `1 2 3/4 5 0`, and gives the length of that.
    #[cfg(feature = "cli")]
    #[inline(always)]
    pub fn write(self, size: Size, text: &mut [u8; Self::MAX_TEXT]) -> usize {
        size.specialise(
            #[inline(always)]
            |size| {
                let mut len = 0;
                for cell in 0..size.cells() {
                    let tile = self.at(cell).into();
                    len += write_cell(size.shape(), true, cell, tile, &mut text[len..]);
                }
                len
            },
        )
    }
}
