//! Feeds the vector path from flat cells.

use fearless_simd::prelude::*;

use super::{
    Batch, Goals,
    kernel::{Backend, Kernel, prefetch},
    lanes::Boards,
    rows::{self, Rows},
    transpose::transpose,
};
use crate::board::{Board, Size};

impl Batch<'_> {
    /// Gives the number of rows answered, which is all of them unless one is bad.
    pub(super) fn answer_with(&self, kernel: Kernel, distances: &mut [u8]) -> usize {
        let goal = match self.goals {
            Goals::One(goal) => goal,
            Goals::Each(_) => Board::solved(self.size),
        };
        rows::answer(kernel, self.table.entries(), &goal, self, distances)
    }
}

impl Rows for Batch<'_> {
    type Scratch<B: Backend> = ();

    fn scratch<B: Backend>(_: B) {}

    fn has_goals(&self) -> bool {
        matches!(self.goals, Goals::Each(_))
    }

    #[inline(always)]
    fn load<B: Backend>(
        &self,
        simd: B,
        size: Size,
        first: usize,
        (): &mut (),
        [starts, goals]: &mut [Boards<B>; 2],
    ) -> u64 {
        load_boards(simd, size, &self.starts[first * size.cells()..], starts);
        if let Goals::Each(each) = self.goals {
            load_boards(simd, size, &each[first * size.cells()..], goals);
        }
        u64::MAX
    }
}

/// Loads come in bursts, which the CPU's own prefetcher does not run far enough ahead of.
#[inline(always)]
fn load_boards<B: Backend>(simd: B, size: Size, cells: &[u8], boards: &mut Boards<B>) {
    const AHEAD: usize = 2048;
    const CACHE_LINE: usize = 64;
    for line in 0..(B::u8s::LEN * size.cells()).div_ceil(CACHE_LINE) {
        prefetch(cells.as_ptr().wrapping_add(AHEAD + line * CACHE_LINE));
    }
    transpose(simd, cells, size.cells() as u8, boards);
}
