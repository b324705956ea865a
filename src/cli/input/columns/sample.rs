//! A column as one record shows it: what its name and its value make of it together.

use super::group::Group;
use crate::{
    cli::input::{
        boards::Boards,
        classify::{Class, number},
        fields::Fields,
        names::{Claim, Name, Role},
        options::Options,
    },
    grading::is_directions,
    spelling::{MIN_CELLS, chars::spells},
};

#[derive(Clone)]
pub struct Sample {
    pub group: Group,
    /// What messages call the column.
    pub label: String,
    pub name: Name,
    pub text: Vec<u8>,
    pub class: Class,
}

impl Sample {
    pub fn new(group: Group, names: &Fields, values: &Fields, boards: &Boards) -> Self {
        let text = group.board_text(values, &mut Vec::new()).to_vec();
        let class = if group.is_missing(values) { Class::Missing } else { boards.classify(&text) };
        let name = Name::new(names.get(group.first()));
        Self { label: group.label(names), group, name, text, class }
    }

    /// How surely the name makes this the start. `start_0` alone is only a part of one.
    pub fn claim_to_start(&self) -> Claim {
        match self.name.claim {
            _ if self.name.role != Some(Role::Start) || self.name.says_measure() => Claim::None,
            _ if self.group.columns.len() == 1 && !self.name.numbers.is_empty() => Claim::Mention,
            claim => claim,
        }
    }

    /// How surely the name makes this the goal. Beside answers, `final` may be where they ended.
    pub fn claim_to_goal(&self, options: &Options) -> Claim {
        match self.name.claim {
            _ if self.name.role != Some(Role::Goal) || self.name.says_measure() => Claim::None,
            claim if self.name.says_goal() => claim,
            Claim::Mention => Claim::None,
            _ if options.moves.is_some() || options.has_answer_file => Claim::None,
            _ => Claim::Plain,
        }
    }

    /// Whether the value is a board, whatever the name. A slip counts, so that it becomes an error,
    /// unless it is just as likely a number, or an answer that lists tiles.
    pub fn is_board(&self) -> bool {
        let is_ordinary = self.is_number() || self.group.columns.len() > 1 || self.name.is_answer;
        self.class == Class::Board || self.class == Class::Mistyped && !is_ordinary
    }

    /// Whether the value could be a count, a time or a score.
    pub fn is_number(&self) -> bool {
        is_number(&self.text)
    }

    /// Whether the value is a number that reads as a board only if its point or sign is the blank.
    pub fn has_mark_for_blank(&self) -> bool {
        self.is_number() && self.text.iter().any(|byte| b".-".contains(byte))
    }

    pub fn is_label(&self, boards: &Boards) -> bool {
        is_label(&self.text, boards)
    }
}

/// Commas may part the thousands, or stand for the point.
pub fn is_number(text: &[u8]) -> bool {
    if !text.contains(&b',') {
        return number(text).is_some();
    }
    let parts: Vec<&[u8]> = text.trim_ascii().split(|&byte| byte == b',').collect();
    (parts.len() == 2 || parts[1..].iter().all(|part| part.len() >= 3))
        && number(&parts.concat()).is_some()
}

/// Whether `text` is a truth value, some moves, or a number that is no damaged board.
pub fn is_label(text: &[u8], boards: &Boards) -> bool {
    if (1..MIN_CELLS - 1).contains(&text.len()) && text.iter().all(u8::is_ascii_digit) {
        return true;
    }
    if !is_number(text) {
        return is_truth(text) || is_directions(text);
    }
    // Digits are lost more often than gained, and a timestamp has more than a board.
    let is_too_long = text.trim_ascii().len() > boards.default_shape().cells();
    boards.classify(text) <= if is_too_long { Class::Digits } else { Class::Other }
}

pub fn is_truth(text: &[u8]) -> bool {
    ["true", "false", "yes", "no"].iter().any(|truth| spells(text.trim_ascii(), truth))
}
