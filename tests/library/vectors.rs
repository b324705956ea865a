//! `data/vectors.json` is what plain search says, and the library agrees with it.

use std::fs;

use serde::Serialize;
use tilebase::{Order, Table};

use crate::{
    board,
    oracle::{Distances, Random, neighbours},
    size, snapshot, specification,
};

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
    for (shape, file) in [("3x3", "3x3.tbl"), ("2x3", "2x3.tbl"), ("3x2", "2x3.tbl")] {
        let (size, bytes) = (size(shape), fs::read(format!("data/{file}")).unwrap());
        let (table, cols) = (Table::from_bytes(&bytes).unwrap(), size.cols());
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
