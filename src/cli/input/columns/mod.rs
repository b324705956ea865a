//! Reads a record out of named fields, for tables and JSON alike.

mod choose;
mod column;

pub use self::choose::{Choice, Evidence, choose};
use self::{
    choose::{pick_goal, second_board},
    column::{Column, is_label},
};
use super::{
    blame::blame,
    classify::{Class, EMPTY_FIELD, is_number},
    fields::{Fields, Named},
    names::{Claim, Name, Role},
    options::Options,
    record::Record,
    text::{boards_amid, line::SKIP_TEXT},
};
use crate::{AnyBoard, Cells, Shape, cli::failure::Message, spelling::NamedGoal};

/// Which columns hold what.
pub struct Columns {
    /// That of the first record.
    pub shape: Shape,
    /// Empty for a table with no header.
    pub names: Fields,
    /// How many fields the first record has.
    pub width: usize,
    pub start: Column,
    pub goal: Option<Column>,
    pub answer: Option<Column>,
    /// The columns in which a later board would show that they had this role all along.
    watched: Vec<(Column, Role)>,
}

impl Columns {
    /// The places of the start, and then those of the goal.
    pub fn of_boards(&self) -> impl Iterator<Item = usize> {
        places_of([&self.start].into_iter().chain(&self.goal))
    }

    pub fn holds_board(&self, place: usize) -> bool {
        self.of_boards().any(|it| it == place)
    }

    /// Whether a field that has no part can yet make its record a bad one.
    pub fn watches(&self, place: usize) -> bool {
        places_of(self.watched.iter().map(|(column, _)| column)).any(|it| it == place)
    }

    /// Whether the columns are just a start and perhaps its answer, which text reads alike.
    pub fn are_like_text(&self) -> bool {
        places_of([&self.start].into_iter().chain(&self.answer)).eq(0..self.width)
    }

    /// `values` are in the order of [`Columns::names`]. `newcomers` are fields that have no place there.
    #[inline]
    pub fn read<'a>(
        &self,
        options: &Options,
        values: &'a Fields,
        newcomers: Option<&Named>,
    ) -> Result<Record<'a>, Message> {
        let text = self.start.join(values, b"_");
        let Record { start, mut goal, .. } = match options.read(&text) {
            Ok(start) => Record::new(start, None),
            Err(_) => read_prompt(options, &self.start, values)?,
        };
        let options = &*options.of_shape(start.shape());
        if let Some(column) = &self.goal {
            let own = read_goal(options, column, values)?;
            if goal.is_some() && own.is_some() && goal != own {
                return Err(second_board(&self.start));
            }
            goal = own.or(goal);
        }
        for (column, role) in &self.watched {
            watch(options, column, *role, &column.join(values, b"_"))?;
        }
        if let (None, Some(newcomers), None) = (&goal, newcomers, &options.goal_col) {
            goal = self.goal_among(options, newcomers)?;
        }
        let fills_gaps = options.has_goal && options.goal_col.is_some();
        if let (None, Some(column), false) = (&goal, &self.goal, fills_gaps) {
            let help =
                "to give such records the goal of --goal, name the column with --goal-col too";
            return Err(Message::new("the goal is missing").about(&column.label).help(help));
        }
        // A row that stops short has no answer, which is less than an empty one.
        let answer = self.answer.as_ref().filter(|it| it.places[0] < values.len());
        Ok(Record { start, goal, moves: answer.map(|it| it.join(values, b"")) })
    }

    /// The goal of an object that has none under the first record's names.
    #[cold]
    fn goal_among(&self, options: &Options, record: &Named) -> Result<Option<AnyBoard>, Message> {
        let matters = |(name, value)| Name::new(name).role.is_some() || options.read(value).is_ok();
        let places = record.iter().enumerate().filter(|&(_, member)| matters(member));
        let members = places.map(|(place, _)| Column::new(vec![place], None, record, options));
        let members =
            Vec::from_iter(members.filter(|it| it.as_goal > Claim::None || !is_count(&it.text)));
        let Some(place) = pick_goal(&members, &self.start, options)? else { return Ok(None) };
        let goal = read_goal(options, &members[place], &record.values)?;
        goal.map(Some).ok_or_else(|| no_goal(&members[place]))
    }
}

/// Takes a field that is no board for a small text of its own, or says what is wrong with it.
#[cold]
fn read_prompt<'a>(
    options: &Options,
    column: &Column,
    values: &Fields,
) -> Result<Record<'a>, Message> {
    let text = if column.is_missing(values) { EMPTY_FIELD } else { &column.join(values, b"_") };
    let is_text = matches!(options.classify(text), Class::Prose | Class::Amid);
    let found = match is_text.then(|| boards_amid(options, text).transpose()).flatten() {
        None => Err(blame(options, text, options.read(text).err())),
        Some(found) if options.skip_text => found,
        Some(_) => Err(Message::new("the board lies amid other text").help(SKIP_TEXT)),
    };
    found.map_err(|message| message.about(&column.label))
}

/// Gives `None` if the column is empty.
#[inline]
fn read_goal(
    options: &Options,
    column: &Column,
    values: &Fields,
) -> Result<Option<AnyBoard>, Message> {
    let text = &*column.join(values, b"_");
    let is_named = |text| options.goal_col.is_none() && NamedGoal::of(text).is_some();
    // A word such as `spiral` above boards may have been a label.
    let is_mixed = column.class == Class::Prose && is_named(&column.text) && !is_named(text);
    match options.read_goal(text) {
        Some(_) if is_mixed => Err(second_board(column)),
        None if column.is_missing(values) => Ok(None),
        None if options.classify(text) < Class::Digits => Err(no_goal(column)),
        None => match read_prompt(options, column, values)? {
            Record { start: goal, goal: None, .. } => Ok(Some(goal)),
            _ => Err(no_goal(column)),
        },
        goal => Ok(goal),
    }
}

/// Fails if a column that was passed over now holds what it should not.
fn watch(options: &Options, column: &Column, role: Role, text: &[u8]) -> Result<(), Message> {
    match (role, column.as_goal) {
        (_, Claim::None) if text.len() < options.default_shape().cells() => Ok(()),
        (Role::Goal, Claim::None) if is_count(text) => Ok(()),
        (Role::Goal, claim) if claim > Claim::None && is_label(text, options) => Ok(()),
        _ if options.read_goal(text).is_some() => Err(second_board(column)),
        (Role::Goal, Claim::Plain | Claim::Firm) => Err(no_goal(column)),
        _ => Ok(()),
    }
}

fn places_of<'a>(all: impl IntoIterator<Item = &'a Column>) -> impl Iterator<Item = usize> {
    all.into_iter().flat_map(|it| it.places.iter().copied())
}

/// Past the first record, an ordinary number is never a board. One with a leading 0 is not ordinary.
fn is_count(text: &[u8]) -> bool {
    !text.starts_with(b"0") && is_number(text)
}

fn no_goal(Column { label, .. }: &Column) -> Message {
    let help = "if this is not the goal's column, name that with --goal-col, or say none";
    Message::new("the goal is neither a board, nor ordered, blank-first or spiral")
        .about(label)
        .help(help)
}
