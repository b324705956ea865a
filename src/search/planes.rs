//! Distances kept as bit planes, so that recording a level is one pass over words.
//!
//! Each board has a counter that ticks on every level of its colour until the board is reached. In
//! Gray code a tick flips a single bit, the same one for every counter that is still running.

/// Enough for distances up to 127; the longest is 80.
const PLANES: usize = 6;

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

/// The counters of the boards with one blank cell.
pub(super) struct Planes {
    planes: [Vec<u64>; PLANES],
    /// How many planes this section has written. The others hold stale bits.
    used: usize,
}

/// What one tick does to its plane.
#[derive(Clone, Copy)]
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
    pub fn new(words: usize) -> Self {
        Self { planes: std::array::from_fn(|_| vec![0; words]), used: 0 }
    }

    /// The plane to change, and how, for the running counters to show `count`.
    pub fn tick(&mut self, count: usize) -> (&mut [u64], Tick) {
        if count == 0 {
            return (&mut self.planes[0], Tick::None);
        }
        let bit = count.trailing_zeros() as usize;
        self.used = count.ilog2() as usize + 1;
        (&mut self.planes[bit], if count.is_power_of_two() { Tick::First } else { Tick::Flip })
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
            for plane in self.planes[..self.used].iter().rev() {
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
