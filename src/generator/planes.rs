//! Distances kept as bit planes, so that recording a level is one pass over words.
//!
//! Each entry has a counter that ticks on every level of its colour until the entry is reached. In
//! Gray code a tick flips a single bit, the same one for every counter that is still running.

use std::collections::TryReserveError;

use super::reserved;

/// For each value of a byte, a word with those eight bits as eight bytes.
const SPREAD: [u64; 256] = {
    let mut spread = [0; 256];
    let mut value = 1;
    while value < 256 {
        spread[value] = spread[value / 2] << 8 | value as u64 & 1;
        value += 1;
    }
    spread
};

/// The counters of all entries.
pub(super) struct Planes {
    /// Each is reserved at once, but takes up memory only from its first tick.
    planes: Vec<Vec<u64>>,
    words: usize,
    /// How many planes this goal has written, for even distances and for odd. The rest is stale.
    used: [usize; 2],
}

/// What one tick does to its plane.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tick {
    None,
    First,
    Flip,
}

impl Tick {
    pub fn apply(self, reached: &[u64], plane: &mut [u64]) {
        let words = plane.iter_mut().zip(reached);
        match self {
            Self::None => {}
            Self::First => words.for_each(|(bits, reached)| *bits = !reached),
            Self::Flip => words.for_each(|(bits, reached)| *bits ^= !reached),
        }
    }
}

impl Planes {
    pub fn new(count: usize, words: usize) -> Result<Self, TryReserveError> {
        let planes = (0..count).map(|_| reserved(words)).collect::<Result<_, _>>()?;
        Ok(Self { planes, words, used: [0; 2] })
    }

    /// The plane to change, and how, for the counters of this level's colour to show half the level.
    pub fn tick(&mut self, level: usize) -> (&mut [u64], Tick) {
        let count = level / 2;
        // The last plane takes the flips of all higher ones, which makes the counters wrap round.
        let bit = (count.max(1).trailing_zeros() as usize).min(self.planes.len() - 1);
        let tick = match count {
            0 => Tick::None,
            _ if count == 1 << bit => Tick::First,
            _ => Tick::Flip,
        };
        if tick == Tick::First {
            self.used[level % 2] = bit + 1;
        }
        self.planes[bit].resize(self.words, 0);
        (&mut self.planes[bit], tick)
    }

    pub fn lowest(&self) -> &[u64] {
        &self.planes[0]
    }

    /// Fills `distances` from the words at `first_word` on. A distance is twice its counter, plus one
    /// on the odd colour.
    pub fn decode(
        &self,
        first_word: usize,
        odd: bool,
        entries_per_word: usize,
        distances: &mut [u8],
    ) {
        for (word, distances) in (first_word..).zip(distances.chunks_mut(entries_per_word)) {
            let mut eights = [0; 8];
            let mut binary = 0;
            for plane in self.planes[..self.used[usize::from(odd)]].iter().rev() {
                binary ^= plane[word];
                for (eight, bits) in eights.iter_mut().zip(binary.to_le_bytes()) {
                    *eight = *eight << 1 | SPREAD[usize::from(bits)];
                }
            }
            let parity = if odd { SPREAD[255] } else { 0 };
            let bytes = eights.map(|eight| (eight << 1 | parity).to_le_bytes());
            distances.copy_from_slice(&bytes.as_flattened()[..distances.len()]);
        }
    }
}
