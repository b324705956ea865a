//! Feeds the vector path from flat cells.

use super::{
    Batch, Goals,
    kernel::{Backend, Kernel},
    lanes::Boards,
    rows::{self, Rows},
    transpose::columns,
};
use crate::board::{Board, MAX_CELLS, Size};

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
        starts.copy_from_slice(&columns(simd, &self.starts[first * cells..], cells)[..MAX_CELLS]);
        if let Goals::Each(each) = self.goals {
            goals.copy_from_slice(&columns(simd, &each[first * cells..], cells)[..MAX_CELLS]);
        }
        u64::MAX
    }
}
