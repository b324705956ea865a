//! The generator against a plain search over whole boards, on which the other tiles are all alike.

use std::{
    collections::{HashMap, TryReserveError, VecDeque},
    sync::LazyLock,
};

use super::{directory::Directory, order::TileOrder, scheme::PatternTable, *};
use crate::{
    format::{Kind, Layout},
    generator::Generator,
    oracle::neighbours,
    workers::Workers,
};

/// A small scheme with several sums for every goal.
pub(crate) static FOURS: Scheme = Scheme::new(
    3,
    Directory::BySet,
    &[
        PatternTable::new(&[0, 1, 3, 4], 8, 230),
        PatternTable::new(&[0, 1, 2, 3], 8, 230),
        PatternTable::new(&[0, 1, 2, 4], 8, 230),
        PatternTable::new(&[1, 2, 3, 4], 0, 230),
    ],
);

pub(crate) static BYTES_OF_FOURS: LazyLock<Vec<u8>> = LazyLock::new(|| generated(&FOURS, 1));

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

fn assert_plain_counts(scheme: &Scheme) {
    let bytes = generated(scheme, 1);
    assert_eq!(bytes.len(), scheme.len());
    assert!(bytes == generated(scheme, 3));
    let patterns = Patterns::new(scheme, &bytes, None).unwrap();
    for (number, table) in (0..).zip(scheme.tables()) {
        // A tile is named one more than its cell.
        let tile_on = |cell: u8| match cell {
            _ if table.goal >> cell & 1 == 1 => cell + 1,
            _ if cell == table.home => 0,
            _ => OTHER,
        };
        for (board, count) in plain_counts((0..9).map(tile_on).collect(), 3) {
            let cell_of = |tile| board.iter().position(|&other| other == tile).unwrap() as u8;
            let cells: Vec<_> = grid::each(table.goal).map(|cell| cell_of(cell + 1)).collect();
            let place = |cell| cells.iter().filter(|&other| other < cell).count() as u32;
            let part =
                Part::new(number, 0, grid::set_of(&cells), TileOrder::new(cells.iter().map(place)));
            let mut entries = [Entry { part, blank: cell_of(0) }];
            descent::count(patterns, &mut entries).unwrap();
            assert_eq!(entries[0].part.count(), count, "{board:?}");
        }
    }
}

#[test]
fn every_entry_of_a_directory_by_set_has_the_count_of_a_plain_search() {
    assert_plain_counts(&FOURS);
}

#[test]
fn every_entry_of_a_directory_by_rank_has_the_count_of_a_plain_search() {
    let table = PatternTable::new(&[1, 2, 3, 4, 5, 6], 0, 168);
    assert_plain_counts(&Scheme::new(3, Directory::ByRank, &[table]));
}

#[test]
fn a_set_of_5x5_is_listed_by_its_rank() {
    let grid = twenty_four::SCHEME.grid;
    let places = grid.sets(6).map(|cells| Directory::ByRank.place(cells));
    assert!(places.eq(0..177_100));
}

#[test]
fn every_file_has_the_length_of_its_scheme() {
    for layout in Layout::all().filter(|layout| matches!(layout.kind, Kind::Patterns(_))) {
        assert_eq!(scheme_of(layout.stored).len(), layout.entries_len);
    }
}

#[test]
fn every_goal_has_sums_of_as_many_patterns_as_a_node_holds() {
    for (scheme, parts) in [(&FOURS, 2), (&fifteen::SCHEME, 2), (&twenty_four::SCHEME, 4)] {
        for home in 0..scheme.grid.cells() {
            let sums = &scheme.catalogue(home).sums;
            assert!((2..=256).contains(&sums.len()), "{home}");
            assert!(sums.iter().all(|sum| sum.patterns.len() == parts));
        }
    }
    let sums = [0, 1, 2, 6, 7, 12].map(|home| twenty_four::SCHEME.catalogue(home).sums.len());
    assert_eq!(sums, [28, 14, 22, 8, 28, 18]);
}

#[test]
fn the_sums_of_4x4_are_crosswise() {
    for home in 0..16 {
        let Catalogue { patterns, sums } = fifteen::SCHEME.catalogue(home);
        let members = sums.iter().flat_map(|sum| &sum.patterns);
        assert!(
            members.map(|&number| patterns[number].symmetry >= 4).eq([false, false, true, true])
        );
    }
}

/// The entries at each count, for the 4x4 pattern that belongs on `goal`.
fn levels(goal: u32) -> Vec<u64> {
    let mut firsts = HashMap::new();
    let list = |cells, first, regions: &[u32]| _ = firsts.insert(cells, (first, regions.to_vec()));
    let layouts = layouts::Layouts::new(fifteen::SCHEME.grid, goal.count_ones(), list);
    let layout = |cells, blank: u8| {
        let (first, regions) = &firsts[&cells];
        (first + regions.iter().position(|region| region >> blank & 1 == 1).unwrap()) as u32
    };
    let graph = layouts.graph(&fifteen::SCHEME, layout);
    let mut levels = Vec::new();
    let count = |entries| {
        levels.push(entries);
        Ok::<(), ()>(())
    };
    let group = 2 * layout(goal, 0) as usize;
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
