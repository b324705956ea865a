//! What one search may spend, and what it has spent.

use std::{
    ops::ControlFlow,
    time::{Duration, Instant},
};

use crate::format::{TableError, wrong_distance};

/// The watcher is first called after this many nodes, and then no more often than this.
const UNWATCHED_NODES: u64 = 1 << 16;
const WATCH_INTERVAL: Duration = Duration::from_millis(50);

/// What one search may use. Both closures are called only on the thread that asked, and only once
/// the search has turned out to be hard.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    /// The most boards to generate, or `None` for the default of the shape and its tables.
    pub max_nodes: Option<u64>,
    /// How many threads the search may use at this moment, its own included.
    pub threads: &'a dyn Fn() -> usize,
    /// Is told the bound being tried, and may stop the search.
    pub watch: &'a dyn Fn(u32) -> ControlFlow<()>,
}

#[cfg(test)]
impl Default for Budget<'_> {
    fn default() -> Self {
        Self { max_nodes: None, threads: &|| 1, watch: &|_| ControlFlow::Continue(()) }
    }
}

/// Why a search ended with nothing to tell.
#[derive(Debug)]
pub(super) enum Abort {
    Stopped,
    Table(TableError),
}

/// The error for tables that lead a search astray. No one entry can be blamed.
#[cold]
pub(super) fn misled() -> TableError {
    wrong_distance(0)
}

impl From<TableError> for Abort {
    fn from(error: TableError) -> Self {
        Self::Table(error)
    }
}

/// One search's account of its [`Budget`].
pub(super) struct Meter<'a> {
    threads: &'a dyn Fn() -> usize,
    watch: &'a dyn Fn(u32) -> ControlFlow<()>,
    watched: Option<Instant>,
    pub limit: u64,
    pub spent: u64,
    /// The bound being tried.
    pub bound: u32,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &Budget<'a>, default_limit: u64) -> Self {
        let Budget { max_nodes, threads, watch } = *budget;
        let limit = max_nodes.unwrap_or(default_limit);
        Self { threads, watch, watched: None, limit, spent: 0, bound: 0 }
    }

    pub fn left(&self) -> u64 {
        self.limit - self.spent
    }

    /// Pays for some work, and tells whether that was within the limit. If it was not, nothing is
    /// left, and what the work found must not be used.
    #[must_use]
    pub fn pay(&mut self, nodes: u64) -> bool {
        let fits = nodes <= self.left();
        self.spent += nodes.min(self.left());
        fits
    }

    /// How many threads may work beside the caller's, at this moment.
    pub fn helpers(&self) -> usize {
        if cfg!(feature = "parallel") { (self.threads)().saturating_sub(1) } else { 0 }
    }

    /// Lets the watcher look, if it is due.
    pub fn watch(&mut self) -> Result<(), Abort> {
        if self.spent <= UNWATCHED_NODES
            || self.watched.is_some_and(|watched| watched.elapsed() < WATCH_INTERVAL)
        {
            return Ok(());
        }
        self.watched = Some(Instant::now());
        (self.watch)(self.bound).continue_value().ok_or(Abort::Stopped)
    }
}
