//! One move, made on every board of a bitset at once.
//!
//! A word holds the 60 boards that differ only in the order of their last five tiles, as five
//! fields of 12 that differ only in the last four. A sideways move leaves each bit where it is. A
//! vertical move carries a tile along the list: among the early tiles that moves whole words, past
//! the fifth from last it moves fields, and among the last five it shuffles the bits of a word.

use std::ops::Range;

use super::lehmer::{self, Travel};

const WORD_TILES: usize = 5;
const FIELDS: usize = 5;
const FIELD_BITS: usize = 12;

/// How the boards with one blank cell lie in a bitset.
pub(super) struct Packing {
    pub cols: usize,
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
    pub fn new(rows: usize, cols: usize) -> Self {
        let tiles = rows * cols - 1;
        let early_tiles = tiles.saturating_sub(WORD_TILES);
        let words = lehmer::values(tiles, 0..early_tiles);
        let first_tile_moves_words = cols <= early_tiles;
        Self {
            cols,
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

/// The move of the blank from one cell to one of its neighbours.
pub(super) struct Slide {
    pub source: usize,
    method: Method,
}

enum Method {
    Sideways,
    Words(WordMove),
    Fields(FieldMove),
    Bits(BitShuffle),
    FieldsThenBits(FieldMove, BitShuffle),
    BitsThenFields(BitShuffle, FieldMove),
}

impl Slide {
    /// Every move that brings the blank to `cell`.
    pub fn all_into(cell: usize, packing: &Packing) -> Vec<Self> {
        let cols = packing.cols;
        let sideways = |source| Self { source, method: Method::Sideways };
        let vertical = |source, upper, travel| Self {
            source,
            method: Method::vertical(packing, upper, travel),
        };
        [
            (!cell.is_multiple_of(cols)).then(|| sideways(cell - 1)),
            (!(cell + 1).is_multiple_of(cols)).then(|| sideways(cell + 1)),
            (cell >= cols).then(|| vertical(cell - cols, cell - cols, Travel::Earlier)),
            (cell + cols <= packing.tiles).then(|| vertical(cell + cols, cell, Travel::Later)),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// Adds to `target`, one slab of a bitset, the boards that this move makes of those in `source`.
    pub fn apply(
        &self,
        packing: &Packing,
        home: usize,
        source: &[u64],
        slab: usize,
        target: &mut [u64],
        scratch: &mut [u64],
    ) {
        let span = slab * packing.slab..(slab + 1) * packing.slab;
        let (near, parities) = (&source[span.clone()], &packing.parities[span.clone()]);
        let home_row = home / packing.cols;
        match &self.method {
            Method::Sideways => merge(near, target),
            Method::Words(words) => words.apply(source, span.start, target),
            Method::Fields(fields) => fields.apply(near, target),
            Method::Bits(bits) => bits.apply(home_row, parities, near, target),
            Method::FieldsThenBits(fields, bits) => {
                scratch.fill(0);
                fields.apply(near, scratch);
                bits.apply(home_row, parities, scratch, target);
            }
            Method::BitsThenFields(bits, fields) => {
                scratch.fill(0);
                bits.apply(home_row, parities, near, scratch);
                fields.apply(scratch, target);
            }
        }
    }
}

impl Method {
    /// The move between cell `upper` and the one below it.
    fn vertical(packing: &Packing, upper: usize, travel: Travel) -> Self {
        let (end, early) = (upper + packing.cols, packing.early_tiles);
        let fields = || FieldMove::new(packing, upper..early + 1, travel);
        let bits = || BitShuffle::new(packing, upper, travel);
        match travel {
            _ if end <= early => Self::Words(WordMove::new(packing, upper..end, travel)),
            _ if upper >= early => Self::Bits(bits()),
            _ if end == early + 1 => Self::Fields(fields()),
            Travel::Later => Self::FieldsThenBits(fields(), bits()),
            Travel::Earlier => Self::BitsThenFields(bits(), fields()),
        }
    }
}

fn merge(source: &[u64], target: &mut [u64]) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target |= source);
}

/// Moves runs of whole words.
struct WordMove {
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
struct FieldMove {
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
/// for each parity of the word's tiles, taken on the side of the move where the blank is higher.
struct BitShuffle {
    tables: Box<[[[u64; 256]; 8]; 2]>,
    /// The blank's higher row, where rows count towards parity.
    row: Option<usize>,
}

impl BitShuffle {
    fn new(packing: &Packing, upper: usize, travel: Travel) -> Self {
        let (tiles, places) = (packing.tiles, packing.early_tiles..packing.tiles);
        let window = upper.max(places.start)..upper + packing.cols;
        let mut tables = Box::new([[[0; 256]; 8]; 2]);
        for before in 0..2 * packing.entries_per_word {
            let after = lehmer::rotate(tiles, places.clone(), window.clone(), travel, before);
            let higher = if travel == Travel::Later { after } else { before };
            let (byte, bit) = (before / 2 / 8, before / 2 % 8);
            for (value, bits) in
                tables[lehmer::parity(tiles, places.clone(), higher)][byte].iter_mut().enumerate()
            {
                *bits |= (value as u64 >> bit & 1) << (after / 2);
            }
        }
        Self { tables, row: packing.cols.is_multiple_of(2).then_some(upper / packing.cols) }
    }

    fn apply(&self, home_row: usize, parities: &[u8], source: &[u64], target: &mut [u64]) {
        let row_parity = self.row.map_or(0, |row| row + home_row);
        for ((&word, target), &parity) in source.iter().zip(target).zip(parities) {
            if word != 0 {
                let tables = &self.tables[(row_parity + usize::from(parity)) % 2];
                *target |= tables
                    .iter()
                    .zip(word.to_le_bytes())
                    .fold(0, |bits, (table, byte)| bits | table[usize::from(byte)]);
            }
        }
    }
}
