//! The generator's search: a level-by-level breadth-first search that never builds a board.
//!
//! `build.rs` includes this module too, so it depends on `std` alone. `docs/methods.md` explains
//! the method.

pub(crate) mod graph;
pub(crate) mod lehmer;
mod planes;
mod slide;

use std::collections::TryReserveError;

use graph::{Crossing, Graph};
use planes::{Planes, Tick};
use slide::{Packing, Slide};

/// Enough for any whole distance: the longest is 80.
pub(crate) const DISTANCE_BITS: usize = 7;

/// A thread takes about this many words at a time.
const TASK_WORDS: usize = 1 << 14;

/// Runs independent tasks, in any order and on any threads.
pub(crate) trait Executor {
    /// Calls `work` on each task, with scratch space that it may reuse.
    fn run<T: Send>(&self, tasks: Vec<T>, work: impl Fn(T, &mut Vec<u64>) + Sync);
}

/// An empty vector with room for `len` items. All that is large is reserved this way, so that short
/// memory is an error and not an abort.
pub(crate) fn reserved<T>(len: usize) -> Result<Vec<T>, TryReserveError> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(len).map(|()| vector)
}

/// Finds the distances from goals in one graph, one goal after another in the same memory.
pub(crate) struct Generator<'a, E> {
    executor: &'a E,
    graph: &'a Graph,
    packing: Packing,
    /// The slide that makes each of the graph's crossings, by its number.
    slides: Vec<Slide>,
    /// For each group, a bit for each of its entries, set once the search has reached it.
    reached: Vec<u64>,
    tallies: Vec<Tally>,
    planes: Planes,
    goal: usize,
}

/// How many entries of a group have been reached, now and before its latest level.
#[derive(Clone, Copy, Default)]
struct Tally {
    now: usize,
    before: usize,
}

/// The part of a group that one thread writes on one level.
struct Slab<'a> {
    number: usize,
    group: usize,
    reached: &'a mut [u64],
    plane: &'a mut [u64],
    found: usize,
}

impl<'a, E: Executor> Generator<'a, E> {
    /// The search keeps the lowest `bits` bits of each distance.
    pub fn new(graph: &'a Graph, bits: usize, executor: &'a E) -> Result<Self, TryReserveError> {
        let mut crossings = [Crossing::NONE; Crossing::NUMBERS];
        for &(_, crossing) in graph.groups.iter().flat_map(|group| &group.arrivals) {
            crossings[crossing.number()] = crossing;
        }
        let longest = crossings.iter().map(|crossing| crossing.len).fold(0, u8::max);
        let packing = Packing::new(graph.tiles, longest.into());
        let mut slides: Vec<_> = crossings.iter().map(|_| Slide::Sideways).collect();
        executor.run(slides.iter_mut().zip(crossings).collect(), |(slide, crossing), _| {
            *slide = Slide::new(&packing, crossing);
        });

        let words = graph.groups.len() * packing.words;
        let (reached, planes) = (reserved(words)?, Planes::new(bits - 1, words)?);
        let tallies = Vec::new();
        Ok(Self { executor, graph, packing, slides, reached, tallies, planes, goal: 0 })
    }

    /// Finds every entry's distance from the first entry of group `goal`. After each level,
    /// `progress` learns how many entries it added, and may end the search.
    pub fn solve<Failure>(
        &mut self,
        goal: usize,
        mut progress: impl FnMut(u64) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let groups = self.graph.groups.len();
        self.goal = goal;
        self.reached.clear();
        self.reached.resize(groups * self.packing.words, 0);
        self.reached[goal * self.packing.words] = 1;
        self.tallies = vec![Tally::default(); groups];
        self.tallies[goal].now = 1;
        progress(1)?;

        let mut unreached = groups * self.packing.entries() - 1;
        let mut level = 0;
        while unreached > 0 {
            level += 1;
            let found = self.expand(level);
            assert!(found > 0, "every entry of a graph is reachable");
            unreached -= found;
            progress(found as u64)?;
        }
        Ok(())
    }

