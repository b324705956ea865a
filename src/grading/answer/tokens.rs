//! Splits an answer into words, and keeps the punctuation between them at hand.

use super::runs::{Runs, arrow_move_len, leading_direction, leading_number};
use crate::board::Move;
use crate::spelling::chars::{
    first_char, first_twin, is_letter, is_line_end, spells, split_line, twins,
};

/// LaTeX commands that only set text or space it out.
const LATEX_LAYOUT: &str = "boxed text textbf textrm texttt mathbf mathit mathrm mathtt quad \
    to rightarrow longrightarrow implies";

/// Chinese has no spaces, so its linking words are punctuation: `第1步：空格向上移动` is `1) 上`.
const CHINESE_FILLERS: &str = "第骤将把空白格块向往朝移动最先再然后接着";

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
        let is_lettered =
            |token: Token| token.is_directions() && arrow_move_len(token.text).is_none();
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
            let is_end = match symbol {
                _ if end == 0 => false,
                _ if last == b'=' => true,
                _ if symbol.is_ascii_alphabetic() => false,
                b'0'..=b'9' => self.rest[..end].eq_ignore_ascii_case(b"step"),
                b'\'' => self.is_open[0] && !after.starts_with(b"'"),
                b'`' => self.is_open[1],
                // The end of `_this_` or `__this__`.
                b'_' => !self.has_boards && ends_word(after.strip_prefix(b"_").unwrap_or(after)),
                // A fraction is one word, and no tile.
                b'.' => !last.is_ascii_digit() || matches!(leading_number(after).0, None | Some(0)),
                b'=' | b'\\' | b'!' => true,
                _ => is_separator(symbol),
            };
            if is_end {
                break;
            }
            end += len;
            last = symbol;
        }
        end
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let before = self.rest;
        loop {
            while !(self.has_arrows && arrow_move_len(self.rest).is_some())
                && let Some(len) = comment_len(self.rest, self.has_boards)
                    .or_else(|| punctuation_len(self.rest, self.has_boards))
            {
                self.note_quote(true);
                self.rest = &self.rest[len..];
            }
            let gap = &before[..before.len() - self.rest.len()];
            let (text, rest) =
                self.rest.split_at(arrow_move_len(self.rest).unwrap_or_else(|| self.word_len()));
            self.rest = without_zero_fraction(rest);
            self.rest = &self.rest[self.note_quote(false).unwrap_or(0)..];
            let token = (!text.is_empty()).then_some(Token { gap, text, rest: self.rest })?;
            // The language of a fenced block, as in ```json, is no word of the answer.
            if !(gap.ends_with(b"```") && token.is_prose() && token.ends_line()) {
                return Some(token);
            }
        }
    }
}

/// As [`first_twin`], with the characters that only answers have.
#[inline]
fn first_symbol(text: &[u8]) -> Option<(u8, usize)> {
    let (twin, len) = first_twin(text)?;
    let symbol = match (len > 1).then(|| first_char(text)).flatten() {
        Some('‘' | '’') => b'\'',
        Some('•' | '◦' | '‣' | '▪' | '●' | '○' | '■' | '▶' | '►' | '·') => b'*',
        // The last asks for the character before it to be drawn as an emoji.
        Some('✓' | '✔' | '✅' | '🎉' | '\u{FE0F}') => b' ',
        Some('步') => b')',
        Some(other) if CHINESE_FILLERS.contains(other) => b' ',
        _ => twin,
    };
    Some((symbol, len))
}

fn symbols(mut text: &[u8]) -> impl Iterator<Item = u8> {
    core::iter::from_fn(move || {
        first_symbol(text).inspect(|it| text = &text[it.1..]).map(|it| it.0)
    })
}

#[inline]
fn is_separator(symbol: u8) -> bool {
    !symbol.is_ascii_alphanumeric() && b" \t\n\x0C\r,;:./|()[]{}\"'`->*$".contains(&symbol)
}

/// The length of the punctuation that `text` begins with, between words.
#[inline]
fn punctuation_len(text: &[u8], has_boards: bool) -> Option<usize> {
    let (symbol, len) = first_symbol(text)?;
    let next = || twins(&text[len..]).next().unwrap_or(b' ');
    let is_punctuation = match symbol {
        b'\\' => return latex_len(&text[len..]).map(|command| len + command),
        b'=' => matches!(next(), b'>' | b'='),
        b'!' => is_separator(next()),
        b'~' => return text.starts_with(b"~~~").then_some(3),
        b'_' => !has_boards,
        b'#' => return Some(text.iter().take_while(|&&byte| byte == b'#').count().max(len)),
        b'+' => true,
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
        _ => LATEX_LAYOUT.split(' ').any(|command| spells(name, command)),
    };
    is_layout.then_some(len)
}

/// The length of the comment that `text` begins with. `#5` is a number, and slashes part moves
/// unless words come before the next slash.
#[inline]
pub(super) fn comment_len(text: &[u8], has_boards: bool) -> Option<usize> {
    let is_comment = match text {
        [b'#', b'#', rest @ ..] if heads_step(rest) => false,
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
    is_comment.then(|| split_line(text).0.len())
}

/// Whether a Markdown heading is like `Step 2: Up`.
fn heads_step(heading: &[u8]) -> bool {
    let line = split_line(&heading[..heading.len().min(40)]).0;
    let mut words = line.split(|byte| !byte.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    words.by_ref().take(2).any(|word| word[0].is_ascii_digit())
        && words.any(|word| Runs::of(word).is_some())
}

/// A whole number may be spelt `8.0`.
fn without_zero_fraction(text: &[u8]) -> &[u8] {
    let Some(fraction) = text.strip_prefix(b".") else { return text };
    let zeros = fraction.iter().take_while(|&&byte| byte == b'0').count();
    if zeros > 0 && ends_word(&fraction[zeros..]) { &fraction[zeros..] } else { text }
}

fn ends_word(rest: &[u8]) -> bool {
    rest.first().is_none_or(|&next| is_separator(next))
}
