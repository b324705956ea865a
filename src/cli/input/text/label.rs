//! The words before a board, and the part that they give it.

use crate::cli::input::{
    classify::{Class, begins_with_hash},
    names::{Claim, Name, Role},
    options::Options,
};
use crate::spelling::{label::label_len, words::Words};

pub struct Label {
    pub len: usize,
    pub name: Name,
    pub role: Option<Role>,
    /// Whether it ends in `:` or `=`. A plain name of the start or the goal needs neither.
    pub is_marked: bool,
    /// Whether its line has nothing else but brackets or a comment.
    pub is_alone: bool,
}

impl Label {
    /// The label that `line` begins with, if any.
    pub fn of(line: &[u8]) -> Option<Self> {
        let marked = label_len(line);
        let len = if marked > 0 { marked } else { words_len(line) };
        let (text, rest) = line.split_at(len);
        if text.is_empty() || begins_with_hash(line) {
            return None;
        }
        let name = Name::new(last_sentence(text));
        // `Start and goal:` gives no role.
        let role = name.role.filter(|&role| role == Role::Start || !name.says_start());
        let is_alone = Words::new(rest).next().is_none()
            || rest.trim_ascii_start().starts_with(b"# ") && !rest.iter().any(u8::is_ascii_digit);
        let is_label = marked > 0 || role.is_some() && name.claim >= Claim::Plain;
        is_label.then_some(Self { len, name, role, is_marked: marked > 0, is_alone })
    }

    /// The same, if it ends in a mark.
    pub fn marked(line: &[u8]) -> Option<Self> {
        Self::of(Some(line).filter(|line| label_len(line) > 0)?)
    }

    /// Whether it surely names a goal, as `Boards for the final exam:` does not.
    pub fn names_goal(&self) -> bool {
        self.role == Some(Role::Goal) && (self.name.says_goal() || self.name.claim >= Claim::Plain)
    }

    /// Whether `rest`, which follows this label, is a damaged board. `Seed: 1234567` has not.
    pub fn heads_damage(&self, options: &Options, rest: &[u8]) -> bool {
        let is_meant = self.name.claim >= Claim::Plain || !self.name.numbers.is_empty();
        is_meant && options.classify(rest) >= Class::Digits
    }
}

/// Of the words before a board, those that are about it.
fn last_sentence(text: &[u8]) -> &[u8] {
    let is_stop = |three: &[u8]| matches!(three, [b'.' | b'!' | b'?', b' ', b'A'..=b'Z']);
    &text[text.windows(3).rposition(is_stop).map_or(0, |stop| stop + 2)..]
}

/// The length of the one or two words that `line` has before its first cell or delimiter.
fn words_len(line: &[u8]) -> usize {
    let mut words = Words::new(line);
    let mut len = 0;
    for index in 0..2 {
        let is_parted = index > 0 && !words.rest().starts_with(b" ");
        if is_parted || words.next().is_none_or(|word| word.is_cells() || word.text == b"=") {
            break;
        }
        len = line.len() - words.rest().len();
    }
    len
}
