//! Rule 4: the lines that are passed over in silence. Any other is answered or refused.

use super::{
    boards::Boards,
    fields::Fields,
    likeness::{Look, has_letters, is_overflow, is_spreadsheet_error, number},
};
use crate::spelling::chars::{is_rule, twins};

/// How Python and R write an empty field that has a row to itself.
pub const EMPTY_FIELD: &[u8] = b"\"\"";

pub fn begins_with_hash(line: &[u8]) -> bool {
    twins(line).find(|twin| !twin.is_ascii_whitespace()) == Some(b'#')
}

impl Boards {
    /// Whether a line of text, which is no board, is empty, a rule or a comment.
    pub fn skips_line(&self, line: &[u8]) -> bool {
        if is_rule(line) || self.words(line).next().is_none() {
            // `""` and `####,####` are rows of a spreadsheet.
            let mut fields = line.split(|byte| b",;\t".contains(byte));
            let is_row = line.trim_ascii() == EMPTY_FIELD
                || fields.clone().count() > 1 && fields.any(is_overflow);
            return !is_row;
        }
        self.is_comment(line)
    }

    /// Whether text is a comment, and not a damaged board that begins with `#`.
    pub fn is_comment(&self, text: &[u8]) -> bool {
        begins_with_hash(text)
            && !self.has_cells_of_board(text)
            && !self.begins_with_damage(text)
            && !self.has_hash_id(text)
    }

    /// Whether text is like `#1,425730168`, which is a row with its id.
    fn has_hash_id(&self, text: &[u8]) -> bool {
        let Some(end) = text.iter().position(|byte| b",;|\t".contains(byte)) else { return false };
        let (id, rest) = text.split_at(end);
        let is_id = matches!(id, [b'#', digits @ ..] if number(digits).is_some() && !digits.starts_with(b" "));
        is_id && !self.resembles(id) && self.looks_damaged(&rest[1..])
    }

    fn has_cells_of_board(&self, text: &[u8]) -> bool {
        let cells = self.size().cells();
        let first = self.words(text).next().map_or(0, |word| word.run().count());
        // The words of one board all hold as many cells as the first does.
        let mut words = self.words(text).take(cells / first.max(1));
        let is_even = words.all(|word| self.reader.cells_in(word) == Some(first));
        is_even && [cells, 2 * cells].contains(&self.count_cells(text))
            || first == cells && self.resembles(text)
    }

    fn begins_with_damage(&self, text: &[u8]) -> bool {
        let text = text.trim_ascii();
        let end = text.iter().position(|byte| b" ,;|\t\"".contains(byte)).unwrap_or(text.len());
        let (first, rest) = text.split_at(end);
        // `#### Week 2` is a heading.
        is_spreadsheet_error(first) || is_overflow(first) && !has_letters(rest)
    }

    /// Whether a row, which has no good start, of a table `width` wide is empty, a rule or a comment.
    pub fn skips_row(&self, raw: &[u8], fields: &Fields, width: usize) -> bool {
        if is_rule(raw) {
            // A spreadsheet writes every field of a row, so fewer are a rule that somebody typed.
            let is_too_long = width == 1 && raw.len() > self.size().cells();
            let is_overflowing =
                fields.len() >= width && fields.iter().any(is_overflow) && !is_too_long;
            return raw.trim_ascii() != EMPTY_FIELD && !is_overflowing;
        }
        let first = fields.get(0).trim_ascii();
        // `#2,oops` is a row with its id, but `# a, b` and a padded `#note,,` are comments.
        let is_row = !first.starts_with(b"# ")
            && fields.len() > 1
            && (!has_letters(first) || fields.len() >= width && fields.used_len() > 1);
        let is_damaged = |field: &[u8]| self.look(field) >= Look::Altered && !is_overflow(field);
        begins_with_hash(first) && !is_row && !self.resembles(raw) && !fields.iter().any(is_damaged)
    }
}
