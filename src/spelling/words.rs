//! Splits text into words, and notes what the separators between them say about rows.

use super::{
    MIN_CELLS,
    chars::{arrow_len, cell_of, first_char, first_twin, is_line_end, is_rule, spells, twins},
    count_different,
};
use crate::board::MAX_CELLS;

/// The longest cell or row between dashes. A date or a phone number has a longer part.
const MAX_PART_LEN: usize = 3;

/// The digits of the largest tile.
const MAX_TILE_LEN: usize = 4;

/// How far ahead of a word to look for what it is a part of. The limit keeps the time linear.
pub(super) const REACH: usize = 128;

/// What lies before a word, from the least telling to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Break {
    /// Spaces, commas or quotes.
    Cell,
    /// `;` or `|`, which part cells for some people and rows for others.
    CellOrRow,
    /// A line ending.
    Line,
    /// `/` or a closing bracket.
    Row,
    /// The two closing brackets that end a nested list.
    Board,
}

/// A cell, several run together, or anything else between separators.
#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    /// Empty for an empty cell.
    pub text: &'a [u8],
    pub break_before: Break,
    /// The user's own spelling of the blank, if it is not empty.
    blank: &'a [u8],
}

impl<'a> Word<'a> {
    /// The word as one cell: a whole number in any spelling, or 0 for the blank.
    #[inline]
    pub fn number(self) -> Option<u64> {
        match *self.text {
            [] => Some(0),
            _ if self.is_given_blank() => Some(0),
            [byte] => cell_of(byte).map(u64::from),
            [tens @ b'0'..=b'9', units @ b'0'..=b'9'] => {
                Some(u64::from(10 * (tens - b'0') + (units - b'0')))
            }
            _ => self.long_number(),
        }
    }

    #[inline]
    pub(super) fn is_given_blank(self) -> bool {
        !self.blank.is_empty() && self.text.eq_ignore_ascii_case(self.blank)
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
        let float = || str::from_utf8(&ascii[..len]).ok()?.parse::<f64>().ok();
        match ascii[..len] {
            [twin] => cell_of(twin).map(u64::from),
            [b'-', b'1', ..] => (float()? == -1.0).then_some(0),
            [b'0'..=b'9', ..] => {
                float().filter(|&value| value as u64 as f64 == value).map(|value| value as u64)
            }
            // A blank may be as wide as its tiles. But `##` is a heading, or a spreadsheet's damage.
            [mark, ref more @ ..] if mark != b'#' && len <= MAX_TILE_LEN => {
                cell_of(mark).filter(|_| more.iter().all(|&next| next == mark)).map(u64::from)
            }
            _ => None,
        }
    }

    /// The cell that each character stands for, if any.
    pub fn run(self) -> impl Iterator<Item = Option<u8>> + Clone {
        self.characters().map(|(cell, _)| cell)
    }

    /// How many cells the word holds when each character is one.
    pub fn run_len(self) -> Option<usize> {
        self.run().try_fold(0, |len, cell| cell.map(|_| len + 1))
    }

    /// Whether the word is one cell or several.
    pub fn is_cells(self) -> bool {
        self.text.iter().all(u8::is_ascii_digit)
            || self.number().is_some()
            || self.run_len().is_some()
    }

    /// Whether the word is a 4x4 board in hexadecimal, but for a slip at most. A hash has fewer
    /// different digits.
    pub fn is_hexadecimal(self) -> bool {
        let digits = self.text.iter().filter_map(|&byte| char::from(byte).to_digit(16)).chain([0]);
        self.text.len().abs_diff(MAX_CELLS) <= 1
            && count_different(digits, MAX_CELLS) + 1 >= MAX_CELLS
    }

