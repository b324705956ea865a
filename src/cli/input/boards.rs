//! Reads one board as the options spell it, and says what a text is that is none, and why.

use super::{
    classify::{Class, classify, has_digit},
    record::EitherBoard,
};
use crate::{
    BoardError, Shape, Spelling,
    cli::failure::{Message, excerpt},
    spelling::{
        NamedGoal,
        board::BoardReader,
        label::label_len,
        words::{Word, Words},
    },
};

pub const OTHER_SIZE: &str =
    "for another size, use --size ROWSxCOLS; if it differs between records, --size any";

/// How the boards of a run are spelt, and what is known of their size.
#[derive(Clone, Copy)]
pub struct Boards {
    pub spelling: Spelling,
    pub size: Sizing,
    /// Whether the number of cells may be the blank.
    pub count_is_blank: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sizing {
    /// The first record will settle it.
    #[default]
    Open,
    /// The same, but only between the two orientations of `--table`.
    OfTable(Shape),
    Fixed(Shape),
    /// Each record has its own.
    Any,
}

impl Boards {
    /// The shape of every board, if they have one yet.
    #[inline]
    pub fn shape(&self) -> Option<Shape> {
        if let Sizing::Fixed(shape) = self.size { Some(shape) } else { None }
    }

    /// The shape of a board that shows none.
    pub fn default_shape(&self) -> Shape {
        match self.size {
            Sizing::Fixed(shape) | Sizing::OfTable(shape) => shape,
            Sizing::Open | Sizing::Any => Shape::default(),
        }
    }

    pub fn allows(&self, shape: Shape) -> bool {
        match self.size {
            Sizing::Fixed(fixed) => shape == fixed,
            Sizing::OfTable(table) => shape.stored() == table.stored(),
            Sizing::Open | Sizing::Any => true,
        }
    }

    /// Whether this many cells, with nothing to show their rows, may be a board.
    pub fn may_have(&self, cells: usize) -> bool {
        let square = Shape::new(cells.isqrt(), cells.isqrt());
        cells == self.default_shape().cells()
            || square.is_ok_and(|it| it.cells() == cells && it.rows() > 3 && self.allows(it))
    }

    /// The shape in which the board that `text` begins with is read.
    #[inline]
    pub fn shape_for(&self, text: &[u8]) -> Shape {
        self.shape()
            .unwrap_or_else(|| self.shape_shown(self.spelling.shown_shape(text).ok().flatten()))
    }

    /// The shape in which a board is read that shows this one, or none.
    pub fn shape_shown(&self, shown: Option<Shape>) -> Shape {
        shown.filter(|&shown| self.allows(shown)).unwrap_or(self.default_shape())
    }

    pub fn of_shape(&self, shape: Shape) -> Self {
        Self { size: Sizing::Fixed(shape), ..*self }
    }

    /// The boards of a run whose first has this shape.
    pub fn settled(&self, shape: Shape) -> Self {
        if self.size == Sizing::Any { *self } else { self.of_shape(shape) }
    }

    #[inline]
    pub fn words<'a>(&'a self, text: &'a [u8]) -> Words<'a> {
        self.spelling.words(text)
    }

    #[inline]
    pub fn reader(&self, shape: Shape) -> BoardReader {
        BoardReader { count_is_blank: self.count_is_blank, ..self.spelling.reader(shape) }
    }

    /// Reads a text that holds one board, perhaps with a label, and nothing else.
    #[inline]
    pub fn read(&self, text: &[u8]) -> Result<EitherBoard, BoardError> {
        self.read_as(text, self.shape_for(text))
    }

    /// The same for a goal, which may be a named one.
    #[inline]
    pub fn read_goal(&self, text: &[u8], shape: Shape) -> Result<EitherBoard, BoardError> {
        self.read_as(text, shape).or_else(|error| NamedGoal::of(text).ok_or(error)?.board(shape))
    }

    #[inline]
    fn read_as(&self, text: &[u8], shape: Shape) -> Result<EitherBoard, BoardError> {
        let reader = self.reader(shape);
        reader.read_only(self.words(text)).or_else(|error| match label_len(text) {
            0 => Err(error),
            len => reader.read_only(self.words(&text[len..])),
        })
    }

    pub fn classify(&self, text: &[u8]) -> Class {
        let has_tiles = has_digit(text);
        let shape = if has_tiles { self.shape_for(text) } else { self.default_shape() };
        match has_tiles && self.read_as(text, shape).is_ok() {
            true => Class::Board,
            false => classify(self.words(text), self.reader(shape)),
        }
    }

    /// Why `text`, for which reading gave `error`, is no board, and the option that would help.
    #[cold]
    pub fn blame(&self, subject: &str, text: &[u8], error: BoardError) -> Message {
        let message = |cause: &dyn std::fmt::Display| Message::new(format!("{subject}{cause}"));
        let (shape, shown) = (self.shape_for(text), self.spelling.shown_shape(text));
        match (shown, self.classify(text)) {
            (Err(too_large), _) => return message(&too_large),
            (Ok(Some(other)), _) if other != shape && self.read_as(text, other).is_ok() => {
                return message(&format!("found a {other} board among {shape} ones"))
                    .help(OTHER_SIZE);
            }
            (_, Class::Missing) => return message(&"the board is missing"),
            (_, Class::Spreadsheet) => {
                let cause =
                    format!("a spreadsheet has made {} of the board", excerpt(text.trim_ascii()));
                let help = "format the boards as text, enter them again, and save the file anew";
                return message(&cause).help(help);
            }
            _ => {}
        }
        let help = match error {
            BoardError::NoBlank => {
                "if a spreadsheet dropped a leading 0, use --restore-zeros; otherwise write the blank as 0".into()
            }
            BoardError::NotACell { found: '\0' } => "save the file as UTF-8, or as UTF-16 with a byte order mark".into(),
            BoardError::CellCount { size, found } if found > size.cells() => {
                format!("if some numbers are ids or labels, pick the board's columns with --start-col; {OTHER_SIZE}")
            }
            BoardError::CellCount { .. } | BoardError::RowLength { .. } => OTHER_SIZE.into(),
            _ => match self.likely_blank(text) {
                Some(blank) => format!("if {blank} is the blank, use --blank {blank}"),
                None => return message(&error),
            },
        };
        message(&error).help(help)
    }

    /// The one word or character that, as the blank, would make `text` begin with a board.
    fn likely_blank(&self, text: &[u8]) -> Option<String> {
        let shape = self.shape_for(text);
        let begins_with_board = |spelling: Spelling| {
            self.reader(shape).read::<EitherBoard>(&mut spelling.words(text)).is_ok()
        };
        let is_tile = |word: &Word| {
            let is_tile = |tile| tile <= shape.cells() as u64 || word.text.len() > 2;
            word.number().map_or(word.is_cells(), is_tile)
        };
        let unknown = self.words(text).find(|word| !is_tile(word));
        let unknown = unknown.into_iter().flat_map(|it| [it.culprit().into(), excerpt(it.text)]);
        let makes_board = |blank: &String| {
            blank.parse().is_ok_and(|blank| begins_with_board(Spelling { blank, ..self.spelling }))
        };
        let blank = unknown.chain([shape.cells().to_string()]).find(makes_board);
        let blank = blank.filter(|_| !begins_with_board(self.spelling))?;
        // It goes into a command line.
        Some(if blank.chars().all(char::is_alphanumeric) { blank } else { format!("'{blank}'") })
    }
}
