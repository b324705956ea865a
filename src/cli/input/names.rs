//! What the name of a column, or the label of a board, says about it.

use crate::spelling::chars::twins;

const START: [&str; 6] = ["start", "initial", "scramble", "board", "state", "puzzle"];
const GOAL: [&str; 4] = ["goal", "target", "end", "final"];
/// These hardly ever head anything but a board, unlike `state` or `end`.
const FIRM: [&str; 4] = ["start", "initial", "scramble", "goal"];
/// These are as likely to head the moves that mixed a board, or the board that an answer ended on.
const SECOND_CHOICE: [&str; 2] = ["scramble", "final"];
/// Other words for a board, or for a part of one.
const PARTS: [&str; 12] = [
    "cell",
    "cells",
    "tile",
    "tiles",
    "row",
    "grid",
    "layout",
    "pos",
    "position",
    "config",
    "configuration",
    "input",
];
const ID: [&str; 2] = ["id", "index"];
const REMARK: [&str; 5] = ["name", "note", "comment", "description", "label"];
const MOVES: [&str; 2] = ["move", "solution"];
/// The likeliest first.
const ANSWER: [&str; 6] = ["answer", "response", "reply", "completion", "action", "path"];
/// With one of these, a name is about some moves, and does not head them.
const ABOUT: [&str; 12] = [
    "n", "num", "number", "count", "len", "length", "min", "id", "time", "tokens", "file", "image",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Start,
    Goal,
}

/// How surely a name gives its role.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    None,
    /// Among other words: `end_time`.
    Mention,
    /// With no other word: `state`, `target_board`.
    Plain,
    /// Plain, and with a word that heads nothing else: `start`, `goal_state`.
    Firm,
}

/// A name, cut into lower-case words at punctuation, digits and changes of case.
#[derive(Clone)]
pub struct Name {
    words: Vec<String>,
    /// The numbers in it, as in `pos0`…`pos8`.
    pub numbers: Vec<u64>,
    pub role: Option<Role>,
    pub claim: Claim,
}

impl Name {
    pub fn new(text: &[u8]) -> Self {
        let text: Vec<u8> = twins(text).collect();
        let belong_together = |a: &u8, b: &u8| {
            a.is_ascii_digit() && b.is_ascii_digit()
                || a.is_ascii_alphabetic() && b.is_ascii_lowercase()
                || a.is_ascii_uppercase() && b.is_ascii_uppercase()
        };
        let mut name =
            Self { words: Vec::new(), numbers: Vec::new(), role: None, claim: Claim::None };
        for piece in text.chunk_by(belong_together).filter(|piece| piece[0].is_ascii_alphanumeric())
        {
            let piece = String::from_utf8_lossy(piece).to_ascii_lowercase();
            match piece.parse() {
                Ok(number) => name.numbers.push(number),
                Err(_) => name.words.push(piece),
            }
        }
        // The goal's words win, so `goal_state` is a goal.
        let roles = [(Role::Goal, &GOAL[..]), (Role::Start, &START[..])];
        name.role =
            roles.into_iter().find(|(_, keywords)| name.mentions(keywords)).map(|(role, _)| role);
        name.claim = match name.role {
            None => Claim::None,
            Some(_) if !name.words.iter().all(|word| is_word_for_board(word)) => Claim::Mention,
            Some(_) if name.mentions(&FIRM) => Claim::Firm,
            Some(_) => Claim::Plain,
        };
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

    fn has_word(&self, keywords: &[&str]) -> bool {
        self.words.iter().any(|word| keywords.contains(&word.as_str()))
    }

    /// How surely the name gives this role.
    pub fn claim_to(&self, role: Role) -> Claim {
        if self.role == Some(role) { self.claim } else { Claim::None }
    }

    /// The role that the name gives as a label. `Start and goal:` and `Final answer:` give none.
    pub fn role_as_label(&self) -> Option<Role> {
        let says_both = self.mentions(&GOAL) && self.mentions(&START[..3]);
        self.role.filter(|_| !says_both && self.answer_rank().is_none())
    }

    pub fn is_second_choice(&self) -> bool {
        let is_first_choice = |word: &&str| !SECOND_CHOICE.contains(word) && self.mentions(&[word]);
        let keywords = if self.role == Some(Role::Goal) { &GOAL[..] } else { &START[..] };
        self.role.is_some() && !keywords.iter().any(is_first_choice)
    }

    /// `state` may head a place, and `puzzle` a title.
    pub fn may_head_words(&self) -> bool {
        matches!(&self.words[..], [only] if only == "state" || only == "puzzle")
    }

    pub fn says_id(&self) -> bool {
        self.mentions(&ID)
    }

    /// Whether the column is known to hold no board.
    pub fn says_remark(&self) -> bool {
        self.role.is_none() && (self.says_id() || self.mentions(&REMARK))
    }

    /// Whether the column is the one that `tilebase hint` and `sample` write.
    pub fn says_hint(&self) -> bool {
        self.has_word(&["hint"])
    }

    pub fn says_row(&self) -> bool {
        self.has_word(&["row", "r", "line"])
    }

    /// Whether the name is like `r0c2`, which says which of its numbers is the row.
    pub fn says_row_then_column(&self) -> bool {
        matches!(&self.words[..], [.., row, col] if row.starts_with('r') && col.starts_with('c') && self.says_row())
    }

    /// 0 for a name of moves, and more for each less likely name of an answer.
    pub fn answer_rank(&self) -> Option<usize> {
        let rank = if self.mentions(&MOVES) {
            0
        } else {
            1 + ANSWER.iter().position(|word| self.mentions(&[word]))?
        };
        (!self.has_word(&ABOUT)).then_some(rank)
    }

    /// Whether the name is one that headers have, and rows hardly ever.
    pub fn is_usual(&self) -> bool {
        let is_usual = |word: &String| {
            is_word_for_board(word)
                || [&ID[..], &REMARK, &MOVES, &ANSWER]
                    .concat()
                    .contains(&word.trim_end_matches('s'))
        };
        self.numbers.is_empty() && !self.words.is_empty() && self.words.iter().all(is_usual)
    }

    /// Whether the name has a word in it, and not just the `x` of a blank.
    pub fn has_words(&self) -> bool {
        self.words.iter().any(|word| word != "x")
    }

    /// What names that differ only in their numbers have in common.
    pub fn stem(&self) -> (&[String], usize) {
        (&self.words, self.numbers.len())
    }
}

/// Whether `word` is a keyword for a board, or two run together.
fn is_word_for_board(word: &str) -> bool {
    let keywords = || START.iter().chain(&GOAL).chain(&PARTS);
    let is_keyword = |word: &str| keywords().any(|keyword| *keyword == word);
    is_keyword(word) || keywords().filter_map(|first| word.strip_prefix(first)).any(is_keyword)
}
