//! The loop of the vector path: load a vector of pairs, validate, locate, and fetch.

use fearless_simd::prelude::*;

use super::{
    kernel::{Backend, Kernel, Vectorised},
    lanes::{self, Boards, Frames, Goals},
    transpose::STRIP,
};
use crate::board::{Board, Size};

/// The pairs located before any entry is fetched. A long run of independent loads lets the CPU wait
/// for many cache misses at once.
const ROUND: usize = 512;

/// Pairs of boards, laid out in some way that vectors can load.
pub(crate) trait Rows {
    /// Space that [`Rows::load`] needs, made once.
    type Scratch<B: Backend>;

    fn scratch<B: Backend>(simd: B) -> Self::Scratch<B>;

    fn has_goals(&self) -> bool;

    /// Loads the pair at `first`, and those after it, one into each lane. Gives a bit for each lane
    /// that is well formed so far. Lanes past the last row may hold anything.
    ///
    /// Must be `#[inline(always)]`.
    fn load<B: Backend>(
        &self,
        simd: B,
        size: Size,
        first: usize,
        scratch: &mut Self::Scratch<B>,
        pairs: &mut [Boards<B>; 2],
    ) -> u64;
}

/// Fills `distances` from `rows`, up to the first row that is not a valid pair. Gives the number of
/// rows answered. `goal` gives the size, and serves rows that have no goal of their own.
pub(crate) fn answer(
    kernel: Kernel,
    entries: &[u8],
    goal: &Board,
    rows: &impl Rows,
    distances: &mut [u8],
) -> usize {
    kernel.run(Answer { entries, goal, rows, distances })
}

struct Answer<'a, R> {
    entries: &'a [u8],
    goal: &'a Board,
    rows: &'a R,
    distances: &'a mut [u8],
}

impl<R: Rows> Vectorised for Answer<'_, R> {
    type Output = usize;

    #[inline(always)]
    fn run<B: Backend>(self, simd: B) -> usize {
        self.goal.size().specialise(
            #[inline(always)]
            |size| self.run_sized(simd, size),
        )
    }
}

impl<R: Rows> Answer<'_, R> {
    #[inline(always)]
    fn run_sized<B: Backend>(self, simd: B, size: Size) -> usize {
        let lanes = B::u8s::LEN;
        let frames = Frames::new(size);
        let mut scratch = R::scratch(simd);
        let mut pairs = [[B::u8s::splat(simd, 0); STRIP]; 2];
        let names = lanes::names_under(self.goal);
        let (mut indexes, mut unreachable) = ([0; ROUND], [0; ROUND]);
        let mut answered = 0;
        for distances in self.distances.chunks_mut(ROUND) {
            let mut located = 0;
            while located < distances.len() {
                let well_formed =
                    self.rows.load(simd, size, answered + located, &mut scratch, &mut pairs);
                let [starts, goals] = &pairs;
                let mut valid = well_formed & lanes::valid(simd, size, starts);
                let goals = if self.rows.has_goals() {
                    valid &= lanes::valid(simd, size, goals);
                    Goals::Each(goals)
                } else {
                    Goals::One { blank: self.goal.blank() as u8, names: &names }
                };
                let span = located..located + lanes;
                lanes::locate(
                    simd,
                    size,
                    &frames,
                    starts,
                    goals,
                    &mut indexes[span.clone()],
                    &mut unreachable[span],
                );
                if (valid.trailing_ones() as usize) < lanes {
                    located += valid.trailing_ones() as usize;
                    break;
                }
                located += lanes;
            }
            let located = located.min(distances.len());
            fetch(self.entries, &indexes, &unreachable, &mut distances[..located]);
            answered += located;
            if located < distances.len() {
                break;
            }
        }
        answered
    }
}

/// Kept apart from the vector code, whose registers would crowd it out.
#[inline(never)]
fn fetch(entries: &[u8], indexes: &[u32; ROUND], unreachable: &[u8; ROUND], distances: &mut [u8]) {
    // The compiler does not unroll a loop that checks bounds, so this one goes in groups.
    let (groups, rest) = distances.as_chunks_mut::<8>();
    let load = |distances: &mut [u8], indexes: &[u32]| {
        for (distance, &index) in distances.iter_mut().zip(indexes) {
            *distance = entries[index as usize];
        }
    };
    load(rest, &indexes[8 * groups.len()..]);
    for (group, indexes) in groups.iter_mut().zip(indexes.as_chunks::<8>().0) {
        load(group, indexes);
    }
    for (distance, unreachable) in distances.iter_mut().zip(unreachable) {
        *distance |= unreachable;
    }
}
