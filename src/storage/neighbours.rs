//! Finds the neighbours of many entries at once, for proving a table.
//!
//! The entries that share a blank cell lie in the order of their Lehmer digits, and a move changes
//! only the digits of the tiles that it passes. Take the blank going down from cell 2 of 3x4:
//!
//! ```text
//! place   0 1 | 2 3 4 5 | 6 7 8 9 10
//!         kept  changed   kept
//! ```
//!
//! The 60 entries that differ only in the later digits are a *run*: their neighbours lie side by side
//! too. And the runs are shuffled in one way whatever the earlier digits are, so the shuffle repeats
//! with a *period*, here of 181,440 entries. Only the parity of those digits counts, as it settles
//! the digit that the index leaves out. So the moves of a [`Position`], made once for each run of two
//! periods, give every neighbour.

use std::{iter, ops::Range};

use crate::{
    board::Size,
    index::{Position, section_len},
};

/// The entries of a stretch differ only in this many last tiles. They fit a core's own cache.
const STRETCH_TILES: usize = 9;

/// A shorter period is taken several at a time, which spreads the cost of finding its parity.
const MIN_PERIOD_TILES: usize = 6;

/// Every move from every entry of one section.
pub(super) struct Neighbours {
    stored: Size,
    home: usize,
    /// The legal moves from each blank cell.
    by_blank: Vec<Vec<Passage>>,
}

/// One move from the entries of one blank cell.
struct Passage {
    run: usize,
    period: usize,
    /// Where each run of the first period leads in the section, and each run of the second, whose
    /// parity is odd.
    targets: Vec<u32>,
}

impl Neighbours {
    pub fn new(stored: Size, home: usize) -> Self {
        let passages =
            |blank| (0..4).filter_map(|way| Passage::new(stored, home, blank, way)).collect();
        Self { stored, home, by_blank: (0..stored.cells()).map(passages).collect() }
    }

    /// The place of the goal's entry.
    pub fn goal(&self) -> usize {
        self.home * per_blank(self.stored)
    }

    /// The section, in pieces that [`Neighbours::find_nearest`] takes.
    pub fn stretches(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let len = entries_of(self.stored, STRETCH_TILES);
        (0..section_len(self.stored)).step_by(len).map(move |start| start..start + len)
    }

    /// Sets `nearest` to the smallest neighbour of each entry of a stretch.
    pub fn find_nearest(&self, section: &[u8], stretch: Range<usize>, nearest: &mut Vec<u8>) {
        nearest.clear();
        nearest.resize(stretch.len(), u8::MAX);
        let per_blank = per_blank(self.stored);
        for passage in &self.by_blank[stretch.start / per_blank] {
            let len = passage.period.min(stretch.len());
            let starts = (stretch.start % per_blank..).step_by(len);
            for (start, nearest) in iter::zip(starts, nearest.chunks_mut(len)) {
                passage.lower(section, start, nearest);
            }
        }
    }
}

impl Passage {
    /// `way` counts the moves of [`Position::neighbours`]. Gives `None` for one off the board.
    fn new(stored: Size, home: usize, blank: usize, way: usize) -> Option<Self> {
        let per_blank = per_blank(stored);
        let target = |entry| {
            let position = Position::at(stored, home, blank * per_blank + entry);
            position.neighbours(stored)[way].index(stored)
        };
        let next_blank = target(0) / per_blank;
        let changed = match blank.abs_diff(next_blank) {
            0 => return None,
            1 => 0..0,
            _ => blank.min(next_blank)..blank.max(next_blank),
        };
        let tiles = stored.cells() - 1;
        let run = entries_of(stored, STRETCH_TILES.min(tiles - changed.end));
        let period = entries_of(stored, MIN_PERIOD_TILES.max(tiles - changed.start));
        let runs = (0..per_blank.min(2 * period)).step_by(run);
        Some(Self { run, period, targets: runs.map(|entry| target(entry) as u32).collect() })
    }

    /// Lowers each of `nearest` to its neighbour's entry. They lie within one period, from `start` on
    /// among the entries of the blank cell.
    fn lower(&self, section: &[u8], start: usize, nearest: &mut [u8]) {
        let period_start = start - start % self.period;
        let model_start = digit_sum(period_start) % 2 * self.period;
        let targets = &self.targets[(model_start + start - period_start) / self.run..];
        let shifted = &section[period_start - model_start..];
        for (nearest, &target) in iter::zip(nearest.chunks_mut(self.run), targets) {
            for (nearest, &entry) in iter::zip(nearest, &shifted[target as usize..]) {
                *nearest = entry.min(*nearest);
            }
        }
    }
}

fn per_blank(stored: Size) -> usize {
    section_len(stored) / stored.cells()
}

/// How many entries in a row differ only in their last `tiles` tiles, or in all that there are.
fn entries_of(stored: Size, tiles: usize) -> usize {
    (3..=tiles.min(stored.cells() - 1)).product()
}

/// The sum of the Lehmer digits that an entry's place among those of its blank cell spells.
fn digit_sum(mut entry: usize) -> usize {
    let mut sum = 0;
    let mut radix = 3;
    while entry > 0 {
        sum += entry % radix;
        entry /= radix;
        radix += 1;
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{index::homes, oracle::Random};

    /// A true table could hide a wrong passage, since most entries have two nearest neighbours.
    #[test]
    fn passages_lead_where_the_moves_of_each_entry_do() {
        let mut random = Random(16);
        let noise: Vec<u8> = (0..65_521).map(|_| random.below(256) as u8).collect();
        let noise = noise.repeat(section_len("3x4".parse().unwrap()).div_ceil(noise.len()));
        for stored in Size::all().filter(|size| !size.is_tall() && size.is_tabled()) {
            // These two lie in different rows wherever that matters.
            for home in homes(stored).step_by(2) {
                let passages = Neighbours::new(stored, home);
                let stretches: Vec<_> = passages.stretches().collect();
                let mut nearest = Vec::new();
                for of_blank in stretches.chunks(stretches.len() / stored.cells()) {
                    let stretch = &of_blank[random.below(of_blank.len())];
                    passages.find_nearest(&noise, stretch.clone(), &mut nearest);
                    for _ in 0..1000 {
                        let place = random.below(stretch.len());
                        let here = Position::at(stored, home, stretch.start + place);
                        let around = here.neighbours(stored).into_iter().filter(|&to| to != here);
                        let expected = around.map(|next| noise[next.index(stored)]).min();
                        assert_eq!(
                            Some(nearest[place]),
                            expected,
                            "{stored}, {stretch:?}, {place}"
                        );
                    }
                }
            }
        }
    }
}
