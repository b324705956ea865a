//! Solutions, hints and counts.

use tilebase::{Board, Notation, Order, Sample, Table, Verdict};

use crate::{
    SMALL_SIZES, board,
    oracle::{Distances, Random},
    parse, reference, size,
};

#[test]
fn published_solutions_hold() {
    for case in reference::published() {
        let Some((order, moves)) = case.solution else { continue };
        let solution =
            Table::builtin().solve(&parse(case.start), &parse(case.goal), order.parse().unwrap());
        assert_eq!(solution.unwrap().unwrap().to_string(), moves);
    }
}

/// Reinefeld's figures of 1993, recomputed by plain search.
#[test]
fn published_counts_hold() {
    let (table, goal) = (crate::alone(), parse("012345678"));
    let others = table.sample(&goal, &Sample::all().within(1..=31)).unwrap().map(Result::unwrap);
    let counts: Vec<_> =
        others.map(|start| (table.count_solutions(&start, &goal).unwrap(), start)).collect();
    assert_eq!(
        (counts.len(), counts.iter().map(|(count, _)| count).sum()),
        (181_439, 500_880_u128)
    );
    let mut most: Vec<_> = counts
        .iter()
        .filter(|(count, _)| *count >= 64)
        .map(|(count, start)| format!("{start} {count}"))
        .collect();
    most.sort();
    assert_eq!(most, ["854763210 64", "856723410 64"]);
    for start in ["876041253", "806547231"].map(parse) {
        assert_eq!(
            (table.distance(&start, &goal).unwrap(), table.count_solutions(&start, &goal).unwrap()),
            (Some(31), 40)
        );
    }
    let moves: usize = table
        .histogram(&goal)
        .unwrap()
        .iter()
        .enumerate()
        .map(|(distance, count)| distance * count)
        .sum();
    assert_eq!(format!("{:.4}", moves as f64 / 181_440.0), "21.9724");
}

#[test]
fn solutions_and_hints_are_those_of_plain_search_in_any_order() {
    let (tablebase, mut random) = (crate::alone(), Random(10));
    for size in SMALL_SIZES[..6].iter().map(|name| size(name)) {
        let table = crate::generated(size);
        for blank in 0..size.cells() {
            let goal = board(size, &random.board_with_blank_at(size.cells(), blank));
            let oracle = Distances::from(goal.cells(), size.cols());
            for start in (0..40)
                .map(|_| board(size, &random.board(size.cells())))
                .chain([goal])
                .collect::<Vec<_>>()
            {
                let letters: String = random
                    .board(4)
                    .iter()
                    .map(|&place| b"udlr"[usize::from(place)] as char)
                    .collect();
                let order: Order = letters.parse().unwrap();
                let mut expected = oracle.solutions(start.cells());
                expected.sort_by_key(|moves| {
                    moves.chars().map(|letter| letters.find(letter)).collect::<Vec<_>>()
                });
                let mut firsts: Vec<char> =
                    expected.iter().filter_map(|moves| moves.chars().next()).collect();
                firsts.dedup();

                let all: Vec<_> = table
                    .solutions(&start, &goal, order)
                    .unwrap()
                    .map(|moves| moves.unwrap().to_string())
                    .collect();
                assert_eq!(all, expected, "{start:#} to {goal:#}");
                assert_eq!(
                    tablebase.count_solutions(&start, &goal).unwrap(),
                    expected.len() as u128
                );
                assert_eq!(
                    table
                        .solve(&start, &goal, order)
                        .unwrap()
                        .map(|moves| moves.to_string())
                        .as_ref(),
                    expected.first()
                );
                let hint = table.hint(&start, &goal, order).unwrap().map(|hint| hint.to_string());
                assert_eq!(hint, expected.first().map(|_| firsts.into_iter().collect()));
            }
        }
    }
}

#[test]
fn every_solution_replays_to_its_goal_and_is_optimal_in_every_notation() {
    let mut random = Random(11);
    for size in SMALL_SIZES.map(size) {
        let table = crate::generated(size);
        for _ in 0..300 {
            let [start, goal] = [(); 2].map(|()| board(size, &random.board(size.cells())));
            let Some(solution) = table.solve(&start, &goal, Order::default()).unwrap() else {
                continue;
            };
            assert_eq!(
                solution.moves().iter().try_fold(start, |board: Board, &step| board.slide(step)),
                Some(goal)
            );
            for notation in [Notation::Blank, Notation::Tile, Notation::Number] {
                let grade = table
                    .check(&start, &goal, &solution.display(notation).to_string(), notation)
                    .unwrap();
                assert_eq!(
                    (grade.verdict, grade.played, grade.first_mistake),
                    (Verdict::Optimal, solution.moves().len(), None)
                );
            }
        }
    }
}

#[test]
fn hints_are_written_in_each_notation() {
    let hint = Table::builtin()
        .hint(&parse("867254301"), &parse("123456780"), Order::default())
        .unwrap()
        .unwrap();
    let written = [Notation::Blank, Notation::Tile, Notation::Number]
        .map(|notation| hint.display(notation).to_string());
    assert_eq!(written, ["ulr", "DRL", "5 3 1"]);
}
