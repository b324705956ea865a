//! The index of one 3x3 pair, with a whole board in a 16-byte vector. Turning and renaming become
//! a few byte shuffles.

use fearless_simd::{Level, prelude::*, u8x16, u64x2};

use super::{
    frame::Frame,
    weights::{entries_per_blank, section_len, weight},
};
use crate::board::{Board, Size};

const SIZE: Size = Size::EIGHT_PUZZLE;

/// The tiles fill half a vector, so each half holds a copy and does half of the comparing.
const TILES: usize = 8;

/// The same result as the scalar code gives, or `None` for another size or an older CPU.
///
/// It asks for one instruction set, since choosing among the batch kernels adds a tenth to its time.
#[inline(always)]
pub(super) fn locate(start: &Board, goal: &Board) -> Option<(usize, bool)> {
    #[cfg(target_arch = "x86_64")]
    let simd = Level::new().as_avx2()?;
    #[cfg(target_arch = "aarch64")]
    let simd = Level::new().as_neon()?;
    (goal.size() == SIZE).then(|| {
        simd.vectorize(
            #[inline(always)]
            move || locate_on(simd, start, goal),
        )
    })
}

#[inline(always)]
fn locate_on<S: Simd>(simd: S, start: &Board, goal: &Board) -> (usize, bool) {
    let vector = |bytes: [u8; 16]| -> u8x16<S> { bytes.simd_into(simd) };
    let frame = Frame::at(SIZE, goal.blank());
    let blank = usize::from(frame.to_stored[start.blank()]);

    let look_up = |table: u8x16<S>, keys| table.swizzle_dyn_within_blocks(keys);
    let bytes_of = |word: u64| u64x2::simd_from(simd, [word.to_le(), 0]).to_bytes();
    let goal_cells = bytes_of(goal.places()).zip_low(bytes_of(goal.places() >> 4)) & 15;
    let name_of_tile = look_up(vector(frame.names), goal_cells);

    let tiles = core::array::from_fn(|cell| start.tile_at(cell));
    let cells_in_order = look_up(vector(frame.from_stored), vector(WITHOUT[blank % 16]));
    let names = look_up(look_up(name_of_tile, vector(tiles)), cells_in_order);

    let mut counts = vector([0; 16]).cast_signed();
    for later in LATER {
        let later = look_up(names, vector(later));
        counts -= names.cast_signed().simd_gt(later.cast_signed()).to_vector();
    }
    let [near, far] = u64x2::from_bytes(counts.cast_unsigned()).to_array().map(u64::from_le);
    let digits = near + far;

    let rank = weigh(digits, 0) + weigh(digits, 1);
    let index = usize::from(frame.section) * section_len(SIZE) + blank * entries_per_blank(SIZE);
    // The product's top byte is the sum of the digits.
    (index + rank, digits.wrapping_mul(0x0101_0101_0101_0101) >> 56 & 1 == 0)
}

/// What every second byte of `digits`, from `first` on, adds to the halved rank.
///
/// With the digits 16 bits apart and their weights in the opposite order, the product's top 16 bits
/// add up each digit times its own weight. No lower sum is large enough to carry into them.
#[inline(always)]
fn weigh(digits: u64, first: usize) -> usize {
    let weights = (0..TILES / 2)
        .fold(0, |weights, lane| weights << 16 | u64::from(weight(SIZE, first + 2 * lane) / 2));
    ((digits >> (8 * first) & 0x00FF_00FF_00FF_00FF).wrapping_mul(weights) >> 48) as usize
}

/// For each cell, the others in order, once in each half.
const WITHOUT: [[u8; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut slot = 0;
    while slot < 256 {
        let (cell, place) = (slot / 16, slot % TILES);
        table[cell][slot % 16] = (place + (place >= cell) as usize) as u8;
        slot += 1;
    }
    table
};

/// For each round, the later place that each lane compares with: 1 to 4 further on in the first
/// half, and 5 to 8 in the second. A lane with none compares with itself, which counts nothing.
const LATER: [[u8; 16]; TILES / 2] = {
    let mut table = [[0; 16]; TILES / 2];
    let mut slot = 0;
    while slot < 16 * table.len() {
        let (round, lane) = (slot / 16, slot % 16);
        let (place, half) = (lane % TILES, lane / TILES);
        let later = place + 1 + round + half * table.len();
        table[round][lane] = if later < TILES { later } else { place } as u8;
        slot += 1;
    }
    table
};
