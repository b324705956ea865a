//! Reads a record out of named fields, for CSV and JSON alike.

mod choose;

pub use choose::choose;

use super::{
    fields::Fields,
    likeness::{is_missing, resembles_board},
    names::Name,
    record::{Record, explain},
};
use crate::{
    Board,
    cli::failure::{Message, excerpt},
    spelling::BoardReader,
};

/// The columns that hold one thing, in order: a single one, or one for each cell or move.
type Group = Vec<usize>;

/// Which columns hold what.
pub struct Columns {
    pub boards: BoardReader,
    /// Empty for a table with no header.
    pub names: Fields,
    start: Group,
    goal: Option<Group>,
    moves: Option<Group>,
    /// Whether a board in an unexpected column might be the goal, and so must not pass unseen.
    wary: bool,
    /// Columns that the first record left in doubt.
    watched: Vec<usize>,
}

impl Columns {
    pub fn has_goal(&self) -> bool {
        self.goal.is_some()
    }

    pub fn names_its_start(&self) -> bool {
        Name::new(self.names.get(self.start[0])).says_board()
    }

    /// Whether a text reader would take the same boards from a row this wide.
    pub fn are_plain(&self, width: usize) -> bool {
        self.start.iter().chain(self.goal.iter().flatten()).copied().eq(0..width)
    }

    /// `values` follow the order of `self.names`. `extras` are any other fields, with their names.
    #[inline]
    pub fn read<'a, 'e>(
        &self,
        values: &'a Fields,
        extras: impl Iterator<Item = (&'e [u8], &'e [u8])>,
        scratch: &'a mut Vec<u8>,
    ) -> Result<Record<'a>, Message> {
        let start = self.board(&self.start, values, scratch)?;
        let start = start.ok_or_else(|| {
            Message::new(format!("{}: the board is missing", self.label(&self.start)))
        })?;
        let mut goal =
            self.goal.as_ref().map(|goal| self.board(goal, values, scratch)).transpose()?.flatten();
        if self.wary {
            for &column in &self.watched {
                self.watch(self.names.get(column), values.get(column), &mut goal)?;
            }
            for (name, value) in extras {
                self.watch(name, value, &mut goal)?;
            }
        }
        let moves = self.moves.as_ref().map_or(&[][..], |moves| join(moves, values, b"", scratch));
        Ok(Record { start, goal, moves })
    }

    #[inline]
    fn board(
        &self,
        group: &Group,
        values: &Fields,
        scratch: &mut Vec<u8>,
    ) -> Result<Option<Board>, Message> {
        match self.boards.read_only(join(group, values, b"_", scratch)) {
            Ok(board) => Ok(Some(board)),
            Err(_) if group.iter().all(|&column| is_missing(values.get(column))) => Ok(None),
            Err(error) => Err(explain(&format!("{}: ", self.label(group)), error)),
        }
    }

    fn watch(&self, name: &[u8], value: &[u8], goal: &mut Option<Board>) -> Result<(), Message> {
        let size = self.boards.size;
        if value.len() + 1 < size.cells() {
            return Ok(());
        }
        let board = self.boards.read_only(value);
        let says_goal = Name::new(name).says_goal();
        if board.is_err() && !(says_goal && resembles_board(value, size)) {
            return Ok(());
        }
        let label = if name.is_empty() { "another column".into() } else { named(name) };
        if !says_goal || goal.is_some() {
            return Err(second_board(&label));
        }
        *goal = Some(board.map_err(|error| explain(&format!("{label}: "), error))?);
        Ok(())
    }

    fn label(&self, group: &Group) -> String {
        label(&self.names, group)
    }
}

/// The text of a group, with `if_empty` for each empty field among several.
#[inline]
fn join<'a>(
    group: &[usize],
    values: &'a Fields,
    if_empty: &[u8],
    scratch: &'a mut Vec<u8>,
) -> &'a [u8] {
    if let &[only] = group {
        return values.get(only);
    }
    scratch.clear();
    for value in group.iter().map(|&column| values.get(column).trim_ascii()) {
        scratch.extend_from_slice(if value.is_empty() { if_empty } else { value });
        scratch.push(b' ');
    }
    scratch
}

fn named(name: &[u8]) -> String {
    format!("column \"{}\"", excerpt(name.trim_ascii()))
}

fn label(names: &Fields, group: &[usize]) -> String {
    match *group {
        [only] if !names.get(only).is_empty() => named(names.get(only)),
        [only] => format!("column {}", only + 1),
        _ => format!(
            "columns {}-{}",
            group.iter().min().unwrap_or(&0) + 1,
            group.iter().max().unwrap_or(&0) + 1
        ),
    }
}

fn second_board(label: &str) -> Message {
    Message::new(format!(
        "there is a second board in {label}, and nothing says whether it is the goal"
    ))
    .help("name the goal's column with --goal-col, or ignore other boards with --goal-col none")
}
