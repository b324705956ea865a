//! One pass of iterative deepening: a depth-first search of the paths that might fit a bound.
//!
//! A batch of nodes is taken from the top of a stack at a time, and their children take their place.
//! Leads apart, the stack is always in the order of the paths, with the first on top, and no node lies
//! above a deeper one. So the nodes of each depth are taken in that order too.
//!
//! A long pass begins breadth first, which leaves out every second way among its first moves. That
//! frontier is cut into tasks, which can run on any threads.

use super::{
    PatternTree,
    expand::{Batch, ExitLists, PARENTS},
    leads::Leads,
    node::{Node, Trail},
    seen::Seen,
    with_bit_instructions,
};
use crate::{
    format::TableError,
    patterns::Patterns,
    search::{
        budget::misled,
        ida::{Explored, Pass, Tree, Want},
    },
};

/// A pass has about this many times the nodes of the one before.
const GROWTH: u64 = 6;

/// Both ends are searched until their passes have had this many nodes: few on 4x4, where most
/// searches are short, and more on 5x5, where the ends may differ a hundredfold.
const SHORT_TRIAL: u64 = 50;
const LONG_TRIAL: u64 = 50_000;

/// After a pass of this many nodes, checking the whole file costs less than checking each lookup.
const CHECK_ALL_NODES: u64 = 1 << 20;

/// A frontier has a node for every so many of its pass, up to a limit, and makes this many tasks.
const NODES_PER_WIDTH: u64 = 100;
const MAX_WIDTH: u64 = 65_536;
const PIECES: usize = 16;

/// A batch spans no more depths than the square of the moves that its top node has left, over this. Far
/// from the goal it is thus full, and a path that is about to get there waits for little other work.
const SPAN_DIVISOR: u32 = 48;

/// Counting every sum costs as much as a thousand nodes. So a node chooses its views anew only at every
/// so many depths, and only if it is so far within the bound that many more lie below it.
const CHOICE_PERIOD: u8 = 4;
const CHOICE_SLACK: u8 = 8;

/// Some of the paths of a pass.
pub(in crate::search) struct Task<const VIEWS: usize, const PARTS: usize> {
    stack: Vec<Node<VIEWS, PARTS>>,
    /// Whether it is the whole of a long pass: the root, under the leads.
    spreads: bool,
    /// The nodes that it is expected to have, and those that it has had since it was last cut.
    size: u64,
    nodes: u64,
    seen: Seen<PARTS>,
    leads: Leads<VIEWS, PARTS>,
}

impl<const VIEWS: usize, const PARTS: usize> Task<VIEWS, PARTS> {
    /// Another task, for some of this one's nodes.
    fn offshoot(&self, stack: Vec<Node<VIEWS, PARTS>>) -> Self {
        Self {
            stack,
            spreads: false,
            size: self.size,
            nodes: 0,
            seen: Seen::default(),
            leads: self.leads.emptied(),
        }
    }

    /// Gives up the later half of its stack, if it has turned out too large for threads to share the
    /// pass evenly. Tasks are cut no more than that, since each has seen only its own boards.
    fn cut(mut self) -> Vec<Self> {
        if self.nodes <= 2 * self.size {
            return vec![self];
        }
        self.nodes = 0;
        let later = self.stack.drain(..self.stack.len() / 2).collect();
        let later = self.offshoot(later);
        vec![self, later]
    }
}

impl<const VIEWS: usize, const PARTS: usize> Tree for PatternTree<'_, VIEWS, PARTS> {
    type Task = Task<VIEWS, PARTS>;
    type Lead = Node<VIEWS, PARTS>;
    type Scratch = Option<Box<Batch<VIEWS, PARTS>>>;

    fn estimate(&self) -> u32 {
        self.root.length().into()
    }

    fn trial_nodes(&self) -> u64 {
        if self.has_choice() { LONG_TRIAL } else { SHORT_TRIAL }
    }

    fn root(&self, pass: &Pass, last: Vec<Self::Lead>) -> Self::Task {
        let size = GROWTH * pass.last_cost;
        let mut stack = Vec::with_capacity(last.len() + 8 * PARENTS);
        stack.push(self.root);
        let leads = Leads::after(&last, pass, &mut stack);
        Task { stack, spreads: size > 2 * pass.quota, size, nodes: 0, seen: Seen::default(), leads }
    }

    fn explore(
        &self,
        pass: &Pass,
        task: Self::Task,
        scratch: &mut Self::Scratch,
    ) -> Result<Explored<Self>, TableError> {
        if pass.bound > Trail::<PARTS>::MAX_MOVES {
            return Err(misled());
        }
        let mut turn = Turn {
            tree: self,
            patterns: if pass.last_cost > CHECK_ALL_NODES {
                self.patterns.checked()?
            } else {
                self.patterns
            },
            pass,
            lists: ExitLists::new(pass.order, self.patterns.scheme.grid.side),
            batch: scratch.get_or_insert_with(|| Box::new(Batch::new(&self.root))),
            explored: Explored {
                nodes: 0,
                solutions: Vec::new(),
                leads: Vec::new(),
                rest: Vec::new(),
            },
        };
        turn.run(task)?;
        Ok(turn.explored)
    }
}

