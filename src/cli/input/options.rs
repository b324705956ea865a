//! What the command line says about the input.

use std::{ops::Range, str::FromStr};

use super::boards::{Boards, Sizing};
use crate::{AnswerFormat, Notation, Spelling};

#[derive(Clone, Default)]
pub struct Options {
    pub size: Sizing,
    pub spelling: Spelling,
    pub pairs: bool,
    /// Whether the first row names the columns, if the options say.
    pub header: Option<bool>,
    pub skip_text: bool,
    pub keep_going: bool,
    pub explain: bool,
    /// Whether the output repeats the input's own fields.
    pub keep_fields: bool,
    /// Whether the run has a goal other than the default one.
    pub has_goal: bool,
    /// Whether the input is the goal, so that one named as such needs no start.
    pub is_goal_file: bool,
    /// How the answers are written, if records have them.
    pub moves: Option<AnswerFormat>,
    /// Whether the answers are in another file.
    pub has_answer_file: bool,
    /// Whether all that follows the first record is its answer.
    pub whole: bool,
    pub start_col: Option<Column>,
    pub goal_col: Option<Column>,
    pub moves_col: Option<Column>,
}

impl Options {
    /// The boards before the first record has settled anything.
    pub fn boards(&self) -> Boards {
        Boards { spelling: self.spelling, size: self.size, count_is_blank: true }
    }

    pub fn notation(&self) -> Option<Notation> {
        self.moves.as_ref().map(AnswerFormat::notation)
    }

    pub fn ignores_goals(&self) -> bool {
        self.goal_col.as_ref().is_some_and(|column| column.name == "none")
    }

    pub fn picks_by_name(&self) -> bool {
        let is_name = |column: &Column| column.numbers.is_none() && column.name != "none";
        [&self.start_col, &self.goal_col, &self.moves_col].into_iter().flatten().any(is_name)
    }

    /// The options for a Markdown table. Columns are counted by their delimiters, so the number 1
    /// belongs to the nothing before its first bar.
    pub fn for_markdown(&self) -> Self {
        let mut options = self.clone();
        for column in [&mut options.start_col, &mut options.goal_col, &mut options.moves_col]
            .into_iter()
            .flatten()
        {
            column.numbers = column
                .numbers
                .take()
                .map(|numbers| numbers.start.saturating_sub(1)..numbers.end.max(2) - 1);
        }
        options
    }

    /// Whether an option says that the input has columns.
    pub fn picks_columns(&self) -> bool {
        self.start_col.is_some()
            || self.moves_col.is_some()
            || self.goal_col.is_some() && !self.ignores_goals()
    }
}

/// A column's name, its number from 1, or a range of numbers.
#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    /// Counted from 0.
    pub numbers: Option<Range<usize>>,
}

impl FromStr for Column {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let numbers = match (first.parse::<usize>(), last.parse::<usize>()) {
            (Ok(0), Ok(_)) => return Err("columns are numbered from 1"),
            (Ok(first), Ok(last)) if first > last => {
                return Err("a range goes upwards, such as 2-10");
            }
            (Ok(first), Ok(last)) => Some(first - 1..last),
            _ => None,
        };
        Ok(Self { name: text.to_owned(), numbers })
    }
}
