//! JSON: objects with named members, and lists of boards that text cannot take line by line.

mod framing;
mod lists;
mod members;
mod objects;
mod sniff;

pub use framing::{Framing, outside_strings};
pub use lists::Lists;
pub use objects::{ObjectReader, Objects};
pub use sniff::sniff;
