//! Reads an answer that gives the boards passed through.

use super::{
    Instruction, MAX_WORDS,
    label::{FILLERS, after_label, closing_count},
    punctuation::first_symbol,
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
    /// What is left before the next arrow. No board reaches across one.
    piece: &'a [u8],
    after_arrow: &'a [u8],
    /// Whether `piece` begins right after a board.
    follows_board: bool,
}

/// What has been passed over since the last board.
#[derive(Default)]
struct Caption {
    /// Whether it is more than labels and drawings.
    has_words: bool,
    parts: usize,
    digits: usize,
}

impl<'a> Boards<'a> {
    pub fn new(answer: &'a [u8], shape: Shape, spelling: &'a Spelling) -> Self {
        let (piece, after_arrow) = split_at_arrow(answer);
        Self { shape, spelling, piece, after_arrow, follows_board: false }
    }

    /// The next board, or else the count or the fault that ends the answer.
    pub fn next<B: Cells>(&mut self) -> Option<Result<B, Instruction>> {
        let mut caption = Caption::default();
        loop {
            if let Some(found) = self.next_in_piece(&mut caption) {
                return Some(found);
            }
            if self.after_arrow.is_empty() {
                // A caption with no board below it may be one more move.
                return caption.has_words.then_some(Err(Instruction::Unreadable));
            }
            *self = Self::new(self.after_arrow, self.shape, self.spelling);
        }
    }

    fn next_in_piece<B: Cells>(&mut self, caption: &mut Caption) -> Option<Result<B, Instruction>> {
        let mut may_be_board = true;
        loop {
            let mut tokens = Tokens::among_boards(self.piece);
            let before = tokens;
            let token = tokens.next()?;
            if self.after_arrow.is_empty()
                && let Some(count) = closing_count(token, tokens)
            {
                self.piece = &[];
                return Some(Err(Instruction::Total(count)));
            }
            may_be_board |= token.gap.iter().any(|&byte| byte != b' ' && byte != b',');
            let is_step = is_step_number(token, tokens.peek());
            if may_be_board
                && !is_step
                && let Some(board) = self.read_board(token)
            {
                return Some(Ok(board));
            }

            let label = after_label(before, Notation::Boards);
            let rest = label.unwrap_or(tokens).rest();
            let passed = &self.piece[token.gap.len()..self.piece.len() - rest.len()];
            caption.digits += twins(passed).filter(u8::is_ascii_digit).count();
            caption.has_words |= label.is_none() && !token.is_drawing();
            caption.parts += 1;
            // With that many digits, it is a damaged board.
            let is_caption = caption.digits + 1 < self.shape.cells()
                && caption.parts <= MAX_WORDS
                && (label.is_some() || self.is_caption_word(token));
            if !is_caption {
                return Some(Err(Instruction::Unreadable));
            }
            // No board begins in the middle of a row of numbers, or at the number of `Step 2`.
            may_be_board = label.is_some() || token.number().is_none() && !token.is_any(FILLERS);
            self.follows_board = false;
            self.piece = rest;
        }
    }

    fn is_caption_word(&self, token: Token) -> bool {
        // A number just after a board may be one cell too many.
        if token.number().is_some() {
            return !self.follows_board || token.starts_line() || token.is_marked();
        }
        heads_board(token)
    }

    /// Reads the board that has `token` as its first word, if there is one.
    ///
    /// A blank before the first tile looks like punctuation, so the board may begin at the word, at
    /// the last mark of a blank before it, or at the start of its line.
    fn read_board<B: Cells>(&mut self, token: Token) -> Option<B> {
        let gap = token.gap;
        let line = gap.iter().rposition(|&byte| is_line_end(byte)).map_or(0, |end| end + 1);
        let blank = gap[line..].iter().rposition(|&byte| cell_of(byte).is_some());
        let starts = [Some(gap.len()), blank.map(|blank| line + blank), Some(line)];
        starts.into_iter().flatten().find_map(|start| {
            let mut words = self.spelling.words(&self.piece[start..]);
            let board = self.spelling.reader(self.shape).read(&mut words).ok()?;
            let (text, rest) = self.piece.split_at(self.piece.len() - words.rest().len());
            let is_remark = |word: Token| word.is_prose() && !word.starts_line();
            if text.ends_with(b"#") && Tokens::new(rest).peek().is_some_and(is_remark) {
                // That is a comment's mark, and no blank.
                return None;
            }
            self.piece = rest;
            self.follows_board = true;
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

/// The text before the first arrow, and the text after it.
fn split_at_arrow(text: &[u8]) -> (&[u8], &[u8]) {
    let head = (0..text.len()).find_map(|at| match first_symbol(&text[at..]) {
        Some((b'>', len)) => Some((at, len)),
        _ => None,
    });
    let Some((at, len)) = head else { return (text, &[]) };
    let shaft = text[..at].iter().rev().take_while(|byte| b"-=".contains(byte)).count();
    (&text[..at - shaft], &text[at + len..])
}
