//! Splits text into words, and notes what the separators between them say about rows.

use super::{
    chars::{first_twin, is_rule, twins},
    word::{Break, Word},
};

/// The longest cell or row between dashes. A date or a phone number has a longer part.
const MAX_PART_LEN: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Word,
    Space,
    /// A separator that can enclose an empty cell.
    Delimiter(Break),
    Slash,
    Open,
    Close,
    Newline,
}

#[inline]
const fn class(twin: u8) -> Class {
    const CLASSES: [Class; 256] = {
        let mut classes = [Class::Word; 256];
        let mut twin = 0;
        while twin < 128 {
            classes[twin as usize] = match twin {
                b' ' | b'"' | b'\'' | b'`' => Class::Space,
                b',' | b'\t' => Class::Delimiter(Break::Cell),
                b';' | b'|' => Class::Delimiter(Break::CellOrRow),
                b'/' => Class::Slash,
                b'[' | b'(' | b'{' => Class::Open,
                b']' | b')' | b'}' => Class::Close,
                b'\n' | b'\r' => Class::Newline,
                _ => Class::Word,
            };
            twin += 1;
        }
        classes
    };
    CLASSES[twin as usize]
}

/// The break that a character makes by itself, if it is a separator.
pub(super) const fn separator_break(twin: u8) -> Option<Break> {
    match class(twin) {
        Class::Word => None,
        Class::Space | Class::Open => Some(Break::Cell),
        Class::Delimiter(kind) => Some(kind),
        Class::Newline => Some(Break::Line),
        Class::Slash | Class::Close => Some(Break::Row),
    }
}

/// The words of a text. Copy it to come back to a place.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    rest: &'a [u8],
    blank: &'a [u8],
    at_start: bool,
    empty_cells: bool,
    /// Whether `rest` begins inside a row like `1-2-3`.
    among_dashes: bool,
}

impl<'a> Words<'a> {
    #[inline]
    pub fn new(text: &'a [u8]) -> Self {
        Self::with_blank(text, &[])
    }

    /// `blank` is one more spelling of the blank, unless it is empty.
    #[inline]
    pub fn with_blank(text: &'a [u8], blank: &'a [u8]) -> Self {
        Self { rest: text, blank, at_start: true, empty_cells: false, among_dashes: false }
    }

    /// These words, without a rule on their first line.
    pub fn below_rule(self) -> Self {
        Self { rest: without_leading_rule(self.rest), ..self }
    }

    /// Whether to give an empty word for each empty cell of a delimited row or a drawn box.
    pub fn with_empty_cells(self, empty_cells: bool) -> Self {
        Self { empty_cells, ..self }
    }

