//! Reads one board as the options spell it, and says what is wrong with a text that is none.

use crate::{
    Board, BoardError, Size, SizeError, Spelling,
    cli::failure::{Message, excerpt},
    spelling::{label::label_len, words::Word, words::Words},
};

/// The boards of one run. Under `--column-major` they are still as written, so transposed.
#[derive(Clone)]
pub struct Boards {
    pub reader: BoardReader,
    pub spelling: Spelling,
}

impl Boards {
    pub fn size(&self) -> Size {
        self.reader.size
    }

    #[inline]
    pub fn words<'a>(&'a self, text: &'a [u8]) -> Words<'a> {
        self.spelling.words(text)
    }

    /// Reads a text that holds one board and nothing else.
    #[inline]
    pub fn read_only(&self, text: &[u8]) -> Result<Board, BoardError> {
        self.reader.read_only(self.words(text))
    }

    /// Like [`Boards::read_only`], but the board may have a label.
    #[inline]
    pub fn read_labelled(&self, text: &[u8]) -> Result<Board, BoardError> {
        self.read_only(text).or_else(|error| match label_len(text) {
            0 => Err(error),
            len => self.read_only(&text[len..]),
        })
    }

    /// The cells in `text`, with each character of an unreadable word counted as one.
    pub fn count_cells(&self, text: &[u8]) -> usize {
        let cells_in =
            |word: Word| self.reader.cells_in(word).unwrap_or_else(|| word.run().count());
        self.words(text).map(cells_in).sum()
    }

    /// Whether `text` shows this size, or none.
    pub fn fits_size(&self, text: &[u8]) -> bool {
        shown_size(self.words(text))
            .is_ok_and(|shown| shown.is_none_or(|shown| shown == self.size()))
    }

    /// Why `text`, for which reading gave `error`, is no board, and the option that would help.
    #[cold]
    pub fn blame(&self, subject: &str, text: &[u8], error: BoardError) -> Message {
        const OTHER_SIZE: &str = "for another size, use --size ROWSxCOLS";
        let message = |cause: &dyn std::fmt::Display| Message::new(format!("{subject}{cause}"));
        if let Err(too_large) = shown_size(self.words(text)) {
            return message(&too_large);
        }
        if self.is_spreadsheet_damage(text) {
            let cause =
                format!("a spreadsheet has made {} of the board", excerpt(text.trim_ascii()));
            return message(&cause)
                .help("format the boards as text, enter them again, and save the file anew");
        }
        let help = match error {
            BoardError::NoBlank => {
                "if a spreadsheet dropped a leading 0, use --restore-zeros; otherwise write the blank as 0".into()
            }
            BoardError::NotACell { found: '\0' } => "save the file as UTF-8, or as UTF-16 with a byte order mark".into(),
            BoardError::RowLength { .. } => "a run has one size; set it with --size ROWSxCOLS".into(),
            BoardError::CellCount { size, found } if found < size.cells() => OTHER_SIZE.into(),
            BoardError::CellCount { .. } => {
                format!("if some numbers are ids or labels, pick the board's columns with --start-col; {OTHER_SIZE}")
            }
            _ => match self.likely_blank(text) {
                Some(blank) => format!("if {blank} is the blank, use --blank {blank}"),
                None => return message(&error),
            },
        };
        message(&error).help(help)
    }

    /// The one unknown word or character that, as the blank, would make `text` begin with a board.
    pub fn likely_blank(&self, text: &[u8]) -> Option<String> {
        let cells = self.size().cells();
        let is_tile = |word: &Word| {
            word.number()
                .map_or(word.is_cells(), |tile| tile <= cells as u64 || word.text.len() > 2)
        };
        let is_board = self.reader.read(&mut self.words(text)).is_ok();
        let unknown = self.words(text).find(|word| !is_tile(word)).filter(|_| !is_board)?;
        let makes_board = |blank: &String| {
            blank.parse().is_ok_and(|blank| {
                self.reader.read(&mut Spelling { blank, ..self.spelling }.words(text)).is_ok()
            })
        };
        let blank =
            [unknown.culprit().into(), excerpt(unknown.text)].into_iter().find(makes_board)?;
        // It goes into a command line.
        Some(if blank.chars().all(char::is_alphanumeric) { blank } else { format!("'{blank}'") })
    }
}

/// The board whose rows are the columns of `board`.
pub fn transposed(board: Board) -> Board {
    let written = board.size();
    let size = transposed_size(written);
    Board::from_fn(size, |cell| {
        board.cells()[cell % size.cols() * written.cols() + cell / size.cols()]
    })
}

pub fn transposed_size(size: Size) -> Size {
    Size::new(size.cols(), size.rows()).expect("every size comes in both orientations")
}

#[derive(Clone, Copy)]
pub(crate) struct BoardReader {
    pub size: Size,
    pub any: crate::spelling::board::BoardReader,
}

impl std::ops::Deref for BoardReader {
    type Target = crate::spelling::board::BoardReader;

    fn deref(&self) -> &Self::Target {
        &self.any
    }
}

impl BoardReader {
    #[inline]
    pub fn read(self, words: &mut Words) -> Result<Board, BoardError> {
        self.any.read(words)
    }
}

pub fn shown_size(words: Words) -> Result<Option<Size>, SizeError> {
    let shape = Spelling::default().shape_of(words)?;
    shape.map(|shape| Size::new(shape.rows(), shape.cols())).transpose()
}
