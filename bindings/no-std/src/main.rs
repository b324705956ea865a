//! A program that uses tilebase with neither `std` nor an allocator: `cargo run` tries it.
//!
//! It stops building if either creeps in. `std` brings a second panic handler, and `alloc` needs
//! a global allocator, which is not here.
#![no_std]
#![no_main]

mod host;

use tilebase::{BatchError, Board, Move, Order, Size, Table, TableError, UNREACHABLE};

const TWO_BY_THREE: &[u8] = include_bytes!("../../../data/2x3.tbl");

fn run() {
    parses_boards();
    builtin_table_gives_distances();
    opens_the_bytes_of_another_table();
    refuses_damaged_bytes();
    answers_a_batch();
    hints_and_solves();
}

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn parses_boards() {
    assert_eq!(board("[[4, 1, 2], [5, None, 3]]").cells(), [4, 1, 2, 5, 0, 3]);
    assert!("123455780".parse::<Board>().is_err());
}

fn builtin_table_gives_distances() {
    let table = Table::builtin();
    assert_eq!(table.distance(&board("13524678."), &board("46758123.")), Ok(Some(22)));
    assert_eq!(table.distance(&board("213456780"), &board("123456780")), Ok(None));
}

fn opens_the_bytes_of_another_table() {
    let table = Table::from_bytes(TWO_BY_THREE).unwrap();
    assert_eq!(table.distance(&board("4 1 2/5 0 3"), &board("1 2 3/4 5 0")), Ok(Some(5)));
}

fn refuses_damaged_bytes() {
    let mut bytes = [0; TWO_BY_THREE.len()];
    bytes.copy_from_slice(TWO_BY_THREE);
    bytes[100] ^= 1;
    assert!(matches!(Table::from_bytes(&bytes), Err(TableError::DamagedBlock { .. })));
}

fn answers_a_batch() {
    let goal = Board::solved(Size::default());
    let starts = [[2, 3, 4, 1, 5, 0, 7, 6, 8], [2, 1, 3, 4, 5, 6, 7, 8, 0], [0; 9]];
    let mut distances = [0; 3];
    let outcome = Table::builtin().distances(
        goal.size(),
        starts.as_flattened(),
        goal.cells(),
        &mut distances,
    );
    assert!(matches!(outcome, Err(BatchError::Start { row: 2, .. })));
    assert_eq!(distances[..2], [19, UNREACHABLE]);
}

fn hints_and_solves() {
    let (table, start, goal) = (Table::builtin(), board("123405786"), board("123456780"));
    let hint = table.hint(&start, &goal, Order::default()).unwrap().unwrap();
    assert_eq!(hint.moves(), [Move::Right]);
    let solution = table.solve(&start, &goal, Order::default()).unwrap().unwrap();
    assert_eq!(solution.moves(), [Move::Right, Move::Down]);
}
