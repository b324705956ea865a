//! The beam's ranks under pattern tables: the estimates of all the start's views, added.

use super::{PatternTree, with_bit_instructions};
use crate::{
    format::TableError,
    patterns::{Entry, Part},
    search::beam::{Child, Guide, Level},
};

/// The children whose entries load together.
const CHUNK: usize = 64;

/// Follows the same sums all the way.
pub(in crate::search) struct PatternGuide<'a, const VIEWS: usize, const PARTS: usize> {
    tree: PatternTree<'a, VIEWS, PARTS>,
    /// As a node has them, but by the row and the column where the tile belongs.
    owners: [[u8; 5]; 5],
}

/// The parts of each view.
#[derive(Clone, Copy)]
pub(in crate::search) struct Views<const VIEWS: usize, const PARTS: usize>([[Part; PARTS]; VIEWS]);

impl<const VIEWS: usize, const PARTS: usize> Default for Views<VIEWS, PARTS> {
    fn default() -> Self {
        Self([[Part::default(); PARTS]; VIEWS])
    }
}

impl<'a, const VIEWS: usize, const PARTS: usize> PatternGuide<'a, VIEWS, PARTS> {
    pub fn new(tree: PatternTree<'a, VIEWS, PARTS>) -> Self {
        let (grid, mut owners) = (tree.patterns.scheme.grid, [[0; 5]; 5]);
        for (cell, &of_cell) in (0..grid.cells()).zip(&tree.root.owners) {
            let tile = tree.root.tiles.get(cell);
            owners[usize::from(tile / grid.side)][usize::from(tile % grid.side)] = of_cell;
        }
        Self { tree, owners }
    }

    #[inline(always)]
    fn rank_chunk(
        &self,
        level: &Level<Views<VIEWS, PARTS>>,
        children: &mut [Child<Views<VIEWS, PARTS>>],
    ) -> Result<(), TableError> {
        let patterns = self.tree.patterns;
        let (mut entries, mut places) = ([[Entry::default(); VIEWS]; CHUNK], [[0; VIEWS]; CHUNK]);
        for (slot, child) in children.iter_mut().enumerate() {
            let parent = &level.parents[child.parent as usize];
            let step = 4 * parent.blank as u8 + child.step as u8;
            let first_cell = child.parent as usize * usize::from(patterns.scheme.grid.cells());
            let [row, col] =
                level.homes[first_cell + usize::from(patterns.scheme.step(step).target)];
            let owners = self.owners[usize::from(row)][usize::from(col)];
            for view in 0..VIEWS {
                places[slot][view] = usize::from(owners >> (2 * view)) % PARTS;
                entries[slot][view] =
                    patterns.moved(parent.memo.0[view][places[slot][view]], step, false);
            }
            child.memo = parent.memo;
        }
        let mut bits = [[0; VIEWS]; CHUNK];
        patterns.locate(entries[..children.len()].as_flattened(), bits.as_flattened_mut())?;
        for (slot, child) in children.iter_mut().enumerate() {
            for view in 0..VIEWS {
                let part = entries[slot][view].part;
                let rises = patterns.read(bits[slot][view]) == part.rising_bit();
                child.memo.0[view][places[slot][view]] = part.counted(2 * i8::from(rises) - 1);
            }
            child.rank =
                child.memo.0.as_flattened().iter().map(|part| u32::from(part.count())).sum();
        }
        Ok(())
    }
}

impl<const VIEWS: usize, const PARTS: usize> Guide for PatternGuide<'_, VIEWS, PARTS> {
    type Memo = Views<VIEWS, PARTS>;

    fn root(&self) -> Self::Memo {
        Views(self.tree.root.parts)
    }

    fn rank(
        &self,
        level: &Level<Self::Memo>,
        children: &mut [Child<Self::Memo>],
    ) -> Result<(), TableError> {
        for chunk in children.chunks_mut(CHUNK) {
            with_bit_instructions(
                #[inline(always)]
                || self.rank_chunk(level, chunk),
            )?;
        }
        Ok(())
    }
}
