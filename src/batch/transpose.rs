//! Turns rows of bytes into vectors of columns, so that each lane works on a row of its own.

use fearless_simd::prelude::*;

use super::kernel::{Backend, MAX_LANES};

/// The columns that one transposition covers.
pub(crate) const STRIP: usize = 16;

/// The first [`STRIP`] columns of as many rows as a vector has lanes. Rows begin `stride` bytes
/// apart, and bytes past the end read as 0.
#[inline(always)]
pub(crate) fn columns<B: Backend>(simd: B, rows: &[u8], stride: usize) -> [B::u8s; STRIP] {
    let padded;
    let (rows, stride) = match rows.get(..(B::u8s::LEN - 1) * stride + STRIP) {
        Some(rows) => (rows, stride),
        None => {
            padded = pad(rows, stride);
            (padded.as_flattened(), STRIP)
        }
    };

    // Each 16-byte block of the vectors holds a square of 16 rows.
    let mut vectors = [B::u8s::splat(simd, 0); STRIP];
    for (row, vector) in vectors.iter_mut().enumerate() {
        for (square, block) in vector.as_mut_slice().chunks_exact_mut(STRIP).enumerate() {
            block.copy_from_slice(&rows[(square * STRIP + row) * stride..][..STRIP]);
        }
    }
    // A perfect shuffle rotates the 8 bits of a byte's place in its square. Four of them exchange
    // the row's bits with the column's.
    for _ in 0..4 {
        let before = vectors;
        for pair in 0..STRIP / 2 {
            (vectors[2 * pair], vectors[2 * pair + 1]) =
                simd.interleave_blocks(before[pair], before[pair + STRIP / 2]);
        }
    }
    vectors
}

#[cold]
fn pad(rows: &[u8], stride: usize) -> [[u8; STRIP]; MAX_LANES] {
    let mut padded = [[0; STRIP]; MAX_LANES];
    for (padded, row) in padded.iter_mut().zip(rows.chunks(stride)) {
        let len = row.len().min(STRIP);
        padded[..len].copy_from_slice(&row[..len]);
    }
    padded
}
