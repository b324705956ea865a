//! Exact answers for 4x4, by iterative deepening (IDA*) under the estimates of the pattern tables.
//!
//! ```text
//! bound = the largest estimate, from the start to the goal or from the goal to the start
//! until a pass over all paths that might fit the bound finds the goal:
//!     bound += 2
//! ```
//!
//! An estimate is never too high, so the first bound with a solution is the distance.

mod expand;
mod moves;
mod node;
mod pass;
mod root;
mod seen;
#[cfg(test)]
mod tests;

use std::{array, ops::RangeInclusive};

use node::{MAX_MOVES, Trail};
use pass::{Passes, Side};
use root::Root;

use crate::{
    board::{Board, Move, Order},
    format::{TableError, wrong_distance},
    index::Position,
    patterns::Patterns,
};

/// Both ends are searched until two passes have had this many nodes, and then only the cheaper one.
const TRIAL_NODES: u64 = 50;

/// Which of the shortest solutions a search is for.
#[derive(Clone, Copy, PartialEq)]
enum Want {
    Any,
    First,
    All,
}

/// A start that can reach its goal, and the means to search for the way.
#[derive(Clone, Copy)]
pub(crate) struct Solver<'a> {
    patterns: Patterns<'a>,
    pub start: Board,
    goal: Board,
}

/// One shortest solution, in few bytes.
#[derive(Clone, Copy)]
pub(crate) struct Path {
    trail: Trail,
    len: u8,
}

impl Path {
    /// `order` must be the one that it was found under.
    pub fn moves(self, order: Order) -> impl ExactSizeIterator<Item = Move> {
        (0..self.len).map(move |depth| order.0[self.trail.get(depth)])
    }
}

impl<'a> Solver<'a> {
    /// Gives `None` if the goal is unreachable, which parity tells at once. Both boards must have
    /// the size of the patterns' scheme.
    pub fn new(patterns: Patterns<'a>, start: &Board, goal: &Board) -> Option<Self> {
        debug_assert_eq!(goal.size().cols(), usize::from(patterns.scheme.side));
        let (_, reachable) = Position::of(start, goal);
        reachable.then_some(Self { patterns, start: *start, goal: *goal })
    }

    pub fn distance(&self) -> Result<u8, TableError> {
        let distance = self.deepen::<2>(Order::default(), Want::Any, MAX_MOVES, &mut |_| {})?;
        distance.ok_or_else(misled)
    }

    /// Searches no deeper than the range goes.
    pub fn is_within(&self, distances: &RangeInclusive<u8>) -> Result<bool, TableError> {
        let limit = MAX_MOVES.min(*distances.end());
        let distance = self.deepen::<2>(Order::default(), Want::Any, limit, &mut |_| {})?;
        Ok(distance.is_some_and(|distance| distances.contains(&distance)))
    }

    /// Whether a move begins a shortest solution, which has `distance` moves.
    pub fn is_optimal(&self, step: Move, distance: u8) -> Result<bool, TableError> {
        match self.start.slide(step).zip(distance.checked_sub(1)) {
            Some((start, left)) => Self { start, ..*self }.is_within(&(0..=left)),
            None => Ok(false),
        }
    }

    /// The first shortest solution under `order`.
    pub fn first(&self, order: Order) -> Result<Path, TableError> {
        let mut trail = Trail::default();
        let len =
            self.deepen::<1>(order, Want::First, MAX_MOVES, &mut |earlier| trail = earlier)?;
        Ok(Path { trail, len: len.ok_or_else(misled)? })
    }

    /// Every shortest solution, sorted by `order`.
    pub fn all(&self, order: Order) -> Result<impl Iterator<Item = Path> + use<>, TableError> {
        let mut trails = Vec::new();
        let len = self.deepen::<1>(order, Want::All, MAX_MOVES, &mut |trail| trails.push(trail))?;
        let len = len.ok_or_else(misled)?;
        trails.sort_unstable();
        Ok(trails.into_iter().map(move |trail| Path { trail, len }))
    }

    pub fn count(&self) -> Result<u128, TableError> {
        let mut count = 0;
        let len = self.deepen::<2>(Order::default(), Want::All, MAX_MOVES, &mut |_| count += 1)?;
        len.map(|_| count).ok_or_else(misled)
    }

    /// Hands `found` the solutions wanted, and gives their length, unless that is above `limit`.
    ///
    /// With two `ENDS`, they may be those from the goal to the start. The tables serve any goal, and
    /// one way often takes a fraction of the nodes of the other.
    fn deepen<const ENDS: usize>(
        &self,
        order: Order,
        want: Want,
        limit: u8,
        found: &mut dyn FnMut(Trail),
    ) -> Result<Option<u8>, TableError> {
        let pairs = [(&self.start, &self.goal), (&self.goal, &self.start)];
        let mut roots: [Root; ENDS] =
            array::from_fn(|end| Root::new(self.patterns.scheme, pairs[end].0, pairs[end].1));
        let mut estimate = 0;
        for root in &mut roots {
            with_bit_instructions(
                #[inline(always)]
                || self.patterns.count(&mut root.placements),
            )?;
            estimate = root.estimates().into_iter().fold(estimate, u8::max);
            if estimate > limit {
                return Ok(None);
            }
        }

        let mut sides = roots.map(|root| Side::new(root, order));
        let mut sides = &mut sides[..];
        let mut passes = Passes::new(self.patterns);
        for bound in (estimate..=limit).step_by(2) {
            for side in sides.iter_mut() {
                if passes.run(side, bound, want, found)? {
                    return Ok(Some(bound));
                }
            }
            if let [forward, backward] = sides
                && forward.cost + backward.cost > TRIAL_NODES
            {
                let cheaper = usize::from(backward.cost < forward.cost);
                sides = &mut sides[cheaper..=cheaper];
            }
        }
        Ok(None)
    }
}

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
