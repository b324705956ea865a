//! What the command line says about the input.

use std::{ops::Range, str::FromStr};

use super::boards::{BoardReader, Boards, shown_size, transposed_size};
use crate::{
    Blank, Board, BoardError, Notation, Size, SizeError, Spelling, spelling::label::label_len,
};

#[derive(Clone, Default)]
pub struct Options {
    /// The size, if the options settle it.
    pub size: Option<Size>,
    /// The size of `--table`, which the input may still transpose.
    pub table_size: Option<Size>,
    pub pairs: bool,
    pub restore_zeros: bool,
    pub blank: Blank,
    pub column_major: bool,
    /// Whether the first row names the columns, if the options say.
    pub header: Option<bool>,
    pub skip_text: bool,
    pub keep_going: bool,
    pub explain: bool,
    /// Whether the output repeats the input's own fields.
    pub keep_fields: bool,
    /// Whether the input is the goal, so that one named as such needs no start.
    pub is_goal_file: bool,
    /// The notation of the moves, if records have them.
    pub moves: Option<Notation>,
    /// Whether all that follows the first record is its moves.
    pub whole: bool,
    pub start_col: Option<Column>,
    pub goal_col: Option<Column>,
    pub moves_col: Option<Column>,
}

impl Options {
    /// Turns a size into the one that boards are written in, or back.
    pub fn as_written(&self, size: Size) -> Size {
        if self.column_major { transposed_size(size) } else { size }
    }

    /// The size that `text` shows, as it is written.
    pub fn shown_size(&self, text: &[u8]) -> Result<Option<Size>, SizeError> {
        let shown =
            |text| shown_size(Spelling { blank: self.blank, ..Spelling::default() }.words(text));
        shown(text)?.map_or_else(|| shown(&text[label_len(text)..]), |size| Ok(Some(size)))
    }

    /// The size that boards are written in, if `first_board` is the text of the first.
    pub fn size_for(&self, first_board: &[u8]) -> Result<Size, SizeError> {
        if self.size.is_some() {
            return Ok(self.flat_size());
        }
        Ok(self
            .shown_size(first_board)?
            .filter(|&size| self.allows(size))
            .unwrap_or(self.flat_size()))
    }

    /// Whether boards may be written in this size.
    pub fn allows(&self, size: Size) -> bool {
        match self.size {
            Some(_) => size == self.flat_size(),
            None => self.table_size.is_none_or(|stored| size.stored() == stored),
        }
    }

    /// The size that a board is written in, if it shows none.
    pub fn flat_size(&self) -> Size {
        self.as_written(self.size.or(self.table_size).unwrap_or_default())
    }

    pub fn boards(&self, size: Size) -> Boards {
        let spelling =
            Spelling { blank: self.blank, restore_zeros: self.restore_zeros, column_major: false };
        Boards { reader: BoardReader { size, any: spelling.reader(size.shape()) }, spelling }
    }

    pub fn flat_boards(&self) -> Boards {
        self.boards(self.flat_size())
    }

    /// Whether `text` is one board, of any size that it may have, and nothing else.
    pub fn is_one_board(&self, text: &[u8]) -> bool {
        self.size_for(text).is_ok_and(|size| self.boards(size).read_only(text).is_ok())
    }

    /// Reads a board from the command line.
    pub fn parse(&self, text: &str, size: Size) -> Result<Board, BoardError> {
        let spelling =
            Spelling { blank: self.blank, column_major: self.column_major, restore_zeros: false };
        spelling.parse_goal(text, Some(size.shape()))
    }

    pub fn ignores_goals(&self) -> bool {
        self.goal_col.as_ref().is_some_and(|column| column.name == "none")
    }

    pub fn picks_by_name(&self) -> bool {
        let is_name = |column: &Column| column.numbers.is_none() && column.name != "none";
        [&self.start_col, &self.goal_col, &self.moves_col].into_iter().flatten().any(is_name)
    }

    /// The options for a Markdown table. Columns are counted by their delimiters, so the number 1
    /// belongs to the nothing before its first bar.
    pub fn for_markdown(&self) -> Self {
        let mut options = self.clone();
        for column in [&mut options.start_col, &mut options.goal_col, &mut options.moves_col]
            .into_iter()
            .flatten()
        {
            column.numbers = column
                .numbers
                .take()
                .map(|numbers| numbers.start.saturating_sub(1)..numbers.end.max(2) - 1);
        }
        options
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
