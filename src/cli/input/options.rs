//! What the command line says about the input.

use std::{ops::Range, str::FromStr};

use crate::{
    Notation, Size, SizeError,
    spelling::{BoardReader, shown_size},
};

#[derive(Clone, Default)]
pub struct Options {
    /// The size, if the options settle it.
    pub size: Option<Size>,
    /// The size of `--table`, which the input may still transpose.
    pub table_size: Option<Size>,
    pub pairs: bool,
    pub restore_zeros: bool,
    pub keep_going: bool,
    /// Whether the output repeats the input's own fields.
    pub keep_fields: bool,
    /// The notation of the moves, if records have them.
    pub moves: Option<Notation>,
    pub start_col: Option<Column>,
    pub goal_col: Option<Column>,
    pub moves_col: Option<Column>,
}

impl Options {
    /// The run's size, if `first_board` is the text of its first board.
    pub fn size_for(&self, first_board: &[u8]) -> Result<Size, SizeError> {
        if let Some(size) = self.size {
            return Ok(size);
        }
        let shown = shown_size(first_board)?;
        Ok(match self.table_size {
            Some(stored) => shown.filter(|shown| shown.stored() == stored).unwrap_or(stored),
            None => shown.unwrap_or_default(),
        })
    }

    /// The size of a board that shows no rows.
    pub fn flat_size(&self) -> Size {
        self.size.or(self.table_size).unwrap_or_default()
    }

    pub fn boards(&self, size: Size) -> BoardReader {
        BoardReader { size, restore_zeros: self.restore_zeros }
    }

    pub fn ignores_goals(&self) -> bool {
        self.goal_col.as_ref().is_some_and(|column| column.name == "none")
    }

    /// Whether an option says that the input has columns.
    pub fn picks_columns(&self) -> bool {
        self.start_col.is_some()
            || self.moves_col.is_some()
            || self.goal_col.is_some() && !self.ignores_goals()
    }
}

/// A column's name, its number from 1, or a range of numbers.
#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    /// Counted from 0.
    pub numbers: Option<Range<usize>>,
}

impl FromStr for Column {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let numbers = match (first.parse::<usize>(), last.parse::<usize>()) {
            (Ok(0), Ok(_)) => return Err("columns are numbered from 1"),
            (Ok(first), Ok(last)) if first > last => {
                return Err("a range goes upwards, such as 2-10");
            }
            (Ok(first), Ok(last)) => Some(first - 1..last),
            _ => None,
        };
        Ok(Self { name: text.to_owned(), numbers })
    }
}
