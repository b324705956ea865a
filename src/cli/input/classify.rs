//! What a line or a field is, if it is no board. A damaged board is an error, where a title is not.

use crate::spelling::{
    MIN_CELLS,
    board::BoardReader,
    chars::{is_letter, is_rule, offset_in, spells, twins},
    count_different,
    words::{Word, Words},
};

/// How Python and R write an empty field that has a row to itself.
pub const EMPTY_FIELD: &[u8] = b"\"\"";

/// From the least like a board to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// Nothing, only punctuation, or a Markdown fence.
    Rule,
    /// It begins with `#`, which is no blank there.
    Comment,
    /// Nothing, in the spelling of some data library.
    Missing,
    /// Words.
    Prose,
    /// A small number, a fraction, a date or a few cells.
    Other,
    /// Nearly the digits of a board. It may be one that was cut short, or an id.
    Digits,
    /// What a spreadsheet makes of a board: `#REF!`, `########` or `1.24E+08`.
    Spreadsheet,
    /// Most of a list of cells.
    Partial,
    /// All the tiles of a board but at most one, among words.
    Amid,
    /// The same without the words.
    Mistyped,
    Board,
}

/// The class of the text that has these `words`, and in which `reader` has found no board.
pub(super) fn classify(words: Words, reader: BoardReader) -> Class {
    let text = words.rest().trim_ascii();
    let (first, rest) = split_field(text);
    if text == EMPTY_FIELD || has_letters(text) && fields(text).all(is_missing) {
        Class::Missing
    } else if is_spreadsheet_error(first)
        || is_rounded(text, reader)
        // `#### Week 2` is a heading.
        || is_overflow(first) && !has_letters(rest)
    {
        Class::Spreadsheet
    } else if is_rule(text) || words.clone().next().is_none() {
        Class::Rule
    } else if begins_with_hash(text) && !hash_is_data(words, reader) {
        Class::Comment
    } else {
        likeness(words, reader)
    }
}

/// How much like a board some words are, going by their tiles, digits and letters.
fn likeness(words: Words, reader: BoardReader) -> Class {
    let (text, cells) = (words.rest(), reader.written.cells());
    let count = |text, kind: fn(u8) -> bool| twins(text).filter(|&twin| kind(twin)).count();
    let is_digit = |twin: u8| twin.is_ascii_digit();
    let (mut all, mut unreadable, mut letters, mut names, mut long_names) = (0, 0, 0, 0, 0);
    for word in words {
        all += 1;
        if !word.is_cells() {
            let own = count(word.text, is_letter);
            let is_name = own >= count(word.text, is_digit).max(1);
            unreadable += 1;
            letters += own;
            names += usize::from(is_name);
            long_names += usize::from(is_name && own > 1);
        }
    }
    // One cell of a list can be any word, such as `NaN`.
    let is_list = unreadable <= 1 && all > 2;
    let is_wordy = !is_list && letters > 2;
    let has_length = count(text, is_digit) >= (cells - 2).max(MIN_CELLS - 1);
    let tiles = most_tiles(words, reader);
    let has_most_tiles = unreadable == 0 && 3 * tiles >= 2 * cells;
    match fraction(text) {
        // As a board, `0.1234567` would have two blanks.
        Some(..1.0) => Class::Other,
        _ if tiles + 1 >= cells && is_wordy => Class::Amid,
        _ if tiles + 1 >= cells => Class::Mistyped,
        Some(_) => Class::Other,
        // A single letter among numbers is more likely a slip of the finger.
        None if long_names > 0 || 2 * names > all => Class::Prose,
        None if is_wordy => Class::Other,
        None if has_most_tiles && is_list => Class::Partial,
        None if has_most_tiles || has_length => Class::Digits,
        None => Class::Other,
    }
}

/// The most different tiles that some words have in one place.
fn most_tiles(words: Words, reader: BoardReader) -> usize {
    let (cols, cells) = (reader.written.cols(), reader.written.cells());
    // Cells and rows can be spread over the whole text. A longer run has to be a board by itself.
    let (mut spread, mut most) = (Vec::new(), 0);
    for word in words {
        if let Some(tile) = word.number().filter(|&tile| tile <= cells as u64) {
            spread.push(tile);
            continue;
        }
        let run = Vec::from_iter(word.run().map(|cell| cell.map(u64::from)));
        spread.extend(run.iter().flatten().filter(|_| run.len() == cols));
        for part in run.split(Option::is_none).chain([&run[..]]).filter(|it| it.len() <= cells + 2)
        {
            most = most.max(count_different(part.iter().flatten().copied(), cells));
        }
    }
    most.max(count_different(spread.into_iter(), cells))
}

