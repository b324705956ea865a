//! How the input is written: what the command line says, and what the first lines have added.

use std::{borrow::Cow, ops::Range, str::FromStr};

use super::classify::{Class, classify, has_digit};
use crate::spelling::{NamedGoal, board::BoardReader, label::label_len, words::Words};
use crate::{AnswerFormat, AnyBoard, BoardError, Notation, Shape, Spelling};

#[derive(Clone, Default)]
pub struct Options {
    pub size: Sizing,
    pub spelling: Spelling,
    /// Whether consecutive boards are start, goal, start, goal.
    pub pairs: bool,
    /// Whether the first row names the columns, if that is known.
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
    pub start_col: Option<Pick>,
    pub goal_col: Option<Pick>,
    pub moves_col: Option<Pick>,
    /// Whether a flag's column 1 is the nothing before a Markdown table's first bar.
    pub has_first_bar: bool,
    /// The delimiter that a line such as `sep=;` gave.
    pub delimiter: Option<u8>,
    /// Whether the first record has shown that the number of cells is not the blank.
    pub has_usual_blank: bool,
    /// Whether the lines stand under a column's name, so that each is one of its values.
    pub is_column: bool,
    /// Whether the boards are one word each.
    pub is_compact: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sizing {
    /// The first record will settle it.
    #[default]
    Open,
    /// The same, but only between the two orientations of `--table`.
    OfTable(Shape),
    Fixed(Shape),
    /// Each record has its own.
    Any,
}

impl Options {
    pub fn notation(&self) -> Option<Notation> {
        self.moves.as_ref().map(AnswerFormat::notation)
    }

    pub fn ignores_goals(&self) -> bool {
        self.goal_col.as_ref().is_some_and(|pick| pick.name == "none")
    }

    /// The flags that pick the columns of the start, the goal and the answer.
    pub fn picks(&self) -> [Option<&Pick>; 3] {
        let goal = self.goal_col.as_ref().filter(|_| !self.ignores_goals());
        [self.start_col.as_ref(), goal, self.moves_col.as_ref()]
    }

    pub fn picks_columns(&self) -> bool {
        self.picks().iter().any(Option::is_some)
    }

    /// The shape of every board, if they have one yet.
    #[inline]
    pub fn shape(&self) -> Option<Shape> {
        if let Sizing::Fixed(shape) = self.size { Some(shape) } else { None }
    }

    /// The shape in which a board is read that shows this one, or none.
    pub fn shape_shown(&self, shown: Option<Shape>) -> Shape {
        match self.size {
            Sizing::Fixed(shape) => shape,
            Sizing::OfTable(table) => shown.filter(|&it| it == table.transposed()).unwrap_or(table),
            Sizing::Open | Sizing::Any => shown.unwrap_or_default(),
        }
    }

    pub fn default_shape(&self) -> Shape {
        self.shape_shown(None)
    }

    /// The shape in which the board that `text` begins with is read.
    #[inline]
    pub fn shape_for(&self, text: &[u8]) -> Shape {
        let shown = || self.spelling.shown_shape(text).ok().flatten();
        self.shape().unwrap_or_else(|| self.shape_shown(shown()))
    }

    #[inline]
    pub fn of_shape(&self, shape: Shape) -> Cow<'_, Self> {
        match self.shape() == Some(shape) {
            true => Cow::Borrowed(self),
            false => Cow::Owned(Self { size: Sizing::Fixed(shape), ..self.clone() }),
        }
    }

    /// The options of a run whose first board has this shape.
    pub fn settled(&self, shape: Shape) -> Self {
        if self.size == Sizing::Any { self.clone() } else { self.of_shape(shape).into_owned() }
    }

    #[inline]
    pub fn words<'a>(&'a self, text: &'a [u8]) -> Words<'a> {
        self.spelling.words(text)
    }

    #[inline]
    pub fn reader(&self, shape: Shape) -> BoardReader {
        BoardReader { count_is_blank: !self.has_usual_blank, ..self.spelling.reader(shape) }
    }

    /// Reads a text that holds one board, perhaps with a label, and nothing else.
    #[inline(always)]
    pub fn read(&self, text: &[u8]) -> Result<AnyBoard, BoardError> {
        let reader = self.reader(self.shape_for(text));
        reader.read_only(self.words(text)).or_else(|error| match label_len(text) {
            0 => Err(error),
            len => reader.read_only(self.words(&text[len..])),
        })
    }

    /// The same for a goal, which may be a named one.
    #[inline]
    pub fn read_goal(&self, text: &[u8]) -> Option<AnyBoard> {
        self.read(text).ok().or_else(|| Some(NamedGoal::of(text)?.0(self.default_shape())))
    }

    pub fn classify(&self, text: &[u8]) -> Class {
        match has_digit(text) && self.read(text).is_ok() {
            true => Class::Board,
            false => classify(self.words(text), self.reader(self.shape_for(text))),
        }
    }
}

/// How a flag picks columns: by a name, a number from 1, or a range of numbers.
#[derive(Clone, Debug)]
pub struct Pick {
    pub name: String,
    /// Counted from 0.
    pub numbers: Option<Range<usize>>,
}

impl FromStr for Pick {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let numbers = match first.parse::<usize>().ok().zip(last.parse().ok()) {
            Some((0, _)) => return Err("columns are numbered from 1"),
            Some((first, last)) if first > last => {
                return Err("a range goes upwards, such as 2-10");
            }
            numbers => numbers.map(|(first, last)| first - 1..last),
        };
        Ok(Self { name: text.to_owned(), numbers })
    }
}
