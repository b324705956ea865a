//! The search with no table, against a plain breadth-first search and against replay.

use std::{cell::Cell, ops::ControlFlow};

use super::*;
use crate::{
    Shape,
    oracle::{Distances, Random},
};

const LIMITS: [u64; 9] = [0, 1, 7, 60, 300, 1_500, 8_000, 40_000, u64::MAX];

fn limited(max_nodes: u64) -> Budget<'static> {
    Budget { max_nodes: Some(max_nodes), ..Budget::default() }
}

fn uniform(shape: Shape, random: &mut Random) -> AnyBoard {
    let mut tiles: Vec<u16> = (0..shape.cells() as u16).collect();
    (1..tiles.len()).for_each(|cell| tiles.swap(cell, random.below(cell + 1)));
    AnyBoard::from_tiles(shape, &tiles).unwrap()
}

fn reaching(goal: &AnyBoard, random: &mut Random) -> AnyBoard {
    let starts = std::iter::repeat_with(|| uniform(goal.shape(), random));
    starts.take(64).find(|start| start.can_reach(goal)).unwrap()
}

fn random_pair(rows: usize, cols: usize, random: &mut Random) -> (AnyBoard, AnyBoard) {
    let goal = uniform(Shape::new(rows, cols).unwrap(), random);
    (reaching(&goal, random), goal)
}

fn bytes(board: &AnyBoard) -> Vec<u8> {
    board.tiles().map(|tile| tile as u8).collect()
}

fn letters(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}

fn assert_sound(bounds: &Bounds, start: &AnyBoard, goal: &AnyBoard, limit: u64) {
    let mut board = start.clone();
    assert!(bounds.solution.iter().all(|&step| board.play(step).is_some()), "{start} to {goal}");
    assert_eq!(&board, goal, "from {start}");
    assert_eq!(bounds.solution.len(), bounds.upper as usize);
    assert!(bounds.lower <= bounds.upper && (bounds.upper - bounds.lower).is_multiple_of(2));
    assert!(bounds.nodes <= limit);
}

/// The answer, unless the search says that it met its limit.
fn proved<T>(result: Result<T, SearchError>, limit: u64) -> Option<T> {
    match result {
        Ok(answer) => Some(answer),
        Err(SearchError::Unproved(bounds)) if bounds.limit_met && limit < u64::MAX => None,
        Err(error) => panic!("{error:?}"),
    }
}

#[test]
fn every_answer_is_that_of_a_breadth_first_search_under_any_limit() {
    let mut random = Random(1);
    let orders: [Order; 3] = ["udlr", "rldu", "dlru"].map(|order| order.parse().unwrap());
    for (rows, cols, goals) in [(2, 2, 4), (2, 3, 6), (3, 2, 6), (2, 4, 2), (4, 2, 2), (3, 3, 1)] {
        for _ in 0..goals {
            let goal = uniform(Shape::new(rows, cols).unwrap(), &mut random);
            let oracle = Distances::from(&bytes(&goal), cols);
            for limit in LIMITS.repeat(10) {
                let order = orders[random.below(3)];
                let start = reaching(&goal, &mut random);
                let distance = u32::from(oracle.of(&bytes(&start)).unwrap());
                let mut all = oracle.solutions(&bytes(&start));
                let place = |letter| order.to_string().find(letter);
                all.sort_by_key(|moves| moves.chars().map(place).collect::<Vec<_>>());
                let mut hint: Vec<_> = all.iter().filter_map(|moves| moves.get(..1)).collect();
                hint.dedup();

                let (solver, budget) = (Solver::new(None, &start, &goal), limited(limit));
                let bounds = solver.bounds(Some(order), &budget).unwrap();
                assert_sound(&bounds, &start, &goal, limit);
                assert!((bounds.lower..=bounds.upper).contains(&distance), "{start} to {goal}");
                assert!(bounds.limit_met || letters(&bounds.solution) == all[0]);
                assert!(!bounds.limit_met || limit < u64::MAX);
                if let Some((_, moves)) = proved(solver.hint(order, &budget), limit) {
                    assert_eq!(letters(&moves), hint.concat());
                }
                if let Some((_, count)) = proved(solver.count(&budget), limit) {
                    assert_eq!(count, all.len() as u128);
                }
                if let Some((_, found)) = proved(solver.all(order, &budget), limit) {
                    assert_eq!(found.iter().map(|moves| letters(moves)).collect::<Vec<_>>(), all);
                }
                let range = random.below(20) as u32..=10 + random.below(20) as u32;
                if let Some(is_within) = proved(solver.is_within(&range, &budget), limit) {
                    assert_eq!(is_within, range.contains(&distance));
                }
            }
        }
    }
}

