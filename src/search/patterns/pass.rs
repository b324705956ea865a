//! One pass of iterative deepening: a depth-first search of the paths that might fit a bound.
//!
//! A batch of nodes is taken from the top of a stack at a time, and their children take their place.
//! Leads apart, the stack is always in the order of the paths, with the first on top. No node lies
//! above a deeper one, so the nodes of each depth are taken in that order too.
//!
//! A long pass begins breadth first, which leaves out every second way among its first moves. That
//! frontier is cut into tasks, which can run on any threads.

use super::{
    PatternTree,
    expand::{Batch, ExitLists, PARENTS},
    leads::{Leads, keep_deepest},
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

const LEADS: u64 = 16;
const TRIAL: u64 = 300_000;
const SUBTREE: u64 = 1000;
const MAX_WIDTH: u64 = 32768;
const PIECES: usize = 32;
const PERIOD: u8 = 8;
const SLACK: u8 = 6;

/// Some of the paths of a pass.
pub(in crate::search) struct Task<const VIEWS: usize, const PARTS: usize> {
    stack: Vec<Node<VIEWS, PARTS>>,
    /// Whether the stack is the root of a long pass, under its leads.
    is_whole: bool,
    seen: Seen,
    leads: Leads<VIEWS, PARTS>,
    /// The nodes expected.
    size: u64,
}

impl<const VIEWS: usize, const PARTS: usize> Task<VIEWS, PARTS> {
    fn new(stack: Vec<Node<VIEWS, PARTS>>, size: u64, pass: &Pass) -> Self {
        let room =
            if pass.want == Want::Any { (LEADS * size.isqrt() / 4 + 16).min(1 << 14) } else { 0 };
        Self {
            stack,
            is_whole: false,
            seen: Seen::default(),
            leads: Leads::new(room as usize),
            size,
        }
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
        if self.has_choice() { TRIAL } else { 50 }
    }

    fn root(&self, pass: &Pass, mut leads: Vec<Self::Lead>) -> Self::Task {
        keep_deepest(&mut leads, (LEADS * pass.last_cost.isqrt() + 16) as usize);
        leads.sort_unstable_by_key(|lead| lead.depth);
        leads.insert(0, self.root);
        Task {
            is_whole: pass.last_cost > pass.quota,
            ..Task::new(leads, GROWTH * pass.last_cost, pass)
        }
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
        let mut run = Run {
            tree: self,
            patterns: if pass.last_cost > 16 * pass.quota {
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
        with_bit_instructions(
            #[inline(always)]
            || run.search(task),
        )?;
        Ok(run.explored)
    }
}

/// One turn of work on a task.
struct Run<'r, 'a, const VIEWS: usize, const PARTS: usize> {
    tree: &'r PatternTree<'a, VIEWS, PARTS>,
    patterns: Patterns<'a>,
    pass: &'r Pass,
    lists: ExitLists,
    batch: &'r mut Batch<VIEWS, PARTS>,
    explored: Explored<PatternTree<'a, VIEWS, PARTS>>,
}

impl<const VIEWS: usize, const PARTS: usize> Run<'_, '_, VIEWS, PARTS> {
    #[inline(always)]
    fn search(&mut self, mut task: Task<VIEWS, PARTS>) -> Result<(), TableError> {
        if task.seen.is_unused() {
            task.seen = Seen::new(task.size, self.pass.want);
        }
        if task.is_whole {
            return self.spread(task);
        }
        while !task.stack.is_empty() {
            if self.explored.nodes > self.pass.quota {
                self.explored.rest.push(task);
                return Ok(());
            }
            let living = self.take_batch(&mut task)?;
            for slot in (0..living).rev() {
                task.seen.prefetch(self.batch.deliver(self.tree, slot, &mut task.stack).tiles);
            }
        }
        self.explored.leads = task.leads.into_nodes();
        Ok(())
    }

    #[inline(always)]
    fn spread(&mut self, mut task: Task<VIEWS, PARTS>) -> Result<(), TableError> {
        let leads = task.stack.split_off(1);
        let width = (task.size / SUBTREE).min(MAX_WIDTH) as usize;
        while (1..width).contains(&task.stack.len()) {
            let mut level = Vec::new();
            while !task.stack.is_empty() {
                for slot in 0..self.take_batch(&mut task)? {
                    self.batch.deliver(self.tree, slot, &mut level);
                }
            }
            level.reverse();
            task.stack = level;
        }
        let pieces = PIECES;
        let size = task.size / pieces as u64;
        let stacks =
            task.stack.rchunks(task.stack.len().div_ceil(pieces).max(1)).map(<[_]>::to_vec);
        self.explored.rest = [leads]
            .into_iter()
            .chain(stacks)
            .map(|stack| Task::new(stack, size, self.pass))
            .collect();
        Ok(())
    }

    /// Takes nodes off the stack, and counts their children that stay within the bound.
    #[inline(always)]
    fn take_batch(&mut self, task: &mut Task<VIEWS, PARTS>) -> Result<usize, TableError> {
        let (tree, bound) = (self.tree, self.pass.bound as u8);
        let height = task.stack.len().saturating_sub(PARENTS);
        self.batch.clear();
        let (period, slack) = (PERIOD - 1, SLACK);
        for node in task.stack[height..].iter_mut().rev() {
            if node.depth == bound || node.tiles == tree.goal {
                // Only the goal can use up the bound, and there is no shorter way to it.
                if node.depth != bound || node.tiles != tree.goal {
                    return Err(misled());
                }
                self.explored.solutions.push(node.moves());
                if self.pass.want != Want::All {
                    task.stack.clear();
                    return Ok(0);
                }
                continue;
            }
            let mut is_wanted = !task.seen.is_beaten(node.tiles, node.depth);
            if tree.has_choice()
                && node.depth & period == 0
                && is_wanted
                && node.length() + slack <= bound
            {
                tree.choose_views(self.patterns, node)?;
                is_wanted = node.length() <= bound;
            }
            if is_wanted {
                task.leads.offer(node);
            }
            self.batch.add(&self.lists, node, is_wanted);
        }
        task.stack.truncate(height);
        self.explored.nodes += self.batch.child_count() as u64;
        self.batch.sift(tree, self.patterns, bound)
    }
}
