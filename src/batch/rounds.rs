//! The loop of the vector path. In plain terms:
//!
//! ```text
//! for each round of 512 pairs:
//!     for each vector of pairs:
//!         load a pair into each lane, validate it, and compute its index
//!     hand over the indexes, up to the first pair that is not valid
//! ```

use std::ops::ControlFlow;

use fearless_simd::prelude::*;

use super::{
    Pairs,
    kernel::{Backend, Kernel, Vectorised},
    lanes::{self, Frames, Goals, Located},
    transpose::STRIP,
};
use crate::board::Size;

/// The pairs located before any entry is fetched. A long run of independent loads lets the CPU wait
/// for many cache misses at once.
const ROUND: usize = 512;

/// Where the entries of some consecutive pairs lie.
pub(crate) struct Round<'a> {
    /// The row of the first of them.
    pub first: usize,
    /// An unreachable pair has index 0.
    pub indexes: &'a [u32],
    /// 255 for an unreachable pair, else 0.
    pub unreachable: &'a [u8],
    pub goal_blanks: &'a [u8],
}

impl Kernel {
    /// Locates pairs until one is not valid, or `take` breaks off. Their size must have a table of
    /// distances.
    pub fn locate(self, pairs: &Pairs, take: &mut dyn FnMut(Round) -> ControlFlow<()>) {
        self.run(Locate { pairs, take });
    }
}

struct Locate<'a> {
    pairs: &'a Pairs<'a>,
    take: &'a mut dyn FnMut(Round) -> ControlFlow<()>,
}

impl Vectorised for Locate<'_> {
    #[inline(always)]
    fn run<B: Backend>(self, simd: B) {
        self.pairs.size().specialise(
            #[inline(always)]
            |size| self.run_sized(simd, size),
        );
    }
}

impl Locate<'_> {
    #[inline(always)]
    fn run_sized<B: Backend>(self, simd: B, size: Size) {
        let Self { pairs, take } = self;
        let lanes = B::u8s::LEN;
        let frames = Frames::new(size);
        let shared_goal =
            pairs.storage.shared_goal().map(|goal| (goal.blank() as u8, lanes::names_under(goal)));
        let mut columns = [B::u8s::splat(simd, 0); _];
        let mut boards = [[B::u8s::splat(simd, 0); STRIP]; 2];
        let mut indexes = [0; ROUND];
        let mut unreachable = [0; ROUND];
        let mut goal_blanks = [0; ROUND];
        for first in (0..pairs.len()).step_by(ROUND) {
            let wanted = ROUND.min(pairs.len() - first);
            let mut located = 0;
            while located < wanted {
                let row = pairs.first + first + located;
                let well_formed = pairs.storage.load(simd, size, row, &mut columns, &mut boards);
                let [starts, goals] = &boards;
                let mut valid = well_formed & lanes::valid(simd, size, starts);
                let goals = match &shared_goal {
                    Some((blank, names)) => Goals::One { blank: *blank, names },
                    None => {
                        valid &= lanes::valid(simd, size, goals);
                        Goals::Each(goals)
                    }
                };
                let out = Located {
                    indexes: &mut indexes[located..][..lanes],
                    unreachable: &mut unreachable[located..][..lanes],
                    goal_blanks: &mut goal_blanks[located..][..lanes],
                };
                lanes::locate(simd, size, &frames, starts, goals, out);
                if (valid.trailing_ones() as usize) < lanes {
                    located += valid.trailing_ones() as usize;
                    break;
                }
                located += lanes;
            }
            let located = located.min(wanted);
            let round = Round {
                first,
                indexes: &indexes[..located],
                unreachable: &unreachable[..located],
                goal_blanks: &goal_blanks[..located],
            };
            if take(round).is_break() || located < wanted {
                break;
            }
        }
    }
}

impl Round<'_> {
    /// Writes each pair's distance, or [`UNREACHABLE`](crate::UNREACHABLE).
    pub fn fetch(&self, entries: &[u8], distances: &mut [u8]) {
        debug_assert_eq!(distances.len(), self.indexes.len());
        // The compiler does not unroll a loop that checks bounds, so this one goes in groups.
        let (groups, rest) = distances.as_chunks_mut::<8>();
        let load = |distances: &mut [u8], indexes: &[u32]| {
            for (distance, &index) in distances.iter_mut().zip(indexes) {
                *distance = entries[index as usize];
            }
        };
        load(rest, &self.indexes[8 * groups.len()..]);
        for (group, indexes) in groups.iter_mut().zip(self.indexes.as_chunks::<8>().0) {
            load(group, indexes);
        }
        for (distance, unreachable) in distances.iter_mut().zip(self.unreachable) {
            *distance |= unreachable;
        }
    }
}
