//! From bytes to records: blocks, then lines and fields, then boards.
//!
//! The [`Sniffer`] tries the readers on the first lines, and settles a [`Dialect`]. From then on a
//! reader remembers nothing from one record to the next, so any thread can read from any place where
//! a record begins. All of them move one [`Cursor`], and ask `classify` what a text is that is no board.

// Each module imports only those above it.
mod cursor;
mod fields;
mod source;

mod backlog;
mod classify;
mod names;
mod notes;
mod record;

mod options;

mod blame;

mod text;

mod columns;

mod json;
mod table;

mod batch;
mod dialect;

mod shortcut;
mod sniffer;

pub use backlog::Backlog;
pub use batch::{BATCH_ROWS, Batch, Gathered, OwnFields, Renamed};
pub use cursor::{Cursor, Problem, Stop, count_lines, line_around};
pub use dialect::Dialect;
pub use fields::Fields;
pub use json::outside_strings;
pub use notes::{Seen, unreachable_note};
pub use options::{Options, Pick, Sizing};
pub use record::{Origin, Record, Step};
pub use shortcut::{Echo, Example, Pace, Shortcut, Squeezed};
pub use sniffer::{Lead, Sniffer};
pub use source::{Block, Source};
pub use table::Delimiter;
