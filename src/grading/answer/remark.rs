//! What may follow a move and leave it as it is: a remark that names its swap, and the board that it
//! leads to. Neither is checked, since the moves are the answer.

use super::{
    label::{FILLERS, QUALIFIERS},
    runs::{leading_direction, leading_number},
    tokens::{Token, Tokens},
};
use crate::spelling::chars::{cell_of, twins};

const SWAPS: &str = "swap swaps swapped swapping exchange exchanges exchanging switch switches";

/// With one of these, words speak of more than the one move, or of another attempt.
const BEYOND: &str = "or then again more also step steps cells squares spaces if unless \
    maybe perhaps instead skip ignore wait but start initial try verify verification check";

/// A move that has been read.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    /// How it was written, if that is known.
    pub word: Option<Token<'a>>,
    /// Its number, in a numbered list.
    pub number: Option<usize>,
    /// Whether moves are tiles, so that no number outside a board can be passed over.
    pub has_tiles: bool,
}

impl Step<'_> {
    /// The words after the remarks that `tokens` begin with, if there are any.
    pub fn after_remarks(self, tokens: Tokens) -> Option<Tokens> {
        if self.is_before_move(tokens.rest()) {
            return None;
        }
        core::iter::successors(self.after_remark(tokens), |&rest| self.after_remark(rest)).last()
    }

    /// A quick test for what nearly always follows: the next move, perhaps with its number.
    fn is_before_move(self, rest: &[u8]) -> bool {
        let gap = rest.iter().take_while(|byte| b" ,\n\r\"'".contains(byte)).count();
        let word = match leading_number(&rest[gap..]) {
            (Some(next), [b'.', b' ', word @ ..]) if next.checked_sub(1) == self.number => word,
            _ => &rest[gap..],
        };
        let is_letter = |text: &[u8]| text.first().is_some_and(u8::is_ascii_alphabetic);
        is_letter(word) && leading_direction(word).is_some_and(|(_, after)| !is_letter(after))
    }

    /// A remark is whole clauses of one line, and a board. It ends before a clause that may be a move.
    fn after_remark(self, mut tokens: Tokens) -> Option<Tokens> {
        let first = tokens.peek()?;
        // Outside a numbered list, a new sentence that names a swap may be the next move.
        let is_attached = self.number.is_some() || !first.follows(b".\n\r");
        let mut may_restate = first.follows(b"(:") || first.follows(b"-") && first.is_prose();
        let way = self.word.and_then(Token::direction);
        let [mut has_swap, mut has_board, mut has_tile, mut has_number] = [false; 4];
        // Whether the clause has had only the words that lead up to a move.
        let mut is_leading = true;
        let (mut end, mut is_first) = (None, true);
        loop {
            let is_named = has_board || is_attached && (has_swap || has_tile && has_number);
            let mut rest = tokens;
            let token = rest.next();
            if token
                .is_none_or(|it| it.starts_clause() || it.is("and") || self.heads_next(it, rest))
            {
                end = is_named.then_some(tokens).or(end);
                is_leading = true;
            }
            let Some(token) = token else { return end };
            let cells = self.cells(tokens);
            let is_board = cells.is_some_and(|cells| cells.is_board);
            if token.starts_line() && !is_first && !is_board {
                return end;
            }
            if let Some(cells) = cells.filter(|it| is_board || it.is_numbers && !self.has_tiles) {
                has_board |= is_board;
                (has_number, may_restate, is_leading, rest) = (true, false, false, cells.rest);
            } else if let Some(other) = token.direction().filter(|_| !self.has_tiles) {
                if may_restate && way == Some(other) {
                    // `R (Right)` is one move, spelt twice.
                    has_swap |= self.word.is_some_and(|word| word.text.len() != token.text.len());
                } else if is_leading || token.text.len() == 1 {
                    return end;
                } else if way.is_none_or(|way| way == other.opposite()) {
                    has_tile |= has_number;
                } else if way != Some(other) && token.gap != b"-" {
                    return end;
                }
                may_restate = false;
            } else if cells.is_none() && is_plain(token) || token.contains_any("↔") {
                has_swap |= token.is_any(SWAPS) || token.contains_any("交换 互换 ↔");
                has_tile |= token.is_any("tile blank");
                is_leading &= token.is_any(FILLERS) || token.is_any("blank empty space tile to");
            } else {
                return end;
            }
            (tokens, is_first) = (rest, false);
        }
    }

    /// The cells that `tokens` begin with, up to an empty line or the number of the next step.
    pub fn cells(self, mut tokens: Tokens) -> Option<Drawn> {
        let mut drawn = None;
        let (mut digits, mut has_blank, mut is_numbers) = (0_u16, false, true);
        let (mut tiles, mut largest) = (0, 0);
        while let Some(token) = tokens.next().filter(|&token| is_cell(token))
            && !self.heads_next(token, tokens)
            && (drawn.is_none() || !has_empty_line(token.gap))
        {
            let numerals = twins(token.text).filter(u8::is_ascii_digit);
            digits = numerals.fold(digits, |digits, digit| digits | 1 << (digit - b'0'));
            let tile = token.number().unwrap_or(0);
            (tiles, largest) = (tiles + usize::from(tile > 0), largest.max(tile));
            has_blank |= tile == 0 && !token.is("=") || token.follows(b"_");
            is_numbers &= token.number().is_some();
            // Every board has the tiles 1, 2 and 3. To be no list of tiles, it must be a whole one.
            let is_whole = has_blank && tiles == largest || token.text.len() > 5;
            let is_board = digits & 0b1110 == 0b1110 && (is_whole || !self.has_tiles);
            drawn = Some(Drawn { rest: tokens, is_board, is_numbers });
        }
        drawn
    }

    fn heads_next(self, token: Token, rest: Tokens) -> bool {
        let Some(next) = rest.peek().filter(|next| token.number().is_some() && !next.starts_line())
        else {
            return false;
        };
        let is_due = token.is_marked() && token.number() == self.number.map(|number| number + 1);
        match token.starts_line() {
            true => token.is_marked() || !is_cell(next),
            false => is_due && (next.is_directions() || next.is_any("move slide tile")),
        }
    }
}

/// A run of cells.
#[derive(Clone, Copy)]
pub(super) struct Drawn<'a> {
    pub rest: Tokens<'a>,
    pub is_board: bool,
    is_numbers: bool,
}

/// Whether a word may be a cell, a row, a board, or a line that is drawn round them.
pub(super) fn is_cell(token: Token) -> bool {
    twins(token.text).all(|twin| cell_of(twin).is_some())
        || token.is_drawing()
            && !token.is_directions()
            && !token.text.is_ascii()
            && !token.contains_any("↔")
        || token.is_any("null none =")
}

fn has_empty_line(gap: &[u8]) -> bool {
    let mut lines = gap.split(|&byte| byte == b'\n');
    lines.next_back();
    lines.skip(1).any(|line| line.trim_ascii().is_empty())
}

/// Whether a word is prose that says nothing of how often, or whether, a move is made.
fn is_plain(token: Token) -> bool {
    let is_odd = |&byte: &u8| byte.is_ascii_digit() || byte == b'?';
    let has_odd = token.text.is_ascii() && token.text.iter().any(is_odd);
    let says_more = || token.is_denial() || token.is_any(QUALIFIERS) || token.is_any(BEYOND);
    token.is_prose() && !has_odd && !says_more()
}
