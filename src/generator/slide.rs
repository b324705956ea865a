//! One move, made on every entry of a bitset at once.
//!
//! A word holds the 60 lists that differ only in the order of their last five tiles, as five
//! fields of 12 that differ only in the last four. A sideways move leaves each bit where it is. A
//! vertical move carries a tile along the list: among the early tiles that moves whole words, past
//! the fifth from last it moves fields, and among the last five it shuffles the bits of a word.
//!
//! ```text
//! for each entry e of the source that has been reached:
//!     set the target's bit for (the list of e, with one tile carried across the window)
//! ```
//!
//! On 3x3, the first three digits choose one of 336 words. The blank goes down from cell 0, and so
//! the third tile of the list becomes the first:
//!
//! ```text
//! list                 digits     word                  bit
//! 1 0 2 | 6 5 4 7 3    1 0 0      1 * 42 + 0 * 6 = 42   43
//! 2 1 0 | 6 5 4 7 3    2 1 0      2 * 42 + 1 * 6 = 90   43
//! ```
//!
//! The last five tiles take no part, so `target[90] |= source[42]` moves 60 boards.

use std::ops::Range;

use super::{
    Slab,
    graph::{Crossing, Travel},
    lehmer,
};

const WORD_TILES: usize = 5;
const FIELDS: usize = 5;
const FIELD_BITS: usize = 12;

/// How the entries of one group lie in a bitset.
pub(super) struct Packing {
    tiles: usize,
    /// The tiles whose digits choose the word.
    early_tiles: usize,
    pub entries_per_word: usize,
    pub words: usize,
    /// The words in one task. Fields never move from one slab to another.
    pub slab: usize,
    /// For each word, the parity of the digits that choose it.
    parities: Vec<u8>,
}

impl Packing {
    /// No crossing has more than `longest` places.
    pub fn new(tiles: usize, longest: usize) -> Self {
        let early_tiles = tiles.saturating_sub(WORD_TILES);
        let words = lehmer::values(tiles, 0..early_tiles);
        let first_tile_moves_words = longest <= early_tiles;
        Self {
            tiles,
            early_tiles,
            entries_per_word: lehmer::values(tiles, early_tiles..tiles) / 2,
            words,
            slab: if first_tile_moves_words { words / tiles } else { words },
            parities: (0..words)
                .map(|word| lehmer::parity(tiles, 0..early_tiles, word) as u8)
                .collect(),
        }
    }

    pub fn entries(&self) -> usize {
        self.words * self.entries_per_word
    }

    /// For each value of the digits in `window`, its value once a tile has crossed them.
    fn rotations(&self, window: Range<usize>, travel: Travel) -> impl Iterator<Item = usize> {
        (0..lehmer::values(self.tiles, window.clone())).map(move |value| {
            lehmer::rotate(self.tiles, window.clone(), window.clone(), travel, value)
        })
    }
}

/// The way to make one [`Crossing`].
pub(super) enum Slide {
    Sideways,
    Words(WordMove),
    Fields(FieldMove),
    Bits(BitShuffle),
    FieldsThenBits(FieldMove, BitShuffle),
    BitsThenFields(BitShuffle, FieldMove),
}

impl Slide {
    pub fn new(packing: &Packing, Crossing { first, len, travel }: Crossing) -> Self {
        let (first, end) = (usize::from(first), usize::from(first + len));
        let early = packing.early_tiles;
        let fields = || FieldMove::new(packing, first..early + 1, travel);
        let bits = || BitShuffle::new(packing, first.max(early)..end, travel);
        match travel {
            _ if len == 1 => Self::Sideways,
            _ if end <= early => Self::Words(WordMove::new(packing, first..end, travel)),
            _ if first >= early => Self::Bits(bits()),
            _ if end == early + 1 => Self::Fields(fields()),
            Travel::Later => Self::FieldsThenBits(fields(), bits()),
            Travel::Earlier => Self::BitsThenFields(bits(), fields()),
        }
    }

    /// Adds to `slab` what this move makes of the entries in `source`. `odd` tells whether the
    /// orders are odd before the move, and after it.
    pub fn apply(
        &self,
        packing: &Packing,
        odd: [bool; 2],
        source: &[u64],
        slab: &mut Slab,
        scratch: &mut [u64],
    ) {
        let span = slab.number * packing.slab..(slab.number + 1) * packing.slab;
        let (near, parities) = (&source[span.clone()], &packing.parities[span.clone()]);
        let target = &mut *slab.reached;
        debug_assert!(target.len() == packing.slab && scratch.len() == packing.slab);
        match self {
            Self::Sideways => merge(near, target),
            Self::Words(words) => words.apply(source, span.start, target),
            Self::Fields(fields) => fields.apply(near, target),
            Self::Bits(bits) => bits.apply(odd, parities, near, target),
            Self::FieldsThenBits(fields, bits) => {
                scratch.fill(0);
                fields.apply(near, scratch);
                bits.apply(odd, parities, scratch, target);
            }
            Self::BitsThenFields(bits, fields) => {
                scratch.fill(0);
                bits.apply(odd, parities, near, scratch);
                fields.apply(scratch, target);
            }
        }
    }
}

