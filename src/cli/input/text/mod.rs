//! Plain text: a board or a pair on a line, or a grid over several, each perhaps with a heading.

// Each module imports only those above it.
mod label;
mod line;

mod amid;
mod grid;

mod entry;

mod answer;

mod reader;

pub use entry::{Entry, Item};
pub use label::Label;
pub use line::{Syntax, record_in};
pub use reader::{TextReader, boards_amid};
