//! Splits an answer into words, and keeps the punctuation between them at hand.

use super::{
    punctuation::{
        comment_len, ends_emphasis, first_symbol, is_fraction, is_separator, punctuation_len,
        symbols, without_zero_fraction,
    },
    runs::{Runs, arrow_len, leading_direction, leading_number},
};
use crate::{
    board::Move,
    spelling::chars::{is_letter, is_line_end, spells, twins},
};

/// After a word, one of these that closes no quotation is a prime, and belongs to the word.
const PRIMES: [u8; 2] = *b"'`";

/// A word, and what lies on both sides of it.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// The punctuation, space and comments since the word before.
    pub gap: &'a [u8],
    /// Never empty.
    pub text: &'a [u8],
    /// The rest of the answer.
    pub rest: &'a [u8],
}

impl Token<'_> {
    /// Whether it is this word, in any case or width.
    #[inline(always)]
    pub fn is(self, word: &str) -> bool {
        let is_wide = !self.text[0].is_ascii();
        self.text.eq_ignore_ascii_case(word.as_bytes()) || is_wide && spells(self.text, word)
    }

    /// Whether it is one of these words, which spaces part.
    pub fn is_any(self, words: &str) -> bool {
        // A search of the whole list rules out most words at once.
        let mut lower = [0; 16];
        if let Some(lower) = lower.get_mut(..self.text.len()).filter(|_| self.text.is_ascii()) {
            lower.iter_mut().zip(self.text).for_each(|(to, from)| *to = from.to_ascii_lowercase());
            if str::from_utf8(lower).is_ok_and(|lower| !words.contains(lower)) {
                return false;
            }
        }
        words.split_ascii_whitespace().any(|word| self.is(word))
    }

    /// Whether it has one of these in it. Chinese has no spaces, so its words are found that way.
    pub fn contains_any(self, words: &str) -> bool {
        let has_one = |text: &str| words.split(' ').any(|word| text.contains(word));
        !self.text.is_ascii() && str::from_utf8(self.text).is_ok_and(has_one)
    }

    pub fn number(self) -> Option<usize> {
        let (value, rest) = leading_number(self.text);
        value.filter(|_| rest.is_empty())
    }

    /// Whether a number is as long as the smallest board.
    pub fn could_be_board(self) -> bool {
        twins(self.text).count() >= 4
    }

    pub fn is_directions(self) -> bool {
        Runs::of(self.text).is_some()
    }

    /// The direction, if the word is just one.
    pub fn direction(self) -> Option<Move> {
        leading_direction(self.text).filter(|(_, rest)| rest.is_empty()).map(|(way, _)| way)
    }

    /// Whether it is directions, perhaps with a mark on them, as `R'` and `RD?` are.
    pub fn begins_as_directions(self) -> bool {
        let stem = self.text.split(|byte| b"'`^?".contains(byte)).next();
        stem.is_some_and(|stem| !stem.is_empty() && Runs::of(stem).is_some())
    }

    /// Whether it is a word of some language, and so no move under any notation.
    pub fn is_prose(self) -> bool {
        twins(self.text).any(is_letter) && !self.begins_as_directions()
    }

    /// Whether it has no letter or digit, and is no move.
    pub fn is_drawing(self) -> bool {
        !twins(self.text).any(|twin| is_letter(twin) || twin.is_ascii_digit())
    }

    pub fn is_denial(self) -> bool {
        self.is_any("not never cannot nobody false untrue wrong incorrect")
            || ["n't", "n’t"].iter().any(|end| self.text.ends_with(end.as_bytes()))
    }

    /// Whether one of these characters stands between it and the word before.
    pub fn follows(self, marks: &[u8]) -> bool {
        symbols(self.gap).any(|symbol| marks.contains(&symbol))
    }

    /// Whether punctuation before it ends a clause. A hyphen does not, but a dash does.
    pub fn starts_clause(self) -> bool {
        self.follows(b",.;:!()>|\n\r") || self.gap.len() > 1 && self.follows(b"-")
    }

    pub fn starts_line(self) -> bool {
        self.gap.iter().copied().any(is_line_end)
    }

    pub fn ends_line(self) -> bool {
        twins(self.rest).take_while(|&twin| !is_line_end(twin)).all(|twin| twin == b' ')
    }

    /// The character right after the word, and after any emphasis on it.
    pub fn mark(self) -> Option<u8> {
        symbols(self.rest).find(|&symbol| symbol != b'*')
    }

    /// Whether it has the mark of an item in a numbered list.
    pub fn is_marked(self) -> bool {
        matches!(self.mark(), Some(b'.' | b')' | b':'))
    }

    /// Whether it names the language of a fenced block, as in ` ```json `.
    fn is_fence_language(self) -> bool {
        self.gap.ends_with(b"```") && self.is_prose() && self.ends_line()
    }
}

