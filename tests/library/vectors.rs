//! `data/vectors.json` is what plain search says, and the library agrees with it.

use std::{collections::BTreeSet, fs};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tilebase::{Order, Table};

use crate::{
    board, file_of,
    oracle::{Distances, Random, neighbours},
    size, snapshot, specification,
};

/// Add shapes at the end: the boards come from one random stream, and published vectors stay.
const SHAPES: [(&str, &str); 5] = [
    ("3x3", "3x3.tbl"),
    ("2x3", "2x3.tbl"),
    ("3x2", "2x3.tbl"),
    ("2x4", "2x4.tbl"),
    ("4x2", "2x4.tbl"),
];

#[derive(Serialize)]
struct Vector {
    table: &'static str,
    rows: usize,
    cols: usize,
    start: Vec<u8>,
    goal: Vec<u8>,
    distance: i16,
    offset: Option<usize>,
    hint: Option<String>,
    solution: Option<String>,
}

#[test]
fn the_vectors_are_what_plain_search_and_the_library_say() {
    let mut lines = Vec::new();
    let mut random = Random(6);
    for (shape, file) in SHAPES {
        let (size, bytes) = (size(shape), fs::read(format!("data/{file}")).unwrap());
        let (table, cols) = (Table::from_bytes(&bytes).unwrap(), size.cols());
        assert!(bytes == file_of(&Table::generate(size)), "data/{file} is not the generated table");
        for blank in 0..size.cells() {
            let goal = random.board_with_blank_at(size.cells(), blank);
            let oracle = Distances::from(&goal, cols);
            let near = [goal.clone(), neighbours(&goal, cols).remove(0).1];
            for start in near.into_iter().chain(
                (0..size.cells()).map(|blank| random.board_with_blank_at(size.cells(), blank)),
            ) {
                let distance = oracle.of(&start);
                let vector = Vector {
                    table: file,
                    rows: size.rows(),
                    cols,
                    distance: distance.map_or(-1, i16::from),
                    offset: specification::locate(&start, &goal, cols).map(|(section, index)| {
                        64 + section * (3..=size.cells()).product::<usize>() + index
                    }),
                    hint: distance
                        .map(|_| oracle.closer(&start).iter().map(|&(letter, _)| letter).collect()),
                    solution: distance.map(|_| oracle.solutions(&start).remove(0)),
                    start,
                    goal: goal.clone(),
                };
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
