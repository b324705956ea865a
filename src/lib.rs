//! A tablebase for sliding-tile puzzles: the fewest moves between any start and any goal. Up to 12
//! cells, that is one lookup. Larger boards, up to 64x64, take a search, which is as exact where it
//! can finish, and otherwise gives proved bounds.
//!
//! ```
//! use tilebase::{Board, Order, Tablebase};
//!
//! let tablebase = Tablebase::new();
//! let start: Board = "2 3 4 1 5 x 7 6 8".parse()?;
//! let goal = Board::solved(start.size());
//!
//! assert_eq!(tablebase.distance(&start, &goal)?, Some(19));
//! let solution = tablebase.solve(&start, &goal, Order::default())?.expect("solvable");
//! assert_eq!(solution.to_string(), "ullddrurdllurdruldr");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `Tablebase` is the one type to learn. Ask it about a [`Board`], or about many [`Pairs`] at once,
//! and it finds the table for their size. An unreachable goal is an answer, `None`, and not an error.
//! A `Board` has up to 12 cells, or is 4x4. For any [`Shape`] there is `AnyBoard`, which `search`, `route`,
//! `check` and `sample` take as well.
//!
//! # Features
//!
//! With `default-features = false`, the crate is `no_std` and never allocates. It then has [`Table`],
//! the plain view of one file: the built-in 3x3 table, or the bytes of any other of up to 12 cells.
//! That gives distances, hints, solutions and grades.
//!
//! | feature | adds |
//! |---|---|
//! | `std` | `Tablebase`, boards of more than 12 cells and vector instructions; reading, generating and verifying tables; counting and sampling |
//! | `mmap` | mapping table files, instead of reading them |
//! | `tables-folder` | finding the tables that the command has generated, and generating files as it does |
//! | `parallel` | all cores for batches, hard searches, sampling, generating and verifying |
//! | `reply-pattern` | finding the answer in a model's reply by a regular expression |
//! | `cli` (default) | all of those, and the `tilebase` command |
#![cfg_attr(not(any(feature = "std", test)), no_std)]

// Each module imports only those above it.
mod board;
#[cfg(feature = "std")]
mod prefetch;

mod index;
mod spelling;

mod grading;
mod paths;

mod format;
#[cfg(feature = "std")]
mod generator;
#[cfg(feature = "std")]
mod workers;

#[cfg(feature = "std")]
mod patterns;
#[cfg(feature = "std")]
mod search;

mod batch;
mod storage;

#[cfg(feature = "std")]
mod error;
mod table;

#[cfg(feature = "std")]
mod sample;

#[cfg(feature = "std")]
mod tablebase;

#[cfg(feature = "cli")]
mod cli;

#[cfg(test)]
#[path = "../tests/support/oracle.rs"]
mod oracle;

#[cfg(feature = "std")]
pub use batch::Template;
pub use batch::{BatchError, Pairs, UNREACHABLE};
#[cfg(feature = "std")]
pub use board::AnyBoard;
pub use board::{
    Board, BoardError, Cells, Move, Order, OrderError, Shape, Size, SizeError, SizeMismatch,
    is_solvable,
};
#[cfg(all(feature = "cli", fuzzing))]
#[doc(hidden)]
pub use cli::in_memory::run_alike as __run_alike;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;
#[cfg(feature = "std")]
pub use error::{Error, TableSource};
pub use format::TableError;
#[cfg(feature = "reply-pattern")]
pub use grading::PatternError;
#[cfg(feature = "std")]
pub use grading::{AnswerError, AnswerFormat, Trace};
pub use grading::{Grade, Reason, Verdict};
pub use index::{rank, unrank};
pub use paths::{Hint, Solution};
#[cfg(feature = "std")]
pub use sample::{Distances, DistancesError, Sample};
#[cfg(feature = "std")]
pub use search::Bounds;
#[cfg(feature = "std")]
pub use spelling::names::{NumberedColumns, numbered_columns};
pub use spelling::{Blank, BlankError, Notation, NotationError, Spelling};
pub use table::{SolveError, Table};
#[cfg(feature = "std")]
pub use tablebase::{Detail, Progress, Route, Rubric, Strategy, TableInfo, Tablebase};
