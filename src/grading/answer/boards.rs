//! Reads an answer that gives the boards passed through.

use super::{
    Instruction, MAX_WORDS,
    label::{FILLERS, after_label, closing_count},
    punctuation::{first_symbol, is_line_end},
    tokens::{Token, Tokens},
};
use crate::{
    board::{Board, Size},
    spelling::{
        Notation, Spelling,
        chars::{cell_of, twins},
        words::Words,
    },
};

/// Words that head a board, besides fillers and directions. `v` is the head of a drawn arrow.
const CAPTIONS: [&str; 11] =
    ["start", "initial", "goal", "final", "state", "board", "node", "depth", "blank", "tile", "v"];

/// The boards in an answer.
#[derive(Clone)]
pub(crate) struct Boards<'a> {
    size: Size,
    /// What is left before the next arrow. No board reaches across one.
    piece: &'a [u8],
    after_arrow: &'a [u8],
    /// Whether `piece` begins right after a board.
    follows_board: bool,
}

impl Iterator for Boards<'_> {
    type Item = Instruction;

    fn next(&mut self) -> Option<Instruction> {
        let mut caption = Caption::default();
        loop {
            let instruction = self.next_in_piece(&mut caption);
            if instruction.is_some() {
                return instruction;
            }
            if self.after_arrow.is_empty() {
                // A caption with no board below it may be one more move.
                return caption.has_words.then_some(Instruction::Unreadable);
            }
            *self = Self::new(self.after_arrow, self.size);
        }
    }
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
    pub fn new(answer: &'a [u8], size: Size) -> Self {
        let (piece, after_arrow) = split_at_arrow(answer);
        Self { size, piece, after_arrow, follows_board: false }
    }

    fn next_in_piece(&mut self, caption: &mut Caption) -> Option<Instruction> {
        let mut may_be_board = true;
        loop {
            let mut tokens = Tokens::among_boards(self.piece);
            let before = tokens;
            let token = tokens.next()?;
            if self.after_arrow.is_empty()
                && let Some(count) = closing_count(token, tokens)
            {
                self.piece = &[];
                return Some(Instruction::Total(count));
            }
            may_be_board |= token.gap.iter().any(|&byte| byte != b' ' && byte != b',');
            let is_step = is_step_number(token, tokens.peek());
            if may_be_board
                && !is_step
                && let Some(board) = self.read_board(token)
            {
                return Some(Instruction::Visit(board));
            }

            let label = after_label(before, Notation::Boards);
            let rest = label.unwrap_or(tokens).rest();
            let passed = &self.piece[token.gap.len()..self.piece.len() - rest.len()];
            caption.digits += twins(passed).filter(u8::is_ascii_digit).count();
            caption.has_words |= label.is_none() && !is_drawing(token);
            caption.parts += 1;
            // With that many digits, it is a damaged board.
            let is_caption = caption.digits + 1 < self.size.cells()
                && caption.parts <= MAX_WORDS
                && (label.is_some() || self.is_caption_word(token));
            if !is_caption {
                return Some(Instruction::Unreadable);
            }
            // No board begins in the middle of a row of numbers, or at the number of `Step 2`.
            may_be_board = label.is_some() || token.number().is_none() && !token.is_any(&FILLERS);
            self.follows_board = false;
            self.piece = rest;
        }
    }

    fn is_caption_word(&self, token: Token) -> bool {
        // A number just after a board may be one cell too many.
        if token.number().is_some() {
            return !self.follows_board || token.starts_line() || token.is_marked();
        }
        is_drawing(token)
            || token.is_directions()
            || token.is_any(&FILLERS)
            || token.is_any(&CAPTIONS)
    }

    /// Reads the board that has `token` as its first word, if there is one.
    ///
    /// A blank before the first tile looks like punctuation, so the board may begin at the word, at
    /// the last mark of a blank before it, or at the start of its line.
    fn read_board(&mut self, token: Token) -> Option<Board> {
        let gap = token.gap;
        let line = gap.iter().rposition(|&byte| is_line_end(byte)).map_or(0, |end| end + 1);
        let blank = gap[line..].iter().rposition(|&byte| cell_of(byte).is_some());
        let starts = [Some(gap.len()), blank.map(|blank| line + blank), Some(line)];
        starts.into_iter().flatten().find_map(|start| {
            let mut words = Words::new(&self.piece[start..]);
            let board = Spelling::default().reader(self.size.shape()).read(&mut words).ok()?;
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

/// Whether a word has no letter or digit, as `↓` has none.
fn is_drawing(token: Token) -> bool {
    !token.is_prose() && !twins(token.text).any(|twin| twin.is_ascii_alphanumeric())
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
