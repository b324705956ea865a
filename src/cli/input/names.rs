//! What a column's name says about its contents.

use crate::spelling::chars::twins;

const START: [&str; 5] = ["start", "board", "state", "puzzle", "initial"];
const GOAL: [&str; 3] = ["goal", "target", "end"];
const MOVES: [&str; 2] = ["move", "solution"];
const ID: [&str; 2] = ["id", "index"];
const QUANTITY: [&str; 7] = ["n", "num", "number", "count", "len", "length", "min"];

/// A name, cut into lower-case words at punctuation, digits and changes of case.
pub struct Name {
    words: Vec<String>,
    /// The numbers in it, which put `pos0`…`pos8` or `r0c0`…`r2c2` in order.
    pub numbers: Vec<u64>,
}

impl Name {
    pub fn new(text: &[u8]) -> Self {
        let text: Vec<u8> = twins(text).collect();
        let belong_together = |a: &u8, b: &u8| {
            a.is_ascii_digit() && b.is_ascii_digit()
                || a.is_ascii_alphabetic() && b.is_ascii_lowercase()
                || a.is_ascii_uppercase() && b.is_ascii_uppercase()
        };
        let mut name = Self { words: Vec::new(), numbers: Vec::new() };
        for piece in text.chunk_by(belong_together).filter(|piece| piece[0].is_ascii_alphanumeric())
        {
            let piece = String::from_utf8_lossy(piece).to_ascii_lowercase();
            match piece.parse() {
                Ok(number) => name.numbers.push(number),
                Err(_) => name.words.push(piece),
            }
        }
        name
    }

    /// Long keywords count inside a word too (`goalstate`); short ones would be found in `legend`.
    fn mentions(&self, keywords: &[&str]) -> bool {
        let is_in = |word: &String, keyword: &str| {
            word == keyword
                || keyword.len() > 3 && (word.starts_with(keyword) || word.ends_with(keyword))
        };
        self.words.iter().any(|word| keywords.iter().any(|keyword| is_in(word, keyword)))
    }

    /// The goal's words win, so `goal_state` is a goal.
    pub fn says_start(&self) -> bool {
        self.mentions(&START) && !self.says_goal()
    }

    /// Whether the name says "start" and nothing else.
    pub fn says_only_start(&self) -> bool {
        !self.words.is_empty() && self.words.iter().all(|word| START.contains(&word.as_str()))
    }

    /// Whether the name says "start" or "goal" and nothing else, unlike `end_time`.
    pub fn says_only_board(&self) -> bool {
        let is_keyword = |word: &String| START.iter().chain(&GOAL).any(|keyword| word == keyword);
        !self.words.is_empty() && self.words.iter().all(is_keyword)
    }

    /// `target` and `end` often head other things; `goal` hardly ever does.
    pub fn is_plainly_goal(&self) -> bool {
        self.says_only_board() && self.mentions(&GOAL[..1])
    }

    pub fn says_goal(&self) -> bool {
        self.mentions(&GOAL)
    }

    pub fn says_board(&self) -> bool {
        self.mentions(&START) || self.says_goal()
    }

    pub fn says_moves(&self) -> bool {
        self.mentions(&MOVES) && !self.words.iter().any(|word| QUANTITY.contains(&word.as_str()))
    }

    pub fn says_id(&self) -> bool {
        self.mentions(&ID)
    }

    /// Whether the name has a word in it, and not just the `x` of a blank.
    pub fn is_label(&self) -> bool {
        self.words.iter().any(|word| word != "x")
    }

    /// Whether two numbered names differ only in their numbers.
    pub fn is_sibling_of(&self, other: &Self) -> bool {
        !self.numbers.is_empty()
            && self.numbers.len() == other.numbers.len()
            && self.words == other.words
    }
}
