//! The public ways to read one board, with whatever heading it has.

use core::{fmt, str::FromStr};

use super::{
    board::BoardReader,
    chars::split_line,
    label::label_len,
    shape::{SizeLine, written_shape},
    words::{Word, Words},
};
#[cfg(feature = "std")]
use crate::board::AnyBoard;
use crate::board::{Board, BoardError, Cells, Shape, Size, SizeError};

/// How boards are written. The default reads every usual spelling, row by row.
///
/// Cells are run together or parted by spaces, `, ; / |`, dashes, brackets or quotes. The blank is
/// one of `0 x X . _ - * #`, `-1`, `None`, `null`, an empty cell, a gap in aligned columns, or the
/// number of cells. A label such as `Case 2:` or `board =`, and a line with the size, may come first.
///
/// ```
/// use tilebase::{Board, Spelling};
///
/// let spelling = Spelling { blank: "E".parse()?, column_major: true, ..Spelling::default() };
/// let board: Board = spelling.parse("Start: 4 5/1 e/2 3", None)?;
/// assert_eq!(format!("{board:#}"), "4 1 2/5 0 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spelling {
    /// One more spelling of the blank.
    pub blank: Blank,
    /// Whether boards are written column by column.
    pub column_major: bool,
    /// Whether a number that is one digit short has lost its leading zero, as in a spreadsheet.
    pub restore_zeros: bool,
}

impl Spelling {
    /// Reads a board of this shape; or else of the [shape shown](Self::shown_shape), or 3x3.
    ///
    /// # Errors
    ///
    /// Unless the text is exactly one such board, and `B` can have its shape.
    pub fn parse<B: Cells>(&self, text: &str, shape: Option<Shape>) -> Result<B, BoardError> {
        // What reads as a board is a board, before any part of it is a heading.
        let text = text.as_bytes();
        let rest = after_label(text).unwrap_or(text);
        let board = self.parse_cells(text, shape).or_else(|_| self.parse_cells(rest, shape));
        board.or_else(|error| self.parse_sized(rest, shape).unwrap_or(Err(error)))
    }

    /// Like [`Spelling::parse`], but the text may name the goal: `ordered`, `blank-first` or `spiral`.
    ///
    /// # Errors
    ///
    /// As for [`Spelling::parse`].
    #[cfg(feature = "std")]
    pub fn parse_goal<B: Cells>(&self, text: &str, shape: Option<Shape>) -> Result<B, BoardError> {
        let Some(NamedGoal(goal)) = NamedGoal::of(text.as_bytes()) else {
            return self.parse(text, shape);
        };
        B::from_tiles(shape.unwrap_or_default(), goal(shape.unwrap_or_default()).cells())
    }

    /// The shape of the first board in a text, if it shows one: by its rows, or by having the tiles
    /// of a square board other than 3x3.
    ///
    /// # Errors
    ///
    /// If that shape is too large.
    pub fn shown_shape(&self, text: impl AsRef<[u8]>) -> Result<Option<Shape>, SizeError> {
        let text = text.as_ref();
        let mut texts = [text].into_iter().chain(after_label(text));
        texts.find_map(|text| self.shape_of(self.words(text)).transpose()).transpose()
    }

    /// The shape of the board that `words` begin with, if they show one.
    pub(crate) fn shape_of(&self, words: Words) -> Result<Option<Shape>, SizeError> {
        let shape = written_shape(words).map(|(rows, cols)| Shape::new(rows, cols));
        Ok(shape.transpose()?.map(|shape| self.as_written(shape)))
    }

    /// Turns a shape into the one that boards are written in, or back.
    #[inline]
    pub(crate) fn as_written(&self, shape: Shape) -> Shape {
        if self.column_major { shape.transposed() } else { shape }
    }

    #[inline]
    pub(crate) fn words<'a>(&'a self, text: &'a [u8]) -> Words<'a> {
        Words::with_blank(text, self.blank.as_bytes())
    }

    #[inline]
    pub(crate) fn reader(&self, shape: Shape) -> BoardReader {
        let (Self { column_major, restore_zeros, .. }, written) = (*self, self.as_written(shape));
        BoardReader { written, column_major, restore_zeros, count_is_blank: true }
    }

