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

use super::{PatternTree, node::Node};
use crate::{
    board::Order,
    format::TableError,
    patterns::{Key, Part, Patterns, STEPS},
};

/// The parents of one batch. More would hide little more waiting, and stray from the best order.
pub(super) const PARENTS: usize = 32;
const CHILDREN: usize = 4 * PARENTS;

/// For each set of exits, its moves in 16 bits each, with the first in order lowest.
pub(super) struct ExitLists([u64; 16]);

impl ExitLists {
    pub fn new(order: Order) -> Self {
        Self(std::array::from_fn(|exits| {
            let open = order.0.into_iter().filter(|&way| exits >> way as u8 & 1 == 1);
            open.rfold(0, |list, way| list << 16 | way as u64)
        }))
    }
}

/// A child that no view has ruled out yet.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Birth {
    parent: u8,
    step: u8,
    tile: u8,
    /// Its place among all the children of the batch.
    number: u8,
}

/// What a move does to one view.
#[derive(Clone, Copy, Default)]
struct Change {
    /// With the parent's count.
    part: Part,
    place: u8,
    /// The bound less the view's length, which is even, plus the bit that means a rise. Once that has
    /// been XORed with the bit read, an even verdict is a rise, and 0 is fatal.
    verdict: u8,
}

/// The working space of a batch.
pub(in crate::search) struct Batch<const VIEWS: usize, const PARTS: usize> {
    parents: [Node<VIEWS, PARTS>; PARENTS],
    parent_count: usize,
    /// Each child's parent and step, as a little-endian number. A parent writes four, however many it has.
    origins: [[u8; 2]; CHILDREN + 4],
    child_count: usize,
    births: [Birth; CHILDREN],
    /// For each child, in the order in which its views are asked.
    changes: [[Change; VIEWS]; CHILDREN],
    /// The entries of the view at hand.
    keys: [Key; CHILDREN],
    bits: [u32; CHILDREN],
}

impl Birth {
    /// The view to ask in this round. On 4x4, the first is thus the one in which the move is sideways,
    /// whose entry is near the parent's.
    #[inline(always)]
    fn view(self, round: usize) -> usize {
        round ^ usize::from(self.step & 2 == 0)
    }
}

impl<const VIEWS: usize, const PARTS: usize> Batch<VIEWS, PARTS> {
    pub fn new(any: &Node<VIEWS, PARTS>) -> Self {
        const { assert!(VIEWS.is_multiple_of(2)) };
        Self {
            parents: [*any; PARENTS],
            parent_count: 0,
            origins: [[0; 2]; CHILDREN + 4],
            child_count: 0,
            births: [Birth::default(); CHILDREN],
            changes: [[Change::default(); VIEWS]; CHILDREN],
            keys: [Key::default(); CHILDREN],
            bits: [0; CHILDREN],
        }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.parent_count = 0;
        self.child_count = 0;
    }

    /// Takes a parent, and with `is_wanted` its children.
    #[inline(always)]
    pub(super) fn add(&mut self, lists: &ExitLists, parent: &Node<VIEWS, PARTS>, is_wanted: bool) {
        debug_assert!(self.parent_count < PARENTS);
        let first = (STEPS * self.parent_count) as u64 + 4 * u64::from(parent.blank);
        let origins = lists.0[usize::from(parent.exits % 16)] + first * 0x0001_0001_0001_0001;
        self.origins[self.child_count % CHILDREN..][..4]
            .as_flattened_mut()
            .copy_from_slice(&origins.to_le_bytes());
        self.child_count += parent.exits.count_ones() as usize * usize::from(is_wanted);
        self.parents[self.parent_count % PARENTS] = *parent;
        self.parent_count += 1;
    }

    /// The children that [`Batch::sift`] looks at.
    pub(super) fn child_count(&self) -> usize {
        self.child_count
    }

