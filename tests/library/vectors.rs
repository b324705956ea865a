//! `data/vectors.json` is what plain search says, and the library agrees with it.

use std::{collections::BTreeSet, fs};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tilebase::{AnyBoard, Cells, Move, Order, Shape, Table};

use crate::{
    alone, board, file_of,
    oracle::{Distances, Random, ida_star, ida_star_solutions, neighbours},
    pattern_sums, size, snapshot, specification,
};

/// The shapes whose tables are in `data/`.
const SHAPES: [(&str, &str); 5] = [
    ("3x3", "3x3.tbl"),
    ("2x3", "2x3.tbl"),
    ("3x2", "2x3.tbl"),
    ("2x4", "2x4.tbl"),
    ("4x2", "2x4.tbl"),
];

/// Rows and columns. Their starts lie near enough to their goals for a plain IDA*.
const LARGER_SHAPES: [(usize, usize); 8] =
    [(2, 5), (5, 2), (3, 4), (4, 3), (2, 6), (6, 2), (4, 4), (5, 5)];

#[derive(Serialize)]
struct Vector {
    table: String,
    rows: usize,
    cols: usize,
    start: Vec<u8>,
    goal: Vec<u8>,
    distance: i16,
    offset: Option<usize>,
    hint: Option<String>,
    solution: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sums: Option<[usize; 4]>,
}

impl Vector {
    /// `solutions` are all the shortest ones, in order: none if the goal is unreachable.
    fn new(start: Vec<u8>, goal: &[u8], cols: usize, solutions: &[String]) -> Self {
        let (cells, rows, solution) = (goal.len(), goal.len() / cols, solutions.first());
        let entry = (cells <= 12).then(|| specification::locate(&start, goal, cols)).flatten();
        let begins_one = |&letter: &char| solutions.iter().any(|moves| moves.starts_with(letter));
        Self {
            table: format!("{}x{}.tbl", rows.min(cols), rows.max(cols)),
            rows,
            cols,
            distance: solution.map_or(-1, |moves| moves.len() as i16),
            offset: entry
                .map(|(section, index)| 64 + section * (3..=cells).product::<usize>() + index),
            hint: solution.map(|_| "udlr".chars().filter(begins_one).collect()),
            solution: solution.cloned(),
            sums: solution.filter(|_| cells == 16).map(|_| pattern_sums::sums(&start, goal)),
            start,
            goal: goal.to_vec(),
        }
    }
}

/// A scrambled start, and the same with two tiles swapped, which no moves can undo.
fn near_and_unreachable(goal: &[u8], cols: usize, random: &mut Random) -> [Vector; 2] {
    let mut path = vec![goal.to_vec()];
    for _ in 0..20 + random.below(6) {
        let mut onward = neighbours(path.last().unwrap(), cols);
        onward.retain(|(_, next)| !path.contains(next));
        path.push(onward.swap_remove(random.below(onward.len())).1);
    }
    let start = path.pop().unwrap();
    let solutions = ida_star_solutions(&start, goal, cols, ida_star(&start, goal, cols));
    let swapped = start.iter().map(|&tile| if matches!(tile, 1 | 2) { 3 - tile } else { tile });
    let unreachable = Vector::new(swapped.collect(), goal, cols, &[]);
    [Vector::new(start, goal, cols, &solutions), unreachable]
}

#[test]
fn the_vectors_are_what_plain_search_and_the_library_say() {
    let mut lines = Vec::new();
    // Add shapes at the end: the boards come from one random stream, and published vectors stay.
    let mut random = Random(6);
    for (shape, file) in SHAPES {
        let (size, bytes) = (size(shape), fs::read(format!("data/{file}")).unwrap());
        let (table, cols) = (Table::from_bytes(&bytes).unwrap(), size.cols());
        assert!(bytes == file_of(size), "data/{file} is not the generated table");
        for blank in 0..size.cells() {
            let goal = random.board_with_blank_at(size.cells(), blank);
            let oracle = Distances::from(&goal, cols);
            let near = [goal.clone(), neighbours(&goal, cols).remove(0).1];
            for start in near.into_iter().chain(
                (0..size.cells()).map(|blank| random.board_with_blank_at(size.cells(), blank)),
            ) {
                let distance = oracle.of(&start);
                let solutions = distance.map_or(Vec::new(), |_| oracle.solutions(&start));
                let vector = Vector::new(start, &goal, cols, &solutions);
                let (start, goal, order) =
                    (board(size, &vector.start), board(size, &goal), Order::default());
                assert_eq!(vector.offset.map(|offset| bytes[offset]), distance);
                assert_eq!(table.distance(&start, &goal).unwrap(), distance);
                assert_eq!(
                    table.hint(&start, &goal, order).unwrap().map(|hint| hint.to_string()),
                    vector.hint
                );
                assert_eq!(
                    table.solve(&start, &goal, order).unwrap().map(|path| path.to_string()),
                    vector.solution
                );
                lines.push(serde_json::to_string(&vector).unwrap());
            }
        }
    }
    let tablebase = alone();
    for (rows, cols) in LARGER_SHAPES {
        for blank in 0..rows * cols {
            let goal = random.board_with_blank_at(rows * cols, blank);
            for vector in near_and_unreachable(&goal, cols, &mut random) {
                let [start, goal] = [&vector.start, &goal].map(|cells| {
                    let tiles = Vec::from_iter(cells.iter().copied().map(u16::from));
                    AnyBoard::from_tiles(Shape::new(rows, cols).unwrap(), &tiles).unwrap()
                });
                let answers = tablebase.route(&start, &goal).unwrap().map(|route| {
                    let spell = |moves: Vec<Move>| moves.iter().map(Move::to_string).collect();
                    let order = Order::default();
                    (spell(route.hint(order).unwrap()), spell(route.solve(order).unwrap()))
                });
                assert_eq!(answers, vector.hint.clone().zip(vector.solution.clone()));
                lines.push(serde_json::to_string(&vector).unwrap());
            }
        }
    }
    snapshot::assert_matches("data/vectors.json", &format!("[\n{}\n]\n", lines.join(",\n")));
}

#[test]
fn a_reader_that_ignores_the_blanks_row_errs_both_ways() {
    let vectors: Vec<Value> =
        serde_json::from_slice(&fs::read("data/vectors.json").unwrap()).unwrap();
    let mistakes = vectors.iter().filter_map(|vector| {
        let [start, goal] = ["start", "goal"].map(|key| {
            let cells = Vec::<u8>::deserialize(&vector[key]).unwrap();
            cells.into_iter().filter(|&tile| tile != 0).collect::<Vec<_>>()
        });
        let names: Vec<_> = start.iter().map(|tile| goal.iter().position(|t| t == tile)).collect();
        let digit = |i: usize| names[i..].iter().filter(|&&later| later < names[i]).count();
        let seems_reachable = (0..names.len()).map(digit).sum::<usize>().is_multiple_of(2);
        // Boards with more rows than columns are read transposed, which this reader cannot do.
        let is_stored_shape = vector["rows"].as_u64() <= vector["cols"].as_u64();
        (is_stored_shape && seems_reachable != (vector["distance"] != -1))
            .then_some(seems_reachable)
    });
    assert_eq!(BTreeSet::from_iter(mistakes), BTreeSet::from([false, true]));
}
