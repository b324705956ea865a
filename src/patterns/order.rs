//! The order of a pattern's tiles, and its Lehmer rank.

/// The most tiles in a pattern.
const MAX_TILES: u32 = 8;

const TILE_BITS: u32 = 3;
const HALF_BITS: u32 = TILE_BITS * MAX_TILES / 2;

/// Eight tiles of three bits each, the first one lowest. A smaller pattern has the smallest
/// tiles in front of it, in order, where they add nothing to the rank. The byte above is left alone.
#[derive(Clone, Copy)]
pub(super) struct TileOrder(pub u32);

impl TileOrder {
    /// From each tile's place in the list.
    #[inline(always)]
    pub fn new(places: impl ExactSizeIterator<Item = u32>) -> Self {
        let padding = MAX_TILES - places.len() as u32;
        let padded = (0..padding).chain(places.map(|place| place + padding));
        Self(padded.zip(0_u32..).map(|(place, tile)| tile << (TILE_BITS * place)).sum())
    }

    #[inline(always)]
    pub fn rank(self) -> u32 {
        let half = |bits: u32| (bits % (1 << HALF_BITS)) as usize;
        u32::from(FIRST_FOUR[half(self.0)]) + u32::from(LAST_FOUR[half(self.0 >> HALF_BITS)])
    }

    /// The order once a tile has crossed `len` places, from the one that is `onward` from the end.
    #[inline(always)]
    pub fn crossed(self, onward: u32, len: u32, goes_later: bool) -> Self {
        let number = 16 * onward + 2 * len + u32::from(goes_later);
        let (window, factor) = ROTATIONS[usize::from(number as u8)];
        let tiles = self.0 & window;
        Self(self.0 ^ tiles ^ (u64::from(tiles).wrapping_mul(factor) >> 32) as u32 & window)
    }
}

/// For each crossing, the bits of its places, and the factor that puts two copies of them side by side
/// in the upper half of a word, one place out of line.
static ROTATIONS: [(u32, u64); 256] = {
    let mut rotations = [(0, 0); 256];
    let mut number = 0;
    while number < 16 * (MAX_TILES + 1) {
        let (onward, len, goes_later) = (number / 16, number / 2 % 8, number % 2 == 1);
        if 0 < len && len <= onward {
            let width = TILE_BITS * len;
            let turn = if goes_later { TILE_BITS } else { width - TILE_BITS };
            let window = ((1 << width) - 1) << (TILE_BITS * (MAX_TILES - onward));
            rotations[number as usize] = (window, (1 << width | 1) << (32 - turn));
        }
        number += 1;
    }
    rotations
};

/// How many of the tiles at `places` are smaller than the one at `place`.
const fn smaller(four: usize, place: usize, places: std::ops::Range<usize>) -> usize {
    let (mut count, mut other) = (0, places.start);
    while other < places.end {
        count += (four >> (3 * other) & 7 < four >> (3 * place) & 7) as usize;
        other += 1;
    }
    count
}

/// What the first four tiles add to the rank. A digit is the tile, less the smaller ones before it.
static FIRST_FOUR: [u16; 1 << HALF_BITS] = {
    let mut ranks = [0; 1 << HALF_BITS];
    let mut slot = 0;
    while slot < 4 * ranks.len() {
        let (four, place) = (slot / 4, slot % 4);
        let digit = (four >> (3 * place) & 7).saturating_sub(smaller(four, place, 0..place));
        ranks[four] += digit as u16 * [5040, 720, 120, 24][place];
        slot += 1;
    }
    ranks
};

/// What the last four add. A digit counts the smaller tiles after it.
static LAST_FOUR: [u8; 1 << HALF_BITS] = {
    let mut ranks = [0; 1 << HALF_BITS];
    let mut slot = 0;
    while slot < 4 * ranks.len() {
        let (four, place) = (slot / 4, slot % 4);
        ranks[four] += smaller(four, place, place..4) as u8 * [6, 2, 1, 1][place];
        slot += 1;
    }
    ranks
};
