//! Turns rows of bytes into vectors of columns, so that each lane works on a row of its own.
#![allow(unsafe_code)]

use fearless_simd::prelude::*;

use super::kernel::{BLOCK, Backend, MAX_LANES};

/// The columns that one transposition covers.
pub(super) const STRIP: usize = BLOCK;

/// Fills `columns` with the first [`STRIP`] columns of as many rows as a vector has lanes. Rows begin
/// `stride` bytes apart, and bytes past the end read as 0.
#[inline(always)]
pub(super) fn transpose<B: Backend>(
    simd: B,
    rows: &[u8],
    stride: u8,
    columns: &mut [B::u8s; STRIP],
) {
    let padded;
    let (rows, stride) = if rows.len() >= (B::u8s::LEN - 1) * usize::from(stride) + STRIP {
        (rows, usize::from(stride))
    } else {
        padded = pad(rows, stride.into());
        (padded.as_flattened(), STRIP)
    };

    // Each block of the vectors holds a square of 16 rows.
    let mut vectors = [B::u8s::splat(simd, 0); STRIP];
    for (row, vector) in vectors.iter_mut().enumerate() {
        let mut blocks = [[0; STRIP]; MAX_LANES / BLOCK];
        for (square, block) in blocks[..B::u8s::LEN / BLOCK].iter_mut().enumerate() {
            // SAFETY: the row's number is below the number of lanes, and either branch above makes
            // `rows` long enough for `STRIP` bytes of that many rows. Checking each load instead
            // doubles the time of this function.
            *block = unsafe {
                rows.as_ptr().add((square * STRIP + row) * stride).cast::<[u8; STRIP]>().read()
            };
        }
        *vector = simd.join_blocks(blocks);
    }
    // A perfect shuffle rotates the 8 bits of a byte's place in its square. Four of them exchange
    // the row's bits with the column's.
    *columns = shuffle(simd, shuffle(simd, shuffle(simd, shuffle(simd, vectors))));
}

#[inline(always)]
fn shuffle<B: Backend>(simd: B, vectors: [B::u8s; STRIP]) -> [B::u8s; STRIP] {
    let mut shuffled = vectors;
    for pair in 0..STRIP / 2 {
        (shuffled[2 * pair], shuffled[2 * pair + 1]) =
            simd.interleave_blocks(vectors[pair], vectors[pair + STRIP / 2]);
    }
    shuffled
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
