//! The search under pattern tables, for 4x4 and 5x5.
//!
//! A scheme may have many sums for a goal, and which are the best differs from board to board.
//! Each sum that a node follows costs a lookup a move, so it follows only the few that were largest
//! when it, or a node above it, last counted them all. `docs/patterns.md` has the whole method.

mod expand;
mod guide;
mod leads;
mod node;
mod pass;
mod seen;
#[cfg(test)]
mod tests;

use std::{array, cmp::Reverse};

pub(super) use guide::PatternGuide;
use node::{Node, Tiles};

use crate::{
    board::{AnyBoard, Cells},
    format::TableError,
    patterns::{self, Catalogue, Entry, Patterns, Sum},
};

/// Sums that group the tiles alike prune the same nodes. So one move of an estimate is weighed against
/// this many pairs of tiles that a sum keeps together as a chosen one does.
const PAIRS_PER_MOVE: i32 = 8;

pub(super) type FifteenTree<'a> = PatternTree<'a, 2, 2>;
pub(super) type TwentyFourTree<'a> = PatternTree<'a, 4, 4>;

/// A search's pattern tables, by the tree that they need.
#[derive(Clone, Copy)]
pub(super) enum Tables<'a> {
    None,
    Fifteen(Patterns<'a>),
    TwentyFour(Patterns<'a>),
}

impl<'a> Tables<'a> {
    pub fn new(patterns: Option<Patterns<'a>>) -> Self {
        match patterns {
            None => Self::None,
            Some(patterns) if patterns.scheme.grid.side == 5 => Self::TwentyFour(patterns),
            Some(patterns) => Self::Fifteen(patterns),
        }
    }

    /// Whether they prove any distance within seconds.
    pub fn is_swift(self) -> bool {
        matches!(self, Self::Fifteen(_))
    }
}

/// The paths from one board towards another. A node follows `VIEWS` sums, of `PARTS` patterns each.
pub(super) struct PatternTree<'a, const VIEWS: usize, const PARTS: usize> {
    patterns: Patterns<'a>,
    root: Node<VIEWS, PARTS>,
    goal: Tiles<PARTS>,
    /// The cell of the goal's blank, and its sums.
    home: u8,
    catalogue: &'a Catalogue,
}

impl<'a, const VIEWS: usize, const PARTS: usize> PatternTree<'a, VIEWS, PARTS> {
    /// One for each start and goal, which must have the shape of the patterns' scheme. Their entries
    /// are counted together, so that more loads overlap.
    pub fn each(patterns: Patterns<'a>, pairs: &[[&AnyBoard; 2]]) -> Result<Vec<Self>, TableError> {
        let (grid, mut entries) = (patterns.scheme.grid, Vec::new());
        let mut trees = Vec::from_iter(pairs.iter().map(|&[start, goal]| {
            let (root, home) = (Node::new(grid, start, goal), goal.blank() as u8);
            let catalogue = patterns.scheme.catalogue(home);
            entries.extend(catalogue.entries(root.tiles.cells(grid), root.blank));
            Self { patterns, root, goal: Tiles::new(0..grid.cells()), home, catalogue }
        }));
        let mut entries = &counted(patterns, entries)?[..];
        for tree in &mut trees {
            tree.root = tree.with_best_views(tree.root, entries);
            entries = &entries[tree.catalogue.patterns.len()..];
        }
        Ok(trees)
    }

    /// Whether there are more sums than a node can follow.
    #[inline(always)]
    fn has_choice(&self) -> bool {
        self.catalogue.sums.len() > VIEWS
    }

    /// Counts every sum for a node, and has it follow the best.
    #[inline(never)]
    fn choose_views(
        &self,
        patterns: Patterns,
        node: &mut Node<VIEWS, PARTS>,
    ) -> Result<(), TableError> {
        let entries = self.catalogue.entries(node.tiles.cells(patterns.scheme.grid), node.blank);
        *node = self.with_best_views(*node, &counted(patterns, entries.collect())?);
        Ok(())
    }

    /// The best are the largest sum, and others that are large and unlike those before.
    fn with_best_views(
        &self,
        mut node: Node<VIEWS, PARTS>,
        entries: &[Entry],
    ) -> Node<VIEWS, PARTS> {
        let grid = self.patterns.scheme.grid;
        let cells = node.tiles.cells(grid);
        let sums = &self.catalogue.sums;
        let parts_of =
            |sum: &Sum| -> [_; PARTS] { array::from_fn(|place| entries[sum.patterns[place]].part) };
        let estimate = |sum| parts_of(sum).iter().map(|part| part.count()).sum::<u8>();
        let mut merits: Vec<_> =
            sums.iter().map(|sum| PAIRS_PER_MOVE * i32::from(estimate(sum))).collect();
        node.owners.fill(0);
        for view in 0..VIEWS {
            let best = (0..sums.len()).min_by_key(|&number| Reverse(merits[number]));
            // With no choice the sums keep their order, on which a crosswise scheme relies.
            let number = best.filter(|_| self.has_choice()).unwrap_or(view % sums.len());
            let sum = &sums[number];
            for (merit, &likeness) in merits.iter_mut().zip(&sum.likeness) {
                *merit -= i32::from(likeness);
            }
            merits[number] = i32::MIN / 2;
            node.parts[view] = parts_of(sum);
            node.lengths[view] = node.depth.saturating_add(estimate(sum));
            for (&cell, place) in cells.iter().zip(sum.place_of).take(grid.cells().into()) {
                node.owners[usize::from(cell)] |= place << (2 * view);
            }
        }
        node
    }
}

fn counted(patterns: Patterns, mut entries: Vec<Entry>) -> Result<Vec<Entry>, TableError> {
    with_bit_instructions(
        #[inline(always)]
        || patterns::count(patterns, &mut entries),
    )?;
    Ok(entries)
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
