//! The library, through its public interface.
#![cfg(feature = "std")]

#[path = "../support/oracle.rs"]
mod oracle;
#[path = "../support/snapshot.rs"]
mod snapshot;

mod vectors;

use tilebase::{Board, Size};

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn board(size: Size, cells: &[u8]) -> Board {
    Board::new(size, cells).unwrap()
}