    fn parse_cells<B: Cells>(&self, text: &[u8], shape: Option<Shape>) -> Result<B, BoardError> {
        let words = self.words(text);
        let shape = if shape.is_some() { shape } else { self.shape_of(words)? };
        self.reader(shape.unwrap_or_default()).read_only(words)
    }

    /// Reads the board below a size line, if `text` begins with one.
    fn parse_sized<B: Cells>(
        &self,
        text: &[u8],
        shape: Option<Shape>,
    ) -> Option<Result<B, BoardError>> {
        let (line, rest) = split_line(text.trim_ascii_start());
        let stated = SizeLine::of(line).filter(|_| !rest.trim_ascii().is_empty())?;
        let stated =
            Some(stated.shape()).filter(|&stated| shape.is_none_or(|it| Ok(it) == stated))?;
        let board = stated.map_err(Into::into).and_then(|it| self.parse_cells(rest, Some(it)));
        // The line may instead be the first row of a mistyped grid.
        let width = |line| self.words(line).flat_map(Word::run).count();
        (board.is_ok() || width(line) != width(split_line(rest.trim_ascii_start()).0))
            .then_some(board)
    }
}

/// What follows the label that `text` begins with, if it has one.
fn after_label(text: &[u8]) -> Option<&[u8]> {
    let text = text.trim_ascii_start();
    let len = label_len(split_line(text).0);
    (len > 0).then(|| &text[len..])
}

/// A user's own spelling of the blank, such as `E` or `empty`, in any letter case. The default is none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Blank {
    bytes: [u8; Self::MAX_LEN],
    len: u8,
}

impl Blank {
    const MAX_LEN: usize = 32;

    #[inline]
    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }

    /// The spelling, which is empty if there is none.
    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).expect("it was made from a string")
    }

    /// The tile of this shape that is spelt the same, if any. No board can then be read.
    pub fn as_tile(&self, shape: Shape) -> Option<usize> {
        self.as_str().parse().ok().filter(|tile| (1..shape.cells()).contains(tile))
    }
}

impl FromStr for Blank {
    type Err = BlankError;

    fn from_str(text: &str) -> Result<Self, BlankError> {
        let text = text.as_bytes();
        let word = Words::new(text).next().filter(|word| word.text == text).ok_or(BlankError)?;
        let mut bytes = [0; Self::MAX_LEN];
        bytes.get_mut(..text.len()).ok_or(BlankError)?.copy_from_slice(word.text);
        Ok(Self { bytes, len: text.len() as u8 })
    }
}

impl fmt::Debug for Blank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Blank").field(&self.as_str()).finish()
    }
}

/// A text cannot be a [`Blank`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BlankError;

impl fmt::Display for BlankError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a blank is one short word, with no space, comma, slash, bracket or quote")
    }
}

impl core::error::Error for BlankError {}

/// A goal that has a name, and so every size.
#[cfg(feature = "std")]
#[derive(Clone, Copy)]
pub(crate) struct NamedGoal(pub fn(Shape) -> AnyBoard);

#[cfg(feature = "std")]
impl NamedGoal {
    /// The goal that `text` names, after a label or alone.
    pub fn of(text: &[u8]) -> Option<Self> {
        let name = Words::new(after_label(text).unwrap_or(text)).only()?.text;
        match name.strip_suffix(b".").unwrap_or(name).to_ascii_lowercase().as_slice() {
            b"ordered" => Some(Self(AnyBoard::solved)),
            b"blank-first" | b"blank_first" => Some(Self(AnyBoard::blank_first)),
            b"spiral" => Some(Self(AnyBoard::spiral)),
            _ => None,
        }
    }
}

impl Board {
    /// Reads a board of a known size, in any usual [`Spelling`]. [`str::parse`] does the same when
    /// the text shows its size, or the board is 3x3.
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
        Spelling::default().parse(text, Some(size.shape()))
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Spelling::default().parse(text, None)
    }
}

#[cfg(feature = "std")]
impl FromStr for AnyBoard {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Spelling::default().parse(text, None)
    }
}
