//! The parts of 4x4 sampling on small boards, against plain searches.

use std::collections::HashSet;

use super::{Candidates, Levels};
use crate::{
    Board, Size,
    oracle::{Distances, Random, all_boards},
};

#[test]
fn levels_hold_each_board_at_its_distance() {
    let size: Size = "2x4".parse().unwrap();
    let goal = Board::new(size, &Random(5).board(8)).unwrap();
    let oracle = Distances::from(goal.cells(), 4);
    let mut levels = Levels::new(&goal);
    (0..40).for_each(|_| levels.grow().unwrap());
    let mut boards = HashSet::new();
    for distance in 0..=40 {
        for number in levels.nearer_than(distance)..levels.nearer_than(distance + 1) {
            assert_eq!(oracle.of(levels.board(number).cells()), Some(distance as u8));
            boards.insert(levels.board(number));
        }
    }
    assert_eq!(boards.len(), 20_160);
}

/// OEIS A089484.
#[test]
fn the_first_levels_of_4x4_have_their_published_sizes() {
    let mut levels = Levels::new(&Board::solved(Size::FIFTEEN_PUZZLE));
    for (distance, boards) in (1..).zip([2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808]) {
        levels.grow().unwrap();
        assert_eq!(levels.nearer_than(distance + 1) - levels.nearer_than(distance), boards);
    }
}

#[test]
fn each_candidate_has_one_number() {
    let size: Size = "2x4".parse().unwrap();
    let goal = Board::new(size, &Random(6).board(8)).unwrap();
    let manhattan = |cells: &[u8]| -> usize {
        let tiles = cells.iter().enumerate().filter(|&(_, &tile)| tile != 0);
        let apart = |a: usize, b: usize| (a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4);
        tiles.map(|(cell, &tile)| apart(cell, goal.place_of(tile))).sum()
    };
    for (near, far) in [(9, 9), (12, 12), (3, 10), (69, 69), (20, 255)] {
        let fits = |sum: usize| sum <= far && (near < far || sum % 2 == far % 2);
        let everything = all_boards(8);
        let expected: HashSet<_> =
            everything.chunks(8).filter(|cells| fits(manhattan(cells))).collect();
        let candidates = Candidates::new(&goal, &(near as u8..=far as u8)).unwrap();
        let boards: Vec<_> = (0..candidates.len()).map(|number| candidates.board(number)).collect();
        assert_eq!(boards.len(), expected.len());
        assert!(boards.iter().map(Board::cells).collect::<HashSet<_>>() == expected);
    }
}
