//! Makes every move on a few dozen nodes at once, and keeps the children that stay within the bound.
//!
//! ```text
//! for each parent, and each of its exits:
//!     for each view:
//!         move the tile in the part that has it, and read the bit of that part's new entry
//!         the part's count falls by one or rises by one, and a rise uses up one slack
//!     keep the child, unless a view had no slack to use
//! ```
//!
//! Take a bound of 52, and a node at depth 20 whose views have the counts 13 + 19 and 12 + 18. The
//! first view has no slack, since 20 + 32 is 52, and the second has one. A move changes the parts
//! that count 19 and 12:
//!
//! ```text
//! count   bit 1 of one less   of one more   bit read   new count   slack
//! 19      18: 1               20: 0         1          18          0, as it was
//! 12      11: 1               13: 0         0          13          0, from 1
//! ```
//!
//! The child is kept, at depth 21 with 13 + 18 in both views. Had the first bit been 0, it would not.
//!
//! An entry is usually not in the cache, and whether a child is kept is as good as random. So each
//! step is a short loop of its own, over all the children and without a branch, which keeps many loads
//! under way at once. The view in which the move is sideways goes first: its entry is near the
//! parent's, and a child that it rules out needs no other.

use super::{moves::Moves, node::Node};
use crate::{
    format::TableError,
    patterns::{Key, Part, Patterns, grid::Shift},
};

/// The parents of one batch. More would hide little more waiting, and stray from the best order.
pub(super) const PARENTS: usize = 32;
pub(super) const CHILDREN: usize = 4 * PARENTS;

/// A child that waits for a bit.
#[derive(Clone, Copy, Default)]
struct Probe {
    /// Its parent's number, times 64, plus its step's.
    birth: u16,
    part: u8,
    /// Twice the view's slack, plus the bit that means a rise. So reading this value is fatal.
    fatal: u8,
}

/// The working space of a batch.
pub(super) struct Batch {
    parents: [Node; PARENTS],
    parent_count: usize,
    /// As in a [`Probe`], and little-endian. The last parent writes four, however many it has.
    births: [[u8; 2]; CHILDREN + 4],
    birth_count: usize,
    /// For the view in which the move is sideways, and for the other.
    near_probes: [Probe; CHILDREN],
    far_probes: [Probe; CHILDREN],
    /// The entries of the view at hand.
    keys: [Key; CHILDREN],
    bits: [u32; CHILDREN],
    /// The part that a vertical move has changed.
    moved: [Part; CHILDREN],
    children: [Node; CHILDREN],
}

impl Probe {
    /// For the part of one of `node`'s views that `shift` moves.
    #[inline(always)]
    fn new(birth: u16, node: &Node, view: u8, shift: &Shift) -> Self {
        let view = usize::from(view % 2);
        let part = 2 * view + usize::from(node.parts[2 * view + 1].cells() & shift.both != 0);
        Self {
            birth,
            part: part as u8,
            fatal: node.slack[view] << 1 | node.parts[part].rising_bit(),
        }
    }

    #[inline(always)]
    fn part(self) -> usize {
        usize::from(self.part % 4)
    }

    /// Once `fatal` has been XORed with the bit read: whether the count rises.
    #[inline(always)]
    fn rise(self) -> u8 {
        !self.fatal & 1
    }
}

