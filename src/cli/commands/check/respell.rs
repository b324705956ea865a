//! `--blank` and `--column-major`, for the boards in an answer.

use crate::{
    AnswerFormat, BatchError, Blank, Board, Pairs, Size,
    cli::input::{Batch, transposed},
};

/// How the input's boards are written.
pub struct Spelling {
    pub blank: Option<Blank>,
    pub column_major: bool,
}

/// A batch whose answers the library can read. Where their boards are transposed, so are its pairs,
/// which changes no distance.
pub struct Respelt {
    size: Size,
    starts: Vec<u8>,
    goals: Vec<u8>,
    pub answers: Vec<String>,
}

impl Spelling {
    pub fn is_usual(&self) -> bool {
        self.blank.is_none() && !self.column_major
    }

    fn as_written(&self, board: Board) -> Board {
        if self.column_major { transposed(board) } else { board }
    }

    pub fn respell(&self, batch: &Batch, format: &AnswerFormat) -> Result<Respelt, BatchError> {
        let size = self.as_written(Board::solved(batch.pairs.size())).size();
        let mut respelt = Respelt { size, starts: vec![], goals: vec![], answers: vec![] };
        for row in 0..batch.pairs.len() {
            let (start, goal) = batch.pairs.get(row)?;
            respelt.starts.extend(self.as_written(start).cells());
            respelt.goals.extend(self.as_written(goal).cells());
            let text = String::from_utf8_lossy(batch.moves.get(row).unwrap_or_default());
            respelt.answers.push(self.with_zeros(&format.answer_in(&text)));
        }
        Ok(respelt)
    }

    /// The text with 0 for the blank, wherever that is no part of a word.
    fn with_zeros(&self, text: &str) -> String {
        let Some(blank) = &self.blank else { return text.into() };
        let blank = String::from_utf8_lossy(blank.as_bytes());
        let mut pieces = text.split(&*blank);
        let mut respelt = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let is_in_word =
                respelt.ends_with(char::is_alphabetic) || piece.starts_with(char::is_alphabetic);
            respelt.extend([if is_in_word { &*blank } else { "0" }, piece]);
        }
        respelt
    }
}

impl Respelt {
    pub fn pairs(&self) -> Result<Pairs<'_>, BatchError> {
        Pairs::new(self.size, &self.starts, &self.goals)
    }
}