/// The words of an answer. Copy it to look ahead.
#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    rest: &'a [u8],
    /// For each of `PRIMES`, whether it has opened a quotation.
    is_open: [bool; 2],
    /// Whether `#` and `_` may be blanks.
    has_boards: bool,
    /// Whether `→` is a move. Otherwise it parts two.
    has_arrows: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text, is_open: [false; 2], has_boards: false, has_arrows: false }
    }

    pub fn among_boards(text: &'a [u8]) -> Self {
        Self { has_boards: true, ..Self::new(text) }
    }

    /// Takes `→` for a move, unless some direction is spelt in letters.
    pub fn with_arrows(self) -> Self {
        let is_lettered = |token: Token| token.is_directions() && arrow_len(token.text).is_none();
        Self { has_arrows: !{ self }.any(is_lettered), ..self }
    }

    /// Goes on from a later place in the text.
    pub fn resume(self, rest: &'a [u8]) -> Self {
        Self { rest, ..self }
    }

    pub fn rest(self) -> &'a [u8] {
        self.rest
    }

    pub fn peek(mut self) -> Option<Token<'a>> {
        self.next()
    }

    fn pass_gap(&mut self) {
        while !(self.has_arrows && arrow_len(self.rest).is_some())
            && let Some(len) = comment_len(self.rest, self.has_boards)
                .or_else(|| punctuation_len(self.rest, self.has_boards))
        {
            self.note_quote(true);
            self.rest = &self.rest[len..];
        }
    }

    fn note_quote(&mut self, is_open: bool) -> Option<usize> {
        let (symbol, len) = first_symbol(self.rest)?;
        self.is_open[PRIMES.iter().position(|&prime| prime == symbol)?] = is_open;
        Some(len)
    }

    fn word_len(&self) -> usize {
        let mut end = 0;
        let mut last = b' ';
        while let Some((symbol, len)) = first_symbol(&self.rest[end..]) {
            let after = &self.rest[end + len..];
            let ends_word = match symbol {
                _ if end == 0 => false,
                _ if last == b'=' => true,
                _ if symbol.is_ascii_alphabetic() => false,
                b'0'..=b'9' => self.rest[..end].eq_ignore_ascii_case(b"step"),
                b'\'' => self.is_open[0] && !after.starts_with(b"'"),
                b'`' => self.is_open[1],
                b'_' => !self.has_boards && ends_emphasis(after),
                b'.' => !(last.is_ascii_digit() && is_fraction(after)),
                b'=' | b'\\' | b'!' => true,
                _ => is_separator(symbol),
            };
            if ends_word {
                break;
            }
            end += len;
            last = symbol;
        }
        end
    }

    fn read_word(&mut self) -> &'a [u8] {
        let (word, rest) =
            self.rest.split_at(arrow_len(self.rest).unwrap_or_else(|| self.word_len()));
        self.rest = without_zero_fraction(rest);
        if let Some(len) = self.note_quote(false) {
            self.rest = &self.rest[len..];
        }
        word
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let before = self.rest;
        loop {
            self.pass_gap();
            let gap = &before[..before.len() - self.rest.len()];
            let text = self.read_word();
            let token = Token { gap, text, rest: self.rest };
            if text.is_empty() || !token.is_fence_language() {
                return (!text.is_empty()).then_some(token);
            }
        }
    }
}
