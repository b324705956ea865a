//! `data/vectors.json` is what plain search says, and the library agrees with it.

use std::fs;

use serde::Serialize;
use tilebase::{Order, Table};

use crate::{
    board,
    oracle::{Distances, Random, neighbours},
    size, snapshot,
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

/// Steps 1 to 5 of `docs/format.md`, to the letter.
fn offset(start: &[u8], goal: &[u8], cols: usize, homes: &[usize]) -> usize {
    type Grid = Vec<Vec<u8>>;
    let transpose = |grid: &mut Grid| {
        *grid = (0..grid[0].len()).map(|c| grid.iter().map(|row| row[c]).collect()).collect()
    };
    let blank = |grid: &Grid| grid.concat().iter().position(|&tile| tile == 0).unwrap();
    let mut grids: [Grid; 2] =
        [start, goal].map(|cells| cells.chunks(cols).map(<[u8]>::to_vec).collect());
    if grids[1].len() > cols {
        grids.iter_mut().for_each(transpose);
    }
    let (rows, cols) = (grids[1].len(), grids[1][0].len());
    if 2 * (blank(&grids[1]) / cols) + 1 < rows {
        grids.iter_mut().for_each(|grid| grid.reverse());
    }
    if 2 * (blank(&grids[1]) % cols) + 1 < cols {
        grids.iter_mut().flatten().for_each(|row| row.reverse());
    }
    if rows == cols && blank(&grids[1]) / cols < blank(&grids[1]) % cols {
        grids.iter_mut().for_each(transpose);
    }
    let section = homes.iter().position(|&home| home == blank(&grids[1])).unwrap();
    let [tiles, goal_tiles] = [0, 1].map(|which| {
        grids[which].concat().into_iter().filter(|&tile| tile != 0).collect::<Vec<_>>()
    });
    let names: Vec<_> =
        tiles.iter().map(|tile| goal_tiles.iter().position(|other| other == tile)).collect();
    let (n, factorial) = (start.len(), |n: usize| (1..=n).product::<usize>());
    let digit = |i: usize| names[i..].iter().filter(|&&later| later < names[i]).count();
    let rank: usize = (0..n - 1).map(|i| digit(i) * factorial(n - 2 - i)).sum();
    64 + section * factorial(n) / 2 + blank(&grids[0]) * factorial(n - 1) / 2 + rank / 2
}

#[test]
fn the_vectors_are_what_plain_search_and_the_library_say() {
    let mut lines = Vec::new();
    let mut random = Random(6);
    for (shape, file, homes) in [
        ("3x3", "3x3.tbl", &[8, 7, 4][..]),
        ("2x3", "2x3.tbl", &[5, 4]),
        ("3x2", "2x3.tbl", &[5, 4]),
    ] {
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
                    offset: distance.map(|_| offset(&start, &goal, cols, homes)),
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
