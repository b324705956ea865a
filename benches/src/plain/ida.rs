//! Recursive IDA* for 5x5, over the table file as `docs/format.md` specifies it.
//!
//! The goal has its blank first. The estimate is the larger of two sums, as is usual: that of the
//! most compact patterns, and that of their mirror images.

use std::array;

const DIRECTORY: usize = 64;
const FIRST_TABLE: usize = DIRECTORY + 16 * 177_100;
const ROW_LEN: usize = 31_432;

/// Each pattern's table, that table's cells and home, and the symmetry in each sum.
const PATTERNS: [(usize, [u8; 6], u8, [u8; 2]); 4] = [
    (10, [1, 2, 3, 5, 6, 7], 0, [0, 4]),
    (7, [0, 1, 2, 6, 7, 12], 24, [5, 2]),
    (3, [0, 1, 2, 5, 6, 7], 24, [6, 1]),
    (3, [0, 1, 2, 5, 6, 7], 24, [3, 7]),
];

#[derive(Clone, Copy)]
struct Pattern {
    table: usize,
    /// Where the symmetry takes each cell.
    turned: [u8; 25],
    /// The turned cell of each tile.
    cells: [u8; 6],
    count: u8,
}

pub struct PlainIda<'a> {
    file: &'a [u8],
    board: [u8; 25],
    neighbours: [Vec<u8>; 25],
    binomials: [[u32; 25]; 6],
    sums: [[Pattern; 4]; 2],
    /// For each sum and tile, its pattern and its place there.
    owners: [[(u8, u8); 25]; 2],
    /// The boards generated.
    pub nodes: u64,
}

impl<'a> PlainIda<'a> {
    pub fn new(file: &'a [u8], board: [u8; 25]) -> Self {
        let apart = |a: u8, b: u8| (a / 5).abs_diff(b / 5) + (a % 5).abs_diff(b % 5);
        let neighbours =
            array::from_fn(|cell| (0..25).filter(|&other| apart(cell as u8, other) == 1).collect());
        let choose = |from: u32, count| {
            (0..count).fold(1, |ways, k| ways * from.saturating_sub(k) / (k + 1))
        };
        let binomials =
            array::from_fn(|place| array::from_fn(|cell| choose(cell as u32, place as u32 + 1)));
        let mut owners = [[(0, 0); 25]; 2];
        let sums = array::from_fn(|sum| {
            array::from_fn(|number| {
                let (table, goal, _, symmetries) = PATTERNS[number];
                let turned = array::from_fn(|cell| turn(symmetries[sum], cell as u8));
                let cells = array::from_fn(|place| {
                    let tile = place_in(&turned, goal[place]);
                    owners[sum][tile] = (number as u8, place as u8);
                    turned[place_in(&board, tile as u8)]
                });
                Pattern { table, turned, cells, count: 0 }
            })
        });
        let mut search = Self { file, board, neighbours, binomials, sums, owners, nodes: 0 };
        search.sums = sums.map(|sum| array::from_fn(|number| search.counted(sum[number], number)));
        search
    }

    pub fn distance(&mut self) -> u8 {
        let estimates = self.sums.map(|sum| sum.iter().map(|pattern| pattern.count).sum::<u8>());
        let (mut bound, blank) = (estimates[0].max(estimates[1]), place_in(&self.board, 0) as u8);
        while !self.reaches_goal(blank, blank, estimates, bound) {
            bound += 2;
        }
        bound
    }

