//! What is wrong with a line, or a grid, that holds no record.

use super::{Label, TextReader, answer::reads_as_answer};
use crate::{
    BoardError,
    cli::{failure::Message, input::skipped::EMPTY_FIELD},
    spelling::chars::is_ellipsis,
};

impl TextReader {
    #[cold]
    pub(super) fn blame(&self, text: &[u8], error: BoardError) -> Message {
        let boards = &self.boards;
        if is_ellipsis(text) {
            return Message::new("boards were left out here")
                .help("save the array with numpy.savetxt instead of printing it");
        }
        if text.trim_ascii() == EMPTY_FIELD {
            return Message::new("the board is missing");
        }
        let mut words = boards.words(text);
        let cells = self.size().cells();
        // Moves can be numbers too, so among them only a great many words are a miscount.
        let miscount = boards
            .reader
            .miscount(words, 2)
            .filter(|_| self.moves.is_none() || words.count() > cells);
        let has_start = boards.reader.read(&mut words).is_ok();
        let rest = words.rest();
        let field = |text| first_field(text).filter(|field| boards.is_spreadsheet_damage(field));
        if let Some(damaged) = field(rest) {
            return boards.blame(if has_start { "in the goal: " } else { "" }, damaged, error);
        }
        if self.moves.is_some_and(|notation| reads_as_answer(text, notation, cells)) {
            let help = "if all that follows the board is one answer, use --whole";
            return Message::new("these moves have no board above them").help(help);
        }
        let is_labelled_goal = Label::of(rest).is_some_and(|label| label.role.is_some());
        match (miscount, error) {
            (Some(BoardError::CellCount { found: found @ 1.., .. }), _) if found.is_multiple_of(cells) && boards.fits_size(text) => {
                Message::new("the line has more than two boards")
                    .help("put one board, or a start and its goal, on each line")
            }
            (Some(miscount), _) => boards.blame("", text, miscount),
            (None, BoardError::NotACell { found }) if has_start && found != '\0' && !is_labelled_goal && !boards.resembles(rest) => {
                Message::new(format!("after the start: {error}"))
                    .help("if the line has other columns, pick the board's with --start-col; to pass over text, use --skip-text")
            }
            (None, _) if has_start => boards.blame("in the goal: ", rest, error),
            (None, _) if self.is_text(text) => Message::new(error).help(self.help_with_text()),
            (None, _) => boards.blame("", text, error),
        }
    }

    /// Whether a line is words, or has them before its board.
    fn is_text(&self, line: &[u8]) -> bool {
        let first = self.boards.words(line).next();
        let begins_with_word =
            first.is_some_and(|word| word.text.len() > 1 && self.boards.is_prose(word.text));
        !self.skip_text
            && self.boards.likely_blank(line).is_none()
            && (begins_with_word || self.boards.is_prose(line))
    }

    fn help_with_text(&self) -> &'static str {
        match self.moves {
            Some(_) => {
                "to pass over text that holds no board, use --skip-text; if all that follows the board is one answer, use --whole"
            }
            None => "to pass over text that holds no board, use --skip-text",
        }
    }
}

fn first_field(text: &[u8]) -> Option<&[u8]> {
    text.split(|byte| b" ,;|\t\"".contains(byte)).find(|field| !field.is_empty())
}
