//! What the name of a column, or the label of a board, says about it.

use crate::spelling::names::{is_answer_name, is_listed, split_name};

/// These head nothing but a start, unlike the words of `BOARD`.
const START: [&str; 3] = ["start", "initial", "scramble"];
const BOARD: [&str; 3] = ["board", "state", "puzzle"];
const GOAL: [&str; 2] = ["goal", "target"];
/// These head a goal, or else the board that some moves ended on.
const END: [&str; 2] = ["end", "final"];
/// Other words for a board, or for a part of one.
const PARTS: &str = "cell tile row grid layout pos position config configuration input";
/// With one of these, a name heads a number about a board: `end_time`, `puzzle_id`.
const MEASURES: &str = "id index no number num count seed time timestamp date second ms \
                        score depth distance length cost step node";
const REMARKS: &str = "name note comment description label prompt question";

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Start,
    Goal,
}

/// How surely a name gives its role.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    None,
    /// Among other words: `my_goal`.
    Mention,
    /// With no other word: `state`, `final_board`.
    Plain,
    /// Plain, and with a word that heads nothing else: `start`, `goal_state`.
    Firm,
}

/// A name, cut into lower-case words at punctuation, digits and changes of case.
#[derive(Clone)]
pub struct Name {
    pub words: Vec<String>,
    /// The numbers in it, as in `pos0`…`pos8`.
    pub numbers: Vec<u64>,
    pub role: Option<Role>,
    pub claim: Claim,
    pub is_answer: bool,
}

impl Name {
    pub fn new(text: &[u8]) -> Self {
        let ((words, numbers), is_answer) = (split_name(text), is_answer_name(text));
        let name = Self { words, numbers, role: None, claim: Claim::None, is_answer };
        // The goal's words win, so `goal_state` is a goal.
        let role = match name.says_goal() || name.mentions(&END) {
            _ if is_answer => return name,
            true => Role::Goal,
            false if name.says_start() || name.mentions(&BOARD) => Role::Start,
            false => return name,
        };
        let claim = match name.words.iter().all(|word| is_word_for_board(word)) {
            false => Claim::Mention,
            true if name.says_start() || name.says_goal() => Claim::Firm,
            true => Claim::Plain,
        };
        Self { role: Some(role), claim, ..name }
    }

    /// Long keywords count inside a word too (`goalstate`); short ones would be found in `legend`.
    fn mentions(&self, keywords: &[&str]) -> bool {
        let is_in = |word: &String, keyword: &str| {
            word == keyword
                || keyword.len() > 3 && (word.starts_with(keyword) || word.ends_with(keyword))
        };
        self.words.iter().any(|word| keywords.iter().any(|keyword| is_in(word, keyword)))
    }

    fn has_word(&self, list: &str) -> bool {
        self.words.iter().any(|word| is_listed(word, list))
    }

    pub fn says_start(&self) -> bool {
        self.mentions(&START)
    }

    /// Whether the name has `goal` or `target` in it, and not just `end` or `final`.
    pub fn says_goal(&self) -> bool {
        self.mentions(&GOAL)
    }

    /// A `scramble` may be the moves that mixed a board.
    pub fn says_scramble(&self) -> bool {
        self.mentions(&["scramble"])
    }

    /// `state` may head a place, and `puzzle` a title.
    pub fn may_head_words(&self) -> bool {
        matches!(&self.words[..], [only] if only == "state" || only == "puzzle")
    }

    pub fn says_measure(&self) -> bool {
        self.has_word(MEASURES)
    }

    pub fn says_remark(&self) -> bool {
        self.role.is_none() && self.has_word(REMARKS)
    }

    /// `moves` may head their number.
    pub fn may_head_count(&self) -> bool {
        self.words.last().is_some_and(|last| last.ends_with("moves"))
    }

    pub fn says_row(&self) -> bool {
        self.has_word("row r line")
    }

    /// Whether the name is one that headers have, and rows hardly ever.
    pub fn is_usual(&self) -> bool {
        let is_usual = |word: &String| {
            let is_other = is_listed(word, REMARKS) || is_listed(word, "id index");
            is_other || is_word_for_board(word) || is_answer_name(word.as_bytes())
        };
        self.numbers.is_empty() && !self.words.is_empty() && self.words.iter().all(is_usual)
    }
}

/// Whether `word` is a keyword for a board, or two run together.
fn is_word_for_board(word: &str) -> bool {
    let keywords = || [&START[..], &BOARD, &GOAL, &END].into_iter().flatten().copied();
    let is_keyword = |word: &str| keywords().any(|it| it == word) || is_listed(word, PARTS);
    let mut rests = keywords().chain(PARTS.split(' ')).filter_map(|first| word.strip_prefix(first));
    is_keyword(word) || rests.any(is_keyword)
}
