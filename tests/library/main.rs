//! The library, through its public interface.
#![cfg(feature = "std")]

#[path = "../support/oracle.rs"]
mod oracle;
#[path = "../support/reference.rs"]
mod reference;
#[path = "../support/reseal.rs"]
mod reseal;
#[path = "../support/snapshot.rs"]
mod snapshot;

mod answers;
mod batches;
mod boards;
mod distances;
mod dresses;
mod files;
mod grading;
mod index;
mod paths;
mod pattern_sums;
mod replies;
mod sampling;
mod search;
mod specification;
mod spelling;
mod tablebase;
mod vectors;

use tilebase::{Board, Size, Table, Tablebase};

/// Every size of up to 10 cells, in both orientations.
const SMALL_SIZES: [&str; 8] = ["2x2", "2x3", "3x2", "2x4", "4x2", "3x3", "2x5", "5x2"];

fn all_sizes() -> impl Iterator<Item = Size> {
    SMALL_SIZES.into_iter().chain(["3x4", "4x3", "2x6", "6x2"]).map(size)
}

fn parse(text: &str) -> Board {
    text.parse().unwrap()
}

fn file_of(size: Size) -> Vec<u8> {
    let mut file = Vec::new();
    Tablebase::new().generate_stream(size, &mut file).unwrap();
    file
}

fn generated(size: Size) -> Table<'static> {
    Table::from_bytes(file_of(size).leak()).unwrap()
}

/// A tablebase that no table on this machine can reach.
fn alone() -> Tablebase {
    Tablebase::in_folder("no such folder")
}

fn with_file(file: &[u8]) -> Tablebase {
    let mut tablebase = alone();
    tablebase.add_bytes(file.into()).unwrap();
    tablebase
}

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn board(size: Size, cells: &[u8]) -> Board {
    Board::new(size, cells).unwrap()
}
