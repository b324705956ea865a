//! Makes every move on a few dozen nodes at once, and keeps the children that stay within the bound.
//!
//! ```text
//! for each parent, and each of its exits:
//!     for each view:
//!         move the tile in the part that has it, and read the bit of that part's new entry
//!         the part's count falls by one or rises by one, and a rise adds 2 to the view's length
//!     keep the child, unless a length has passed the bound
//! ```
//!
//! Take a bound of 52, and a node at depth 20 whose views have the counts 13 + 19 and 12 + 18, and so
//! the lengths 52 and 50. A move changes the parts that count 19 and 12:
//!
//! ```text
//! count   bit 1 of one less   of one more   bit read   new count   length
//! 19      18: 1               20: 0         1          18          52, as it was
//! 12      11: 1               13: 0         0          13          52, from 50
//! ```
//!
//! The child is kept, at depth 21 with 13 + 18 in both views. Had the first bit been 0, it would not.
//!
//! An entry is usually not in the cache, and whether a child is kept is as good as random. So each
//! stage is a short loop of its own, over all the children and without a branch, which keeps many loads
//! under way at once. A child that one view rules out needs no other view.

use std::ops::Range;

use super::node::Node;
use crate::{
    board::Order,
    format::TableError,
    patterns::{Entry, Part, Patterns, Scheme},
};

/// The parents of one batch. More would hide little more waiting, and stray from the best order.
pub(super) const PARENTS: usize = 32;
const CHILDREN: usize = 4 * PARENTS;
/// More children than this go through the stages in two halves, each while the other's entries load.
const FEW_CHILDREN: usize = 40;

/// A child that no view has ruled out yet. The constants name its bytes.
type Birth = [u8; 8];

/// Four times the parent's blank, plus the way that it goes.
const STEP: usize = 0;
/// Four times the parent's number, plus that way.
const NUMBER: usize = 1;
/// The cell of the tile that moves.
const TARGET: usize = 2;
/// 1 if it moves up or down.
const IS_VERTICAL: usize = 3;
/// The first of one for each round: the bound less the view's length, which is even, plus the bit that
/// means a rise. With the entry's bit XORed in, it is even if the count rises, and 0 if that is fatal.
const VERDICTS: usize = 4;

/// For each set of exits, what each of its moves adds to a [`Birth`], with the first in order last.
pub(super) struct ExitLists([[i64; 4]; 16]);

impl ExitLists {
    pub fn new(order: Order, side: u8) -> Self {
        let (mut lists, mut lens) = ([[0; 4]; 16], [0; 16]);
        for way in order.0.map(|way| way as usize) {
            let stride = [-i64::from(side), side.into(), -1, 1][way];
            let birth = way as i64 * (one(STEP) + one(NUMBER))
                + stride * one(TARGET)
                + i64::from(way < 2) * one(IS_VERTICAL);
            for (exits, (list, len)) in lists.iter_mut().zip(&mut lens).enumerate() {
                list[3 - *len] = birth;
                *len += exits >> way & 1;
            }
        }
        Self(lists)
    }
}

/// A birth, as a number, that has 1 in a byte.
const fn one(byte: usize) -> i64 {
    1 << (8 * byte)
}

#[inline(always)]
fn number(birth: &Birth) -> usize {
    usize::from(birth[NUMBER]) % CHILDREN
}

/// The working space of a batch.
pub(in crate::search) struct Batch<const VIEWS: usize, const PARTS: usize> {
    parents: [Node<VIEWS, PARTS>; PARENTS],
    /// They fill it from the end, so that the first in order is pushed last.
    births: [Birth; CHILDREN],
    /// Where each one's entry lies, in the round at hand.
    bits: [u32; CHILDREN],
    entries: [Entry; CHILDREN],
    /// For each round, and by a child's number, the part that has changed. It has the parent's count.
    changed: [[Part; CHILDREN]; VIEWS],
}

impl<const VIEWS: usize, const PARTS: usize> Batch<VIEWS, PARTS> {
    pub(super) fn new(any: &Node<VIEWS, PARTS>) -> Self {
        const { assert!(VIEWS <= 4 && PARTS <= 4, "a byte holds a tile's owners") };
        Self {
            parents: [*any; _],
            births: [[0; _]; _],
            bits: [0; _],
            entries: [Entry::default(); _],
            changed: [[Part::default(); _]; _],
        }
    }