    /// The text after the last word given.
    pub fn rest(self) -> &'a [u8] {
        self.rest
    }

    /// Goes on from a place in [`Words::rest`] where a word ends.
    #[inline]
    pub fn pass_over(&mut self, len: usize) {
        self.rest = &self.rest[len..];
        self.at_start = false;
    }

    /// A quick test that holds only if no word is left.
    #[inline]
    pub fn has_only_separators(self) -> bool {
        self.rest.iter().all(|&byte| class(byte) != Class::Word)
    }

    /// Passes the separators. Gives the break that they make, and whether they end an empty cell.
    #[inline]
    fn skip_separators(&mut self) -> (Break, bool) {
        const LINE_START: u8 = b'\n';
        let mut found = Break::Cell;
        let mut closed = false;
        // What an empty cell would begin with, if only spaces have come since.
        let mut opener = core::mem::take(&mut self.at_start).then_some(LINE_START);
        // A box's bars enclose its cells, whereas other delimiters only stand between them.
        let encloses = |opener, closer| match (opener, closer) {
            (Some(LINE_START), edge) | (Some(edge), LINE_START) => {
                edge != b'|' && edge != LINE_START
            }
            _ => opener == Some(closer),
        };
        while let Some((twin, len)) = first_twin(self.rest) {
            match class(twin) {
                Class::Word => return (found, false),
                Class::Space => {}
                Class::Delimiter(kind) => {
                    if self.empty_cells && encloses(opener, twin) {
                        return (found, true);
                    }
                    found = found.max(kind);
                    opener = (!closed).then_some(twin);
                }
                Class::Slash => {
                    found = found.max(Break::Row);
                    opener = None;
                }
                Class::Open => opener = None,
                Class::Close => {
                    found = if closed { Break::Board } else { found.max(Break::Row) };
                    closed = true;
                    opener = None;
                }
                Class::Newline => {
                    if self.empty_cells && encloses(opener, LINE_START) {
                        return (found, true);
                    }
                    found = found.max(Break::Line);
                    opener = Some(LINE_START);
                    self.rest = without_leading_rule(&self.rest[len..]);
                    continue;
                }
            }
            self.rest = &self.rest[len..];
        }
        (found, self.empty_cells && encloses(opener, LINE_START))
    }

    /// Takes the text up to the next separator.
    #[inline]
    fn take_text(&mut self) -> &'a [u8] {
        let mut end = 0;
        while let Some((twin, len)) = first_twin(&self.rest[end..])
            && class(twin) == Class::Word
        {
            if twin == b'-'
                && end > 0
                && (self.among_dashes || end <= MAX_PART_LEN && parts_cells(self.rest, end))
            {
                let text = &self.rest[..end];
                self.rest = &self.rest[end + len..];
                self.among_dashes =
                    first_twin(self.rest).is_some_and(|(next, _)| class(next) == Class::Word);
                return text;
            }
            end += len;
        }
        let (text, rest) = self.rest.split_at(end);
        self.rest = rest;
        self.among_dashes = false;
        text
    }
}

/// Whether the dash at `at` is the first of several that part a word's cells. One dash is a blank.
#[cold]
fn parts_cells(text: &[u8], at: usize) -> bool {
    let is_plain = |twin: &u8| class(*twin) == Class::Word && *twin != b'-';
    let mut after = twins(&text[at..]).skip(1);
    let has_cell = after.next().is_some_and(|twin| is_plain(&twin));
    let word = text.split(|&byte| class(byte) != Class::Word).next().unwrap_or(text);
    has_cell
        && word.split(|&byte| byte == b'-').all(|part| part.len() <= MAX_PART_LEN)
        && after.find(|twin| !is_plain(twin)) == Some(b'-')
        && after.next().is_some_and(|twin| class(twin) == Class::Word)
}

/// `text` without its first line, if that is a rule. Brackets stay, as they end a nested list.
fn without_leading_rule(text: &[u8]) -> &[u8] {
    let end = text.iter().position(|&byte| class(byte) == Class::Newline).unwrap_or(text.len());
    let (line, rest) = text.split_at(end);
    if is_rule(line) && !line.contains(&b']') { rest } else { text }
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    #[inline]
    fn next(&mut self) -> Option<Word<'a>> {
        let mut break_before = Break::Cell;
        let mut is_wrapped = false;
        loop {
            let (found, empty_cell) = self.skip_separators();
            break_before = break_before.max(found);
            if empty_cell {
                return Some(Word { text: &[], break_before, blank: self.blank });
            }
            let text = self.take_text();
            if text.first()?.is_ascii_digit() || !is_wrapping(text, self.rest.first()) {
                if is_wrapped {
                    // The bracket of `np.int64(7)` ends no row.
                    self.rest = self.rest.strip_prefix(b")").unwrap_or(self.rest);
                }
                return Some(Word { text, break_before, blank: self.blank });
            }
            is_wrapped = true;
        }
    }
}

/// Whether a word is a part of how NumPy or PyTorch print an array, or of Excel's `="012"`.
fn is_wrapping(word: &[u8], next: Option<&u8>) -> bool {
    let is_call = || {
        [&b"array"[..], b"tensor", b"matrix"].contains(&word)
            || word.starts_with(b"np.")
            || word.starts_with(b"numpy.")
    };
    word.starts_with(b"dtype=")
        || next == Some(&b'(') && is_call()
        || next == Some(&b'"') && word == b"="
}