fn merge(source: &[u64], target: &mut [u64]) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target |= source);
}

/// Moves runs of whole words.
pub(super) struct WordMove {
    run: usize,
    /// For each run of a block, the word in that block where its source begins.
    sources: Vec<u32>,
}

impl WordMove {
    fn new(packing: &Packing, window: Range<usize>, travel: Travel) -> Self {
        let run = lehmer::values(packing.tiles, window.end..packing.early_tiles);
        Self {
            run,
            sources: packing
                .rotations(window, travel.reversed())
                .map(|value| (value * run) as u32)
                .collect(),
        }
    }

    fn apply(&self, source: &[u64], first_word: usize, target: &mut [u64]) {
        let block = self.run * self.sources.len();
        for (number, target) in target.chunks_mut(block).enumerate() {
            let word = first_word + number * block;
            let (source, starts) =
                (&source[word - word % block..], &self.sources[word % block / self.run..]);
            if self.run == 1 {
                target
                    .iter_mut()
                    .zip(starts)
                    .for_each(|(target, &start)| *target |= source[start as usize]);
            } else {
                target
                    .chunks_mut(self.run)
                    .zip(starts)
                    .for_each(|(run, &start)| merge(&source[start as usize..], run));
            }
        }
    }
}

/// Moves fields among the words of a block.
pub(super) struct FieldMove {
    /// For each word of a block, the word and the bit where each of its fields lands.
    targets: Vec<[(u16, u8); FIELDS]>,
}

impl FieldMove {
    fn new(packing: &Packing, window: Range<usize>, travel: Travel) -> Self {
        let landing = |field: usize| ((field / FIELDS) as u16, (field % FIELDS * FIELD_BITS) as u8);
        let targets: Vec<_> = packing.rotations(window, travel).map(landing).collect();
        Self { targets: targets.as_chunks().0.to_vec() }
    }

    fn apply(&self, source: &[u64], target: &mut [u64]) {
        let block = self.targets.len();
        for (source, target) in source.chunks(block).zip(target.chunks_mut(block)) {
            for (&word, landings) in
                source.iter().zip(&self.targets).filter(|&(&word, _)| word != 0)
            {
                for (field, &(landing, bit)) in landings.iter().enumerate() {
                    target[usize::from(landing)] |=
                        (word >> (field * FIELD_BITS) & ((1 << FIELD_BITS) - 1)) << bit;
                }
            }
        }
    }
}

/// Shuffles the bits within each word, a byte at a time.
///
/// The index leaves out the order of the last two tiles, which parity decides. So there is a shuffle
/// for each parity of the word's tiles, taken on the side of the move where the tile is later.
pub(super) struct BitShuffle {
    tables: Box<[[[u64; 256]; 8]; 2]>,
    travel: Travel,
    /// A word whose entries have all been reached.
    full: u64,
}

impl BitShuffle {
    fn new(packing: &Packing, window: Range<usize>, travel: Travel) -> Self {
        let (tiles, places) = (packing.tiles, packing.early_tiles..packing.tiles);
        let mut tables = Box::new([[[0; 256]; 8]; 2]);
        for before in 0..2 * packing.entries_per_word {
            let after = lehmer::rotate(tiles, places.clone(), window.clone(), travel, before);
            let later = if travel == Travel::Later { after } else { before };
            let (byte, bit) = (before / 2 / 8, before / 2 % 8);
            for (value, bits) in
                tables[lehmer::parity(tiles, places.clone(), later)][byte].iter_mut().enumerate()
            {
                *bits |= (value as u64 >> bit & 1) << (after / 2);
            }
        }
        Self { tables, travel, full: (1 << packing.entries_per_word) - 1 }
    }

    fn apply(&self, odd: [bool; 2], parities: &[u8], source: &[u64], target: &mut [u64]) {
        let odd = odd[usize::from(self.travel == Travel::Later)];
        for ((&word, target), &parity) in source.iter().zip(target).zip(parities) {
            if (word != 0) & (*target != self.full) {
                let tables = &self.tables[(usize::from(odd) + usize::from(parity)) % 2];
                *target |= tables
                    .iter()
                    .zip(word.to_le_bytes())
                    .fold(0, |bits, (table, byte)| bits | table[usize::from(byte)]);
            }
        }
    }
}
