//! The index of one pair, with a whole board in a 16-byte vector. Turning and renaming become three
//! byte shuffles.

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u64x2};

use super::{
    frame::Frame,
    position::{entries_per_blank, reachable_parity, section_len, weight},
};
use crate::board::{Board, Size};

/// The same result as the scalar code gives.
#[inline]
pub(super) fn locate(start: &Board, goal: &Board) -> (usize, bool) {
    dispatch!(Level::new(), simd => goal.size().specialise(#[inline(always)] |size| locate_on(simd, size, start, goal)))
}

#[inline(always)]
fn locate_on<S: Simd>(simd: S, size: Size, start: &Board, goal: &Board) -> (usize, bool) {
    let vector = |bytes: [u8; 16]| -> u8x16<S> { bytes.simd_into(simd) };
    let look_up = |table: [u8; 16], keys: u8x16<S>| vector(table).swizzle_dyn_within_blocks(keys);
    let frame = Frame::at(size, goal.blank());
    let blank = usize::from(frame.to_stored[start.blank() % 16]);

    // Narrow loads, since a wide one would stall on a board that has only just been written.
    let ((start_cells, _), (_, goal_places)) = (start.as_words(), goal.as_words());
    let bytes_of = |words: [u64; 2]| u64x2::simd_from(simd, words).to_bytes();
    let places = bytes_of([goal_places, 0]).zip_low(bytes_of([goal_places >> 4, 0])) & 15;

    let cells = look_up(frame.from_stored, vector(WITHOUT[blank % 16]));
    let tiles = bytes_of(start_cells).swizzle_dyn_within_blocks(cells);
    let mut later = look_up(frame.names, places.swizzle_dyn_within_blocks(tiles)).cast_signed();
    // Padding is larger than any name, so no digit counts it.
    later |= vector(PADDING_FROM[size.cells() - 1]).cast_signed();
    let (names, mut digits) = (later, vector([0; 16]).cast_signed());
    for _ in 0..size.cells() - 2 {
        later = later.slide::<1>(i8::MAX);
        digits -= names.simd_gt(later).to_vector();
    }

    let digits = u128::from_le_bytes(digits.cast_unsigned().to_array());
    let (mut rank, mut sum) = (0, reachable_parity(size.stored(), blank, frame.home.into()));
    for place in 0..size.cells() - 2 {
        let digit = u32::from((digits >> (8 * place)) as u8);
        rank += digit * weight(size, place);
        sum += digit;
    }
    let index = usize::from(frame.section) * section_len(size)
        + blank * entries_per_blank(size)
        + rank as usize / 2;
    (index, sum.is_multiple_of(2))
}

/// For each cell, the others in order.
const WITHOUT: [[u8; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut slot = 0;
    while slot < 256 {
        let (cell, place) = (slot / 16, slot % 16);
        table[cell][place] = (place + (place >= cell) as usize) as u8 % 16;
        slot += 1;
    }
    table
};

/// For each length, `i8::MAX` in the lanes past it.
const PADDING_FROM: [[u8; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut slot = 0;
    while slot < 256 {
        table[slot / 16][slot % 16] = if slot % 16 >= slot / 16 { i8::MAX as u8 } else { 0 };
        slot += 1;
    }
    table
};
