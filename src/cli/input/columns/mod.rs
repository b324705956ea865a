//! Reads a record out of named fields, for tables and JSON alike.

mod choose;
mod group;
mod sample;

pub use self::{
    choose::{Choice, Evidence, PATIENCE, choose},
    sample::is_truth,
};
use self::{
    choose::{pick_goal, second_board},
    group::Group,
    sample::{Sample, is_label},
};
use super::{
    boards::Boards,
    classify::Class,
    fields::Fields,
    names::{Claim, Name},
    options::Options,
    record::{EitherBoard, Record},
    text::boards_amid,
};
use crate::{BoardError, Cells, Shape, cli::failure::Message, spelling::NamedGoal};

/// Which columns hold what.
pub struct Columns {
    pub boards: Boards,
    pub options: Options,
    /// Empty for a table with no header.
    pub names: Fields,
    /// How many columns the first record has.
    pub width: usize,
    start: Sample,
    goal: Option<Sample>,
    /// Whether no flag gave the goal's column, and its first value was a word such as `spiral`.
    has_named_goals: bool,
    answer: Option<Sample>,
    /// The columns in which a later board would show that the first record was misread.
    watched: Vec<(Sample, Suspicion)>,
}

/// Why a column that has no part is watched.
#[derive(Clone, Copy)]
enum Suspicion {
    /// It may be the start, damaged in the first record.
    Start,
    /// It is named as the goal, but held something else.
    Goal,
    /// It was empty, so it may hold a second board.
    Empty,
}

/// The members of an object that the first record did not have.
#[derive(Default)]
pub struct Newcomers {
    pub names: Fields,
    pub values: Fields,
}

impl Columns {
    pub fn has_goal(&self) -> bool {
        self.goal.is_some()
    }

    /// The start's first column.
    pub fn start_column(&self) -> usize {
        self.start.group.first()
    }

    /// The answer's column, unless there is none or it has several.
    pub fn answer_column(&self) -> Option<usize> {
        let [only] = self.answer.as_ref()?.group.columns[..] else { return None };
        Some(only)
    }

    /// What messages call the answer's column.
    pub fn answer_label(&self) -> Option<String> {
        self.answer.as_ref().map(|answer| answer.label.clone())
    }

    /// Each part that some columns have, and what messages call those columns.
    pub fn describe(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let parts = [
            ("start", Some(&self.start)),
            ("goal", self.goal.as_ref()),
            ("moves", self.answer.as_ref()),
        ];
        parts.into_iter().filter_map(|(part, column)| Some((part, &*column?.label)))
    }

    /// The columns that hold the start, and then those of the goal.
    pub fn of_boards(&self) -> impl Iterator<Item = usize> {
        columns_of([&self.start].into_iter().chain(&self.goal))
    }

    pub fn holds_board(&self, column: usize) -> bool {
        self.of_boards().any(|it| it == column)
    }

    pub fn holds_moves(&self, column: usize) -> bool {
        columns_of(&self.answer).any(|it| it == column)
    }

    /// Whether no value in a column can change what a row gives.
    pub fn is_ignored(&self, column: usize) -> bool {
        let others = columns_of(self.answer.iter().chain(self.watched.iter().map(|(it, _)| it)));
        !self.of_boards().chain(others).any(|it| it == column)
    }

    /// Whether the columns are just a start and perhaps its answer, which text reads alike.
    pub fn are_like_text(&self) -> bool {
        columns_of([&self.start].into_iter().chain(&self.answer)).eq(0..self.width)
    }

