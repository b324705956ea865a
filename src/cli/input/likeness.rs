//! Rule 3: what a text looks like. A damaged board is an error, where a title or a note is not.

use super::boards::Boards;
use crate::spelling::{
    MIN_CELLS,
    chars::{is_letter, spells, twins},
    words::Word,
};

/// How much a field looks like a board, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Look {
    /// A word, a sentence or a small number.
    Other,
    /// Nothing, in the spelling of some data library.
    Missing,
    /// Nearly the digits of a board. It may be one that was cut short, or an id or a date.
    Digits,
    /// What a spreadsheet makes of a board, most of a list of cells, or a board behind a label.
    Altered,
    /// All the tiles of a board but at most one.
    Mistyped,
    Board,
}

impl Boards {
    pub fn look(&self, field: &[u8]) -> Look {
        if self.read_only(field).is_ok() {
            return Look::Board;
        }
        if is_missing(field) {
            return Look::Missing;
        }
        if self.is_spreadsheet_damage(field) || self.read_labelled(field).is_ok() {
            return Look::Altered;
        }
        let words = self.words(field);
        let unreadable = words.filter(|word| !word.is_cells()).count();
        // One cell can be any word, such as `NaN`.
        let is_list = unreadable <= 1 && words.count() > 2;
        if !is_list && twins(field).filter(|&twin| is_letter(twin)).count() > 2 {
            return Look::Other;
        }
        let cells = self.size().cells();
        let has_length =
            twins(field).filter(u8::is_ascii_digit).count() >= (cells - 2).max(MIN_CELLS - 1);
        let has_most_tiles = unreadable == 0 && 3 * self.tiles_in(field) >= 2 * cells;
        match fraction(field) {
            // As a board, `0.1234567` would have two blanks.
            Some(..1.0) => Look::Other,
            _ if has_length && self.resembles(field) => Look::Mistyped,
            Some(_) => Look::Other,
            None if has_most_tiles && is_list => Look::Altered,
            None if has_most_tiles || has_length => Look::Digits,
            None => Look::Other,
        }
    }

    /// Whether a text that stands where a board should is a damaged one, and not just words.
    pub fn looks_damaged(&self, text: &[u8]) -> bool {
        self.look(text) >= Look::Digits || self.resembles(text)
    }

    /// Whether `text` has all the tiles of a board but at most one, whatever else it has.
    pub fn resembles(&self, text: &[u8]) -> bool {
        self.tiles_in(text) + 1 >= self.size().cells()
    }

    /// The most different tiles that `text` has in one place.
    fn tiles_in(&self, text: &[u8]) -> usize {
        let size = self.size();
        let bit = |tile: u64| if tile <= size.cells() as u64 { 1_u32 << tile } else { 0 };
        let tiles = |run: &[Option<u8>]| {
            run.iter().flatten().fold(0, |tiles, &tile| tiles | bit(tile.into()))
        };
        // Cells and rows can be spread over the whole text. A longer run has to be a board by itself.
        let mut spread = 0;
        let mut most_in_run = 0;
        for word in self.words(text) {
            if let Some(tile) = word.number().filter(|&tile| bit(tile) != 0) {
                spread |= bit(tile);
                continue;
            }
            let word: Vec<_> = word.run().collect();
            if word.len() == size.cols() {
                spread |= tiles(&word);
            }
            let runs = word.split(Option::is_none).chain([&word[..]]);
            let counts =
                runs.filter(|run| run.len() <= size.cells() + 2).map(|run| tiles(run).count_ones());
            most_in_run = counts.fold(most_in_run, u32::max);
        }
        most_in_run.max(spread.count_ones()) as usize
    }

    /// Whether `field` is like `#REF!`, `########` or `1.24E+08`.
    pub fn is_spreadsheet_damage(&self, field: &[u8]) -> bool {
        let field = field.trim_ascii();
        let has_exponent = field.first().is_some_and(u8::is_ascii_digit)
            && field.iter().any(|byte| b"eE".contains(byte));
        let value = || number(String::from_utf8_lossy(field).replace(',', ".").as_bytes());
        // A board may have lost its leading zero too.
        let is_rounded =
            has_exponent && value() >= Some(10_f64.powi(self.size().cells() as i32 - 2));
        is_spreadsheet_error(field) || is_overflow(field) || is_rounded
    }

    /// Whether `line` is words, with nothing in it that resembles a board.
    pub fn is_prose(&self, line: &[u8]) -> bool {
        let letters = |word: &Word| twins(word.text).filter(|&twin| is_letter(twin)).count();
        let is_name = |word: &Word| {
            word.number().is_none()
                && letters(word) >= twins(word.text).filter(u8::is_ascii_digit).count().max(1)
        };
        let names = self.words(line).filter(is_name);
        // A single letter among numbers is more likely a slip of the finger.
        let has_words = names.clone().any(|name| letters(&name) > 1)
            || 2 * names.count() > self.words(line).count();
        has_words && !self.resembles(line) && !is_spreadsheet_error(line.trim_ascii())
    }
}

/// Whether `field` is like `#REF!`, `#NAME?` or `#N/A`, in any language.
pub fn is_spreadsheet_error(field: &[u8]) -> bool {
    let is_code = |code: &[u8]| {
        code.len() > 2
            && code
                .iter()
                .all(|byte| byte.is_ascii_uppercase() || b"/0".contains(byte) || !byte.is_ascii())
    };
    match field {
        [b'#', code @ .., b'!' | b'?'] => is_code(code),
        [b'#', b'N', b'/', _] | b"#NV" => true,
        _ => field.strip_prefix(b"Err:").is_some_and(|code| matches!(code, [b'5', _, _])),
    }
}

/// Whether `field` is the `####` that a spreadsheet shows for a number too wide for its column.
pub fn is_overflow(field: &[u8]) -> bool {
    field.len() >= 4 && field.iter().all(|&byte| byte == b'#')
}

pub fn is_missing(field: &[u8]) -> bool {
    let field = field.trim_ascii();
    field.len() <= 4
        && ["", "null", "none", "nan", "na", "n/a"].iter().any(|name| spells(field, name))
}

pub fn has_letters(text: &[u8]) -> bool {
    twins(text).any(is_letter)
}

pub fn number(field: &[u8]) -> Option<f64> {
    str::from_utf8(field.trim_ascii()).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The value of a number that is not whole.
pub fn fraction(field: &[u8]) -> Option<f64> {
    number(field).filter(|number| number.fract() != 0.0)
}