    /// Counts the children that stay within the bound. They keep their order.
    #[inline(always)]
    pub(super) fn sift(
        &mut self,
        tree: &PatternTree<VIEWS, PARTS>,
        patterns: Patterns,
        bound: u8,
    ) -> Result<usize, TableError> {
        let born = self.child_count.min(CHILDREN);
        for number in 0..born {
            let origin = usize::from(u16::from_le_bytes(self.origins[number]));
            let (parent, step) = (origin / STEPS % PARENTS, (origin % STEPS) as u8);
            let tile = self.parents[parent].tiles.get(tree.target(step));
            self.births[number] = Birth { parent: parent as u8, step, tile, number: number as u8 };
        }
        if VIEWS == 2 && tree.is_crosswise {
            let living = self.ask(tree, patterns, bound, born, 0, true)?;
            return self.ask(tree, patterns, bound, living, 1, false);
        }
        let mut living = born;
        for round in 0..VIEWS {
            living = self.ask(tree, patterns, bound, living, round, false)?;
        }
        Ok(living)
    }

    /// Asks one view about each of the first `asked` births, and counts those that it lets live.
    #[inline(always)]
    fn ask(
        &mut self,
        tree: &PatternTree<VIEWS, PARTS>,
        patterns: Patterns,
        bound: u8,
        asked: usize,
        round: usize,
        is_sideways: bool,
    ) -> Result<usize, TableError> {
        let Self { parents, births, changes, keys, bits, .. } = self;
        let (sums, home, asked) = (&tree.catalogue.sums[..], tree.home, asked.min(CHILDREN));
        for slot in 0..asked {
            let birth = births[slot];
            let (parent, view) =
                (&parents[usize::from(birth.parent) % PARENTS], birth.view(round) % VIEWS);
            let place = sums[usize::from(parent.sums[view])].place_of
                [usize::from((birth.tile ^ home) % 32)];
            let (part, key) = patterns.moved(
                parent.parts[view][usize::from(place) % PARTS],
                birth.step,
                is_sideways,
            );
            let verdict = bound.wrapping_sub(parent.lengths[view]) | part.rising_bit();
            changes[usize::from(birth.number) % CHILDREN][round] = Change { part, place, verdict };
            keys[slot] = key;
        }
        for slot in 0..asked {
            bits[slot] = patterns.locate(keys[slot]);
        }
        patterns.admit(&bits[..asked])?;
        let mut living = 0;
        for slot in 0..asked {
            let birth = births[slot];
            let change = &mut changes[usize::from(birth.number) % CHILDREN][round];
            change.verdict ^= patterns.read(bits[slot]);
            births[living % CHILDREN] = birth;
            living += usize::from(change.verdict != 0);
        }
        Ok(living)
    }

    /// Appends one of the children that [`Batch::sift`] has counted.
    #[inline(always)]
    pub(super) fn deliver<'n>(
        &self,
        tree: &PatternTree<VIEWS, PARTS>,
        slot: usize,
        nodes: &'n mut Vec<Node<VIEWS, PARTS>>,
    ) -> &'n Node<VIEWS, PARTS> {
        let birth = self.births[slot % CHILDREN];
        let parent = &self.parents[usize::from(birth.parent) % PARENTS];
        nodes.extend_from_slice(std::slice::from_ref(parent));
        let child = nodes.last_mut().expect("it was just added");
        for (round, change) in self.changes[usize::from(birth.number) % CHILDREN].iter().enumerate()
        {
            let (view, rise) = (birth.view(round) % VIEWS, !change.verdict % 2 * 2);
            child.parts[view][usize::from(change.place) % PARTS] =
                change.part.counted(rise as i8 - 1);
            child.lengths[view] = parent.lengths[view].wrapping_add(rise);
        }
        let (way, blank) = (birth.step % 4, tree.target(birth.step));
        child.tiles = parent.tiles.moved(birth.tile, [blank, parent.blank]);
        child.trail.set(parent.depth, way);
        child.depth = parent.depth + 1;
        child.blank = blank;
        child.exits = tree.exits[usize::from(blank % 32)] & !(1 << (way ^ 1));
        child
    }
}
