//! Tells a mistyped board, which is an error, from a title or a note, which is not.

use super::names::Name;
use crate::{
    Size,
    spelling::{
        Word, Words,
        chars::{cell_of, is_letter, spells, twins},
    },
};

/// Whether `text` has all the tiles of a board but at most one, whatever else it has.
pub fn resembles_board(text: &[u8], size: Size) -> bool {
    let cells = size.cells();
    let is_nearly_whole = |tiles: u32| tiles.count_ones() as usize + 1 >= cells;
    let bit = |tile: u64| if tile <= cells as u64 { 1 << tile } else { 0 };
    // Cells and rows can be spread over the whole text. A longer run has to be a board by itself.
    let mut spread = 0;
    for word in Words::new(text) {
        if let Some(tile) = word.number().filter(|&tile| tile <= cells as u64) {
            spread |= bit(tile);
            continue;
        }
        let word: Vec<_> = twins(word.text).map(cell_of).collect();
        let tiles = |run: &[Option<u8>]| {
            run.iter().flatten().fold(0, |tiles, &tile| tiles | bit(tile.into()))
        };
        if word.len() == size.cols() {
            spread |= tiles(&word);
        }
        let mut runs = word.split(Option::is_none).chain([&word[..]]);
        if runs.any(|run| run.len() <= cells + 2 && is_nearly_whole(tiles(run))) {
            return true;
        }
    }
    is_nearly_whole(spread)
}

/// With fewer digits than this, a field is an id or a label rather than a mangled board.
pub const MIN_DIGITS: usize = 4;

/// Whether a field that is no board was meant as one. The plainer its name, the less it takes.
pub fn is_meant_as_board(name: &Name, field: &[u8], size: Size) -> bool {
    let digits = twins(field).filter(u8::is_ascii_digit).count();
    let others =
        Words::new(field).filter(|word| word.number().is_none() && word.run_len().is_none());
    // One cell can be any word, such as `NaN`.
    let is_list = others.count() <= 1 && Words::new(field).count() > 2;
    let has_board_length = digits + 2 >= size.cells()
        && (is_list || twins(field).filter(|&twin| is_letter(twin)).count() <= 2);
    let is_fraction = || {
        str::from_utf8(field)
            .is_ok_and(|text| text.parse::<f64>().is_ok_and(|number| number.fract() != 0.0))
    };
    name.is_plainly_goal() && digits >= MIN_DIGITS
        || has_board_length
            && (resembles_board(field, size)
                || name.says_only_board() && !is_fraction()
                || name.says_board() && is_list)
}

/// Whether a line above the first board is a title or a header.
pub fn is_title(line: &[u8], size: Size) -> bool {
    let letters = |word: &Word| twins(word.text).filter(|&twin| is_letter(twin)).count();
    let is_name = |word: &Word| {
        word.number().is_none()
            && letters(word) >= twins(word.text).filter(u8::is_ascii_digit).count().max(1)
    };
    let names = Words::new(line).filter(is_name);
    // A single letter among numbers is more likely a slip of the finger.
    let has_prose = names.clone().any(|name| letters(&name) > 1)
        || 2 * names.count() > Words::new(line).count();
    let gives_sides = size.cols() > 2
        && Words::new(line)
            .map(Word::number)
            .eq([size.rows(), size.cols()].map(|side| Some(side as u64)));
    let names_a_size =
        gives_sides || str::from_utf8(line).is_ok_and(|line| line.parse::<Size>().is_ok());
    names_a_size || has_prose && !resembles_board(line, size)
}

/// Whether a field holds no value, in the spelling of some spreadsheet or data library.
pub fn is_missing(field: &[u8]) -> bool {
    let field = field.trim_ascii();
    field.len() <= 4
        && ["", "null", "none", "nan", "na", "n/a", "#n/a"].iter().any(|name| spells(field, name))
}

/// Whether a line is a `#` comment, unless it reads as a board.
pub fn is_comment(line: &[u8]) -> bool {
    twins(line).find(|twin| !twin.is_ascii_whitespace()) == Some(b'#')
}
