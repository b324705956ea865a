//! A beam search, which finds a short solution and proves nothing.
//!
//! ```text
//! level = the start
//! until a child is the goal, or the ranks have stopped falling:
//!     level = the best-ranked children of the level, without those met before
//! ```

use std::{
    iter, mem,
    sync::{Mutex, PoisonError},
    thread,
};

use super::{
    budget::{Abort, Meter},
    grid::{Grid, NOWHERE, Place},
    moves,
};
use crate::{
    board::{AnyBoard, Cells, Move},
    format::TableError,
};

/// The most bytes of one level's boards.
const MAX_LEVEL_BYTES: usize = 1 << 25;
/// The width always leaves nodes for this many more levels.
const SPARE_LEVELS: u64 = 12;
/// A thread ranks this many children at a time.
const SHARE: usize = 1 << 11;

/// Says which boards seem nearest to the goal. It may err either way.
pub(super) trait Guide: Sync {
    /// What it remembers of a board, to rank the children.
    type Memo: Copy + Default + Send + Sync;

    /// The start's.
    fn root(&self) -> Self::Memo;

    /// Gives each child its memo and its rank.
    fn rank(
        &self,
        level: &Level<Self::Memo>,
        children: &mut [Child<Self::Memo>],
    ) -> Result<(), TableError>;
}

/// The boards that are kept at one depth.
#[derive(Default)]
pub(super) struct Level<M> {
    pub parents: Vec<Parent<M>>,
    /// For each of them in turn, where the tile on each cell belongs.
    pub homes: Vec<Place>,
}

pub(super) struct Parent<M> {
    pub memo: M,
    pub blank: u16,
    /// The moves that stay on the board, and do not undo the last.
    exits: u8,
    /// 0 for the goal.
    hash: u64,
}

pub(super) struct Child<M> {
    /// Its parent's number in the level.
    pub parent: u32,
    pub step: Move,
    pub memo: M,
    /// The lower the better.
    pub rank: u32,
}

/// How far a beam may go.
pub(super) struct Plan {
    pub nodes: u64,
    /// The nodes are spread over this many levels.
    pub likely_len: u32,
    pub max_len: u32,
}

/// The moves to the goal, or else to the best-ranked board that the plan reaches.
pub(super) fn search<G: Guide>(
    guide: &G,
    start: &AnyBoard,
    goal: &AnyBoard,
    plan: &Plan,
    meter: &mut Meter,
) -> Result<Vec<Move>, Abort> {
    let width_for = |nodes: u64, depth: u32| {
        let levels = u64::from(plan.likely_len.saturating_sub(depth)) + SPARE_LEVELS;
        // A board has about two and a half children.
        ((nodes / levels * 2 / 5) as usize).clamp(1, MAX_LEVEL_BYTES / size_of_val(start.cells()))
    };
    let mut left = plan.nodes.min(meter.left());
    let mut beam = Beam::new(guide.root(), start, goal, width_for(left, 0));
    // Time for the blank to cross the board and put something right there.
    let patience = 4 * (start.shape().rows() + start.shape().cols()) as u32;
    let (mut best_rank, mut best_depth, mut best_number) = (u32::MAX, 0, 0);
    for depth in 1..=plan.max_len {
        let nodes =
            beam.level.parents.iter().map(|parent| u64::from(parent.exits.count_ones())).sum();
        if nodes > left || depth > best_depth + patience || !meter.pay(nodes) {
            break;
        }
        left -= nodes;
        meter.watch()?;
        if let Some((parent, step)) = beam.expand() {
            let mut moves = beam.moves_to(depth - 1, parent);
            moves.push(step);
            return Ok(moves);
        }
        beam.rank(guide, meter)?;
        beam.keep(width_for(left, depth));
        let ranks = beam.kept.iter().map(|&key| (key >> 32) as u32);
        if let Some((rank, number)) = ranks.zip(0..).min().filter(|&(rank, _)| rank < best_rank) {
            (best_rank, best_depth, best_number) = (rank, depth, number);
        }
    }
    Ok(beam.moves_to(best_depth, best_number))
}

struct Beam<M> {
    grid: Grid,
    level: Level<M>,
    spare: Level<M>,
    children: Vec<Child<M>>,
    /// The rank of each child that is kept, above its number.
    kept: Vec<u64>,
    /// Part of the hash of a board met lately, in a slot chosen by another part.
    seen: Vec<u32>,
    /// For the boards of each level in turn: four times the parent's number, plus the move.
    births: Vec<u32>,
    level_starts: Vec<usize>,
}

