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
    misled,
    node::{Node, Trail},
    seen::Seen,
    with_bit_instructions,
};
use crate::{
    format::TableError,
    patterns::Patterns,
    search::ida::{Explored, Pass, Tree, Want},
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

/// A batch spans no more depths than this. Otherwise it would be filled up with other work at each
/// move of a path that is about to reach the goal.
const BATCH_DEPTHS: u8 = 8;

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
    seen: Seen,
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

    fn root(&self, pass: &Pass, mut stack: Vec<Self::Lead>) -> Self::Task {
        let size = GROWTH * pass.last_cost;
        let leads = Leads::after(&mut stack, pass);
        stack.insert(0, self.root);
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
            lists: ExitLists::new(pass.order),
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
        if task.seen.is_unused() {
            task.seen = Seen::new(task.size, self.pass.want);
        }
        if task.spreads {
            return self.spread(task);
        }
        while !task.stack.is_empty() {
            if self.explored.nodes > self.pass.quota {
                task.nodes += self.explored.nodes;
                self.explored.rest = task.cut();
                return Ok(());
            }
            self.expand_top(&mut task)?;
        }
        self.explored.leads = task.leads.into_nodes();
        Ok(())
    }

    /// Finds the frontier, and leaves a task for the leads and one for each piece of it.
    fn spread(&mut self, mut task: Task<VIEWS, PARTS>) -> Result<(), TableError> {
        let leads = task.stack.split_off(1);
        let width = (task.size / NODES_PER_WIDTH).clamp(PIECES as u64, MAX_WIDTH) as usize;
        while (1..width).contains(&task.stack.len()) {
            let mut level = Vec::new();
            while !task.stack.is_empty() {
                let height = self.expand_top(&mut task)?;
                level.extend(task.stack.drain(height..).rev());
            }
            level.reverse();
            task.stack = level;
        }
        task.size /= PIECES as u64;
        let pieces =
            task.stack.rchunks(task.stack.len().div_ceil(PIECES).max(1)).map(<[_]>::to_vec);
        // The pieces lead to all that the leads do.
        let leads = Task { leads: Leads::none(), ..task.offshoot(leads) };
        self.explored.rest =
            [leads].into_iter().chain(pieces.map(|stack| task.offshoot(stack))).collect();
        Ok(())
    }

    /// Replaces a batch of nodes with their children that stay within the bound, and tells where on
    /// the stack those begin.
    #[inline(never)]
    fn expand_top(&mut self, task: &mut Task<VIEWS, PARTS>) -> Result<usize, TableError> {
        with_bit_instructions(
            #[inline(always)]
            || {
                self.take_batch(task)?;
                self.explored.nodes += self.batch.births() as u64;
                let living = self.batch.sift(self.patterns, self.pass.bound as u8)?;
                let height = task.stack.len();
                self.batch.deliver(self.patterns.scheme, self.tree.home, living, &mut task.stack);
                if task.seen.is_large() {
                    task.stack[height..]
                        .iter()
                        .for_each(|child| task.seen.prefetch(child.tiles.bits()));
                }
                Ok(height)
            },
        )
    }

    #[inline(always)]
    fn take_batch(&mut self, task: &mut Task<VIEWS, PARTS>) -> Result<(), TableError> {
        let Task { stack, seen, leads, .. } = task;
        let (tree, bound) = (self.tree, self.pass.bound as u8);
        let least_depth = stack.last().map_or(0, |top| top.depth.saturating_sub(BATCH_DEPTHS));
        let (has_choice, goal) = (tree.has_choice(), tree.goal.bits());
        let mut height = stack.len();
        self.batch.clear();
        for node in
            stack.iter_mut().rev().take(PARENTS).take_while(|node| node.depth >= least_depth)
        {
            height -= 1;
            if node.depth == bound || node.tiles.bits() == goal {
                // Only the goal can use up the bound, and there is no shorter way to it.
                if node.depth != bound || node.tiles.bits() != goal {
                    return Err(misled());
                }
                self.explored.solutions.push(node.moves());
                if self.pass.want == Want::All {
                    continue;
                }
                height = 0;
                self.batch.clear();
                break;
            }
            let mut is_wanted = !seen.is_beaten(node.tiles.bits(), node.depth);
            if has_choice
                && bound.saturating_sub(node.length()) >= CHOICE_SLACK
                && node.depth % CHOICE_PERIOD == 0
                && is_wanted
            {
                tree.choose_views(self.patterns, node)?;
                is_wanted = node.length() <= bound;
            }
            leads.offer(node, is_wanted);
            self.batch.add(&self.lists, node, is_wanted);
        }
        stack.truncate(height);
        Ok(())
    }
}
