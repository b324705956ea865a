//! The search under pattern tables, for 4x4 and 5x5.
//!
//! A scheme may have many sums for a goal, and which are the best differs from board to board.
//! Each sum that a node follows costs a lookup a move, so it follows only the few that were largest
//! when it, or a node above it, last counted them all.

mod expand;
mod leads;
mod node;
mod pass;
mod seen;
#[cfg(test)]
mod tests;

use std::{array, cmp::Reverse};

use node::{Node, Tiles};

use crate::{
    board::{AnyBoard, Cells},
    format::{TableError, wrong_distance},
    patterns::{Catalogue, Patterns, Sum},
};

pub(super) type FifteenTree<'a> = PatternTree<'a, 2, 2>;
pub(super) type TwentyFourTree<'a> = PatternTree<'a, 4, 4>;

/// The paths from one board towards another. A node follows `VIEWS` sums, of `PARTS` patterns each.
pub(super) struct PatternTree<'a, const VIEWS: usize, const PARTS: usize> {
    patterns: Patterns<'a>,
    catalogue: &'a Catalogue,
    is_crosswise: bool,
    root: Node<VIEWS, PARTS>,
    goal: Tiles,
    /// The cell of the goal's blank.
    home: u8,
    /// What each of the moves `udlr` adds to the blank's cell.
    strides: [i8; 4],
    /// For each cell, a bit for each of those moves that a blank can make from there.
    exits: [u8; 32],
}

impl<'a, const VIEWS: usize, const PARTS: usize> PatternTree<'a, VIEWS, PARTS> {
    /// The boards must have the shape of the patterns' scheme.
    pub fn new(
        patterns: Patterns<'a>,
        start: &AnyBoard,
        goal: &AnyBoard,
    ) -> Result<Self, TableError> {
        let (grid, home, blank) = (patterns.scheme.grid, goal.blank() as u8, start.blank());
        let exits = array::from_fn(|cell| {
            grid.moved(1 << cell)
                .iter()
                .rfold(0, |exits, &target| exits << 1 | u8::from(target != 0))
        });
        let tiles = Tiles::new(start.homes_in(goal).into_iter().map(|tile| tile as u8 ^ home));
        let catalogue = patterns.scheme.catalogue(home);
        let mut tree = Self {
            patterns,
            catalogue,
            is_crosswise: catalogue.is_crosswise(),
            root: Node::new(tiles, blank as u8, exits[blank]),
            goal: Tiles::new((0..grid.cells()).map(|tile| tile ^ home)),
            home,
            strides: [-(grid.side as i8), grid.side as i8, -1, 1],
            exits,
        };
        let mut root = tree.root;
        tree.choose_views(patterns, &mut root)?;
        tree.root = root;
        Ok(tree)
    }

    /// The cell that a step takes the blank to.
    #[inline(always)]
    fn target(&self, step: u8) -> u8 {
        (step / 4).wrapping_add_signed(self.strides[usize::from(step % 4)])
    }

    /// Whether there are more sums than a node can follow.
    #[inline(always)]
    fn has_choice(&self) -> bool {
        self.catalogue.sums.len() > VIEWS
    }

    /// Counts every sum for a node's board, and has it follow the largest.
    #[inline(never)]
    fn choose_views(
        &self,
        patterns: Patterns,
        node: &mut Node<VIEWS, PARTS>,
    ) -> Result<(), TableError> {
        let mut cell_of = [0; 32];
        for cell in 0..patterns.scheme.grid.cells() {
            cell_of[usize::from(node.tiles.get(cell) ^ self.home)] = cell;
        }
        let parts = with_bit_instructions(
            #[inline(always)]
            || self.catalogue.parts(patterns, &cell_of, node.blank),
        )?;
        let parts_of =
            |sum: &Sum| -> [_; PARTS] { array::from_fn(|place| parts[sum.patterns[place]]) };
        let estimate = |sum| parts_of(sum).iter().map(|part| part.count()).sum::<u8>();
        let mut sums: Vec<_> = (0..)
            .zip(&self.catalogue.sums)
            .map(|(number, sum)| (number, sum, estimate(sum)))
            .collect();
        if SHARED > 0 && self.has_choice() {
            for view in 0..VIEWS {
                let score = |&(_, sum, estimate): &(u8, &Sum, u8)| {
                    let shared: i32 = sums[..view]
                        .iter()
                        .map(|(_, other, _)| {
                            sum.patterns.iter().filter(|p| other.patterns.contains(p)).count()
                                as i32
                        })
                        .sum();
                    8 * estimate as i32 - SHARED * shared
                };
                let best = (view..sums.len()).min_by_key(|&n| Reverse(score(&sums[n]))).unwrap();
                sums.swap(view, best);
            }
        } else if self.has_choice() {
            sums.sort_by_key(|&(.., estimate)| Reverse(estimate));
        }
        for (view, &(number, sum, estimate)) in sums.iter().cycle().take(VIEWS).enumerate() {
            node.sums[view] = number;
            node.parts[view] = parts_of(sum);
            node.lengths[view] = node.depth.saturating_add(estimate);
        }
        Ok(())
    }
}
const SHARED: i32 = 0;

/// The error for tables that lead the search astray. No one entry can be blamed.
#[cold]
fn misled() -> TableError {
    wrong_distance(0)
}

/// Runs `work` with the instructions that count and shift bits, which not every x86-64 CPU has.
#[inline(always)]
fn with_bit_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = fearless_simd::Level::new().as_avx2() {
        return fearless_simd::Simd::vectorize(simd, work);
    }
    work()
}
