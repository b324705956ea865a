//! The nodes of a pass that came nearest to the goal.
//!
//! Any solution will do for a distance. An estimate is nearly right close to the goal, so a solution
//! of the next pass usually leads through one of these, and the pass that finds it is short.

use super::node::Node;

/// The deepest nodes that a task has taken.
pub(super) struct Leads<const VIEWS: usize, const PARTS: usize> {
    nodes: Vec<Node<VIEWS, PARTS>>,
    room: usize,
    /// No node of less depth is wanted.
    floor: u8,
}

impl<const VIEWS: usize, const PARTS: usize> Leads<VIEWS, PARTS> {
    pub fn new(room: usize) -> Self {
        Self { nodes: Vec::new(), room, floor: if room == 0 { u8::MAX } else { 0 } }
    }

    #[inline(always)]
    pub fn offer(&mut self, node: &Node<VIEWS, PARTS>) {
        if node.depth >= self.floor {
            self.nodes.push(*node);
            if self.nodes.len() >= 2 * self.room {
                self.floor = keep_deepest(&mut self.nodes, self.room);
            }
        }
    }

    pub fn into_nodes(self) -> Vec<Node<VIEWS, PARTS>> {
        self.nodes
    }
}

/// Drops whole depths until no more than `room` nodes are left, and gives the least depth that stays.
pub(super) fn keep_deepest<const VIEWS: usize, const PARTS: usize>(
    nodes: &mut Vec<Node<VIEWS, PARTS>>,
    room: usize,
) -> u8 {
    let mut depths: Vec<_> = nodes.iter().map(|node| node.depth).collect();
    let Some(surplus) = depths.len().checked_sub(room + 1) else { return 0 };
    let floor = *depths.select_nth_unstable(surplus).1 + 1;
    nodes.retain(|node| node.depth >= floor);
    floor
}
