//! The nodes of a pass that came nearest to the goal.
//!
//! Any solution will do for a distance. An estimate is nearly right close to the goal, so a solution
//! of the next pass often leads through one of these, and the pass that finds it is short.

use std::mem;

use super::node::Node;
use crate::search::ida::{Pass, Want};

/// A pass leaves this many times the square root of its nodes, which adds little to a long one.
const LEADS_PER_ROOT: u64 = 16;
/// A task thins its own to at most this many, whenever it has twice its room.
const MAX_ROOM: usize = 1 << 13;

/// The best nodes that a task has taken.
pub(super) struct Leads<const VIEWS: usize, const PARTS: usize> {
    pub nodes: Vec<Node<VIEWS, PARTS>>,
    room: usize,
    /// Only nodes of a lower rank are wanted.
    ceiling: usize,
}

impl<const VIEWS: usize, const PARTS: usize> Leads<VIEWS, PARTS> {
    /// Pushes the best of the last pass's leads, and begins those of this one.
    pub fn after(
        last: &[Node<VIEWS, PARTS>],
        pass: &Pass,
        stack: &mut Vec<Node<VIEWS, PARTS>>,
    ) -> Self {
        if pass.want != Want::Any {
            return Self::none();
        }
        let room = (LEADS_PER_ROOT * (pass.last_cost.isqrt() + 1)) as usize;
        let (ceiling, room) = (push_best(last, room, stack), room.min(MAX_ROOM));
        Self { nodes: Vec::with_capacity(2 * room), room, ceiling }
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
                self.thin();
            }
        }
    }

    #[cold]
    fn thin(&mut self) {
        let all = mem::replace(&mut self.nodes, Vec::with_capacity(2 * self.room));
        self.ceiling = push_best(&all, self.room, &mut self.nodes);
    }
}

/// The estimates of all its views, added.
#[inline(always)]
fn rank<const VIEWS: usize, const PARTS: usize>(node: &Node<VIEWS, PARTS>) -> usize {
    node.lengths.iter().map(|length| usize::from(length.wrapping_sub(node.depth))).sum()
}

/// Pushes as many whole ranks as fit in `room`, with the very best on top, and gives a rank above
/// them all, but above no other. Ranks are few, so this is a counting sort.
fn push_best<const VIEWS: usize, const PARTS: usize>(
    nodes: &[Node<VIEWS, PARTS>],
    room: usize,
    stack: &mut Vec<Node<VIEWS, PARTS>>,
) -> usize {
    let Some(worst) = nodes.iter().map(rank).max() else { return usize::MAX };
    // First the nodes of each rank, and then those of that rank or better.
    let mut counts = vec![0; worst + 1];
    nodes.iter().for_each(|node| counts[rank(node)] += 1);
    (0..worst).for_each(|rank| counts[rank + 1] += counts[rank]);
    counts.truncate(counts.partition_point(|&count| count <= room));
    let mut order = vec![0; *counts.last().unwrap_or(&0)];
    for (number, node) in nodes.iter().enumerate() {
        if let Some(count) = counts.get_mut(rank(node)) {
            *count -= 1;
            order[*count] = number;
        }
    }
    stack.extend(order.iter().rev().map(|&number| nodes[number]));
    counts.len()
}
