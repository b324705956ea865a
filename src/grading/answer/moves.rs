//! Reads an answer that gives directions or tiles.

use super::{
    Instruction, Style,
    label::{FILLERS, after_labels, closing_count},
    remark::Step,
    runs::{Runs, leading_direction, leading_number},
    tokens::{Token, Tokens},
};
use crate::{board::Move, spelling::Notation};

/// The words of an answer, after its labels.
pub(super) fn words_of<'a>(answer: &'a [u8], style: &Style) -> Tokens<'a> {
    match style.has_numbers() {
        true => after_labels(Tokens::new(answer), Notation::Number),
        false => after_labels(Tokens::new(answer), style.notation).with_arrows(),
    }
}

/// NumPy prints `[1. 2. 5.]`. Without its bracket, `1. 5. 2. 3.` is a numbered list of sentences.
fn is_float_list(tokens: Tokens) -> bool {
    let is_bracketed = || tokens.peek().is_some_and(|first| first.gap.contains(&b'['));
    let is_numbered = || {
        let mut steps = tokens.step_by(2).zip(1..);
        tokens.count() >= 4 && steps.all(|(token, step)| token.number() == Some(step))
    };
    let has_points = { tokens }.all(|token| token.mark() == Some(b'.'));
    has_points && (is_bracketed() || !is_numbered())
}

/// The instructions in an answer. A word is read whole or not at all.
#[derive(Clone)]
pub struct Instructions<'a> {
    tokens: Tokens<'a>,
    style: &'a Style,
    /// What is left of the latest word.
    runs: Runs<'a>,
    is_float_list: bool,
    /// The number of the latest step, in a numbered list.
    last_step: Option<usize>,
    has_moved: bool,
    /// Among numbers, a remark is hard to tell from more moves, so every step has one or none has.
    may_have_remark: bool,
}

impl Iterator for Instructions<'_> {
    type Item = Instruction;

    fn next(&mut self) -> Option<Instruction> {
        if let Some(run) = self.next_run() {
            return Some(run);
        }
        let first = self.tokens.next()?;
        if let Some(count) = closing_count(first, self.tokens) {
            self.tokens = Tokens::new(&[]);
            return Some(Instruction::Total(count));
        }
        let instruction = self.read_move(first);
        self.has_moved = true;
        instruction
    }
}

impl<'a> Instructions<'a> {
    pub fn new(answer: &'a [u8], style: &'a Style) -> Self {
        let tokens = words_of(answer, style);
        Self {
            tokens,
            style,
            runs: Runs::default(),
            is_float_list: style.has_numbers() && is_float_list(tokens),
            last_step: None,
            has_moved: false,
            may_have_remark: style.actions.is_none(),
        }
    }

    fn next_run(&mut self) -> Option<Instruction> {
        let (way, times) = self.runs.next()?;
        let step = if self.style.notation == Notation::Tile { way.opposite() } else { way };
        Some(Instruction::Go(step, times))
    }

    /// Reads a move, with the step number and the fillers before it, and the remarks after it.
    fn read_move(&mut self, first: Token<'a>) -> Option<Instruction> {
        let (filler, mut token) = self.pass_fillers(first)?;
        if self.looks_like_step(filler, token) {
            if !self.is_next_step(token) {
                return Some(Instruction::Unreadable);
            }
            self.last_step = token.number();
            token = self.next_word()?;
        }
        let runs = Runs::with_actions(token.text, self.style.actions);
        let instruction = match (self.style.notation, runs) {
            (Notation::Number, _) => self.read_tile(token),
            (Notation::Boards, _) | (_, None) => return Some(Instruction::Unreadable),
            (_, Some(runs)) => {
                self.runs = runs;
                self.next_run()?
            }
        };
        let has_tiles = self.style.has_numbers();
        let is_worded = filler.is_some() || matches!(instruction, Instruction::GoPast(..));
        self.may_have_remark &= !has_tiles || is_worded || self.last_step.is_some();
        if self.may_have_remark {
            let step = Step { word: Some(token), number: self.last_step, has_tiles };
            let rest = step.after_remarks(self.tokens);
            self.may_have_remark = rest.is_some() || !has_tiles;
            self.tokens = rest.unwrap_or(self.tokens);
        }
        Some(instruction)
    }

