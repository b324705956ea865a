//! Splits text into words, and notes what the separators between them say about rows.

use super::chars::{cell_of, first_char, first_twin, is_rule, spells, twins};

/// What lies before a word, from the least telling to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Break {
    /// Spaces, commas or quotes.
    Cell,
    /// `;` or `|`, which part cells for some people and rows for others.
    CellOrRow,
    /// `/`, a closing bracket or a new line.
    Row,
    /// The two closing brackets that end a nested list.
    Board,
}

#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    /// Empty for an empty cell.
    pub text: &'a [u8],
    pub break_before: Break,
}

impl Word<'_> {
    /// The word as one cell: a whole number in any spelling, or 0 for the blank.
    #[inline]
    pub fn number(self) -> Option<u64> {
        match *self.text {
            [] => Some(0),
            [byte] => cell_of(byte).map(u64::from),
            [b'1', digit @ b'0'..=b'9'] => Some(10 + u64::from(digit - b'0')),
            _ => self.long_number(),
        }
    }

    fn long_number(self) -> Option<u64> {
        if ["none", "null"].iter().any(|name| spells(self.text, name)) {
            return Some(0);
        }
        let mut ascii = [0; 40];
        let mut len = 0;
        for twin in twins(self.text) {
            *ascii.get_mut(len)? = twin;
            len += 1;
        }
        match ascii[..len] {
            [twin] => cell_of(twin).map(u64::from),
            [b'0'..=b'9', ..] => {
                let value: f64 = str::from_utf8(&ascii[..len]).ok()?.parse().ok()?;
                (value as u64 as f64 == value).then_some(value as u64)
            }
            _ => None,
        }
    }

    /// How many cells the word holds when each character is one.
    pub fn run_len(self) -> Option<usize> {
        twins(self.text).try_fold(0, |len, twin| cell_of(twin).map(|_| len + 1))
    }

    /// The character to blame when the word cannot be read.
    pub fn culprit(self) -> char {
        let first_that = |is_wrong: fn(u8) -> bool| {
            let mut rest = self.text;
            while let Some((twin, len)) = first_twin(rest) {
                if is_wrong(twin) {
                    return Some(first_char(rest).unwrap_or(char::REPLACEMENT_CHARACTER));
                }
                rest = &rest[len..];
            }
            None
        };
        first_that(|twin| cell_of(twin).is_none())
            .or_else(|| first_that(|twin| !twin.is_ascii_digit()))
            .unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    /// Whether the word is a part of how NumPy or PyTorch print an array.
    fn is_wrapping(self, next: Option<&u8>) -> bool {
        let is_call = || {
            [&b"array"[..], b"tensor", b"matrix"].contains(&self.text)
                || self.text.starts_with(b"np.")
                || self.text.starts_with(b"numpy.")
        };
        self.text.starts_with(b"dtype=") || next == Some(&b'(') && is_call()
    }
}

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
        Class::Slash | Class::Close | Class::Newline => Some(Break::Row),
    }
}

/// The words of a text. Copy it to come back to a place.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    rest: &'a [u8],
    at_start: bool,
    empty_cells: bool,
}

impl<'a> Words<'a> {
    #[inline]
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text, at_start: true, empty_cells: false }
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
        (self.rest, self.at_start) = (&self.rest[len..], false);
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
                Class::Slash => (found, opener) = (found.max(Break::Row), None),
                Class::Open => opener = None,
                Class::Close => {
                    found = if closed { Break::Board } else { found.max(Break::Row) };
                    (closed, opener) = (true, None);
                }
                Class::Newline => {
                    if self.empty_cells && encloses(opener, LINE_START) {
                        return (found, true);
                    }
                    (found, opener) = (found.max(Break::Row), Some(LINE_START));
                    self.rest = without_leading_rule(&self.rest[len..]);
                    continue;
                }
            }
            self.rest = &self.rest[len..];
        }
        (found, self.empty_cells && encloses(opener, LINE_START))
    }
}

/// `text` without its first line, if that is a rule. Brackets stay, as they end a nested list.
pub(super) fn without_leading_rule(text: &[u8]) -> &[u8] {
    let end = text.iter().position(|&byte| class(byte) == Class::Newline).unwrap_or(text.len());
    let (line, rest) = text.split_at(end);
    if is_rule(line) && !line.contains(&b']') { rest } else { text }
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    #[inline]
    fn next(&mut self) -> Option<Word<'a>> {
        let (mut break_before, mut is_wrapped) = (Break::Cell, false);
        loop {
            let (found, empty_cell) = self.skip_separators();
            break_before = break_before.max(found);
            if empty_cell {
                return Some(Word { text: &[], break_before });
            }
            let mut end = 0;
            while let Some((twin, len)) = first_twin(&self.rest[end..])
                && class(twin) == Class::Word
            {
                end += len;
            }
            let (text, rest) = self.rest.split_at(end);
            self.rest = rest;
            let word = Word { text, break_before };
            if !text.first()?.is_ascii_lowercase() || !word.is_wrapping(rest.first()) {
                if is_wrapped {
                    // The bracket of `np.int64(7)` ends no row.
                    self.rest = rest.strip_prefix(b")").unwrap_or(rest);
                }
                return Some(word);
            }
            is_wrapped = true;
        }
    }
}
