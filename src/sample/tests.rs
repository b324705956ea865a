//! The parts of 4x4 sampling on small boards, against plain searches.

use std::collections::HashSet;

use super::{Candidates, Levels, fifteen};
use crate::{
    Board, Size,
    oracle::{Distances, Random, all_boards},
};

/// The boards at each distance up to `farthest`.
fn levels(goal: Board, farthest: u8) -> impl Iterator<Item = Vec<Board>> {
    let size = goal.size();
    let slid = |&places: &u64, step| fifteen::slid(size, places, step);
    let levels = Levels::new(goal.places(), farthest, slid, &|| Ok(())).unwrap();
    (0..=farthest).map(move |at| {
        let boards = levels.boards(at..=at, None, move |&places| fifteen::board(size, places));
        boards.unwrap().map(Result::unwrap).collect()
    })
}

#[test]
fn levels_hold_each_board_at_its_distance() {
    let goal = Board::new("2x4".parse().unwrap(), &Random(5).board(8)).unwrap();
    let (oracle, mut boards) = (Distances::from(goal.cells(), 4), HashSet::new());
    for (distance, level) in (0..).zip(levels(goal, 40)) {
        assert!(level.iter().all(|board| oracle.of(board.cells()) == Some(distance)));
        boards.extend(level);
    }
    assert_eq!(boards.len(), 20_160);
}

/// OEIS A089484.
#[test]
fn the_first_levels_of_4x4_have_their_published_sizes() {
    let sizes = levels(Board::solved(Size::FIFTEEN_PUZZLE), 12).map(|level| level.len());
    assert!(sizes.eq([1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808]));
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
