//! Reads a record out of named fields, for tables and JSON alike.

mod choose;
mod given;
mod group;
mod roles;
mod watch;

pub use choose::{Choice, Evidence, choose};

use self::{group::Group, watch::Watch};
use super::{
    boards::Boards,
    fields::Fields,
    json::unescape_list,
    names::Name,
    notes::{Guess, Seen},
    record::Record,
};
use crate::{Board, cli::failure::Message};

/// Which columns hold what.
pub struct Columns {
    pub boards: Boards,
    /// Empty for a table with no header.
    pub names: Fields,
    start: Group,
    goal: Option<Group>,
    moves: Option<Group>,
    /// All the other columns, unless a flag says to ignore them.
    watches: Vec<Watch>,
    /// Whether no flag gives the goal, or the moves, so that a later object may name its own.
    seeks_goal: bool,
    seeks_moves: bool,
    pub guesses: Vec<Guess>,
}

/// The fields of one record.
#[derive(Clone, Copy)]
pub struct Row<'a, 'b> {
    /// In the order of [`Columns::names`].
    pub values: &'a Fields,
    /// The columns that an object has no member for.
    pub absent: &'b [usize],
    /// The names and values of an object's members that the first record did not have.
    pub newcomers: &'b [(&'a [u8], &'a [u8])],
}

impl<'a> Row<'a, '_> {
    pub fn of(values: &'a Fields) -> Self {
        Self { values, absent: &[], newcomers: &[] }
    }

    fn lacks(&self, group: &Group) -> bool {
        self.absent.binary_search(&group.first()).is_ok()
    }
}

impl Columns {
    pub fn has_goal(&self) -> bool {
        self.goal.is_some()
    }

    /// The start's first column.
    pub fn start_column(&self) -> usize {
        self.start.first()
    }

    /// The columns of the start, the goal and the moves, one after another.
    pub fn used(&self) -> impl Iterator<Item = usize> {
        self.parts().flat_map(|(_, group)| group.columns.iter().copied())
    }

    /// Each part that some columns have, and what messages call those columns.
    pub fn describe(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.parts().map(|(part, group)| (part, group.label(&self.names)))
    }

    fn parts(&self) -> impl Iterator<Item = (&'static str, &Group)> {
        let parts = [
            ("start", Some(&self.start)),
            ("goal", self.goal.as_ref()),
            ("moves", self.moves.as_ref()),
        ];
        parts.into_iter().filter_map(|(part, group)| Some((part, group?)))
    }

    /// The columns that hold the start or the goal, or a part of one.
    pub fn of_boards(&self) -> impl Iterator<Item = usize> {
        self.goal.iter().chain([&self.start]).flat_map(|group| group.columns.iter().copied())
    }

    pub fn holds_board(&self, column: usize) -> bool {
        self.of_boards().any(|board| board == column)
    }

    pub fn holds_moves(&self, column: usize) -> bool {
        self.moves.iter().any(|group| group.columns.contains(&column))
    }

    /// Whether no value in a column can change what a row gives that has all its fields, a good
    /// start, and a good goal if there is a column for one.
    pub fn is_ignored(&self, column: usize) -> bool {
        let covers = |watch: &Watch| watch.is_constant && watch.group.columns.contains(&column);
        !self.holds_board(column) && !self.holds_moves(column) && !self.watches.iter().any(covers)
    }

    #[inline]
    pub fn read<'a>(
        &self,
        row: Row<'a, '_>,
        scratch: &'a mut Vec<u8>,
        seen: &mut Seen,
    ) -> Result<Record<'a>, Message> {
        let start = self.board(&self.start, row.values, scratch)?.ok_or_else(|| {
            Message::new(format!("{}: the board is missing", self.start.label(&self.names)))
        })?;
        let own_goal = self.goal.as_ref().map(|goal| self.board(goal, row.values, scratch));
        let goal = match own_goal.transpose()?.flatten() {
            None => self.goal_elsewhere(row, scratch, seen)?,
            goal => goal,
        };
        let moves = match &self.moves {
            None => &[],
            // An answer that is there, but empty, stays empty.
            Some(moves) if self.seeks_moves && row.lacks(moves) => {
                let answers = row
                    .newcomers
                    .iter()
                    .filter_map(|&(name, value)| Some((Name::new(name).answer_rank()?, value)));
                answers
                    .min_by_key(|&(rank, _)| rank)
                    .map_or(&[][..], |(_, value)| unescape_list(value, scratch))
            }
            Some(moves) => moves.moves_text(row.values, scratch),
        };
        Ok(Record { start, goal, moves })
    }

    /// Gives `None` if the group is empty.
    #[inline]
    fn board(
        &self,
        group: &Group,
        values: &Fields,
        scratch: &mut Vec<u8>,
    ) -> Result<Option<Board>, Message> {
        let text = group.board_text(values, scratch);
        match self.boards.read_labelled(text) {
            Ok(board) => Ok(Some(board)),
            Err(_) if group.is_missing(values) => Ok(None),
            Err(error) => {
                Err(self.boards.blame(&format!("{}: ", group.label(&self.names)), text, error))
            }
        }
    }

    /// The goal of a row that has none in the goal's column, or has no such column.
    fn goal_elsewhere(
        &self,
        row: Row,
        scratch: &mut Vec<u8>,
        seen: &mut Seen,
    ) -> Result<Option<Board>, Message> {
        let mut goal = None;
        let is_short = row.values.len() < self.names.len();
        for watch in self
            .watches
            .iter()
            .filter(|watch| (watch.is_constant || is_short) && !row.lacks(&watch.group))
        {
            let text = if watch.group.is_missing(row.values) {
                &[]
            } else {
                watch.group.board_text(row.values, scratch)
            };
            watch.inspect(&self.boards, text, &mut goal, seen)?;
        }
        for &(name, value) in row.newcomers.iter().filter(|_| self.seeks_goal) {
            let watch = Watch::of_newcomer(group::named(name), Name::new(name));
            watch.inspect(&self.boards, unescape_list(value, scratch), &mut goal, seen)?;
        }
        if let Some(empty) =
            self.goal.as_ref().filter(|column| goal.is_none() && !row.lacks(column))
        {
            seen.empty_goal.get_or_insert_with(|| (empty.label(&self.names), true));
        }
        Ok(goal)
    }
}

fn second_board(label: &str) -> Message {
    Message::new(format!(
        "there is a second board in {label}, and nothing says whether it is the goal"
    ))
    .help("name the goal's column with --goal-col, or ignore other boards with --goal-col none")
}