    /// `values` are in the order of [`Columns::names`].
    #[inline]
    pub fn read<'a>(
        &self,
        values: &'a Fields,
        newcomers: Option<&Newcomers>,
        scratch: &'a mut Vec<u8>,
    ) -> Result<Record<'a>, Message> {
        let text = self.start.group.board_text(values, scratch);
        let (start, mut goal) = match self.boards.read(text) {
            Ok(start) => (start, None),
            Err(error) => self.read_prompt(&self.start, values, text, error)?,
        };
        if let Some(column) = &self.goal {
            let own = self.read_goal(column, values, start.shape(), scratch)?;
            if goal.is_some() && own.is_some() && goal != own {
                return Err(second_board(&self.start));
            }
            goal = own.or(goal);
        }
        for (column, suspicion) in &self.watched {
            self.watch(
                column,
                *suspicion,
                column.group.board_text(values, scratch),
                start.shape(),
            )?;
        }
        if let Some(newcomers) = newcomers.filter(|_| goal.is_none()) {
            goal = self.goal_among(newcomers, start.shape())?;
        }
        let fills_gaps = self.options.has_goal && self.options.goal_col.is_some();
        if let Some(column) = self.goal.as_ref().filter(|_| goal.is_none() && !fills_gaps) {
            let help =
                "to give such records the goal of --goal, name the column with --goal-col too";
            return Err(Message::new(format!("{}: the goal is missing", column.label)).help(help));
        }
        // A row that stops short has no answer, which is less than an empty one.
        let answer = self.answer.as_ref().filter(|it| it.group.first() < values.len());
        Ok(Record { start, goal, moves: answer.map(|it| it.group.answer_text(values, scratch)) })
    }

    /// Takes a field that is no board for a small text of its own, or says what is wrong with it.
    #[cold]
    fn read_prompt(
        &self,
        column: &Sample,
        values: &Fields,
        text: &[u8],
        error: BoardError,
    ) -> Result<(EitherBoard, Option<EitherBoard>), Message> {
        let subject = format!("{}: ", column.label);
        if column.group.is_missing(values) {
            return Err(Message::new(format!("{subject}the board is missing")));
        }
        let is_text = matches!(self.options.boards().classify(text), Class::Prose | Class::Amid);
        match is_text.then(|| boards_amid(&self.boards, text).transpose()).flatten() {
            None => Err(self.boards.blame(&subject, text, error)),
            Some(_) if !self.options.skip_text => {
                let cause = format!("{subject}the board lies amid other text");
                Err(Message::new(cause).help("to pass over that text, use --skip-text"))
            }
            Some(found) => found
                .map(|(start, goal)| (start, goal.filter(|_| !self.options.ignores_goals())))
                .map_err(|message| message.about(&subject)),
        }
    }

    /// Gives `None` if the column is empty.
    #[inline]
    fn read_goal(
        &self,
        column: &Sample,
        values: &Fields,
        shape: Shape,
        scratch: &mut Vec<u8>,
    ) -> Result<Option<EitherBoard>, Message> {
        let text = column.group.board_text(values, scratch);
        match self.boards.read_goal(text, shape) {
            Ok(_) if self.has_named_goals && NamedGoal::of(text).is_none() => {
                Err(mixed_goals(column))
            }
            Ok(goal) => Ok(Some(goal)),
            Err(_) if column.group.is_missing(values) => Ok(None),
            Err(_) if self.boards.classify(text) < Class::Digits => Err(no_goal(column)),
            Err(error) => match self.read_prompt(column, values, text, error)? {
                (goal, None) if goal.shape() == shape => Ok(Some(goal)),
                _ => Err(no_goal(column)),
            },
        }
    }

    /// Fails if a column that was passed over now holds what it should not.
    fn watch(
        &self,
        column: &Sample,
        suspicion: Suspicion,
        text: &[u8],
        shape: Shape,
    ) -> Result<(), Message> {
        let is_board = || text.len() >= shape.cells() && self.boards.read_goal(text, shape).is_ok();
        match suspicion {
            Suspicion::Goal if is_label(text, &self.boards) => Ok(()),
            Suspicion::Goal if is_board() || NamedGoal::of(text).is_some() => {
                Err(mixed_goals(column))
            }
            Suspicion::Goal if column.name.claim >= Claim::Plain => Err(no_goal(column)),
            Suspicion::Start if is_board() => Err(second_board(column)),
            Suspicion::Empty if is_board() && !is_count(text) => Err(second_board(column)),
            _ => Ok(()),
        }
    }

    /// The goal of an object that has none under the first record's names.
    #[cold]
    fn goal_among(
        &self,
        newcomers: &Newcomers,
        shape: Shape,
    ) -> Result<Option<EitherBoard>, Message> {
        let (Newcomers { names, values }, options) = (newcomers, &self.options);
        let boards = self.boards.of_shape(shape);
        let sample = |column| Sample::new(Group::of([column]), names, values, &boards);
        let members: Vec<Sample> = (0..names.len())
            .filter(|_| options.goal_col.is_none())
            .filter(|&it| {
                Name::new(names.get(it)).role.is_some() || boards.read(values.get(it)).is_ok()
            })
            .map(sample)
            .filter(|it| it.claim_to_goal(options) > Claim::None || !is_count(&it.text))
            .collect();
        let Some(place) = pick_goal(&members, &self.start, &boards, options)? else {
            return Ok(None);
        };
        let goal = self.read_goal(&members[place], values, shape, &mut Vec::new())?;
        goal.map(Some).ok_or_else(|| no_goal(&members[place]))
    }
}

fn columns_of<'a>(all: impl IntoIterator<Item = &'a Sample>) -> impl Iterator<Item = usize> {
    all.into_iter().flat_map(|it| it.group.columns.iter().copied())
}

/// Past the first record, an ordinary number is never a board. One with a leading 0 is not ordinary.
fn is_count(text: &[u8]) -> bool {
    !text.starts_with(b"0") && sample::is_number(text)
}

fn no_goal(column: &Sample) -> Message {
    let cause = format!(
        "{}: the goal is neither a board, nor ordered, blank-first or spiral",
        column.label
    );
    Message::new(cause)
        .help("if this is not the goal's column, name that with --goal-col, or say none")
}

fn mixed_goals(column: &Sample) -> Message {
    let label = &column.label;
    Message::new(format!("{label} is named as the goal, but holds both boards and other things"))
        .help(
            "if all are goals, name the column with --goal-col; to ignore it, use --goal-col none",
        )
}