    /// Takes a parent, and counts its children. They are listed next to the `born` of those before.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        lists: &ExitLists,
        number: usize,
        parent: &Node<VIEWS, PARTS>,
        born: usize,
    ) -> usize {
        let own = 4 * number as i64 * one(NUMBER)
            + i64::from(parent.blank) * (4 * one(STEP) + one(TARGET));
        let room = &mut self.births[CHILDREN - 4 - born..][..4];
        for (birth, way) in room.iter_mut().zip(lists.0[usize::from(parent.exits % 16)]) {
            *birth = (own + way).to_le_bytes();
        }
        self.parents[number % PARENTS] = *parent;
        parent.exits.count_ones() as usize
    }

    /// Pushes the children that stay within the bound, with the first in order on top. The blank's name
    /// is `home`.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        patterns: Patterns,
        born: usize,
        bound: u8,
        home: u8,
        stack: &mut Vec<Node<VIEWS, PARTS>>,
    ) -> Result<(), TableError> {
        let is_many = born > FEW_CHILDREN;
        let middle = CHILDREN - if is_many { born / 2 } else { 0 };
        let halves = &mut [CHILDREN - born..middle, middle..CHILDREN][..1 + usize::from(is_many)];
        for half in &*halves {
            if VIEWS == 2 && patterns.scheme.is_crosswise {
                self.ask(patterns, bound, half.clone(), 0, true)?;
            } else {
                self.ask(patterns, bound, half.clone(), 0, false)?;
            }
        }
        for round in 1..VIEWS {
            for half in &mut *halves {
                *half = self.sift(patterns, half.clone(), round - 1);
                self.ask(patterns, bound, half.clone(), round, false)?;
            }
        }
        for half in halves {
            let living = self.sift(patterns, half.clone(), VIEWS - 1);
            self.deliver(patterns.scheme, home, living, stack);
        }
        Ok(())
    }

    /// The view to ask in a round, and the place of its part that has the tile. On 4x4, the first is the
    /// view in which the move is sideways, whose entry is near the parent's.
    #[inline(always)]
    fn place(birth: &Birth, owners: u8, round: usize) -> (usize, usize) {
        let view = if VIEWS == 2 { round ^ usize::from(birth[IS_VERTICAL]) } else { round } % VIEWS;
        (view, (usize::from(owners) >> (2 * view)) % PARTS)
    }

    /// Makes some births' moves in the view of a round, and sends for their entries.
    #[inline(always)]
    fn ask(
        &mut self,
        patterns: Patterns,
        bound: u8,
        slots: Range<usize>,
        round: usize,
        is_sideways: bool,
    ) -> Result<(), TableError> {
        let Self { parents, births, bits, entries, changed } = self;
        for (birth, slot) in births[slots.clone()].iter_mut().zip(&mut *entries) {
            let (number, parent) = (number(birth), &parents[number(birth) / 4]);
            let (view, owner) =
                Self::place(birth, parent.owners[usize::from(birth[TARGET])], round);
            let part = parent.parts[view][owner];
            let entry = patterns.moved(part, birth[STEP], is_sideways);
            birth[VERDICTS + round] = bound.wrapping_sub(parent.lengths[view]) | part.rising_bit();
            (*slot, changed[round][number]) = (entry, entry.part);
        }
        patterns.locate(&entries[..slots.len()], &mut bits[slots])
    }

    /// Reads those entries, and keeps the births that they let live, in order.
    #[inline(always)]
    fn sift(&mut self, patterns: Patterns, slots: Range<usize>, round: usize) -> Range<usize> {
        let (births, mut living) = (&mut self.births[slots.clone()], 0);
        let verdict = one(VERDICTS + round) as u64;
        for (slot, &bit) in self.bits[slots.clone()].iter().enumerate() {
            let birth =
                u64::from_le_bytes(births[slot]) ^ (u64::from(patterns.read(bit)) * verdict);
            births[living] = birth.to_le_bytes();
            living += usize::from(birth >= verdict);
        }
        slots.start..slots.start + living
    }

    /// Pushes the children of some births that every view has let live.
    #[inline(always)]
    fn deliver(
        &self,
        scheme: &Scheme,
        home: u8,
        slots: Range<usize>,
        stack: &mut Vec<Node<VIEWS, PARTS>>,
    ) {
        let (births, height) = (&self.births[slots], stack.len());
        stack.extend(births.iter().map(|birth| self.parents[number(birth) / 4]));
        for (birth, child) in births.iter().zip(&mut stack[height..]) {
            let (blank, target, depth) = (child.blank, birth[TARGET], child.depth);
            let owners = child.owners[usize::from(target)];
            for (round, changed) in self.changed.iter().enumerate() {
                let (view, owner) = Self::place(birth, owners, round);
                let rise = 2 * (!birth[VERDICTS + round] & 1);
                child.parts[view][owner] = changed[number(birth)].counted(rise as i8 - 1);
                child.lengths[view] = child.lengths[view].wrapping_add(rise);
            }
            child.tiles = child.tiles.moved(target, blank, home);
            child.owners[usize::from(blank)] = owners;
            child.trail.set(depth, birth[STEP] % 4);
            (child.depth, child.blank, child.exits) =
                (depth + 1, target, scheme.step(birth[STEP]).exits);
        }
    }
}
