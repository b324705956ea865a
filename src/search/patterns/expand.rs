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
//! under way at once. A child that one view rules out needs no other.

use super::node::Node;
use crate::{
    board::Order,
    format::TableError,
    patterns::{Entry, Part, Patterns, Scheme},
};

/// The parents of one batch. More would hide little more waiting, and stray from the best order.
pub(super) const PARENTS: usize = 32;
const CHILDREN: usize = 4 * PARENTS;

/// For each set of exits, the first child's [`Birth`] for each of its moves, in order.
pub(super) struct ExitLists([[u32; 4]; 16]);

impl ExitLists {
    pub fn new(order: Order) -> Self {
        Self(std::array::from_fn(|exits| {
            let mut open = order.0.into_iter().filter(|&way| exits >> way as u8 & 1 == 1);
            std::array::from_fn(|_| open.next().map_or(0, |way| way as u32 * 0x101))
        }))
    }
}

/// A child that no view has ruled out yet, in a byte for each of the methods below.
#[derive(Clone, Copy)]
struct Birth(u32);

impl Birth {
    /// Four times the parent's blank, plus the way that it goes.
    #[inline(always)]
    fn step(self) -> u8 {
        self.0 as u8
    }

    /// Four times the parent's number, plus that way.
    #[inline(always)]
    fn number(self) -> usize {
        (self.0 >> 8) as usize % CHILDREN
    }

    /// Which part of a view has the tile.
    #[inline(always)]
    fn owner(self, view: usize) -> usize {
        (self.0 >> 16 >> (2 * view)) as usize % 4
    }

    /// 1 if the count rose in a round.
    #[inline(always)]
    fn rise(self, round: usize) -> u8 {
        (self.0 >> 24 >> round) as u8 & 1
    }

    /// The view to ask in a round. On 4x4, the first is thus the one in which the move is sideways,
    /// whose entry is near the parent's.
    #[inline(always)]
    fn view<const VIEWS: usize>(self, round: usize) -> usize {
        (if VIEWS == 2 { round ^ (!self.0 >> 1) as usize } else { round }) % VIEWS
    }
}

/// The working space of a batch.
pub(in crate::search) struct Batch<const VIEWS: usize, const PARTS: usize> {
    parents: [Node<VIEWS, PARTS>; PARENTS],
    parent_count: usize,
    /// A parent writes four, however many it has.
    births: [Birth; CHILDREN + 4],
    birth_count: usize,
    /// By a child's number, the part that has changed in each round. It has the parent's count.
    changed: [[Part; VIEWS]; CHILDREN],
    /// The entries of the round at hand, and their bits.
    entries: [Entry; CHILDREN],
    bits: [u32; CHILDREN],
    /// The bound less the view's length, which is even, plus the bit that means a rise. So reading
    /// this value is fatal.
    fatal: [u8; CHILDREN],
}

impl<const VIEWS: usize, const PARTS: usize> Batch<VIEWS, PARTS> {
    pub(super) fn new(any: &Node<VIEWS, PARTS>) -> Self {
        const { assert!(VIEWS <= 4 && PARTS <= 4, "a byte holds a tile's owners") };
        Self {
            parents: [*any; PARENTS],
            parent_count: 0,
            births: [Birth(0); CHILDREN + 4],
            birth_count: 0,
            changed: [[Part::default(); VIEWS]; CHILDREN],
            entries: [Entry::default(); CHILDREN],
            bits: [0; CHILDREN],
            fatal: [0; CHILDREN],
        }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.parent_count = 0;
        self.birth_count = 0;
    }

