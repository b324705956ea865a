//! The whole search on 3x3, with patterns of five tiles and three. The full table is the oracle.

use std::{collections::TryReserveError, sync::LazyLock};

use super::*;
use crate::{Size, Table, oracle::Random, patterns::Scheme, workers::Workers};

static SCHEME: Scheme = Scheme::new(3, 124, 256);

static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut bytes = Vec::new();
    let sink = |piece: &[u8]| {
        bytes.extend_from_slice(piece);
        Ok::<(), TryReserveError>(())
    };
    SCHEME.generate(&Workers::new(1, None), |_| Ok(()), sink).unwrap();
    bytes
});

fn random_pairs(seed: u64, count: usize) -> impl Iterator<Item = (Board, Board)> {
    let mut random = Random(seed);
    let board = |cells: Vec<u8>| Board::new(Size::default(), &cells).unwrap();
    (0..count)
        .map(move |row| (board(random.board(9)), board(random.board_with_blank_at(9, row % 9))))
}

#[test]
fn every_kind_of_answer_is_that_of_the_full_table() {
    let (table, patterns) = (Table::builtin(), Patterns::new(&SCHEME, &BYTES, None).unwrap());
    let orders = ["udlr", "dlru", "rldu", "lurd", "drul"].map(|order| order.parse().unwrap());
    let easy = random_pairs(1, 9).flat_map(|(_, goal)| {
        let near = Move::ALL.into_iter().filter_map(move |step| goal.slide(step));
        near.chain([goal]).map(move |start| (start, goal))
    });
    for ((start, goal), &order) in random_pairs(2, 900).chain(easy).zip(orders.iter().cycle()) {
        let solver = Solver::new(patterns, &start, &goal);
        let expected = table.distance(&start, &goal).unwrap();
        assert_eq!(solver.map(|solver| solver.distance().unwrap()), expected, "{start} {goal}");
        let Some((solver, distance)) = solver.zip(expected) else { continue };

        let moves_of = |path: Path| path.moves(order).collect::<Vec<_>>();
        let solutions = table.solutions(&start, &goal, order).unwrap();
        let solutions: Vec<_> = solutions.map(|found| found.unwrap().moves().to_vec()).collect();
        assert_eq!(moves_of(solver.first(order).unwrap()), solutions[0], "{start} {goal} {order}");
        assert_eq!(solver.all(order).unwrap().map(moves_of).collect::<Vec<_>>(), solutions);
        assert_eq!(solver.count().unwrap(), solutions.len() as u128);
        for step in Move::ALL {
            let begins_one = solutions.iter().any(|moves| moves.first() == Some(&step));
            assert_eq!(solver.is_optimal(step, distance).unwrap(), begins_one);
        }
        for range in [0..=21, 22..=22, 23..=26, 25..=255] {
            assert_eq!(solver.is_within(&range).unwrap(), range.contains(&distance));
        }
    }
}

#[test]
fn wrong_tables_give_an_error_or_a_true_path() {
    let (mut random, mut errors) = (Random(3), 0);
    for (start, goal) in random_pairs(4, 200) {
        let mut bytes = BYTES.clone();
        for _ in 0..300 {
            let from_end = 1 + random.below(40_000);
            bytes[BYTES.len() - from_end] ^= 1 << random.below(8);
        }
        let patterns = Patterns::new(&SCHEME, &bytes, None).unwrap();
        match Solver::new(patterns, &start, &goal).map(|solver| solver.first(Order::default())) {
            Some(Ok(path)) => {
                let end = path.moves(Order::default()).try_fold(start, |at, step| at.slide(step));
                assert_eq!(end, Some(goal));
            }
            Some(Err(_)) => errors += 1,
            None => {}
        }
    }
    assert!(errors > 0);
}
