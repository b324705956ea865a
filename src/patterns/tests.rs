//! The generator against a plain search over whole boards, on which the other tiles are all alike.

use std::collections::{HashMap, TryReserveError, VecDeque};

use super::*;
use crate::{generator::Generator, oracle::neighbours, workers::Workers};

const OTHER: u8 = u8::MAX;

/// The fewest moves of the pattern's tiles, for every board. Other tiles move for nothing.
fn plain_counts(goal: Vec<u8>, cols: usize) -> HashMap<Vec<u8>, u8> {
    let mut counts = HashMap::new();
    let mut queue = VecDeque::from([(goal, 0)]);
    while let Some((board, count)) = queue.pop_front() {
        if counts.contains_key(&board) {
            continue;
        }
        let blank = board.iter().position(|&tile| tile == 0).unwrap();
        for (_, next) in neighbours(&board, cols) {
            match next[blank] {
                OTHER => queue.push_front((next, count)),
                _ => queue.push_back((next, count + 1)),
            }
        }
        counts.insert(board, count);
    }
    counts
}

fn generated(scheme: &Scheme, threads: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    let sink = |piece: &[u8]| {
        bytes.extend_from_slice(piece);
        Ok::<(), TryReserveError>(())
    };
    scheme.generate(&Workers::new(threads, Some(threads)), |_| Ok(()), sink).unwrap();
    bytes
}

#[test]
fn every_entry_of_3x3_has_the_count_of_a_plain_search() {
    let scheme = Scheme::new(3, 124, 256);
    let bytes = generated(&scheme, 1);
    assert_eq!(bytes.len(), scheme.len);
    assert!(bytes == generated(&scheme, 3));
    let patterns = Patterns::new(&scheme, &bytes, None).unwrap();
    let cells: Vec<u8> = grid::each(scheme.board).collect();
    for table in scheme.tables {
        // A tile is named one more than its cell on the grid.
        let tile_on = |&cell: &u8| match cell {
            _ if table.goal >> cell & 1 == 1 => cell + 1,
            _ if cell == table.home => 0,
            _ => OTHER,
        };
        for (board, count) in plain_counts(cells.iter().map(tile_on).collect(), 3) {
            let tile_at = |cell: u8| board[cells.binary_search(&cell).unwrap()];
            let blank = cells.iter().copied().find(|&cell| tile_at(cell) == 0).unwrap();
            let part = table.part(scheme.board, |cell| tile_at(cell).wrapping_sub(1).min(15));
            let mut placements = [Placement { table, part, blank }];
            patterns.count(&mut placements).unwrap();
            assert_eq!(placements[0].part.count(), count, "{board:?}");
        }
    }
}

/// The entries at each count, for the 4x4 pattern that belongs on `goal`.
fn levels(goal: u16) -> Vec<u64> {
    let mut listings = vec![[0; 8]; 1 << 16];
    let directory = listings.as_mut_array().unwrap();
    let graph = layouts::Layouts::new(u16::MAX, goal.count_ones(), directory).graph(directory);
    let mut levels = Vec::new();
    let count = |entries| {
        levels.push(entries);
        Ok::<(), ()>(())
    };
    let group = 2 * layouts::layout(directory, goal, 0) as usize;
    Generator::new(&graph, 2, &Workers::new(usize::MAX, None))
        .unwrap()
        .solve(group, count)
        .unwrap();
    levels
}

/// The figures here and below are those of a separate program, which moved one entry at a time.
#[test]
fn seven_tiles_of_4x4_have_the_known_levels() {
    let known = [
        1, 2, 6, 24, 100, 335, 1002, 2756, 7392, 19546, 50316, 123044, 282201, 605793, 1214114,
        2265795, 3927282, 6302160, 9340077, 12748130, 15938114, 18111087, 18523648, 16879874,
        13560935, 9500728, 5726976, 2923853, 1240359, 422006, 110309, 19731, 2126, 96, 2,
    ];
    assert_eq!(levels(0x00FE), known);
}

#[test]
#[ignore = "searches 1.4 billion entries"]
fn eight_tiles_of_4x4_have_the_known_levels() {
    let known = [
        1, 4, 10, 44, 161, 564, 1626, 4662, 11808, 31058, 76094, 189664, 438515, 1004446, 2126668,
        4387212, 8360857, 15369962, 26110622, 42509752, 63900663, 91480130, 120278860, 148898294,
        167327095, 174646354, 163267401, 139814942, 105465585, 71738196, 42062209, 21758720,
        9349503, 3399106, 948664, 203040, 26569, 1930, 49,
    ];
    assert_eq!(levels(0xFF00), known);
}