    /// Takes a parent, and with `is_wanted` its children.
    #[inline(always)]
    pub(super) fn add(&mut self, lists: &ExitLists, parent: &Node<VIEWS, PARTS>, is_wanted: bool) {
        debug_assert!(self.parent_count < PARENTS);
        let first = 4 * ((self.parent_count as u32) << 8 | u32::from(parent.blank));
        let births = lists.0[usize::from(parent.exits % 16)].map(|birth| Birth(birth + first));
        self.births[self.birth_count % CHILDREN..][..4].copy_from_slice(&births);
        self.birth_count += parent.exits.count_ones() as usize * usize::from(is_wanted);
        self.parents[self.parent_count % PARENTS] = *parent;
        self.parent_count += 1;
    }

    /// The children that [`Batch::sift`] looks at.
    pub(super) fn births(&self) -> usize {
        self.birth_count
    }

    /// Counts the children that stay within the bound. They keep their order.
    #[inline(always)]
    pub(super) fn sift(&mut self, patterns: Patterns, bound: u8) -> Result<usize, TableError> {
        let mut living = self.birth_count.min(CHILDREN);
        for birth in &mut self.births[..living] {
            let from = patterns.scheme.step(birth.step()).target;
            birth.0 |= u32::from(self.parents[birth.number() / 4].owners[usize::from(from)]) << 16;
        }
        if VIEWS == 2 && patterns.scheme.is_crosswise {
            living = self.ask(patterns, bound, living, 0, true)?;
            return self.ask(patterns, bound, living, 1, false);
        }
        for round in 0..VIEWS {
            living = self.ask(patterns, bound, living, round, false)?;
        }
        Ok(living)
    }

    /// Asks one view about each of the first `asked` births, and counts those that it lets live.
    #[inline(always)]
    fn ask(
        &mut self,
        patterns: Patterns,
        bound: u8,
        asked: usize,
        round: usize,
        is_sideways: bool,
    ) -> Result<usize, TableError> {
        let Self { parents, births, changed, entries, bits, fatal, .. } = self;
        let asked = asked.min(CHILDREN);
        for slot in 0..asked {
            let birth = births[slot];
            let (parent, view) = (&parents[birth.number() / 4], birth.view::<VIEWS>(round));
            let part = parent.parts[view][birth.owner(view) % PARTS];
            let entry = patterns.moved(part, birth.step(), is_sideways);
            entries[slot] = entry;
            changed[birth.number()][round] = entry.part;
            fatal[slot] = bound.wrapping_sub(parent.lengths[view]) | part.rising_bit();
        }
        patterns.locate(&entries[..asked], bits)?;
        let mut living = 0;
        for slot in 0..asked {
            let verdict = fatal[slot] ^ patterns.read(bits[slot]);
            births[living % CHILDREN] =
                Birth(births[slot].0 | (u32::from(!verdict) % 2) << 24 << round);
            living += usize::from(verdict != 0);
        }
        Ok(living)
    }

    /// Pushes the children that [`Batch::sift`] has counted, with the first in order on top.
    #[inline(always)]
    pub(super) fn deliver(
        &self,
        scheme: &Scheme,
        home: u8,
        living: usize,
        stack: &mut Vec<Node<VIEWS, PARTS>>,
    ) {
        let (births, height) = (self.births[..living].iter().rev(), stack.len());
        stack.extend(births.clone().map(|birth| self.parents[birth.number() / 4]));
        for (&birth, child) in births.zip(&mut stack[height..]) {
            for (round, part) in self.changed[birth.number()].iter().enumerate() {
                let (view, rise) = (birth.view::<VIEWS>(round), 2 * birth.rise(round));
                child.parts[view][birth.owner(view) % PARTS] = part.counted(rise as i8 - 1);
                child.lengths[view] = child.lengths[view].wrapping_add(rise);
            }
            let step = scheme.step(birth.step());
            child.owners[usize::from(child.blank)] = (birth.0 >> 16) as u8;
            child.tiles = child.tiles.moved(step.target, child.blank, home);
            child.trail.set(child.depth, birth.step() % 4);
            child.depth += 1;
            (child.blank, child.exits) = (step.target, step.exits);
        }
    }
}
