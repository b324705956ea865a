//! What a vertical move does to a Lehmer code. It carries one tile across `cols` places of the list,
//! and changes only their digits.
//!
//! ```text
//! for each neighbour that the tile passes, in turn:
//!     the two trade places, and the larger one's digit starts or stops counting the other
//! ```
//!
//! On 3x3, the blank goes up from cell 3, and so the first tile of the list passes the next two:
//!
//! ```text
//! list               digits    rank
//! 1 0 2 6 5 4 7 3    1 0 0     5127
//! 0 1 2 6 5 4 7 3    0 0 0            1 was the earlier and larger: it stops counting 0
//! 0 2 1 6 5 4 7 3    0 1 0      807   2 is now the earlier and larger: it counts 1
//! ```
//!
//! The first two digits flip their lowest bit, and the rank gains `720 - 5040`.

use super::weights::weight;
use crate::board::{MAX_SIDE, Size};

/// Which way the tile goes in the list. The blank goes the other way.
#[derive(Clone, Copy)]
pub(super) enum Way {
    Later,
    Earlier,
}

#[derive(Clone, Copy)]
pub(super) struct Carry {
    /// The bits that flip among the digits, from the first changed digit on.
    pub flips: u32,
    /// What the rank gains, modulo 2^32.
    pub gain: u32,
}

impl Carry {
    /// `window` holds the digits from place `first` on, four bits each.
    #[inline(always)]
    pub fn of(stored: Size, way: Way, first: usize, window: u64) -> Self {
        if stored == Size::EIGHT_PUZZLE {
            let key = window & 0o7 | window >> 1 & 0o70 | window >> 2 & 0o700;
            EIGHT_PUZZLE[way as usize][first][key as usize]
        } else {
            Self::compute(stored, way, first, window)
        }
    }

    /// Of two neighbours in the list, the earlier is the larger tile exactly when it has the larger
    /// digit. When they trade places, the larger tile's digit starts or stops counting the other.
    #[inline(always)]
    const fn compute(stored: Size, way: Way, first: usize, window: u64) -> Self {
        let cols = stored.cols();
        let (mut before, mut place) = ([0; MAX_SIDE], 0);
        while place < MAX_SIDE {
            before[place] = (window >> (4 * place)) as u32 & 15;
            place += 1;
        }
        let (mut after, mut trade) = (before, 0);
        while trade < cols - 1 {
            let place = if matches!(way, Way::Later) { trade } else { cols - 2 - trade };
            let (earlier, later) = (after[place], after[place + 1]);
            let is_larger = (earlier > later) as u32;
            after[place] = later + 1 - is_larger;
            after[place + 1] = earlier - is_larger;
            trade += 1;
        }
        let (mut carry, mut place) = (Self { flips: 0, gain: 0 }, 0);
        while place < cols {
            carry.flips |= (before[place] ^ after[place]) << (4 * place);
            let change = after[place].wrapping_sub(before[place]);
            carry.gain =
                carry.gain.wrapping_add(change.wrapping_mul(weight(stored, first + place)));
            place += 1;
        }
        carry
    }
}

/// Every carry on 3x3, by way, first place, and the three digits in octal.
static EIGHT_PUZZLE: [[[Carry; 0o1000]; 6]; 2] = {
    let mut table = [[[Carry { flips: 0, gain: 0 }; 0o1000]; 6]; 2];
    let mut slot = 0;
    while slot < 6 * 0o1000 {
        let (first, key) = (slot / 0o1000, slot % 0o1000);
        let window = (key & 0o7 | (key & 0o70) << 1 | (key & 0o700) << 2) as u64;
        table[0][first][key] = Carry::compute(Size::EIGHT_PUZZLE, Way::Later, first, window);
        table[1][first][key] = Carry::compute(Size::EIGHT_PUZZLE, Way::Earlier, first, window);
        slot += 1;
    }
    table
};
