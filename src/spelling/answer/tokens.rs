//! Splits an answer into words, and keeps the punctuation between them at hand.

use super::runs::{Runs, leading_number};
use crate::spelling::chars::{OTHER_LETTER, first_char, first_twin, spells, twins};

/// LaTeX commands that only set text or space it out.
const LATEX_LAYOUT: [&str; 14] = [
    "boxed",
    "text",
    "textbf",
    "textrm",
    "texttt",
    "mathbf",
    "mathit",
    "mathrm",
    "mathtt",
    "quad",
    "to",
    "rightarrow",
    "longrightarrow",
    "implies",
];

/// A word, and what lies on both sides of it.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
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

    #[inline]
    pub fn is_any(self, words: &[&str]) -> bool {
        words.iter().any(|word| self.is(word))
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

    /// Whether it is a word of some language, and so no move under any notation.
    pub fn is_prose(self) -> bool {
        let is_letter = |twin: u8| twin.is_ascii_alphabetic() || twin == OTHER_LETTER;
        // A direction with a mark on it, such as `R'`, is still meant as a move.
        let stem = self.text.split(|byte| matches!(byte, b'\'' | b'^')).next().unwrap_or_default();
        twins(self.text).any(is_letter) && Runs::of(stem).is_none()
    }

    pub fn starts_line(self) -> bool {
        self.gap.iter().copied().any(is_line_end)
    }

    pub fn ends_line(self) -> bool {
        twins(self.rest).take_while(|&twin| !is_line_end(twin)).all(|twin| twin == b' ')
    }

    /// The character right after the word, and after any emphasis on it.
    pub fn mark(self) -> Option<u8> {
        twins(self.rest).find(|&twin| twin != b'*')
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

pub(super) fn is_line_end(twin: u8) -> bool {
    twin == b'\n' || twin == b'\r'
}

/// The words of an answer. Copy it to look ahead.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    rest: &'a [u8],
    /// Whether a `'` is open. One that closes nothing is a prime, and belongs to its word.
    is_quoted: bool,
    /// Whether `#` may be a blank, and so begins no comment when a number follows it.
    has_boards: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text, is_quoted: false, has_boards: false }
    }

    pub fn among_boards(text: &'a [u8]) -> Self {
        Self { has_boards: true, ..Self::new(text) }
    }

    pub fn rest(self) -> &'a [u8] {
        self.rest
    }

    pub fn peek(mut self) -> Option<Token<'a>> {
        self.next()
    }

    fn pass_gap(&mut self) {
        while let Some(len) =
            comment_len(self.rest, self.has_boards).or_else(|| punctuation_len(self.rest))
        {
            self.is_quoted |= matches!(first_symbol(self.rest), Some((b'\'', _)));
            self.rest = &self.rest[len..];
        }
    }

    fn word_len(&self) -> usize {
        let mut end = 0;
        let mut last = b' ';
        while let Some((symbol, len)) = first_symbol(&self.rest[end..]) {
            let after = &self.rest[end + len..];
            let ends_word = match symbol {
                _ if end == 0 => false,
                _ if last == b'=' => true,
                _ if symbol.is_ascii_alphanumeric() => false,
                b'\'' => self.is_quoted && !after.starts_with(b"'"),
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
        let (word, rest) = self.rest.split_at(self.word_len());
        self.rest = without_zero_fraction(rest);
        if let Some((b'\'', len)) = first_symbol(self.rest) {
            self.is_quoted = false;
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

/// As [`first_twin`], with the characters that only answers have.
#[inline]
pub(super) fn first_symbol(text: &[u8]) -> Option<(u8, usize)> {
    let (twin, len) = first_twin(text)?;
    Some((if len == 1 { twin } else { wide_symbol(text, twin) }, len))
}

#[cold]
fn wide_symbol(text: &[u8], twin: u8) -> u8 {
    match first_char(text) {
        Some('‘' | '’') => b'\'',
        Some('•' | '◦' | '‣' | '▪' | '●' | '·') => b'*',
        Some('⇒' | '⇨' | '⟶' | '⟹' | '➔' | '➜' | '➝' | '➞' | '➡') => b'>',
        // It asks for the character before it to be drawn as an emoji.
        Some('\u{FE0F}') => b' ',
        _ => twin,
    }
}

#[inline]
fn is_separator(symbol: u8) -> bool {
    const IS_SEPARATOR: [bool; 256] = {
        let mut table = [false; 256];
        let mut separators: &[u8] = b" \t\n\x0C\r,;:./|()[]{}\"'`->*$";
        while let [separator, rest @ ..] = separators {
            table[*separator as usize] = true;
            separators = rest;
        }
        table
    };
    IS_SEPARATOR[usize::from(symbol)]
}

/// The length of the punctuation that `text` begins with, between words.
#[inline]
fn punctuation_len(text: &[u8]) -> Option<usize> {
    let (symbol, len) = first_symbol(text)?;
    let next = || twins(&text[len..]).next().unwrap_or(b' ');
    let is_punctuation = match symbol {
        b'\\' => return latex_len(&text[len..]).map(|command| len + command),
        b'=' => matches!(next(), b'>' | b'='),
        b'!' => is_separator(next()),
        b'+' | b'#' => true,
        _ => is_separator(symbol),
    };
    is_punctuation.then_some(len)
}

/// The length of what follows a backslash, if that is mere layout.
fn latex_len(text: &[u8]) -> Option<usize> {
    let len = text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let (name, rest) = text.split_at(len);
    let is_layout = match name {
        b"" => b" ,;!()[]{}\\\n".contains(rest.first()?),
        b"left" | b"right" => b"()[]\\".contains(rest.first()?),
        _ => LATEX_LAYOUT.iter().any(|command| spells(name, command)),
    };
    is_layout.then_some(len)
}

/// The length of the comment that `text` begins with. `#5` is a number, and slashes part moves
/// unless words come before the next slash.
#[inline]
fn comment_len(text: &[u8], has_boards: bool) -> Option<usize> {
    let is_comment = match text {
        [b'#', rest @ ..] => {
            let next = rest.iter().find(|&&byte| !(has_boards && b" \t,|".contains(&byte)));
            !next.is_some_and(u8::is_ascii_digit)
        }
        [b'/', b'/', rest @ ..] => {
            let remark = rest.split(|&byte| byte == b'/' || is_line_end(byte)).next()?;
            let mut words = remark.split(|byte| !byte.is_ascii_alphabetic());
            words.any(|word| !word.is_empty() && Runs::of(word).is_none())
        }
        _ => false,
    };
    is_comment.then(|| text.iter().take_while(|&&byte| !is_line_end(byte)).count())
}

/// Whether the text after a number's point makes it no whole number.
fn is_fraction(text: &[u8]) -> bool {
    twins(text).take_while(u8::is_ascii_digit).any(|digit| digit != b'0')
}

/// A whole number may be spelt `8.0`.
fn without_zero_fraction(text: &[u8]) -> &[u8] {
    let Some(fraction) = text.strip_prefix(b".") else { return text };
    let zeros = fraction.iter().take_while(|&&byte| byte == b'0').count();
    let rest = &fraction[zeros..];
    if zeros > 0 && rest.first().is_none_or(|&next| is_separator(next)) { rest } else { text }
}
