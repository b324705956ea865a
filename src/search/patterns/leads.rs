//! The nodes of a pass that came nearest to the goal.
//!
//! Any solution will do for a distance. An estimate is nearly right close to the goal, so a solution
//! of the next pass often leads through one of these, and the pass that finds it is short.

use std::cmp::Reverse;

use super::node::Node;
use crate::search::ida::{Pass, Want};

/// A pass leaves this many times the square root of its nodes, which adds little to a long one.
const LEADS_PER_ROOT: u64 = 16;
/// The most that one task keeps.
const MAX_ROOM: usize = 1 << 14;

/// The best nodes that a task has taken.
pub(super) struct Leads<const VIEWS: usize, const PARTS: usize> {
    nodes: Vec<Node<VIEWS, PARTS>>,
    room: usize,
    /// Only nodes of a lower rank are wanted.
    ceiling: u16,
}

impl<const VIEWS: usize, const PARTS: usize> Leads<VIEWS, PARTS> {
    /// Leaves the best of the last pass's leads, with the very best last, and begins those of this one.
    pub fn after(last: &mut Vec<Node<VIEWS, PARTS>>, pass: &Pass) -> Self {
        if pass.want != Want::Any {
            return Self::none();
        }
        let room = (LEADS_PER_ROOT * (pass.last_cost.isqrt() + 1)) as usize;
        keep_best(last, room);
        last.sort_by_cached_key(|lead| Reverse(rank(lead)));
        let ceiling = last.first().map_or(u16::MAX, |lead| rank(lead) + VIEWS as u16);
        Self { nodes: Vec::new(), room: room.min(MAX_ROOM), ceiling }
    }

    /// Those of another task of the pass.
    pub fn emptied(&self) -> Self {
        Self { nodes: Vec::new(), ..*self }
    }

    /// For a task that is to keep none.
    pub fn none() -> Self {
        Self { nodes: Vec::new(), room: 0, ceiling: 0 }
    }

    #[inline(always)]
    pub fn offer(&mut self, node: &Node<VIEWS, PARTS>, is_wanted: bool) {
        if rank(node) < self.ceiling && is_wanted {
            self.nodes.push(*node);
            if self.nodes.len() >= 2 * self.room {
                self.ceiling = keep_best(&mut self.nodes, self.room);
            }
        }
    }

    pub fn into_nodes(mut self) -> Vec<Node<VIEWS, PARTS>> {
        keep_best(&mut self.nodes, self.room);
        self.nodes
    }
}

/// The estimates of all its views, added.
#[inline(always)]
fn rank<const VIEWS: usize, const PARTS: usize>(node: &Node<VIEWS, PARTS>) -> u16 {
    node.lengths.iter().map(|length| u16::from(length.wrapping_sub(node.depth))).sum()
}

/// Drops whole ranks until no more than `room` nodes are left, and gives the lowest that it dropped.
fn keep_best<const VIEWS: usize, const PARTS: usize>(
    nodes: &mut Vec<Node<VIEWS, PARTS>>,
    room: usize,
) -> u16 {
    if nodes.len() <= room {
        return u16::MAX;
    }
    let ceiling = *Vec::from_iter(nodes.iter().map(rank)).select_nth_unstable(room).1;
    nodes.retain(|node| rank(node) < ceiling);
    ceiling
}
