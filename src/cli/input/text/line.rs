//! What one line holds, and what is wrong with it if it holds no record.

use super::{TextReader, moves::without_comment};
use crate::{
    BoardError, Notation,
    cli::{
        failure::Message,
        input::{
            likeness::{is_comment, resembles_board},
            record::{Record, explain},
        },
    },
    spelling::{
        Word, Words,
        chars::{is_ellipsis, is_rule, twins},
    },
};

impl TextReader {
    /// Whether a line that is not a board is passed over.
    pub(super) fn is_skipped(&self, line: &[u8]) -> bool {
        is_rule(line) || Words::new(line).next().is_none() || self.is_remark(line)
    }

    /// Whether text is a comment, and not a mistyped board whose first cell is `#`.
    fn is_remark(&self, text: &[u8]) -> bool {
        let is_board_sized = || {
            let (words, cells) = (Words::new(text), self.size().cells());
            let first = { words }.next().map_or(0, |word| twins(word.text).count());
            // The words of one board all hold as many cells as the first does.
            let is_even = words
                .take(cells / first.max(1))
                .all(|word| self.boards.cells_in(word) == Some(first));
            is_even && [cells, 2 * cells].contains(&self.count_cells(text))
                || first == cells && resembles_board(text, self.size())
        };
        is_comment(text) && !is_board_sized()
    }

    /// A board, perhaps a second, and then moves or nothing.
    #[inline]
    pub(super) fn parse<'a>(&self, text: &'a [u8]) -> Result<Record<'a>, BoardError> {
        let mut words = Words::new(text);
        let mut record = Record { start: self.boards.read(&mut words)?, goal: None, moves: &[] };
        if words.has_only_separators() {
            return Ok(record);
        }
        match self.boards.read(&mut words) {
            Ok(goal) => record.goal = Some(goal),
            Err(error) if self.is_mistyped_goal(text, words) => return Err(error),
            Err(_) => {}
        }
        if words.has_only_separators() {
            return Ok(record);
        }
        let rest = words.rest();
        match words.next() {
            None => {}
            Some(word) if is_comment(word.text) => {}
            Some(_) if self.moves.is_some() => record.moves = without_comment(rest),
            Some(word) => return Err(BoardError::NotACell { found: word.culprit() }),
        }
        Ok(record)
    }

    /// Whether the words after a start, which are no board, were meant as one.
    fn is_mistyped_goal(&self, line: &[u8], after: Words) -> bool {
        let Some(first) = { after }.next() else { return false };
        if is_comment(first.text) {
            return !self.is_remark(after.rest().trim_ascii_start());
        }
        let Some(notation) = self.moves else { return true };
        let size = self.size();
        let cells = after.map_while(|word| Some((word, self.boards.cells_in(word)?)));
        let count: usize = cells.clone().map(|(_, cells)| cells).sum();
        // No list of tiles to move has the blank in it.
        let could_be_tiles =
            notation == Notation::Number && cells.clone().all(|(word, _)| word.number() > Some(0));
        let is_board_sized = count.abs_diff(size.cells()) <= 1
            && !could_be_tiles
            && resembles_board(after.rest(), size);
        let is_larger_board = || {
            let tiles = Words::new(line).map_while(Word::number).take(64);
            let (count, seen) = tiles
                .fold((0, 0_u128), |(count, seen), tile| (count + 1, seen | 1 << tile.min(127)));
            count > size.cells() && seen == (1 << count) - 1
        };
        resembles_board(first.text, size) || is_board_sized || is_larger_board()
    }

    pub(super) fn count_cells(&self, text: &[u8]) -> usize {
        Words::new(text)
            .map(|word| self.boards.cells_in(word).unwrap_or_else(|| twins(word.text).count()))
            .sum()
    }

    #[cold]
    pub(super) fn blame(&self, text: &[u8], error: BoardError) -> Message {
        if is_ellipsis(text) {
            return Message::new("boards were left out here")
                .help("save the array with numpy.savetxt instead of printing it");
        }
        let (mut words, cells) = (Words::new(text), self.size().cells());
        // Moves can be numbers too, so among them only a great many words are a miscount.
        let miscount = self
            .boards
            .miscount(words, 2)
            .filter(|_| self.moves.is_none() || words.count() > cells);
        let has_start = self.boards.read(&mut words).is_ok();
        match (miscount, error) {
            (Some(BoardError::CellCount { found: found @ 1.., .. }), _)
                if found.is_multiple_of(cells) =>
            {
                Message::new("the line has more than two boards")
                    .help("put one board, or a start and its goal, on each line")
            }
            (Some(miscount), _) => explain("", miscount),
            (None, BoardError::NotACell { found }) if has_start && found != '\0' => {
                explain("after the start: ", error)
                    .help("if the line has other columns, pick the board's with --start-col")
            }
            (None, _) => explain(if has_start { "in the goal: " } else { "" }, error),
        }
    }
}
