//! What every reader gives.

use std::borrow::Cow;

use super::{cursor::Problem, fields::Fields};
use crate::AnyBoard;

/// What a reader made of the text that it moved the cursor past. Later text never changes it.
pub struct Step<'a> {
    pub origin: Origin<'a>,
    pub record: Result<Record<'a>, Problem>,
}

/// One question from the input.
#[derive(Clone)]
pub struct Record<'a> {
    pub start: AnyBoard,
    /// It has the start's shape.
    pub goal: Option<AnyBoard>,
    /// `None` if there is no answer at all, or the command reads none.
    pub moves: Option<Cow<'a, [u8]>>,
}

impl Record<'_> {
    pub fn new(start: AnyBoard, goal: Option<AnyBoard>) -> Self {
        Self { start, goal, moves: None }
    }
}

/// A record as the user wrote it, for output that keeps their fields.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Text,
    /// `raw` has no line ending.
    Row {
        raw: &'a [u8],
        values: &'a Fields,
    },
    Object {
        /// Empty if the object could not be parsed.
        raw: &'a [u8],
        names: &'a Fields,
        /// In the order of the first record's names.
        values: &'a Fields,
        /// A name that the first record does not have.
        stranger: Option<&'a [u8]>,
    },
}
