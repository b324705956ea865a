//! Reads an answer that gives the boards passed through.

use super::{
    Instruction, MAX_WORDS,
    label::{FILLERS, after_label, closing_count},
    tokens::{Token, Tokens},
};
use crate::{
    board::{Cells, Shape},
    spelling::{
        Notation, Spelling,
        chars::{cell_of, is_line_end, twins},
    },
};

/// The boards in an answer.
#[derive(Clone)]
pub struct Boards<'a> {
    shape: Shape,
    spelling: &'a Spelling,
    rest: &'a [u8],
    /// Whether `rest` begins right after a board.
    follows_board: bool,
}

impl<'a> Boards<'a> {
    pub fn new(answer: &'a [u8], shape: Shape, spelling: &'a Spelling) -> Self {
        Self { shape, spelling, rest: answer, follows_board: false }
    }

    /// The next board, or else the count or the fault that ends the answer.
    pub fn next<B: Cells>(&mut self) -> Option<Result<B, Instruction>> {
        // Whether the caption so far is more than labels and drawings, and how many digits it has.
        let (mut has_words, mut digits, mut may_be_board) = (false, 0, true);
        for _ in 0..=MAX_WORDS {
            let mut tokens @ before = Tokens::among_boards(self.rest);
            let Some(token) = tokens.next() else {
                // A caption with no board below it may be one more move.
                return has_words.then_some(Err(Instruction::Unreadable));
            };
            if let Some(count) = closing_count(token, tokens).filter(|_| !token.follows(b">")) {
                self.rest = &[];
                return Some(Err(Instruction::Total(count)));
            }
            may_be_board |= token.gap.iter().any(|&byte| byte != b' ' && byte != b',');
            if may_be_board
                && !is_step_number(token, tokens.peek())
                && let Some(board) = self.read_board(token)
            {
                return Some(Ok(board));
            }

            let label = after_label(before, Notation::Boards);
            let rest = label.unwrap_or(tokens).rest();
            let passed = &self.rest[token.gap.len()..self.rest.len() - rest.len()];
            digits += twins(passed).filter(u8::is_ascii_digit).count();
            has_words |= label.is_none() && !token.is_drawing();
            let is_caption = match token.number() {
                // A number just after a board may be one cell too many.
                Some(_) => !self.follows_board || token.follows(b">\n\r") || token.is_marked(),
                None => heads_board(token),
            };
            // With that many digits, it is a damaged board.
            if digits + 1 >= self.shape.cells() || label.is_none() && !is_caption {
                break;
            }
            // No board begins in the middle of a row of numbers, or at the number of `Step 2`.
            may_be_board = label.is_some() || token.number().is_none() && !token.is_any(FILLERS);
            (self.rest, self.follows_board) = (rest, false);
        }
        Some(Err(Instruction::Unreadable))
    }

    /// Reads the board that has `token` as its first word, if there is one.
    ///
    /// A blank before the first tile looks like punctuation, so the board may begin at the word, at
    /// the last mark of a blank before it, or at the start of its line or after an arrow.
    fn read_board<B: Cells>(&mut self, token: Token) -> Option<B> {
        let gap = token.gap;
        let line = gap
            .iter()
            .rposition(|&byte| is_line_end(byte) || byte == b'>')
            .map_or(0, |end| end + 1);
        let blank = gap[line..].iter().rposition(|&byte| cell_of(byte).is_some());
        let starts = [Some(gap.len()), blank.map(|blank| line + blank), Some(line)];
        starts.into_iter().flatten().find_map(|start| {
            let mut words = self.spelling.words(&self.rest[start..]);
            let board = self.spelling.reader(self.shape).read(&mut words).ok()?;
            let (text, rest) = self.rest.split_at(self.rest.len() - words.rest().len());
            let is_remark = |word: Token| word.is_prose() && !word.starts_line();
            if text.ends_with(b"#") && Tokens::new(rest).peek().is_some_and(is_remark) {
                // That is a comment's mark, and no blank.
                return None;
            }
            (self.rest, self.follows_board) = (rest, true);
            Some(board)
        })
    }
}

/// Whether a word is like the `2.` of a list, and not that of NumPy's `[2. 0. 1. 3.]`.
fn is_step_number(token: Token, next: Option<Token>) -> bool {
    let is_like_step = |token: Token| token.is_marked() && token.text.len() <= 2;
    is_like_step(token) && !next.is_some_and(|next| is_like_step(next) && !next.starts_line())
}

/// Whether a word may stand in a caption. `v` is the head of a drawn arrow.
pub(super) fn heads_board(token: Token) -> bool {
    token.is_drawing()
        || token.is_directions()
        || token.is_any(FILLERS)
        || token.is_any("start initial goal final state board node depth blank tile v")
}
