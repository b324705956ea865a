//! The yardsticks: what a good programmer writes without tilebase. They share no code with it.
//!
//! Plain does not mean slow. The number of cells is a constant, so loops unroll, and no inner loop
//! allocates.

pub mod floor;
mod ida;
mod lookup;
mod moves;
mod search;

pub use ida::PlainIda;
pub use lookup::PlainTable;
pub use moves::{Moves, moves_of_every_board};
pub use search::{hash_map_bfs, queue_bfs};

/// Calls a function with the size's number of cells as its constant parameter.
macro_rules! with_cells {
    ($size:expr, $function:ident($($argument:expr),*)) => {
        match $size.cells() {
            9 => $function::<9>($($argument),*),
            10 => $function::<10>($($argument),*),
            12 => $function::<12>($($argument),*),
            cells => unreachable!("no group measures boards of {cells} cells"),
        }
    };
}
use with_cells;

/// A board's place in its section, as `docs/format.md` defines it.
struct Ranked {
    index: usize,
    blank: usize,
    inversions: usize,
}

/// Only the order of the tiles' names matters. The blank is 0.
#[inline(always)]
fn rank<const CELLS: usize>(board: &[u8; CELLS]) -> Ranked {
    let (mut tiles, mut count, mut blank) = ([0; CELLS], 0, 0);
    for (cell, &tile) in board.iter().enumerate() {
        tiles[count] = tile;
        count += usize::from(tile != 0);
        blank += cell * usize::from(tile == 0);
    }
    let tiles = &tiles[..CELLS - 1];
    let (mut number, mut inversions) = (blank, 0);
    for (place, tile) in tiles.iter().enumerate() {
        let digit = tiles[place + 1..].iter().filter(|later| *later < tile).count();
        number = number * (tiles.len() - place) + digit;
        inversions += digit;
    }
    Ranked { index: number / 2, blank, inversions }
}

/// The boards that are one move away.
#[inline]
pub fn neighbours<const CELLS: usize>(
    board: [u8; CELLS],
    cols: usize,
) -> impl Iterator<Item = [u8; CELLS]> {
    let blank = board.iter().position(|&tile| tile == 0).expect("a board has a blank");
    let targets = [
        blank.checked_sub(cols),
        (blank + cols < CELLS).then(|| blank + cols),
        (blank % cols > 0).then(|| blank - 1),
        (blank % cols < cols - 1).then(|| blank + 1),
    ];
    targets.into_iter().flatten().map(move |target| {
        let mut next = board;
        next.swap(blank, target);
        next
    })
}
