//! The generator's search: a level-by-level breadth-first search that never builds a board.
//!
//! `build.rs` includes this module too, so it depends on `std` alone. `docs/design.md` explains
//! the method.

mod lehmer;
mod planes;
mod slide;

use std::{
    mem,
    sync::atomic::{AtomicU64, Ordering},
};

use planes::Planes;
use slide::{Packing, Slide};

/// Runs independent tasks, in any order and on any threads.
pub(crate) trait Executor {
    /// Calls `work` on each task, with scratch space that it may reuse.
    fn run<T: Send>(&self, tasks: Vec<T>, work: impl Fn(T, &mut Vec<u64>) + Sync);
}

/// Solves the sections of one size, one after another in the same memory.
pub(crate) struct Search<'e, E> {
    executor: &'e E,
    packing: Packing,
    /// For each blank cell, the moves that arrive there.
    arrivals: Vec<Vec<Slide>>,
    /// For each blank cell, a bit for each board, set once the search has reached it.
    reached: Vec<Vec<u64>>,
    planes: Vec<Planes>,
    home: usize,
}

impl<'e, E: Executor> Search<'e, E> {
    pub fn new(rows: usize, cols: usize, executor: &'e E) -> Self {
        let packing = Packing::new(rows, cols);
        let mut arrivals: Vec<Vec<Slide>> = (0..rows * cols).map(|_| Vec::new()).collect();
        executor.run(arrivals.iter_mut().enumerate().collect(), |(cell, slides), _| {
            *slides = Slide::all_into(cell, &packing);
        });
        Self {
            executor,
            reached: (0..rows * cols).map(|_| vec![0; packing.words]).collect(),
            planes: (0..rows * cols).map(|_| Planes::new(packing.words)).collect(),
            arrivals,
            packing,
            home: 0,
        }
    }

    /// Finds every board's distance from the goal whose blank is at `home`. After each level,
    /// `progress` learns how many boards it added.
    pub fn solve(&mut self, home: usize, mut progress: impl FnMut(u64)) {
        self.home = home;
        self.executor.run(self.reached.iter_mut().collect(), |reached, _| reached.fill(0));
        self.reached[home][0] = 1;
        progress(1);
        let boards = (self.reached.len() * self.packing.entries()) as u64;
        // The boards reached so far at even distances, and at odd ones.
        let mut totals = [1, 0];
        let mut level = 0;
        while totals[0] + totals[1] < boards {
            level += 1;
            let total = self.expand(level);
            let found = total - mem::replace(&mut totals[level % 2], total);
            assert!(found > 0, "parity promises that every indexed board is reachable");
            progress(found);
        }
    }

    /// Whether the boards with this blank cell lie at odd distances.
    fn is_odd(&self, cell: usize) -> bool {
        let cols = self.packing.cols;
        (cell / cols + cell % cols + self.home / cols + self.home % cols) % 2 == 1
    }

    /// Reaches the boards at distance `level`, and counts all reached boards of their colour.
    ///
    /// A move changes the colour of the blank's cell, as on a chessboard. So half the cells are only
    /// read and half only written, and tasks that split the latter share nothing that changes.
    fn expand(&mut self, level: usize) -> u64 {
        let live: Vec<bool> =
            (0..self.reached.len()).map(|cell| self.is_odd(cell) == (level % 2 == 1)).collect();
        let (packing, home) = (&self.packing, self.home);
        let mut sources: Vec<&[u64]> = vec![&[]; live.len()];
        let mut tasks = Vec::new();
        for (cell, (reached, planes)) in self.reached.iter_mut().zip(&mut self.planes).enumerate() {
            if live[cell] {
                let (plane, tick) = planes.tick(level / 2);
                let slabs = reached.chunks_mut(packing.slab).zip(plane.chunks_mut(packing.slab));
                tasks.extend(
                    slabs
                        .enumerate()
                        .map(|(slab, (reached, plane))| (slab, cell, reached, plane, tick)),
                );
            } else {
                sources[cell] = reached;
            }
        }
        // Neighbouring cells read the same slab of a source, so they run while it is in the cache.
        tasks.sort_by_key(|&(slab, ..)| slab);

        let total = AtomicU64::new(0);
        let arrivals = &self.arrivals;
        self.executor.run(tasks, |(slab, cell, reached, plane, tick), scratch| {
            scratch.resize(packing.slab, 0);
            tick.apply(reached, plane);
            for slide in &arrivals[cell] {
                slide.apply(packing, home, sources[slide.source], slab, reached, scratch);
            }
            total.fetch_add(
                reached.iter().map(|word| u64::from(word.count_ones())).sum(),
                Ordering::Relaxed,
            );
        });
        total.into_inner()
    }

    /// Hands the solved section's bytes to `sink`, in order and in pieces.
    pub fn emit<Failure>(
        &mut self,
        mut sink: impl FnMut(&[u8]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let packing = &self.packing;
        let mut distances = vec![0; packing.entries()];
        for (cell, planes) in self.planes.iter().enumerate() {
            let odd = self.is_odd(cell);
            let slabs =
                distances.chunks_mut(packing.slab * packing.entries_per_word).enumerate().collect();
            self.executor.run(slabs, |(slab, distances), _| {
                planes.decode(slab * packing.slab, odd, packing.entries_per_word, distances);
            });
            sink(&distances)?;
        }
        Ok(())
    }
}