#[test]
fn a_solution_replays_at_every_shape() {
    let mut random = Random(2);
    let small = (2..=7).flat_map(|rows| (2..=7).map(move |cols| (rows, cols, 12)));
    for (rows, cols, pairs) in
        small.chain([(2, 64, 2), (64, 2, 2), (3, 40, 2), (13, 17, 2), (64, 64, 1)])
    {
        for limit in [0, 5_000, 0, 100].into_iter().cycle().take(pairs) {
            let (start, goal) = random_pair(rows, cols, &mut random);
            let bounds = Solver::new(None, &start, &goal).bounds(None, &limited(limit)).unwrap();
            assert_sound(&bounds, &start, &goal, limit);
        }
    }
}

#[test]
fn threads_change_nothing() {
    let mut random = Random(3);
    for (rows, limit) in
        [(3, 300_000), (3, 700_000), (3, 1_500_000), (3, 3_000_000), (4, 2_000_000)]
    {
        let (start, goal) = random_pair(rows, 5, &mut random);
        let on = |threads: usize| {
            let budget = Budget { threads: &|| threads, ..limited(limit) };
            Solver::new(None, &start, &goal).bounds(Some(Order::default()), &budget).unwrap()
        };
        assert_eq!(on(1), on(4));
    }
}

#[test]
fn the_watcher_hears_the_bound_and_stops_the_search() {
    let (start, goal) = random_pair(6, 6, &mut Random(4));
    let heard = Cell::new(0);
    let watch = |bound| {
        heard.set(bound);
        ControlFlow::Break(())
    };
    let budget = Budget { max_nodes: Some(u64::MAX), threads: &|| 3, watch: &watch };
    let result = Solver::new(None, &start, &goal).bounds(None, &budget);
    assert!(matches!(result, Err(SearchError::Stopped)));
    assert!(heard.get() >= Manhattan::new(&start, &goal).estimate());
}

#[test]
fn an_easy_search_asks_for_no_thread() {
    let (start, goal) = random_pair(3, 3, &mut Random(5));
    let budget = Budget { threads: &|| panic!("it is easy"), ..Budget::default() };
    assert!(Solver::new(None, &start, &goal).bounds(None, &budget).unwrap().exact().is_some());
}

#[test]
fn beams_shorten_a_solution_that_cannot_be_proved() {
    let mut random = Random(6);
    for (rows, cols) in [(5, 5), (6, 6), (3, 9), (12, 2)] {
        let (mut by_rows, mut beamed) = (0, 0);
        for _ in 0..4 {
            let (start, goal) = random_pair(rows, cols, &mut random);
            let solver = Solver::new(None, &start, &goal);
            let [first, last] =
                [0, 100_000].map(|limit| solver.bounds(None, &limited(limit)).unwrap());
            assert_sound(&last, &start, &goal, 100_000);
            assert!(last.lower >= first.lower);
            (by_rows, beamed) = (by_rows + first.upper, beamed + last.upper);
        }
        assert!(4 * beamed < 3 * by_rows, "{rows}x{cols}: {beamed} moves, and {by_rows} by rows");
    }
}

#[test]
fn a_knot_in_a_large_board_is_undone_where_it_lies() {
    let (mut random, mut goal) = (Random(7), AnyBoard::solved(Shape::new(40, 64).unwrap()));
    [Move::Up, Move::Left].repeat(20).into_iter().for_each(|step| _ = goal.play(step));
    let mut start = goal.clone();
    for _ in 0..400 {
        let mut next = start.clone();
        next.play(Move::ALL[random.below(4)]);
        if goal.shape().manhattan(next.blank(), goal.blank()) <= 3 {
            start = next;
        }
    }
    let bounds = Solver::new(None, &start, &goal).bounds(None, &limited(200_000)).unwrap();
    assert_sound(&bounds, &start, &goal, 200_000);
    assert!(bounds.upper < 2 * bounds.lower, "{}..{}", bounds.lower, bounds.upper);
}