/// Whether the `#` that some words begin with is a damaged board's blank, or a row's id: `#1,42573…`.
fn hash_is_data(words: Words, reader: BoardReader) -> bool {
    let cells = reader.written.cells();
    let first = words.clone().next().map_or(0, |word| word.run().count());
    if first == cells {
        return likeness(words, reader) >= Class::Amid;
    }
    // The words of one board all hold as many cells as the first does.
    let is_even = words.clone().all(|word: Word| reader.cells_in(word) == Some(first));
    let (id, rest) = split_field(words.rest());
    let is_id =
        first < cells && number(&id[1.min(id.len())..]).is_some() && !rest.starts_with(b" ");
    is_even && [cells, 2 * cells].contains(&(first * words.count()))
        || is_id && likeness(words.of(rest), reader) >= Class::Digits
}

/// The parts of a line that could be fields, under any delimiter.
pub fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|&byte| is_delimiter(byte) || b" \"".contains(&byte)).filter(|it| !it.is_empty())
}

/// The first of those, and what follows it.
fn split_field(line: &[u8]) -> (&[u8], &[u8]) {
    let first = fields(line).next().unwrap_or(&line[..0]);
    (first, &line[offset_in(line, first) + first.len()..])
}

pub fn is_delimiter(byte: u8) -> bool {
    matches!(byte, b',' | b';' | b'\t' | b'|')
}

pub fn is_empty(text: &[u8]) -> bool {
    text.trim_ascii().is_empty()
}

pub fn begins_with_hash(text: &[u8]) -> bool {
    twins(text).find(|twin| !twin.is_ascii_whitespace()) == Some(b'#')
}

/// Whether `field` is like `#REF!`, `#NAME?` or `#N/A`, in any language.
fn is_spreadsheet_error(field: &[u8]) -> bool {
    let is_in_code =
        |byte: &u8| byte.is_ascii_uppercase() || b"/0".contains(byte) || !byte.is_ascii();
    match field {
        [b'#', code @ .., b'!' | b'?'] => code.len() > 2 && code.iter().all(is_in_code),
        [b'#', code @ ..] if code.contains(&b'/') => code.iter().all(is_in_code),
        b"#NV" => true,
        _ => field.strip_prefix(b"Err:").is_some_and(|code| matches!(code, [b'5', _, _])),
    }
}

/// Whether `field` is the `####` that a spreadsheet shows for a number too wide for its column.
pub fn is_overflow(field: &[u8]) -> bool {
    field.len() >= 4 && field.iter().all(|&byte| byte == b'#')
}

/// Whether `field` is like `1.24E+08`, and as large as a board that has lost its leading zero.
fn is_rounded(field: &[u8], reader: BoardReader) -> bool {
    let has_exponent =
        field.first().is_some_and(u8::is_ascii_digit) && field.iter().any(|it| b"eE".contains(it));
    let value = || number(String::from_utf8_lossy(field).replace(',', ".").as_bytes());
    has_exponent && value() >= Some(10_f64.powi(reader.written.cells() as i32 - 2))
}

pub fn is_missing(field: &[u8]) -> bool {
    let field = field.trim_ascii();
    let names = ["", "null", "none", "nan", "na", "n/a", "<na>"];
    field.len() <= 4 && names.iter().any(|name| spells(field, name))
}

pub fn has_digit(text: &[u8]) -> bool {
    twins(text).any(|twin| twin.is_ascii_digit())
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

/// Whether `text` could be a count, a time or a score. Commas may part the thousands, or stand for the point.
pub fn is_number(text: &[u8]) -> bool {
    let mut later = text.trim_ascii().split(|&byte| byte == b',').skip(1);
    let is_grouped = later.clone().count() < 2 || later.all(|part| part.len() >= 3);
    is_grouped && number(&Vec::from_iter(text.iter().copied().filter(|&it| it != b','))).is_some()
}

pub fn is_truth(text: &[u8]) -> bool {
    ["true", "false", "yes", "no"].iter().any(|truth| spells(text.trim_ascii(), truth))
}