    fn reaches_goal(&mut self, blank: u8, before: u8, estimates: [u8; 2], left: u8) -> bool {
        if left == 0 {
            return true;
        }
        'moves: for way in 0..self.neighbours[usize::from(blank)].len() {
            let from = self.neighbours[usize::from(blank)][way];
            if from == before {
                continue;
            }
            self.nodes += 1;
            let tile = self.board[usize::from(from)];
            let owners = self.owners.each_ref().map(|owners| owners[usize::from(tile)]);
            let (mut next, mut changes) = (estimates, [([0; 6], 0); 2]);
            for (sum, (number, place)) in owners.into_iter().enumerate() {
                let Pattern { table, ref turned, mut cells, count } =
                    self.sums[sum][usize::from(number)];
                cells[usize::from(place)] = turned[usize::from(blank)];
                let rises =
                    self.bit(table, cells, turned[usize::from(from)]) == count.div_ceil(2) % 2;
                changes[sum] = (cells, count + 2 * u8::from(rises) - 1);
                next[sum] = next[sum] + 2 * u8::from(rises) - 1;
                if next[sum] >= left {
                    continue 'moves;
                }
            }
            let mut exchange = |search: &mut Self| {
                search.board.swap(blank.into(), from.into());
                for (sum, change) in changes.iter_mut().enumerate() {
                    let Pattern { cells, count, .. } =
                        &mut search.sums[sum][usize::from(owners[sum].0)];
                    ((*cells, *count), *change) = (*change, (*cells, *count));
                }
            };
            exchange(self);
            let has_reached = self.reaches_goal(from, blank, next, left - 1);
            exchange(self);
            if has_reached {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn bit(&self, table: usize, cells: [u8; 6], blank: u8) -> u8 {
        let (mut rank, mut set) = (0, 0);
        for (name, &cell) in cells.iter().enumerate() {
            let place = cells.iter().filter(|&&other| other < cell).count();
            let digit = cells[..name].iter().filter(|&&smaller| smaller > cell).count();
            rank += digit * [120, 24, 6, 2, 1, 1][place];
            set += self.binomials[place][usize::from(cell)] as usize;
        }
        let listing = self.file[DIRECTORY + 16 * set..].first_chunk().expect("the file is whole");
        let listing = u128::from_le_bytes(*listing);
        let layout = (listing % (1 << 24) + (listing >> (24 + 4 * blank)) % 16) as usize;
        self.file[FIRST_TABLE + (720 * table + rank) * ROW_LEN + layout / 8] >> (layout % 8) & 1
    }

    /// With its count, from a walk down to the goal.
    fn counted(&self, pattern: Pattern, number: usize) -> Pattern {
        let ((table, goal, home, _), mut cells) = (PATTERNS[number], pattern.cells);
        let mut blank = pattern.turned[place_in(&self.board, 0)];
        let odd = cells.iter().chain(&goal).map(|cell| cell / 5 + cell % 5).sum::<u8>() % 2;
        let mut modulo_4 = 2 * self.bit(table, cells, blank) + odd;
        let mut count = 0;
        loop {
            let region = self.region(cells, blank);
            if cells == goal && region.contains(&home) {
                return Pattern { count, ..pattern };
            }
            let steps = (0..6).flat_map(|place| {
                let targets = self.neighbours[usize::from(cells[place])].iter();
                targets.filter(|to| region.contains(to)).map(move |&to| {
                    (
                        array::from_fn(|other| if other == place { to } else { cells[other] }),
                        cells[place],
                    )
                })
            });
            let mut lowering = steps.filter(|&(cells, blank)| {
                self.bit(table, cells, blank) != modulo_4.div_ceil(2) % 2
            });
            (cells, blank) = lowering.next().expect("some step lowers a count");
            (count, modulo_4) = (count + 1, (modulo_4 + 3) % 4);
        }
    }

    fn region(&self, cells: [u8; 6], blank: u8) -> Vec<u8> {
        let (mut region, mut open) = (Vec::new(), vec![blank]);
        while let Some(cell) = open.pop() {
            if !region.contains(&cell) && !cells.contains(&cell) {
                region.push(cell);
                open.extend(&self.neighbours[usize::from(cell)]);
            }
        }
        region
    }
}

fn place_in(list: &[u8; 25], item: u8) -> usize {
    list.iter().position(|&other| other == item).expect("the list is a permutation")
}

fn turn(symmetry: u8, cell: u8) -> u8 {
    let flipped = |line, bit| if symmetry & bit == 0 { line } else { 4 - line };
    let (row, col) = (flipped(cell / 5, 2), flipped(cell % 5, 1));
    if symmetry & 4 == 0 { 5 * row + col } else { 5 * col + row }
}
