//! `--skip-text`: finds the boards amid text, and passes over the rest.

use super::{Entry, Nature, TextReader, finished};
use crate::{
    cli::input::{
        likeness::{Look, fraction, has_letters},
        lines::Line,
        record::{Record, Step},
        skipped::{EMPTY_FIELD, begins_with_hash},
    },
    spelling::words::Word,
};

impl TextReader {
    /// The board within a line that begins with none, or else the line as text. Gives `None` if it
    /// has a damaged board.
    pub(super) fn amid_text<'a>(&'a self, line: Line<'a>) -> Option<Entry<'a>> {
        let plain = self.without_punctuation(line.text);
        if let Some(Record { start, goal, moves }) = self.find_record(&plain) {
            let moves = super::answer::offset_in(&plain, moves)
                .map_or(&[][..], |at| &line.text[at..at + moves.len()]);
            return Some(finished(line.len, Ok(Record { start, goal, moves })).into());
        }
        let is_damaged = self.boards.resembles(&plain)
            || self.boards.look(line.text) >= Look::Digits && self.is_only_cells(line.text)
            || self.boards.is_spreadsheet_damage(line.text)
            || line.text.trim_ascii() == EMPTY_FIELD;
        (!is_damaged).then_some(Entry { step: Step::Skip(line.len), nature: Nature::Text })
    }

    /// Whether a line has nothing but tiles, unlike a date or a time.
    fn is_only_cells(&self, line: &[u8]) -> bool {
        let cells = self.size().cells() as u64;
        let is_tiles = |word: Word| {
            word.number().is_some_and(|tile| tile <= cells)
                || word.text.iter().all(u8::is_ascii_digit)
        };
        !line.contains(&b'-') && self.boards.words(line).all(is_tiles)
    }

    /// `line` with spaces for the marks that may touch a board, and for fractions, which are none.
    fn without_punctuation(&self, line: &[u8]) -> Vec<u8> {
        let mut plain: Vec<u8> =
            line.iter().map(|&byte| if b":=!<>".contains(&byte) { b' ' } else { byte }).collect();
        let is_sentence = has_letters(line);
        for word in plain.split_mut(|byte| b" ,;\t()[]".contains(byte)) {
            let number = word.strip_suffix(b"s").unwrap_or(word);
            if is_sentence && fraction(number).is_some() && self.boards.read_only(word).is_err() {
                word.fill(b' ');
            } else if let [board @ .., stop @ b'.'] = word
                && self.boards.read_only(board).is_ok()
            {
                *stop = b' ';
            }
        }
        plain
    }

    /// The first record that begins at a word of `line`, and not in the middle of some numbers.
    fn find_record<'a>(&'a self, line: &'a [u8]) -> Option<Record<'a>> {
        let mut words = self.boards.words(line);
        let mut follows_cell = false;
        loop {
            let mut from_here = words;
            let rest = words.rest();
            let word = words.next()?;
            let gap = &rest[..rest.len() - words.rest().len()];
            let stands_apart = !follows_cell
                || word.run_len() == Some(self.size().cells())
                || gap.contains(&b'[')
                || gap.contains(&b'(');
            if stands_apart && word.is_cells() && self.boards.reader.read(&mut from_here).is_ok() {
                let before = &line[..line.len() - rest.len()];
                return self.parse(rest, None).ok().filter(|_| !self.boards.resembles(before));
            }
            follows_cell = word.is_cells();
        }
    }

    /// A grid's row without the text after it.
    pub(super) fn without_remark<'a>(&self, row: &'a [u8]) -> &'a [u8] {
        if !self.skip_text {
            return row;
        }
        let mut words = self.boards.words(row);
        let mut cells = 0;
        while cells < self.size().cols() {
            let Some(more) = words.next().and_then(|word| self.boards.reader.cells_in(word)) else {
                return row;
            };
            cells += more;
        }
        let rest = words.rest();
        let is_remark = words.next().is_some_and(|word| {
            !word.is_cells() || begins_with_hash(word.text) && has_letters(rest)
        });
        if is_remark { &row[..row.len() - rest.len()] } else { row }
    }
}
