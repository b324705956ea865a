//! `--skip-text`: finds the board within a line of text.

use super::line;
use crate::cli::input::{
    classify::{Class, EMPTY_FIELD, fraction, has_letters},
    options::Options,
    record::Record,
};
use crate::{AnyBoard, spelling::words::Word};

/// The record amid a line that begins with none; or else whether the line has a damaged board.
pub fn search<'a>(options: &Options, line: &'a [u8]) -> Result<Record<'a>, bool> {
    let plain = without_punctuation(options, line);
    if let Some(record) = first_record(options, &plain) {
        return Ok(line::moved_to(line, &plain, record));
    }
    // A date or a time has the digits of a board too.
    let is_tiles = |word: Word| {
        word.number().is_some_and(|tile| tile <= options.default_shape().cells() as u64)
            || word.text.iter().all(u8::is_ascii_digit)
    };
    let is_numbers = || !line.contains(&b'-') && options.words(line).all(is_tiles);
    let class = options.classify(&plain);
    Err(class != Class::Prose
        && match options.classify(line) {
            Class::Spreadsheet => true,
            Class::Missing => line.trim_ascii() == EMPTY_FIELD,
            Class::Digits | Class::Partial if is_numbers() => true,
            _ => class >= Class::Amid,
        })
}

/// `line` with spaces for the marks that may touch a board, and for fractions, which are none.
fn without_punctuation(options: &Options, line: &[u8]) -> Vec<u8> {
    let mut plain =
        Vec::from_iter(line.iter().map(|&it| if b":=!<?".contains(&it) { b' ' } else { it }));
    let is_sentence = has_letters(line);
    for word in plain.split_mut(|byte| b" ,;/\t()[]>".contains(byte)) {
        let number = word.strip_suffix(b"s").unwrap_or(word);
        if is_sentence && fraction(number).is_some() && options.read(word).is_err() {
            word.fill(b' ');
        } else if let [board @ .., stop @ b'.'] = word
            && options.read(board).is_ok()
        {
            *stop = b' ';
        }
    }
    plain
}

/// The first record that begins at a word of `line`, and not in the middle of some numbers.
fn first_record<'a>(options: &Options, line: &'a [u8]) -> Option<Record<'a>> {
    let (mut words, mut shape) = (options.words(line), options.default_shape());
    let (mut follows_cell, mut follows_bracket) = (false, false);
    loop {
        let (mut from_here, len) = (words, words.rest().len());
        let word = words.next()?;
        let (before, rest) = line.split_at(line.len() - len);
        let has_bracket = rest[..len - words.rest().len()].iter().any(|byte| b"[(".contains(byte));
        // Each stretch of cells is measured twice at most, which keeps the time linear.
        let is_new = word.is_cells() && (!follows_cell || has_bracket && !follows_bracket);
        if is_new && options.shape().is_none() {
            shape = options.shape_shown(options.spelling.shape_of(from_here).ok().flatten());
        }
        let stands_apart = !follows_cell || has_bracket || word.run_len() == Some(shape.cells());
        follows_cell = word.is_cells();
        follows_bracket = follows_cell && (follows_bracket || has_bracket);
        if stands_apart
            && follows_cell
            && options.reader(shape).read::<AnyBoard>(&mut from_here).is_ok()
        {
            let options = options.of_shape(shape);
            return line::record(&options, rest, None)
                .ok()
                .filter(|_| options.classify(before) < Class::Amid);
        }
    }
}
