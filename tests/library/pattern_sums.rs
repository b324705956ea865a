//! Version 2 of `docs/format.md`, to the letter, with plain searches in place of its tables.

use std::{
    array,
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
};

use crate::oracle::neighbours;

type Cells = [u8; 16];

/// Each pattern with its first name, its table's offset when the home is 0, and its bytes a row.
const PATTERNS: [(&str, u8, usize, usize); 2] =
    [("lower", 8, 524_352, 4424), ("upper", 0, 178_900_032, 3472)];

/// A start after its turn, with the name of each cell's tile.
struct Renamed {
    names: [Option<u8>; 16],
    home: usize,
}

fn cell_of(board: &[u8], tile: u8) -> usize {
    board.iter().position(|&other| other == tile).unwrap()
}

fn apart(cell: usize, other: usize) -> usize {
    (cell / 4).abs_diff(other / 4) + (cell % 4).abs_diff(other % 4)
}

impl Renamed {
    /// As given, transposed, exchanged, and both.
    fn four(start: &[u8], goal: &[u8]) -> [Self; 4] {
        let [start, goal] = [start, goal].map(|board| Cells::try_from(board).unwrap());
        let transposed = |pair: [Cells; 2]| {
            pair.map(|board| array::from_fn(|cell| board[cell % 4 * 4 + cell / 4]))
        };
        [[start, goal], transposed([start, goal]), [goal, start], transposed([goal, start])]
            .map(Self::new)
    }

    fn new(mut pair: [Cells; 2]) -> Self {
        if cell_of(&pair[1], 0) / 4 >= 2 {
            pair.iter_mut().for_each(|board| board.as_chunks_mut::<4>().0.reverse());
        }
        if cell_of(&pair[1], 0) % 4 >= 2 {
            pair.as_flattened_mut().chunks_mut(4).for_each(<[u8]>::reverse);
        }
        let [start, goal] = pair;
        let names = start.map(|tile| (tile != 0).then(|| cell_of(&goal, tile) as u8));
        Self { names, home: cell_of(&goal, 0) }
    }

    /// The cells and names of the pattern that has the names from `first` to `first + 7`.
    fn tiles(&self, first: u8) -> Vec<(usize, u8)> {
        let tiles = (0..16).filter_map(|cell| Some((cell, self.names[cell]?)));
        tiles.filter(|(_, name)| name / 8 == first / 8).collect()
    }

    /// A* over boards on which the other tiles are all alike, and move for nothing.
    fn count(&self, first: u8) -> usize {
        const OTHER: u8 = u8::MAX;
        let mut start = self.names.map(|name| name.map_or(0, |_| OTHER)).to_vec();
        self.tiles(first).into_iter().for_each(|(cell, name)| start[cell] = name + 1);
        let estimate = |board: &[u8]| -> usize {
            let tiles = (0..16).filter(|&cell| (1..OTHER).contains(&board[cell]));
            tiles.map(|cell| apart(cell, usize::from(board[cell] - 1))).sum()
        };
        let mut open = BinaryHeap::from([(Reverse(estimate(&start)), 0, start)]);
        let mut seen = HashSet::new();
        loop {
            let (Reverse(total), moves, board) = open.pop().unwrap();
            let blank = cell_of(&board, 0);
            if total == moves && blank == self.home {
                return moves;
            }
            let unseen = neighbours(&board, 4).into_iter().filter(|_| !seen.contains(&board));
            open.extend(unseen.map(|(_, next)| {
                let moves = moves + usize::from(next[blank] != OTHER);
                (Reverse(moves + estimate(&next)), moves, next)
            }));
            seen.insert(board);
        }
    }

    fn counts(&self) -> [usize; 2] {
        PATTERNS.map(|(_, first, ..)| self.count(first))
    }
}

/// The four sums of a 4x4 pair.
pub fn sums(start: &[u8], goal: &[u8]) -> [usize; 4] {
    Renamed::four(start, goal).map(|renamed| renamed.counts().iter().sum())
}

/// The regions beside a set, by their lowest cell.
fn regions(set: u16) -> Vec<Vec<usize>> {
    let mut free: Vec<_> = (0..16).filter(|cell| set >> cell & 1 == 0).collect();
    let mut regions = Vec::new();
    while !free.is_empty() {
        let mut region = vec![free.remove(0)];
        while let Some(next) = free.iter().position(|&a| region.iter().any(|&b| apart(a, b) == 1)) {
            region.push(free.remove(next));
        }
        regions.push(region);
    }
    regions
}

fn first_layout(set: u16) -> usize {
    let key = |set: u16| ([0, 4, 8, 12].map(|row| (set >> row & 15).count_ones()), set);
    let is_earlier = |&other: &u16| other.count_ones() == set.count_ones() && key(other) < key(set);
    (0..=u16::MAX).filter(is_earlier).map(|earlier| regions(earlier).len()).sum()
}

#[test]
fn the_worked_bound_follows_from_the_text() {
    let page = std::fs::read_to_string("docs/format.md").unwrap();
    let assert_row = |row: String| assert!(page.lines().any(|line| line == row), "{row}");
    let start = [2, 3, 11, 6, 1, 7, 4, 0, 5, 9, 10, 8, 13, 14, 15, 12];
    let four = Renamed::four(&start, &Vec::from_iter((1..16).chain([0])));

    for (which, renamed) in ["as given", "transposed", "exchanged", "both"].iter().zip(&four) {
        let names = renamed.names.map(|name| name.map_or("_".into(), |name| name.to_string()));
        let board = Vec::from_iter(names.chunks(4).map(|row| row.join(" "))).join("/");
        let [lower, upper] = renamed.counts();
        assert_row(format!("| {which} | {} | `{board}` | {lower} + {upper} |", renamed.home));
    }

    let blank = four[0].names.iter().position(Option::is_none).unwrap();
    for (pattern, first, table, row_len) in PATTERNS {
        let (cells, names): (Vec<_>, Vec<_>) = four[0].tiles(first).into_iter().unzip();
        let order = Vec::from_iter(names.iter().map(u8::to_string)).join(" ");
        let digit = |i: usize| names[i..].iter().filter(|&&later| later < names[i]).count();
        let rank: usize =
            (0..names.len()).map(|i| digit(i) * (1..names.len() - i).product::<usize>()).sum();
        let set: u16 = cells.iter().map(|cell| 1 << cell).sum();
        let region = regions(set).iter().position(|region| region.contains(&blank)).unwrap();
        let (layout, count) = (first_layout(set), four[0].count(first));
        let offset = table + rank * row_len + (layout + region) / 8;
        let (bit, odd) = (count / 2 % 2, count % 2);
        assert_row(format!(
            "| {pattern} | `{order}` | {rank} | `{set:#06X}` | {layout} + {region} | {offset} \
             | {bit} | {odd} | {count} |"
        ));
    }
}
