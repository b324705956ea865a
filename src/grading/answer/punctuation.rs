//! What may stand between the words of an answer.

use super::runs::Runs;
use crate::spelling::chars::{first_char, first_twin, is_line_end, spells, split_line, twins};

/// LaTeX commands that only set text or space it out.
const LATEX_LAYOUT: &str = "boxed text textbf textrm texttt mathbf mathit mathrm mathtt quad \
    to rightarrow longrightarrow implies";

/// Chinese has no spaces, so its linking words are punctuation: `第1步：空格向上移动` is `1) 上`.
const CHINESE_FILLERS: &str = "第骤将把空白格块向往朝移动最先再然后接着";

/// As [`first_twin`], with the characters that only answers have.
#[inline]
pub(super) fn first_symbol(text: &[u8]) -> Option<(u8, usize)> {
    let (twin, len) = first_twin(text)?;
    Some((if len == 1 { twin } else { wide_symbol(text, twin) }, len))
}

pub(super) fn symbols(mut text: &[u8]) -> impl Iterator<Item = u8> {
    core::iter::from_fn(move || {
        let (symbol, len) = first_symbol(text)?;
        text = &text[len..];
        Some(symbol)
    })
}

#[cold]
fn wide_symbol(text: &[u8], twin: u8) -> u8 {
    match first_char(text) {
        Some('‘' | '’') => b'\'',
        Some('•' | '◦' | '‣' | '▪' | '●' | '○' | '■' | '▶' | '►' | '·') => b'*',
        Some('⇒' | '⇨' | '⟶' | '⟹' | '➔' | '➜' | '➝' | '➞' | '➡') => b'>',
        // The last asks for the character before it to be drawn as an emoji.
        Some('✓' | '✔' | '✅' | '🎉' | '\u{FE0F}') => b' ',
        Some('步') => b')',
        Some(other) if CHINESE_FILLERS.contains(other) => b' ',
        _ => twin,
    }
}

#[inline]
pub(super) fn is_separator(symbol: u8) -> bool {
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
pub(super) fn punctuation_len(text: &[u8], has_boards: bool) -> Option<usize> {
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

/// Whether the text after a `_` makes that the end of `_this_` or `__this__`.
pub(super) fn ends_emphasis(text: &[u8]) -> bool {
    text.strip_prefix(b"_").unwrap_or(text).first().is_none_or(|&next| is_separator(next))
}

/// Whether the text after a number's point makes it no whole number.
pub(super) fn is_fraction(text: &[u8]) -> bool {
    twins(text).take_while(u8::is_ascii_digit).any(|digit| digit != b'0')
}

/// A whole number may be spelt `8.0`.
pub(super) fn without_zero_fraction(text: &[u8]) -> &[u8] {
    let Some(fraction) = text.strip_prefix(b".") else { return text };
    let zeros = fraction.iter().take_while(|&&byte| byte == b'0').count();
    let rest = &fraction[zeros..];
    if zeros > 0 && rest.first().is_none_or(|&next| is_separator(next)) { rest } else { text }
}
