//! What may stand before a board: a label, and a line that gives its size.

use super::{
    chars::{first_twin, is_letter, twins},
    word::Word,
    words::Words,
};

/// The cells of the smallest board. A label has fewer numbers than this.
pub(crate) const MIN_CELLS: usize = 4;

/// The tiles of a 3x3 board. A label has fewer different digits than this.
const TILES: u32 = 8;

/// The length of the labels that `line` begins with, such as `Case 2:` or `Input: board =`.
pub(crate) fn label_len(line: &[u8]) -> usize {
    let mut len = 0;
    while let Some(next) = first_label_len(&line[len..]) {
        // In `Start: 412 530 Goal:`, a board comes before the second label.
        let mut words = Words::new(&line[len..len + next]);
        if len > 0
            && words.next().is_some_and(Word::is_cells)
            && words.next().is_some_and(|word| word.text.len() > 1)
        {
            break;
        }
        len += next;
    }
    len
}

fn first_label_len(line: &[u8]) -> Option<usize> {
    let mut end = 0;
    let mark_len = loop {
        match first_twin(&line[end..])? {
            (b':' | b'=', len) => break len,
            (_, len) => end += len,
        }
    };

    let rest = &line[end + mark_len..];
    let is_time = line[..end].last().is_some_and(u8::is_ascii_digit)
        && rest.iter().take_while(|byte| byte.is_ascii_digit()).count() == 2;
    // The mark may be a longer one, or have the end of some bold text after it.
    let tail = [&b"**"[..], b">"].into_iter().find(|tail| rest.starts_with(tail));
    (!is_time && is_label(&line[..end])).then_some(end + mark_len + tail.map_or(0, <[u8]>::len))
}

/// Whether `text` is words, and neither a board nor a table's earlier fields.
fn is_label(text: &[u8]) -> bool {
    let digits = twins(text)
        .filter(u8::is_ascii_digit)
        .fold(0_u16, |seen, digit| seen | 1 << (digit - b'0'));
    let numbers = Words::new(text).filter(|word| word.is_cells()).count();
    let has_words = twins(text).any(is_letter) || Words::new(text).count() == 1;
    let ends_field = text.last().is_some_and(|last| b",;|\t".contains(last));
    has_words && numbers < MIN_CELLS && digits.count_ones() < TILES && !ends_field
}

/// The rows and columns in a line like `3`, `2 3`, `2x3` or `3 3 20`, whose third number is a count.
pub(crate) fn size_line(line: &[u8]) -> Option<(usize, usize)> {
    let parts = str::from_utf8(line).ok()?.split([' ', '\t', ',', ';', 'x', 'X', '×']);
    let mut numbers = parts.filter(|part| !part.is_empty()).map(|part| part.parse::<u8>().ok());
    let rows = numbers.next()??;
    let cols = numbers.next().unwrap_or(Some(rows))?;
    let is_whole = matches!([numbers.next(), numbers.next()], [None | Some(Some(_)), None]);
    (is_whole && rows > 1 && cols > 1).then_some((rows.into(), cols.into()))
}
