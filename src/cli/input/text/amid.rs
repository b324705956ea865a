//! `--skip-text`: finds the board within a line of text.

use super::line::{Syntax, moved_to};
use crate::{
    cli::input::{
        classify::{Class, EMPTY_FIELD, fraction, has_letters},
        record::{EitherBoard, Record},
    },
    spelling::words::Word,
};

/// What a line has that begins with no board.
pub enum Found<'a> {
    Record(Record<'a>),
    Damage,
    Text,
}

pub fn search<'a>(syntax: &Syntax, line: &'a [u8]) -> Found<'a> {
    let boards = &syntax.boards;
    let plain = without_punctuation(syntax, line);
    if let Some(record) = first_record(syntax, &plain) {
        return Found::Record(moved_to(line, &plain, record));
    }
    let class = boards.classify(&plain);
    if class == Class::Prose {
        return Found::Text;
    }
    // A date or a time has the digits of a board too.
    let is_tiles = |word: Word| {
        word.number().is_some_and(|tile| tile <= boards.default_shape().cells() as u64)
            || word.text.iter().all(u8::is_ascii_digit)
    };
    let is_damaged = match boards.classify(line) {
        Class::Spreadsheet => true,
        Class::Missing => line.trim_ascii() == EMPTY_FIELD,
        Class::Digits | Class::Partial
            if !line.contains(&b'-') && boards.words(line).all(is_tiles) =>
        {
            true
        }
        _ => class >= Class::Amid,
    };
    if is_damaged { Found::Damage } else { Found::Text }
}

/// `line` with spaces for the marks that may touch a board, and for fractions, which are none.
fn without_punctuation(syntax: &Syntax, line: &[u8]) -> Vec<u8> {
    let is_mark = |at: usize| match line[at] {
        b'>' => !line[..at].ends_with(b"-"),
        byte => b":=!<?".contains(&byte),
    };
    let mut plain: Vec<u8> =
        (0..line.len()).map(|at| if is_mark(at) { b' ' } else { line[at] }).collect();
    let is_sentence = has_letters(line);
    let is_board = |word: &[u8]| syntax.boards.read(word).is_ok();
    for word in plain.split_mut(|byte| b" ,;/\t()[]".contains(byte)) {
        let number = word.strip_suffix(b"s").unwrap_or(word);
        if is_sentence && fraction(number).is_some() && !is_board(word) {
            word.fill(b' ');
        } else if let [board @ .., stop @ b'.'] = word
            && is_board(board)
        {
            *stop = b' ';
        }
    }
    plain
}

/// The first record that begins at a word of `line`, and not in the middle of some numbers.
fn first_record<'a>(syntax: &Syntax, line: &'a [u8]) -> Option<Record<'a>> {
    let boards = &syntax.boards;
    let mut words = boards.words(line);
    let mut shape = boards.default_shape();
    let (mut follows_cell, mut follows_bracket) = (false, false);
    loop {
        let (mut from_here, len) = (words, words.rest().len());
        let word = words.next()?;
        let (before, rest) = line.split_at(line.len() - len);
        let has_bracket = rest[..len - words.rest().len()].iter().any(|byte| b"[(".contains(byte));
        // Each stretch of cells is measured twice at most, which keeps the time linear.
        if boards.shape().is_none()
            && word.is_cells()
            && (!follows_cell || has_bracket && !follows_bracket)
        {
            shape = boards.shape_shown(boards.spelling.shape_of(from_here).ok().flatten());
        }
        let stands_apart = !follows_cell || has_bracket || word.run_len() == Some(shape.cells());
        if stands_apart
            && word.is_cells()
            && boards.reader(shape).read::<EitherBoard>(&mut from_here).is_ok()
        {
            let syntax = syntax.of_shape(shape);
            return syntax
                .record(rest, None)
                .ok()
                .filter(|_| syntax.boards.classify(before) < Class::Amid);
        }
        follows_cell = word.is_cells();
        follows_bracket = follows_cell && (follows_bracket || has_bracket);
    }
}
