//! The public ways to read one board, with whatever heading it has.

use core::str::FromStr;

use super::{
    board::BoardReader,
    heading::{label_len, size_line},
    shape::shown_size,
    word::Word,
    words::Words,
};
use crate::board::{Board, BoardError, Size};

impl Board {
    /// Reads a board of a known size. [`str::parse`] does the same when the text shows its size, or
    /// the board is 3x3. Sixteen cells in a row are 4x4.
    ///
    /// Cells are run together or parted by spaces, `, ; / |`, dashes, brackets or quotes. The blank
    /// is one of `0 x X . _ - * #`, `-1`, `None`, `null`, an empty cell, or the number of cells. A
    /// label such as `Case 2:` or `board =`, and a line with the size, may come first.
    ///
    /// ```
    /// use tilebase::{Board, Size};
    ///
    /// let board = Board::parse("412503", Size::new(2, 3)?)?;
    /// assert_eq!(board, "start = [[4, 1, 2], [5, None, 3]]".parse()?);
    /// # Ok::<(), tilebase::BoardError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless the text is exactly one board of that size.
    pub fn parse(text: &str, size: Size) -> Result<Self, BoardError> {
        read(text, Some(size))
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        read(text, None)
    }
}

/// What reads as a board is a board, before any part of it is a heading.
fn read(text: &str, size: Option<Size>) -> Result<Board, BoardError> {
    read_cells(text, size).or_else(|error| {
        let text = text.trim_start();
        let label = label_len(split_line(text).0.as_bytes());
        match text.get(label..).filter(|_| label > 0) {
            Some(rest) => read_cells(rest, size).or_else(|error| read_sized(rest, size, error)),
            None => read_sized(text, size, error),
        }
    })
}

/// Reads the board below a size line. `error` stands if `text` begins with no such line.
fn read_sized(text: &str, size: Option<Size>, error: BoardError) -> Result<Board, BoardError> {
    let (line, rest) = split_line(text.trim_start());
    let rest = rest.trim_start();
    let (rows, cols) = size_line(line.as_bytes()).filter(|_| !rest.is_empty()).ok_or(error)?;
    let stated = Size::new(rows, cols).map_err(BoardError::from);
    if size.is_some_and(|size| Ok(size) != stated) {
        return Err(error);
    }
    // The line may instead be the first row of a mistyped grid.
    let width = |line: &str| Words::new(line.as_bytes()).flat_map(Word::run).count();
    let is_row = width(line) == width(split_line(rest).0);
    stated
        .and_then(|size| read_cells(rest, Some(size)))
        .map_err(|below| if is_row { error } else { below })
}

fn read_cells(text: &str, size: Option<Size>) -> Result<Board, BoardError> {
    let words = Words::new(text.as_bytes());
    let size = match size {
        Some(size) => size,
        None => shown_size(words)?.unwrap_or_default(),
    };
    BoardReader { size, restore_zeros: false }.read_only(words)
}

fn split_line(text: &str) -> (&str, &str) {
    text.split_once(['\n', '\r']).unwrap_or((text, ""))
}