    /// The number of the first step, if it has one, and then the word that should be the first move.
    #[cfg(feature = "std")]
    pub(super) fn first_words(mut self) -> (Option<Token<'a>>, Option<Token<'a>>) {
        let Some((filler, word)) = self.tokens.next().and_then(|it| self.pass_fillers(it)) else {
            return (None, None);
        };
        let is_named =
            filler.is_some_and(|it| it.is("step") || it.is("move") && word.mark() == Some(b':'));
        let is_step = word.number().is_some() && is_named || self.looks_like_step(None, word);
        if is_step { (Some(word), self.next_word()) } else { (None, Some(word)) }
    }

    fn next_word(&mut self) -> Option<Token<'a>> {
        let first = self.tokens.next()?;
        self.pass_fillers(first).map(|(_, word)| word)
    }

    /// The last filler from `token` on, and the word after it.
    fn pass_fillers(&mut self, mut token: Token<'a>) -> Option<(Option<Token<'a>>, Token<'a>)> {
        let mut filler = None;
        while self.is_filler(filler, token) {
            filler = Some(token);
            token = self.tokens.next()?;
        }
        Some((filler, token))
    }

    /// A word that names the other convention is no filler: "the tile up" is not the blank's `u`.
    fn is_filler(&self, before: Option<Token>, token: Token) -> bool {
        const BLANK: &str = "blank empty space";
        if token.direction().is_some() || token.number().is_some() {
            return false;
        }
        let names_what_moves = match self.style.notation {
            Notation::Blank if token.is("tile") => before.is_some_and(|word| word.is_any(BLANK)),
            Notation::Blank => token.is_any(BLANK),
            _ => token.is("tile"),
        };
        names_what_moves
            || token.is_any(FILLERS)
            || token.is("it") && before.is_some()
            || token.is("first") && !self.has_moved
            || token.is("to") && self.tokens.peek().is_some_and(|next| next.is("the"))
    }

    /// Whether a word is set out as the number of a step, which has a move after it.
    fn looks_like_step(&self, filler: Option<Token>, token: Token) -> bool {
        let Some(number) = token.number() else { return false };
        let Some(next) = self.tokens.peek() else { return false };
        let follows = |word| filler.is_some_and(|filler| filler.is(word));
        let is_set_apart = next.follows(b"-|]>");
        if !self.style.has_numbers() {
            let is_in_list = self.last_step.is_some() || !self.has_moved;
            return is_in_list && (token.is_marked() || is_set_apart || follows("step"));
        }
        // Tiles are numbers too. They may end a sentence, "Move 1. Move 2.", or be parted by dashes.
        let ends_sentence = token.mark() == Some(b'.') && next.number().is_none();
        let is_tile = follows("tile") || follows("slide") || follows("move") && ends_sentence;
        let is_in_list = match self.last_step {
            None => number <= 1 && !self.has_moved,
            Some(_) => self.is_next_step(token) || !next.starts_line(),
        };
        let heads_line_of_two = || {
            let mut lines = self.tokens.skip(1);
            let goes_on =
                |word: Token| word.starts_line() && word.number() == number.checked_add(1);
            let is_list = self.last_step.is_some() || lines.next().is_some_and(goes_on);
            is_set_apart && !next.starts_line() && next.ends_line() && is_list
        };
        let is_marked = token.is_marked() && !self.is_float_list || follows("step");
        is_in_list && !is_tile && (is_marked || heads_line_of_two())
    }

    /// Steps count up from 0 or 1, but Markdown lets every line have a 1.
    fn is_next_step(&self, token: Token) -> bool {
        match (self.last_step, token.number()) {
            (None, Some(0 | 1)) => true,
            (Some(1), Some(1)) => token.starts_line(),
            (last, number) => last.is_some_and(|last| number == Some(last + 1)),
        }
    }

    /// Reads `4`, `4 left` or `4L`.
    fn read_tile(&mut self, token: Token) -> Instruction {
        let (Some(tile), suffix) = leading_number(token.text) else {
            return Instruction::Unreadable;
        };
        let going = |way: Move| Instruction::GoPast(way.opposite(), tile);
        if !suffix.is_empty() {
            let way = leading_direction(suffix).filter(|(_, rest)| rest.is_empty());
            return way.map_or(Instruction::Unreadable, |(way, _)| going(way));
        }
        let mut ahead = self.clone();
        let Some(way) = ahead.next_word().and_then(Token::direction) else {
            return Instruction::Slide(tile);
        };
        *self = ahead;
        going(way)
    }
}