    /// The character to blame when the word cannot be read.
    pub fn culprit(self) -> char {
        let is_digit = |text| twins(text).next().is_some_and(|twin| twin.is_ascii_digit());
        self.characters()
            .find(|(cell, _)| cell.is_none())
            .or_else(|| self.characters().find(|&(_, text)| !is_digit(text)))
            .and_then(|(_, text)| first_char(text))
            .unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    /// Each character's cell, and its text. The user's blank counts as one character.
    fn characters(self) -> impl Iterator<Item = (Option<u8>, &'a [u8])> + Clone {
        let radix = if self.is_hexadecimal() { 16 } else { 10 };
        let mut rest = self.text;
        core::iter::from_fn(move || {
            let (twin, len) = first_twin(rest)?;
            let cell = cell_of(twin).or_else(|| Some(char::from(twin).to_digit(radix)? as u8));
            let blank =
                rest.get(..self.blank.len()).filter(|&text| Self { text, ..self }.is_given_blank());
            let (cell, len) = blank.map_or((cell, len), |blank| (Some(0), blank.len()));
            Some((cell, rest.split_off(..len)?))
        })
    }
}

/// The break that a character makes by itself, if it is a separator.
#[inline]
pub(super) const fn separator_break(twin: u8) -> Option<Break> {
    match twin {
        b' ' | b'"' | b'\'' | b'`' | b',' | b'\t' | b'[' | b'(' | b'{' => Some(Break::Cell),
        b';' | b'|' => Some(Break::CellOrRow),
        b'\n' | b'\r' => Some(Break::Line),
        b'/' | b']' | b')' | b'}' => Some(Break::Row),
        _ => None,
    }
}

#[inline]
fn is_in_word(twin: u8) -> bool {
    separator_break(twin).is_none()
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
    pub(super) fn with_blank(text: &'a [u8], blank: &'a [u8]) -> Self {
        Self { rest: text, blank, at_start: true, empty_cells: false, among_dashes: false }
    }

    /// These words, without a rule on their first line. Brackets stay, as they end a nested list.
    #[inline]
    pub fn below_rule(self) -> Self {
        // A tile ends the search at once.
        let is_data = |it: u8| it == b']' || it.is_ascii_digit() && !self.rest.starts_with(b"```");
        let end = self.rest.iter().position(|&it| is_line_end(it) || is_data(it));
        let (line, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        let is_passed = rest.first().is_none_or(|&it| is_line_end(it)) && is_rule(line);
        if is_passed { Self { rest, ..self } } else { self }
    }

    /// The words of another text, with the same blank.
    pub fn of(self, text: &'a [u8]) -> Self {
        Self::with_blank(text, self.blank)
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

    /// The words after an arrow, if one comes next.
    #[cfg(feature = "cli")]
    pub fn after_arrow(self) -> Self {
        let mut after = self;
        if after.next().is_some_and(|word| arrow_len(word.text).is_some()) { after } else { self }
    }

    /// The word, if there is just one.
    pub fn only(mut self) -> Option<Word<'a>> {
        self.next().filter(|_| self.next().is_none())
    }

    /// A quick test that holds only if no word is left.
    #[inline]
    pub fn has_only_separators(self) -> bool {
        self.rest.iter().all(|&byte| !is_in_word(byte))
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
            let Some(kind) = separator_break(twin) else { return (found, false) };
            let delimiter = match twin {
                b',' | b'\t' | b';' | b'|' => Some(twin),
                _ => (kind == Break::Line).then_some(LINE_START),
            };
            if self.empty_cells && delimiter.is_some_and(|closer| encloses(opener, closer)) {
                return (found, true);
            }
            let closes = matches!(twin, b']' | b')' | b'}');
            found = if closes && closed { Break::Board } else { found.max(kind) };
            closed |= closes;
            if !matches!(twin, b' ' | b'"' | b'\'' | b'`') {
                opener = delimiter.filter(|&it| !closed || it == LINE_START);
            }
            self.rest = &self.rest[len..];
            if kind == Break::Line {
                *self = self.below_rule();
            }
        }
        (found, self.empty_cells && encloses(opener, LINE_START))
    }

    /// Takes the text up to the next separator. An arrow is a word of its own, whatever it touches.
    #[inline]
    fn take_text(&mut self) -> &'a [u8] {
        let mut end = 0;
        while let Some((twin, len)) = first_twin(&self.rest[end..])
            && is_in_word(twin)
        {
            let may_be_arrow = matches!(twin, b'-' | b'=' | b'>')
                && !matches!(self.rest[..end], [.., b'-' | b'=']);
            if may_be_arrow && let Some(len) = arrow_len(&self.rest[end..]) {
                end = if end == 0 { len } else { end };
                break;
            }
            let is_dash = twin == b'-' && end > 0;
            if is_dash && (self.among_dashes || end <= MAX_PART_LEN && parts_cells(self.rest, end))
            {
                let text = &self.rest[..end];
                self.rest = &self.rest[end + len..];
                self.among_dashes = first_twin(self.rest).is_some_and(|(next, _)| is_in_word(next));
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
    let word =
        text[..text.len().min(REACH)].split(|&byte| !is_in_word(byte)).next().unwrap_or(text);
    let later = word[at..].splitn(3, |&byte| byte == b'-').skip(1);
    later.filter(|part| !part.is_empty()).count() == 2
        && word.split(|&byte| byte == b'-').all(|part| part.len() <= MAX_PART_LEN)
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
            let from_word = self.rest;
            let text = self.take_text();
            if !text.first()?.is_ascii_digit() {
                if is_wrapper(text, self.rest) {
                    is_wrapped = true;
                    continue;
                }
                let may_end_call = found >= Break::Row || text.starts_with(b"dtype=");
                if may_end_call && let Some(len) = keywords_len(text, from_word) {
                    self.rest = &from_word[len..];
                    continue;
                }
            }
            if is_wrapped {
                // The bracket of `np.int64(7)` ends no row.
                self.rest = self.rest.strip_prefix(b")").unwrap_or(self.rest);
            }
            return Some(Word { text, break_before, blank: self.blank });
        }
    }
}

/// Whether a word, which `rest` follows, is the name in `Array([…])` or `np.int64(7)`, or the `=` of
/// Excel's `="012"`.
fn is_wrapper(word: &[u8], rest: &[u8]) -> bool {
    let is_name = || word.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(byte));
    match rest {
        [b'(', b'[' | b'(', ..] => word.len() > 1 && word[0].is_ascii_alphabetic() && is_name(),
        [b'(', ..] => {
            [&b"np."[..], b"numpy.", b"array", b"tensor"].iter().any(|name| word.starts_with(name))
        }
        _ => word == b"=" && rest.starts_with(b"\""),
    }
}

/// The length of the `dtype=int32, device='cuda:0')` that ends the print of an array, if `text`,
/// whose first word is `word`, begins with such. No value has the digits to be a board.
fn keywords_len(word: &[u8], text: &[u8]) -> Option<usize> {
    word.contains(&b'=').then_some(())?;
    let end =
        text.iter().take(REACH).position(|&byte| separator_break(byte) >= Some(Break::Line))?;
    let is_short =
        |value: &[u8]| value.iter().filter(|byte| byte.is_ascii_digit()).count() < MIN_CELLS - 1;
    (text[end] == b')' && text[..end].split(|&byte| byte == b'=').all(is_short)).then_some(end + 1)
}
