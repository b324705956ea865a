//! Reads a record out of named fields, for CSV and JSON alike.

mod choose;

pub use choose::choose;

use super::{
    fields::Fields,
    likeness::{MIN_DIGITS, is_meant_as_board, is_missing},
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
    /// Whether a board in an unexpected field might be the goal, and so must not pass unseen.
    wary: bool,
    /// The columns that hold none of the above.
    others: Vec<usize>,
    /// Those of them that the first record left in doubt.
    watched: Vec<usize>,
    pub caveat: Option<String>,
}

impl Columns {
    pub fn has_goal(&self) -> bool {
        self.goal.is_some()
    }

    pub fn holds_board(&self, column: usize) -> bool {
        self.start.contains(&column) || self.goal.iter().flatten().any(|&goal| goal == column)
    }

    pub fn holds_moves(&self, column: usize) -> bool {
        self.moves.iter().flatten().any(|&moves| moves == column)
    }

    /// Whether no value in this column can change what a row with valid boards gives.
    pub fn is_ignored(&self, column: usize) -> bool {
        self.others.contains(&column) && (self.has_goal() || !self.watched.contains(&column))
    }

    pub fn start_name(&self) -> &[u8] {
        self.names.get(self.start[0])
    }

    /// Whether a text reader would take the same boards from a row this wide.
    pub fn are_plain(&self, width: usize) -> bool {
        self.start.iter().chain(self.goal.iter().flatten()).copied().eq(0..width)
    }

    /// `values` follow the order of `self.names`. `extras` are any other fields, with their names.
    #[inline]
    pub fn read<'a>(
        &self,
        values: &'a Fields,
        extras: &[(&'a [u8], &'a [u8])],
        scratch: &'a mut Vec<u8>,
    ) -> Result<Record<'a>, Message> {
        let start = self.board(&self.start, values, scratch)?;
        let start = start.ok_or_else(|| {
            Message::new(format!("{}: the board is missing", self.label(&self.start)))
        })?;
        let mut goal =
            self.goal.as_ref().map(|goal| self.board(goal, values, scratch)).transpose()?.flatten();
        if self.wary && goal.is_none() {
            // The fields of a short row may have shifted.
            let doubtful =
                if values.len() < self.names.len() { &self.others } else { &self.watched };
            let doubtful =
                doubtful.iter().map(|&column| (self.names.get(column), values.get(column)));
            doubtful
                .chain(extras.iter().copied())
                .try_for_each(|(name, value)| self.watch(name, value, &mut goal))?;
        }
        let mut moves =
            self.moves.as_ref().map_or(&[][..], |moves| join(moves, values, b"", scratch));
        if moves.is_empty() && self.moves.is_some() {
            moves = extras
                .iter()
                .find(|(name, _)| Name::new(name).says_moves())
                .map_or(moves, |&(_, moves)| moves);
        }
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
        if value.len() < MIN_DIGITS {
            return Ok(());
        }
        let (board, meaning) = (self.boards.read_only(value), Name::new(name));
        let says_goal = meaning.says_goal();
        if board.is_err() && !(says_goal && is_meant_as_board(&meaning, value, self.boards.size)) {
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
