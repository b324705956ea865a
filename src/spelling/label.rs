//! A label: words before `:` or `=`, in front of a board or an answer.

use super::{
    MIN_CELLS,
    chars::{first_twin, is_letter, twins},
    count_different,
    words::{Word, Words},
};

/// The tiles of a 3x3 board. A label has fewer different digits than this.
const TILES: usize = 8;

/// The length of the labels that `line` begins with, such as `Case 2:` or `Input: board =`.
pub(crate) fn label_len(line: &[u8]) -> usize {
    let mut len = 0;
    while let Some((_, rest)) = split_at_mark(&line[len..]).filter(|(words, _)| is_label(words)) {
        // In `Start: 412 530 Goal:`, a board comes before the second label.
        let mut words = Words::new(&line[len..line.len() - rest.len()]);
        let follows_cells = len > 0 && words.next().is_some_and(Word::is_cells);
        if follows_cells && words.next().is_some_and(|word| word.text.len() > 1) {
            break;
        }
        len = line.len() - rest.len();
    }
    len
}

/// The words before the first `:` or `=`, and what follows that mark. Before moves, they may name a board.
pub(crate) fn split_at_mark(line: &[u8]) -> Option<(&[u8], &[u8])> {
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
    let rest = rest.strip_prefix(b"**").or(rest.strip_prefix(b">")).unwrap_or(rest);
    (!is_time).then_some((&line[..end], rest))
}

/// Whether `text` is words, and neither a board nor a table's earlier fields.
fn is_label(text: &[u8]) -> bool {
    let digits = count_different(twins(text).map(|twin| twin.wrapping_sub(b'0')), 9);
    let numbers = Words::new(text).filter(|word| word.is_cells()).count();
    let has_words = twins(text).any(is_letter) || Words::new(text).only().is_some();
    let ends_field = text.last().is_some_and(|last| b",;|\t".contains(last));
    has_words && numbers < MIN_CELLS && digits < TILES && !ends_field
}
