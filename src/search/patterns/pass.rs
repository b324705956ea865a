//! One pass of iterative deepening: a depth-first search of the paths that might fit a bound.
//!
//! A batch of nodes is taken from the top of a stack at a time, and their children take their place.
//! Leads apart, the stack is always in the order of the solutions, with the first on top.

use super::{
    Want,
    expand::{Batch, CHILDREN, PARENTS},
    misled,
    moves::Moves,
    node::{Node, Trail},
    root::Root,
    seen::Seen,
    with_bit_instructions,
};
use crate::{board::Order, format::TableError, patterns::Patterns};

/// A pass has about this many times the nodes of the one before.
const GROWTH: u64 = 6;

/// A node is a lead if it lies this many moves deeper than the mean of its pass so far.
const LEAD_MARGIN: u64 = 4;
const MAX_LEADS: usize = 1 << 14;

/// The search from one end of a pair.
pub(super) struct Side {
    root: Root,
    moves: Moves,
    /// The nodes of the latest pass.
    pub cost: u64,
    /// The nodes of the latest pass that came nearest to the goal. Any solution will do for a
    /// distance, and one usually leads through these, so the next pass begins with them.
    leads: Vec<Node>,
}

impl Side {
    pub fn new(root: Root, order: Order) -> Self {
        Self { moves: Moves::new(&root, order), root, cost: 0, leads: Vec::new() }
    }
}

/// The memory that passes reuse.
pub(super) struct Passes<'a> {
    patterns: Patterns<'a>,
    /// Only the first `height` nodes count. The rest is room for children.
    stack: Vec<Node>,
    height: usize,
    batch: Box<Batch>,
    seen: Seen,
    /// The children looked at, in all passes.
    nodes: u64,
}

impl<'a> Passes<'a> {
    pub fn new(patterns: Patterns<'a>) -> Self {
        let batch = Box::new(Batch::new());
        Self { patterns, stack: Vec::new(), height: 0, batch, seen: Seen::default(), nodes: 0 }
    }

    /// Hands `found` the solutions of `bound` moves, and tells whether there are any. Under
    /// [`Want::First`], the one wanted comes last.
    ///
    /// There must be no shorter solution, and a side's bound must go up by 2 each time.
    pub fn run(
        &mut self,
        side: &mut Side,
        bound: u8,
        want: Want,
        found: &mut dyn FnMut(Trail),
    ) -> Result<bool, TableError> {
        let before = self.nodes;
        self.seen.reset(GROWTH * side.cost, want);
        self.stack.clear();
        self.stack.push(side.root.node(bound));
        side.leads.sort_unstable_by_key(|lead| lead.depth);
        let loosened = |lead: Node| Node { slack: lead.slack.map(|slack| slack + 1), ..lead };
        self.stack.extend(side.leads.drain(..).map(loosened));
        self.height = self.stack.len();
        let has_found = with_bit_instructions(
            #[inline(always)]
            || self.search(side, bound, want, found),
        )?;
        side.cost = self.nodes - before;
        Ok(has_found)
    }

    #[inline(always)]
    fn search(
        &mut self,
        side: &mut Side,
        bound: u8,
        want: Want,
        found: &mut dyn FnMut(Trail),
    ) -> Result<bool, TableError> {
        let (mut taken, mut depths) = (0, 0);
        let mut has_found = false;
        let mut lead_depth = bound;
        while self.height > 0 {
            let top = self.height;
            self.height = top.saturating_sub(PARENTS);
            self.batch.clear();
            for node in &self.stack[self.height..top] {
                if node.depth >= lead_depth {
                    if node.depth < bound {
                        side.leads.push(*node);
                    } else {
                        found(solution(node, &side.root)?);
                        has_found = true;
                        match want {
                            Want::Any => return Ok(true),
                            // All that lies below comes later in order.
                            Want::First => {
                                self.height = 0;
                                self.batch.clear();
                            }
                            Want::All => {}
                        }
                        continue;
                    }
                }
                taken += 1;
                depths += u64::from(node.depth);
                self.batch.add(&side.moves, node, !self.seen.is_beaten(node));
            }
            let wants_leads = want == Want::Any && side.leads.len() < MAX_LEADS;
            let deep = depths / u64::max(taken, 1) + LEAD_MARGIN;
            lead_depth = if wants_leads { bound.min(deep as u8) } else { bound };

            if self.stack.len() < self.height + CHILDREN {
                self.stack.resize(self.height + CHILDREN, Node::default());
            }
            let room = self.stack[self.height..].first_chunk_mut().expect("there is room");
            self.height += self.batch.expand(self.patterns, &side.moves, room)?;
            self.nodes += self.batch.births() as u64;
        }
        Ok(has_found)
    }
}

/// The moves to a node that has used up the bound, which only the goal can.
#[cold]
fn solution(node: &Node, root: &Root) -> Result<Trail, TableError> {
    let is_goal = root.tables().iter().zip(node.parts).all(|(table, part)| table.is_solved(part));
    if is_goal { Ok(node.trail) } else { Err(misled()) }
}
