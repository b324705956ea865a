//! A table that checks each block when it is first read, so that one query on a large file is instant.

use std::{
    hint::select_unpredictable,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use super::{Bytes, Entries, Table, search_distance};
use crate::{
    board::{Board, Size},
    format::{BLOCK_LEN, Layout, TableError},
    index,
    patterns::{Gate, Patterns, Scheme},
};

/// Up to this many blocks, checking them all on opening takes about a millisecond.
const FEW_BLOCKS: usize = 128;

pub(crate) struct LazyTable {
    /// Not to be read without a look at the flags below.
    table: Table<'static>,
    layout: Layout,
    checked: Box<[AtomicBool]>,
    /// How many of the flags are not set.
    unchecked: AtomicUsize,
}

impl LazyTable {
    pub(super) fn open(bytes: Bytes<'static>) -> Result<Self, TableError> {
        let layout = Layout::of(bytes.as_slice())?;
        let lazy = Self {
            table: Table { stored: layout.stored, bytes, entries: layout.entries() },
            layout,
            checked: (0..layout.blocks()).map(|_| AtomicBool::new(false)).collect(),
            unchecked: AtomicUsize::new(layout.blocks()),
        };
        if layout.blocks() <= FEW_BLOCKS {
            lazy.whole()?;
        }
        Ok(lazy)
    }

    pub fn size(&self) -> Size {
        self.layout.stored
    }

    fn is_all_checked(&self) -> bool {
        self.unchecked.load(Relaxed) == 0
    }

    /// The table, once every block has passed.
    pub fn whole(&self) -> Result<&Table<'static>, TableError> {
        if !self.is_all_checked() {
            (0..self.layout.blocks()).try_for_each(|block| self.check(block))?;
        }
        Ok(&self.table)
    }

    /// All the entries, of which only those at `indexes` may be read.
    pub fn entries_at(&self, indexes: &[u32]) -> Result<&[u8], TableError> {
        if !self.is_all_checked() {
            indexes.iter().try_for_each(|&index| self.check(index as usize / BLOCK_LEN))?;
        }
        Ok(self.table.entries())
    }

    /// Both boards must be of a size that the table serves.
    #[inline]
    pub fn distance(&self, start: &Board, goal: &Board) -> Result<Option<u8>, TableError> {
        if self.size().is_searched() {
            return search_distance(self, start, goal);
        }
        let (index, reachable) = index::locate(start, goal);
        Ok(select_unpredictable(reachable, Some(self.entry(index)?), None))
    }

    #[inline]
    fn check(&self, block: usize) -> Result<(), TableError> {
        if self.checked[block].load(Relaxed) { Ok(()) } else { self.check_first_time(block) }
    }

    /// The flags guard no data, since the bytes never change: a race only checks a block twice.
    #[cold]
    fn check_first_time(&self, block: usize) -> Result<(), TableError> {
        self.layout.check_block(self.table.bytes.as_slice(), block)?;
        if !self.checked[block].swap(true, Relaxed) {
            self.unchecked.fetch_sub(1, Relaxed);
        }
        Ok(())
    }
}

impl From<Table<'static>> for LazyTable {
    fn from(table: Table<'static>) -> Self {
        Self {
            layout: Layout::new(table.size()),
            table,
            checked: Box::new([]),
            unchecked: AtomicUsize::new(0),
        }
    }
}

impl Entries for LazyTable {
    #[inline(always)]
    fn entry(&self, index: usize) -> Result<u8, TableError> {
        if !self.is_all_checked() {
            self.check(index / BLOCK_LEN)?;
        }
        Ok(self.table.entries()[index])
    }

    fn patterns(&self) -> Result<Patterns<'_>, TableError> {
        let gate = (!self.is_all_checked()).then_some(self as &dyn Gate);
        Patterns::new(&Scheme::FIFTEEN_PUZZLE, self.table.entries(), gate)
    }
}

impl Gate for LazyTable {
    fn admit(&self, bits: &[u32]) -> Result<(), TableError> {
        let last = self.checked.len() - 1;
        bits.iter().try_for_each(|&bit| self.check(last.min(bit as usize / 8 / BLOCK_LEN)))
    }
}
