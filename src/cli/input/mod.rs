//! From bytes to records: blocks, then lines and fields, then boards. `docs/input.md` has the rules.
//!
//! Once the [`Detector`] has settled the dialect, a [`Reader`] remembers nothing from one record to the
//! next. So any thread can read from any place where a record begins.

mod batch;
mod columns;
mod delimited;
mod detect;
mod dialect;
mod fields;
mod json;
mod likeness;
pub mod lines;
mod names;
mod options;
mod record;
mod shortcut;
mod source;
mod system;
mod text;

pub use batch::{BATCH_ROWS, Batch, Gathered, OwnFields};
pub use detect::{Detector, Lead};
pub use dialect::{Dialect, Kind, Reader};
pub use fields::Fields;
pub use json::outside_strings;
pub use options::{Column, Options};
pub use record::{Origin, Problem, Record, Step};
pub use shortcut::{Example, Shape, Squeezed};
pub use source::{Block, Source};
