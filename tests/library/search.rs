//! The search with its table withheld, under many limits.

use tilebase::{Board, Bounds, Error, Move, Order, Sample, Strategy, Tablebase};

use crate::{alone, board, oracle, size};

const LIMITS: [u64; 8] = [0, 1, 50, 1_000, 20_000, 100_000, 400_000, 2_000_000];

fn assert_holds(bounds: &Bounds, distance: u32, start: &Board, goal: &Board, limit: u64) {
    assert!((bounds.lower..=bounds.upper).contains(&distance), "{start} to {goal}: {bounds:?}");
    assert!(bounds.solution.len() == bounds.upper as usize && bounds.nodes <= limit);
    let end = bounds.solution.iter().try_fold(*start, |board, &step| board.slide(step));
    assert_eq!(end.as_ref(), Some(goal));
}

/// The answer, unless the search says that it has not proved one.
fn proved<T>(result: Result<T, Error>) -> Option<T> {
    match result {
        Err(Error::Unproved { .. }) => None,
        other => Some(other.unwrap()),
    }
}

#[test]
fn bounds_hold_the_distance_of_a_plain_search() {
    let mut random = oracle::Random(1);
    for size in ["3x4", "4x3", "2x6", "6x2", "4x4"].map(size) {
        let goal = board(size, &random.board(size.cells()));
        for start in alone().sample(&goal, &Sample::of(6, 2).scrambled(22)).unwrap() {
            let start = start.unwrap();
            let distance = oracle::ida_star(start.cells(), goal.cells(), size.cols());
            for limit in LIMITS {
                let bounds = alone().with_max_nodes(limit).search(&start, &goal).unwrap().unwrap();
                assert_holds(&bounds, distance.into(), &start, &goal, limit);
                assert!(limit < 100_000 || bounds.exact().is_some());
            }
        }
    }
}

#[test]
#[ignore = "builds the tables of 12 and 16 cells"]
fn every_answer_is_that_of_the_table() {
    let mut random = oracle::Random(3);
    let orders: [Order; 3] = ["udlr", "rldu", "dlru"].map(|order| order.parse().unwrap());
    for size in ["3x4", "6x2", "4x4"].map(size) {
        let mut table = alone();
        table.add_generated(size).unwrap();
        let mut compared = 0;
        for (limit, order) in LIMITS.repeat(6).into_iter().zip(orders.into_iter().cycle()) {
            let goal = board(size, &random.board(size.cells()));
            // Few uniform 4x4 boards are proved within these limits.
            let uniform = Sample::of(1, limit);
            let sample = if random.below(2) == 0 { uniform } else { uniform.scrambled(40) };
            let start = table.sample(&goal, &sample).unwrap().next().unwrap().unwrap();
            let withheld = alone().with_max_nodes(limit);
            assert_eq!(withheld.strategy(size).unwrap(), Strategy::NoTable);
            compared += compare(&withheld, &table, &start, &goal, order, limit);
        }
        assert!(compared > 0, "no answer on {size} was proved");
    }
}

/// Tells how many exact answers there were to compare.
fn compare(
    withheld: &Tablebase,
    table: &Tablebase,
    start: &Board,
    goal: &Board,
    order: Order,
    limit: u64,
) -> usize {
    let [route, truth] = [withheld, table].map(|it| it.route(start, goal).unwrap().unwrap());
    let bounds = route.first(order).unwrap();
    assert_holds(&bounds, truth.distance().unwrap(), start, goal, limit);
    let first: Option<Vec<Move>> = (!bounds.limit_met).then_some(bounds.solution);
    let agreements = [
        first.map(|first| first == truth.solve(order).unwrap()),
        proved(route.hint(order)).map(|hint| hint == truth.hint(order).unwrap()),
        proved(route.count()).map(|count| count == truth.count().unwrap()),
    ];
    assert!(!agreements.contains(&Some(false)), "{start} to {goal}: {agreements:?}");
    agreements.iter().flatten().count()
}
