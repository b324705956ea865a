//! The whole search on 3x3, with patterns of four tiles, against a plain breadth-first search.

use super::*;
use crate::{
    Move, Order, Shape,
    oracle::{Distances, Random},
    patterns::tests::{BYTES_OF_FOURS, FOURS},
    search::{Budget, SearchError, Solver},
};

fn board(cells: &[u8]) -> AnyBoard {
    let tiles: Vec<_> = cells.iter().map(|&tile| tile.into()).collect();
    AnyBoard::from_tiles(Shape::new(3, 3).unwrap(), &tiles).unwrap()
}

fn letters(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}

#[test]
fn every_kind_of_answer_is_that_of_a_breadth_first_search() {
    let patterns = Patterns::new(&FOURS, &BYTES_OF_FOURS, None).unwrap();
    let orders: [Order; 5] =
        ["udlr", "dlru", "rldu", "lurd", "drul"].map(|order| order.parse().unwrap());
    let mut random = Random(2);
    for home in [2, 4, 7] {
        let goal = random.board_with_blank_at(9, home);
        let (oracle, goal) = (Distances::from(&goal, 3), board(&goal));
        for (row, order) in orders.repeat(80).into_iter().enumerate() {
            let cells = random.board(9);
            let Some(distance) = oracle.of(&cells).map(u32::from) else { continue };
            let mut all = oracle.solutions(&cells);
            all.sort_by_cached_key(|moves| {
                moves.chars().map(|letter| order.to_string().find(letter)).collect::<Vec<_>>()
            });
            // A limit makes the quota so small that passes count as long, and are cut into tasks.
            // With none, the proof itself keeps the order.
            let threads = || 1 + row % 3;
            let budget = Budget {
                max_nodes: (row % 2 == 0).then_some(6_400),
                threads: &threads,
                ..Budget::default()
            };
            let start = board(&cells);
            let solver = Solver::new(Some(patterns), &start, &goal);

            assert_eq!(
                solver.bounds(None, &budget).unwrap().exact(),
                Some(distance),
                "{start} to {goal}"
            );
            assert_eq!(letters(&solver.bounds(Some(order), &budget).unwrap().solution), all[0]);
            let (_, found) = solver.all(order, &budget).unwrap();
            assert_eq!(found.iter().map(|moves| letters(moves)).collect::<Vec<_>>(), all);
        }
    }
}

#[test]
fn wrong_tables_give_an_error_or_a_true_path() {
    let (mut random, mut errors) = (Random(3), 0);
    for _ in 0..200 {
        let (mut start, goal) = (board(&random.board(9)), board(&random.board(9)));
        if !start.can_reach(&goal) {
            continue;
        }
        let mut bytes = BYTES_OF_FOURS.clone();
        for _ in 0..20 {
            bytes[FOURS.len() - 1 - random.below(3_000)] ^= 1 << random.below(8);
        }
        let patterns = Patterns::new(&FOURS, &bytes, None).unwrap();
        match Solver::new(Some(patterns), &start, &goal)
            .bounds(Some(Order::default()), &Budget::default())
        {
            Ok(bounds) => {
                assert!(bounds.solution.iter().all(|&step| start.play(step).is_some()));
                assert_eq!(start, goal);
            }
            Err(SearchError::Table(_)) => errors += 1,
            Err(error) => panic!("{error:?}"),
        }
    }
    assert!(errors > 0);
}
