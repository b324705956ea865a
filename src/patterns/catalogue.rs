//! The sums that a scheme has for one goal: every way to share its tiles out among the tables.
//!
//! A table serves any tiles whose cells a symmetry turns onto its own. No move counts in two patterns
//! that have no tile in common, so their counts add up to a lower bound.

use super::{
    Entry, Part, Scheme,
    grid::{self, SYMMETRIES},
    order::TileOrder,
};

/// A table, and the tiles that it serves under one symmetry. A tile is named by its cell in the goal.
pub(crate) struct Pattern {
    table: u8,
    pub symmetry: u8,
    /// In the order of the table's own.
    tiles: Vec<u8>,
    set: u32,
    /// Where the symmetry takes each cell.
    turned: [u8; 32],
}

/// Patterns that have every tile once between them.
pub(crate) struct Sum {
    /// Their numbers in the catalogue.
    pub patterns: Vec<usize>,
    /// For each tile, the place in that list of the pattern that has it.
    pub place_of: [u8; 32],
    /// For each other sum, by its number: how many pairs of tiles share a pattern in both.
    pub likeness: Vec<u8>,
}

/// Every sum for one cell of the goal's blank.
pub(crate) struct Catalogue {
    pub patterns: Vec<Pattern>,
    pub sums: Vec<Sum>,
}

impl Catalogue {
    pub(super) fn new(scheme: &Scheme, home: u8) -> Self {
        let grid = scheme.grid;
        let mut patterns: Vec<Pattern> = Vec::new();
        for symmetry in 0..SYMMETRIES as u8 {
            let mut turned = [0; 32];
            (0..grid.cells())
                .for_each(|cell| turned[usize::from(cell)] = grid.turned(symmetry, cell));
            for (number, table) in (0..).zip(scheme.tables()) {
                let unturned =
                    |cell| turned.iter().take_while(|&&other| other != cell).count() as u8;
                let tiles: Vec<_> = grid::each(table.goal).map(unturned).collect();
                let (set, region) =
                    (grid::set_of(&tiles), grid.region(grid.all & !table.goal, table.home));
                let has_home = region >> turned[usize::from(home)] & 1 == 1;
                if has_home && patterns.iter().all(|other| other.set != set) {
                    patterns.push(Pattern { table: number, symmetry, tiles, set, turned });
                }
            }
        }

        // Many a pattern is in no sum, and need never be counted.
        let covers = covers(&patterns, grid.all & !(1 << home));
        patterns.retain(|pattern| covers.iter().any(|sets| sets.contains(&pattern.set)));
        let sum = |sets: &Vec<u32>| {
            let mut place_of = [0; 32];
            for (place, &set) in (0..).zip(sets) {
                grid::each(set).for_each(|tile| place_of[usize::from(tile)] = place);
            }
            let members = sets
                .iter()
                .filter_map(|&set| patterns.iter().position(|pattern| pattern.set == set));
            let pairs = |shared: u32| (shared * shared.saturating_sub(1) / 2) as u8;
            let likeness = covers.iter().map(|others| {
                sets.iter()
                    .flat_map(|set| {
                        others.iter().map(move |other| pairs((set & other).count_ones()))
                    })
                    .sum::<u8>()
            });
            Sum { patterns: members.collect(), place_of, likeness: likeness.collect() }
        };
        Self { sums: covers.iter().map(sum).collect(), patterns }
    }

    /// Every pattern's entry for a board, with a count of 0. `cell_of` tells where each tile is, and
    /// `blank` where the blank is.
    pub fn entries(&self, cell_of: [u8; 32], blank: u8) -> impl ExactSizeIterator<Item = Entry> {
        self.patterns.iter().map(move |Pattern { table, symmetry, tiles, turned, .. }| {
            let cell = |&tile: &u8| turned[usize::from(cell_of[usize::from(tile)])];
            let cells: u32 = tiles.iter().map(|tile| 1 << cell(tile)).sum();
            let places = tiles.iter().map(|tile| (cells % (1 << cell(tile))).count_ones());
            let part = Part::new(*table, *symmetry, cells, TileOrder::new(places));
            Entry { part, blank: turned[usize::from(blank)] }
        })
    }
}

/// Each way to cut `tiles` into the sets of some of the patterns.
fn covers(patterns: &[Pattern], tiles: u32) -> Vec<Vec<u32>> {
    let Some(first) = grid::each(tiles).next() else { return vec![Vec::new()] };
    let sets = patterns.iter().map(|pattern| pattern.set);
    sets.filter(|set| set >> first & 1 == 1 && set & !tiles == 0)
        .flat_map(|set| {
            covers(patterns, tiles & !set).into_iter().map(move |rest| [vec![set], rest].concat())
        })
        .collect()
}