impl<M: Copy + Default + Send + Sync> Beam<M> {
    fn new(memo: M, start: &AnyBoard, goal: &AnyBoard, width: usize) -> Self {
        let grid = Grid::new(start.shape());
        let homes = grid.homes(start, goal);
        let hash = grid
            .tiles(&homes)
            .fold(0, |hash, (place, home)| hash ^ mix(place, home) ^ mix(home, home));
        let blank = start.blank();
        let parents = vec![Parent { memo, blank: blank as u16, exits: grid.exits[blank], hash }];
        Self {
            grid,
            level: Level { parents, homes },
            spare: Level::default(),
            children: Vec::new(),
            kept: Vec::new(),
            seen: vec![0; (16 * width).max(1 << 12).next_power_of_two()],
            births: Vec::new(),
            level_starts: Vec::new(),
        }
    }

    /// Lists the children that are new. If one is the goal, it gives its parent and its move.
    fn expand(&mut self) -> Option<(u32, Move)> {
        self.children.clear();
        let (mask, boards) = (self.seen.len() - 1, self.level.homes.chunks(self.grid.places.len()));
        for ((parent, homes), number) in self.level.parents.iter().zip(boards).zip(0..) {
            for step in moves::each(parent.exits) {
                let hash = parent.hash_after(step, homes, &self.grid);
                if hash == 0 {
                    return Some((number, step));
                }
                let tag = (hash >> 32) as u32;
                if mem::replace(&mut self.seen[hash as usize & mask], tag) != tag {
                    self.children.push(Child { parent: number, step, memo: M::default(), rank: 0 });
                }
            }
        }
        None
    }

    fn rank(&mut self, guide: &impl Guide<Memo = M>, meter: &Meter) -> Result<(), TableError> {
        let Self { level, children, .. } = self;
        if children.len() < 2 * SHARE {
            return guide.rank(level, children);
        }
        let helpers = meter.helpers().min(children.len() / SHARE - 1);
        let shares = Mutex::new(children.chunks_mut(SHARE));
        let next = || shares.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || iter::from_fn(next).try_for_each(|share| guide.rank(level, share));
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (0..helpers).filter_map(spawn).collect();
            work()?;
            helpers
                .into_iter()
                .try_for_each(|helper| helper.join().expect("a guide does not panic"))
        })
    }

    /// Makes the next level of the best children. Ties go to the earlier.
    fn keep(&mut self, width: usize) {
        let Self { grid, level, spare, children, kept, .. } = self;
        let keys =
            children.iter().zip(0..).map(|(child, number)| u64::from(child.rank) << 32 | number);
        kept.clear();
        kept.extend(keys.clone());
        if kept.len() > width {
            let worst = *kept.select_nth_unstable(width).1;
            // In their old order, so that the parents are read in one sweep.
            kept.clear();
            kept.extend(keys.filter(|&key| key < worst));
        }

        let cells = grid.places.len();
        spare.parents.clear();
        spare.homes.clear();
        self.level_starts.push(self.births.len());
        for &key in kept.iter() {
            let Child { parent: number, step, memo, .. } = children[key as u32 as usize];
            let parent = &level.parents[number as usize];
            let homes = &level.homes[number as usize * cells..][..cells];
            let (blank, first) = (grid.after(parent.blank.into(), step), spare.homes.len());
            spare.homes.extend_from_slice(homes);
            spare.homes[first + usize::from(parent.blank)] = homes[blank];
            spare.homes[first + blank] = NOWHERE;
            spare.parents.push(Parent {
                memo,
                blank: blank as u16,
                exits: grid.exits[blank] & !moves::bit(step.opposite()),
                hash: parent.hash_after(step, homes, grid),
            });
            self.births.push(4 * number + step as u32);
        }
        mem::swap(level, spare);
    }

    fn moves_to(&self, depth: u32, mut number: u32) -> Vec<Move> {
        let mut moves = Vec::new();
        for &start in self.level_starts[..depth as usize].iter().rev() {
            let birth = self.births[start + number as usize];
            moves.push(Move::ALL[birth as usize % 4]);
            number = birth / 4;
        }
        moves.reverse();
        moves
    }
}

impl<M> Parent<M> {
    #[inline]
    fn hash_after(&self, step: Move, homes: &[Place], grid: &Grid) -> u64 {
        let (to, from) = (usize::from(self.blank), grid.after(self.blank.into(), step));
        self.hash ^ mix(grid.places[from], homes[from]) ^ mix(grid.places[to], homes[from])
    }
}

/// What a tile on a place adds to a board's hash.
#[inline]
fn mix(place: Place, home: Place) -> u64 {
    let key = u64::from(u32::from_le_bytes([place[0], place[1], home[0], home[1]])) + 1;
    let product = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let product = (product ^ product >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    product ^ product >> 32
}