    /// Whether a group's entries lie at odd distances.
    fn is_odd(&self, group: usize) -> bool {
        self.graph.groups[group].colour != self.graph.groups[self.goal].colour
    }

    /// Reaches the entries at distance `level`, and counts them.
    ///
    /// A move changes the colour of the group. So half the groups are only read and half only
    /// written, and tasks that split the latter share nothing that changes.
    fn expand(&mut self, level: usize) -> usize {
        let (groups, packing) = (&self.graph.groups, &self.packing);
        let is_written: Vec<_> =
            (0..groups.len()).map(|group| self.is_odd(group) == (level % 2 == 1)).collect();
        let (plane, tick) = self.planes.tick(level);
        let mut sources: Vec<&[u64]> = vec![&[]; groups.len()];
        let mut slabs = Vec::new();
        let bitsets = self.reached.chunks_mut(packing.words).zip(plane.chunks_mut(packing.words));
        for (group, (reached, plane)) in bitsets.enumerate() {
            let tally = &mut self.tallies[group];
            if !is_written[group] {
                // A group that gained nothing on the last level has nothing new to pass on.
                sources[group] = if tally.now > tally.before { reached } else { &[] };
                continue;
            }
            tally.before = tally.now;
            if tally.now < packing.entries() || tick == Tick::First {
                let parts = reached.chunks_mut(packing.slab).zip(plane.chunks_mut(packing.slab));
                for (number, (reached, plane)) in parts.enumerate() {
                    slabs.push(Slab { number, group, reached, plane, found: 0 });
                }
            }
        }
        // Neighbouring groups read the same slab of a source, so they run while it is in the cache.
        slabs.sort_by_key(|slab| slab.number);

        let tasks = slabs.chunks_mut(TASK_WORDS.div_ceil(packing.slab)).collect();
        self.executor.run(tasks, |slabs, scratch| {
            scratch.resize(packing.slab, 0);
            for slab in slabs {
                tick.apply(slab.reached, slab.plane);
                let is_odd = groups[slab.group].parity != groups[self.goal].parity;
                for &(source, crossing) in &groups[slab.group].arrivals {
                    let source = sources[source as usize];
                    if !source.is_empty() {
                        let parities = [is_odd != crossing.changes_parity(), is_odd];
                        self.slides[crossing.number()]
                            .apply(packing, parities, source, slab, scratch);
                    }
                }
                slab.found = slab.reached.iter().map(|word| word.count_ones() as usize).sum();
            }
        });

        slabs.iter().for_each(|slab| self.tallies[slab.group].now = 0);
        slabs.iter().for_each(|slab| self.tallies[slab.group].now += slab.found);
        let written = self.tallies.iter().zip(is_written).filter(|&(_, is_written)| is_written);
        written.map(|(tally, _)| tally.now - tally.before).sum()
    }

    /// Hands the distances to `sink` as bytes, a group at a time.
    pub fn emit<Failure: From<TryReserveError>>(
        &self,
        mut sink: impl FnMut(&[u8]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (packing, planes) = (&self.packing, &self.planes);
        let mut distances = reserved(packing.entries())?;
        distances.resize(packing.entries(), 0);
        for group in 0..self.graph.groups.len() {
            let odd = self.is_odd(group);
            let slabs =
                distances.chunks_mut(packing.slab * packing.entries_per_word).enumerate().collect();
            self.executor.run(slabs, |(slab, distances), _| {
                let first_word = group * packing.words + slab * packing.slab;
                planes.decode(first_word, odd, packing.entries_per_word, distances);
            });
            sink(&distances)?;
        }
        Ok(())
    }

    /// Of a search that keeps two bits, the higher one: the words of each group, and the entries
    /// in a word.
    pub fn second_bits(&self) -> (&[u64], usize) {
        (self.planes.lowest(), self.packing.entries_per_word)
    }
}