/// One turn of work on a task.
struct Turn<'t, 'a, const VIEWS: usize, const PARTS: usize> {
    tree: &'t PatternTree<'a, VIEWS, PARTS>,
    patterns: Patterns<'a>,
    pass: &'t Pass,
    lists: ExitLists,
    batch: &'t mut Batch<VIEWS, PARTS>,
    explored: Explored<PatternTree<'a, VIEWS, PARTS>>,
}

impl<const VIEWS: usize, const PARTS: usize> Turn<'_, '_, VIEWS, PARTS> {
    fn run(&mut self, mut task: Task<VIEWS, PARTS>) -> Result<(), TableError> {
        if task.spreads && task.stack.len() > 1 {
            // The leads go first, and may spare the frontier. The root leads to all that they do.
            let leads = task.stack.split_off(1);
            let leads = Task {
                leads: Leads::none(),
                size: task.size / PIECES as u64,
                ..task.offshoot(leads)
            };
            self.explored.rest = vec![leads, task];
            return Ok(());
        }
        if task.seen.is_unused() {
            task.seen = Seen::new(task.size, self.pass.want);
        }
        if task.spreads {
            return self.spread(task);
        }
        self.expand(&mut task, self.pass.quota)?;
        if task.stack.is_empty() {
            self.explored.leads = task.leads.nodes;
        } else {
            task.nodes += self.explored.nodes;
            self.explored.rest = task.cut();
        }
        Ok(())
    }

    /// Finds the frontier, and leaves a task for each piece of it.
    fn spread(&mut self, mut task: Task<VIEWS, PARTS>) -> Result<(), TableError> {
        let width = (task.size / NODES_PER_WIDTH).clamp(PIECES as u64, MAX_WIDTH) as usize;
        while (1..width).contains(&task.stack.len()) {
            let mut level = Vec::new();
            while !task.stack.is_empty() {
                let height = self.expand(&mut task, 0)?;
                level.extend(task.stack.drain(height..).rev());
            }
            level.reverse();
            task.stack = level;
        }
        task.size /= PIECES as u64;
        let pieces =
            task.stack.rchunks(task.stack.len().div_ceil(PIECES).max(1)).map(<[_]>::to_vec);
        self.explored.rest = pieces.map(|stack| task.offshoot(stack)).collect();
        Ok(())
    }

    /// Replaces a batch of nodes with their children that stay within the bound, and so on until the
    /// turn is past `quota`. Tells where on the stack the last children begin.
    #[inline(never)]
    fn expand(&mut self, task: &mut Task<VIEWS, PARTS>, quota: u64) -> Result<usize, TableError> {
        let (patterns, bound, home) = (self.patterns, self.pass.bound as u8, self.tree.home);
        with_bit_instructions(
            #[inline(always)]
            || loop {
                let born = self.take_batch(task)?;
                self.explored.nodes += born as u64;
                let height = task.stack.len();
                self.batch.expand(patterns, born, bound, home, &mut task.stack)?;
                task.seen.prefetch(task.stack[height..].iter().map(|child| child.tiles));
                if task.stack.is_empty() || self.explored.nodes >= quota {
                    return Ok(height);
                }
            },
        )
    }

    /// Moves nodes from the stack to the batch, and counts their children.
    #[inline(always)]
    fn take_batch(&mut self, task: &mut Task<VIEWS, PARTS>) -> Result<usize, TableError> {
        let Task { stack, seen, leads, .. } = task;
        let Self { tree, patterns, pass, ref lists, ref mut batch, ref mut explored } = *self;
        let (has_choice, goal, bound) = (tree.has_choice(), tree.goal.bits(), pass.bound as u8);
        let least_depth = stack.last().map_or(0, |top| {
            u32::from(top.depth).saturating_sub(u32::from(bound - top.depth).pow(2) / SPAN_DIVISOR)
                as u8
        });
        let (batch, mut taken, mut born) = (&mut **batch, 0, 0);
        let floor = stack.len().saturating_sub(PARENTS);
        for node in stack[floor..].iter_mut().rev().take_while(|node| node.depth >= least_depth) {
            taken += 1;
            if node.depth == bound || node.tiles.bits() == goal {
                // Only the goal can use up the bound, and there is no shorter way to it.
                if node.depth != bound || node.tiles.bits() != goal {
                    return Err(misled());
                }
                explored.solutions.push(node.moves());
                if pass.want == Want::All {
                    continue;
                }
                stack.clear();
                return Ok(0);
            }
            let mut is_wanted = !seen.is_beaten(node.tiles, node.depth);
            if has_choice
                && bound.saturating_sub(node.length()) >= CHOICE_SLACK
                && node.depth % CHOICE_PERIOD == 0
                && is_wanted
            {
                tree.choose_views(patterns, node)?;
                is_wanted = node.length() <= bound;
            }
            born += batch.add(lists, taken - 1, node, born) * usize::from(is_wanted);
            leads.offer(node, is_wanted);
        }
        stack.truncate(stack.len() - taken);
        Ok(born)
    }
}