impl Batch {
    pub fn new() -> Self {
        Self {
            parents: [Node::default(); PARENTS],
            parent_count: 0,
            births: [[0; 2]; CHILDREN + 4],
            birth_count: 0,
            near_probes: [Probe::default(); CHILDREN],
            keys: [Key::default(); CHILDREN],
            bits: [0; CHILDREN],
            moved: [Part::default(); CHILDREN],
            far_probes: [Probe::default(); CHILDREN],
            children: [Node::default(); CHILDREN],
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.parent_count = 0;
        self.birth_count = 0;
    }

    /// Takes a parent, and with `is_wanted` its children. Parents come last in order first.
    #[inline(always)]
    pub fn add(&mut self, moves: &Moves, parent: &Node, is_wanted: bool) {
        debug_assert!(self.parent_count < PARENTS);
        let first_birth = 64 * self.parent_count as u64 + 4 * u64::from(parent.blank);
        let births =
            moves.lists[usize::from(parent.exits % 16)] + first_birth * 0x0001_0001_0001_0001;
        self.births[self.birth_count % CHILDREN..][..4]
            .as_flattened_mut()
            .copy_from_slice(&births.to_le_bytes());
        self.birth_count += parent.exits.count_ones() as usize * usize::from(is_wanted);
        self.parents[self.parent_count % PARENTS] = *parent;
        self.parent_count += 1;
    }

    /// The children that [`Batch::expand`] looks at.
    pub fn births(&self) -> usize {
        self.birth_count
    }

    /// Writes the children that stay within the bound to `kept`, last in order first, and counts them.
    #[inline(always)]
    pub fn expand(
        &mut self,
        patterns: Patterns,
        moves: &Moves,
        kept: &mut [Node; CHILDREN],
    ) -> Result<usize, TableError> {
        let Self { parents, births, near_probes, far_probes, moved, keys, bits, children, .. } =
            self;
        let origin = |birth: u16| {
            (&parents[usize::from(birth / 64) % PARENTS], &moves.steps[usize::from(birth % 64)])
        };

        // The sideways view.
        let born = self.birth_count.min(CHILDREN);
        for number in 0..born {
            let birth = u16::from_le_bytes(births[number]);
            let (parent, step) = origin(birth);
            let probe = Probe::new(birth, parent, step.sideways_view, &step.sideways);
            let part = parent.parts[probe.part()].slid(&step.sideways);
            keys[number] = moves.tables[probe.part()].key(part, step.sideways.from);
            near_probes[number] = probe;
        }
        for number in 0..born {
            bits[number] = patterns.locate(keys[number]);
        }
        patterns.admit(&bits[..born])?;
        let mut living = 0;
        for number in 0..born {
            let mut probe = near_probes[number];
            probe.fatal ^= patterns.read(bits[number]);
            near_probes[living % CHILDREN] = probe;
            living += usize::from(probe.fatal != 0);
        }

        // The vertical view. The children are built while its entries load.
        let living = living.min(CHILDREN);
        for number in 0..living {
            let near = near_probes[number];
            let (parent, step) = origin(near.birth);
            let far = Probe::new(near.birth, parent, !step.sideways_view, &step.vertical);
            let part = parent.parts[far.part()].moved(&step.vertical);
            keys[number] = moves.tables[far.part()].key(part, step.vertical.from);
            far_probes[number] = far;
            moved[number] = part;
        }
        for number in 0..living {
            bits[number] = patterns.locate(keys[number]);
        }
        for number in 0..living {
            let (near, far, part) = (near_probes[number], far_probes[number], moved[number]);
            let (parent, step) = origin(near.birth);
            let child = &mut children[number];
            *child = *parent;
            child.parts[far.part()] = part;
            child.parts[near.part()] = parent.parts[near.part()].slid(&step.sideways);
            child.settle(near);
            child.trail.set(parent.depth, step.place);
            child.depth += 1;
            child.blank = step.blank;
            child.exits = step.exits;
        }

        patterns.admit(&bits[..living])?;
        let mut count = 0;
        for number in 0..living {
            let mut probe = far_probes[number];
            probe.fatal ^= patterns.read(bits[number]);
            let child = &mut kept[count % CHILDREN];
            *child = children[number];
            child.settle(probe);
            count += usize::from(probe.fatal != 0);
        }
        Ok(count)
    }
}

impl Node {
    /// Changes a part's count, and its view's slack, by what a probe has read.
    #[inline(always)]
    fn settle(&mut self, probe: Probe) {
        let part = probe.part();
        self.parts[part] = self.parts[part].counted(2 * probe.rise() as i8 - 1);
        self.slack[part / 2] = self.slack[part / 2].wrapping_sub(probe.rise());
    }
}
