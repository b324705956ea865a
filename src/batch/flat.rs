//! Feeds the vector path from flat cells.

use super::{
    Batch, Goals,
    kernel::{Backend, Kernel},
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

    #[inline(always)]
    fn load<B: Backend>(
        &self,
        simd: B,
        size: Size,
        first: usize,
        (): &mut (),
        [starts, goals]: &mut [Boards<B>; 2],
    ) -> u64 {
        let cells = size.cells();
        transpose(simd, &self.starts[first * cells..], cells as u8, starts);
        if let Goals::Each(each) = self.goals {
            transpose(simd, &each[first * cells..], cells as u8, goals);
        }
        u64::MAX
    }
}
