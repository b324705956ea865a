//! From bytes to records: blocks, then lines and fields, then boards.
//!
//! Once the [`Detector`] has settled the dialect, a [`Reader`] remembers nothing from one record to the
//! next. So any thread can read from any place where a record begins.
//!
//! Each of the five rules of `docs/input.md` has one home:
//!
//! | rule | where |
//! |---|---|
//! | 1. A flag is never overruled | `columns/given.rs` |
//! | 2. Names go before values | `columns/roles.rs`, with the names in `names.rs` |
//! | 3. A damaged board is a bad record | `likeness.rs` |
//! | 4. Every row is accounted for | `skipped.rs`, and `detect/header.rs` for the first row |
//! | 5. A guess is said aloud | `notes.rs` |

mod backlog;
mod batch;
mod boards;
mod columns;
mod delimited;
mod detect;
mod dialect;
mod explain;
mod fields;
mod json;
mod likeness;
pub mod lines;
mod names;
mod notes;
mod options;
mod record;
mod sheet;
mod shortcut;
mod skipped;
mod source;
mod text;

pub use backlog::Backlog;
pub use batch::{BATCH_ROWS, Batch, Gathered, OwnFields, Renamed};
pub use columns::Columns;
pub use detect::{Detector, Lead};
pub use dialect::{Dialect, Kind, Reader};
pub use fields::Fields;
pub use json::outside_strings;
pub use notes::{Seen, unreachable_note};
pub use options::{Column, Options};
pub use record::{Origin, Problem, Record, Step};
pub use shortcut::{Echo, Example, Pace, Shortcut, Squeezed};
pub use source::{Block, Source};
