//! What one line holds: a board, perhaps a second, and then moves or nothing.

use super::{Label, TextReader, answer::without_comment};
use crate::{
    Board, BoardError, Notation,
    cli::input::{names::Role, record::Record, skipped::begins_with_hash},
    spelling::{
        words::Words,
        words::{Break, Word},
    },
};

/// `line` up to its first arrow, which may touch the board before it.
pub fn before_arrow(line: &[u8]) -> &[u8] {
    let arrows = ["->", "=>", "→"].into_iter();
    let first = arrows.filter_map(|arrow| memchr::memmem::find(line, arrow.as_bytes())).min();
    &line[..first.unwrap_or(line.len())]
}

impl TextReader {
    /// `role` is what a label before `text` calls its first board.
    #[inline]
    pub(super) fn parse<'a>(
        &'a self,
        text: &'a [u8],
        role: Option<Role>,
    ) -> Result<Record<'a>, BoardError> {
        if self.moves == Some(Notation::Boards) {
            return self.parse_path(text, role);
        }
        let mut words = self.boards.words(text);
        let mut record =
            Record { start: self.boards.reader.read(&mut words)?, goal: None, moves: &[] };
        if words.has_only_separators() {
            return Ok(record);
        }
        match self.boards.reader.read(&mut words) {
            Ok(goal) => record.goal = Some(goal),
            Err(error) => match self.labelled_partner(&mut words, role)? {
                Some(partner) => record = paired(record.start, role, partner),
                None if self.is_mistyped_goal(text, words) => return Err(error),
                None => {}
            },
        }
        if words.has_only_separators() {
            return Ok(record);
        }
        let rest = words.rest();
        match words.next() {
            None => {}
            Some(word) if begins_with_hash(word.text) => {}
            Some(_) if self.moves.is_some() => record.moves = without_comment(rest),
            Some(_) if self.skip_text && !self.boards.resembles(rest) => {}
            Some(word) => return Err(BoardError::NotACell { found: word.culprit() }),
        }
        Ok(record)
    }

    /// Under `--notation boards`, a second board is part of the answer, unless it is labelled.
    fn parse_path<'a>(
        &'a self,
        text: &'a [u8],
        role: Option<Role>,
    ) -> Result<Record<'a>, BoardError> {
        let head = before_arrow(text);
        let mut words = self.boards.words(head);
        let start = self.boards.reader.read(&mut words)?;
        let record = match self.labelled_partner(&mut words, role)? {
            Some(partner) => paired(start, role, partner),
            None => Record { start, goal: None, moves: &[] },
        };
        let rest = &text[head.len() - words.rest().len()..];
        let is_empty = self.boards.words(rest).next().is_none() || self.boards.is_comment(rest);
        Ok(Record { moves: if is_empty { &[] } else { rest }, ..record })
    }

    /// Reads the board that follows one with this `role`, if a label names it as the other of a pair.
    fn labelled_partner(
        &self,
        words: &mut Words,
        role: Option<Role>,
    ) -> Result<Option<Board>, BoardError> {
        let wanted = if role == Some(Role::Goal) { Role::Start } else { Role::Goal };
        // Most moves have neither a digit nor a spreadsheet's error, and are not worth a look.
        let text = Some(words.rest())
            .filter(|text| text.iter().any(|&byte| byte.is_ascii_digit() || byte == b'#'));
        let Some(label) = text.and_then(Label::of).filter(|label| label.role == Some(wanted))
        else {
            return Ok(None);
        };
        let mut after = *words;
        after.pass_over(label.len);
        let rest = after.rest();
        match self.boards.reader.read(&mut after) {
            Ok(board) => {
                *words = after;
                Ok(Some(board))
            }
            Err(error) if self.boards.looks_damaged(rest) => Err(error),
            Err(_) => Ok(None),
        }
    }

    /// Whether the words after a start, which are no board, were meant as one.
    fn is_mistyped_goal(&self, line: &[u8], after: Words) -> bool {
        let Some(first) = { after }.next() else { return false };
        if begins_with_hash(first.text) {
            let from_hash = after.rest().iter().position(|&byte| byte == b'#').unwrap_or(0);

            return !self.boards.is_comment(&after.rest()[from_hash..]);
        }
        let cells = self.size().cells();
        let Some(notation) = self.moves else {
            // A number after separate cells may be one of them.
            let is_cell = first.is_cells() && first.break_before < Break::Row;
            let is_spread =
                self.boards.words(&line[..line.len() - after.rest().len()]).count() == cells;
            return !self.skip_text
                || is_cell && is_spread
                || self.boards.is_spreadsheet_damage(first.text);
        };
        let more = after.map_while(|word| Some((word, self.boards.reader.cells_in(word)?)));
        let count: usize = more.clone().map(|(_, cells)| cells).sum();
        // No list of tiles to move has the blank in it.
        let could_be_tiles =
            notation == Notation::Number && more.clone().all(|(word, _)| word.number() > Some(0));
        let is_board_sized =
            count.abs_diff(cells) <= 1 && !could_be_tiles && self.boards.resembles(after.rest());
        let is_larger_board = || {
            let tiles = self.boards.words(line).map_while(Word::number).take(64);
            let seen = tiles.clone().fold(0_u128, |seen, tile| seen | 1 << tile.min(127));
            let count = tiles.count();
            count > cells && seen == (1 << count) - 1
        };
        self.boards.resembles(first.text)
            || self.boards.is_spreadsheet_damage(first.text)
            || is_board_sized
            || is_larger_board()
    }
}

/// The record of two boards, of which the first has this `role`.
pub(super) fn paired<'a>(first: Board, role: Option<Role>, second: Board) -> Record<'a> {
    let [start, goal] = if role == Some(Role::Goal) { [second, first] } else { [first, second] };
    Record { start, goal: Some(goal), moves: &[] }
}
