//! The random numbers behind sampling. A seed's results are promised for good: change nothing here.

use std::collections::HashMap;

/// The SplitMix64 generator of Steele, Lea and Flood.
pub(crate) struct Numbers(u64);

impl Numbers {
    /// One seed gives unrelated numbers on different streams.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(seed ^ mix(stream))
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        mix(self.0)
    }

    /// Exactly uniform: draws that fall in the last, partial multiple of `bound` are thrown away.
    pub fn below(&mut self, bound: u64) -> u64 {
        let whole = u64::MAX - u64::MAX % bound;
        loop {
            let draw = self.next();
            if draw < whole {
                return draw % bound;
            }
        }
    }
}

pub(super) fn mix(mut value: u64) -> u64 {
    value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

/// `0..len` in a uniformly random order: a Fisher-Yates shuffle that stores only the places it has
/// disturbed.
pub(super) fn shuffled(len: u32, seed: u64, stream: u64) -> impl ExactSizeIterator<Item = u32> {
    let mut random = Numbers::new(seed, stream);
    let mut disturbed = HashMap::new();
    (0..len).map(move |front| {
        let pick = front + random.below((len - front).into()) as u32;
        let at_front = disturbed.remove(&front).unwrap_or(front);
        if pick == front { at_front } else { disturbed.insert(pick, at_front).unwrap_or(pick) }
    })
}

#[cfg(test)]
mod tests {
    use super::Numbers;

    #[test]
    fn the_generator_is_splitmix64() {
        let mut random = Numbers(0);
        assert_eq!([random.next(), random.next()], [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4]);
    }
}
