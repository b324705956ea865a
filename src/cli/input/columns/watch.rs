//! Keeps an eye on the other columns of a record that has no goal, lest its goal pass unseen.

use super::{
    group::Group,
    roles::{Candidate, least_look},
    second_board,
};
use crate::{
    Board,
    cli::{
        failure::Message,
        input::{
            boards::Boards,
            likeness::Look,
            names::{Claim, Name, Role},
            notes::{Seen, mixed_goals},
        },
    },
    spelling::MIN_CELLS,
};

/// A group of columns that had no part in the first record.
pub struct Watch {
    pub group: Group,
    label: String,
    name: Name,
    /// Whether the first record had something in it.
    held_other: bool,
    /// If not, it is looked at only in a short row, whose fields may have shifted.
    pub is_constant: bool,
}

impl Watch {
    pub fn new(first: &Candidate, is_constant: bool) -> Self {
        Self {
            group: first.group.clone(),
            label: first.label.clone(),
            name: first.name.clone(),
            held_other: first.look != Look::Missing,
            is_constant,
        }
    }

    /// For a field that the first record did not have.
    pub fn of_newcomer(label: String, name: Name) -> Self {
        Self { group: Group::default(), label, name, held_other: false, is_constant: true }
    }

    /// Takes `text` as the goal if it is one, and fails if it is a board that cannot be.
    pub fn inspect(
        &self,
        boards: &Boards,
        text: &[u8],
        goal: &mut Option<Board>,
        seen: &mut Seen,
    ) -> Result<(), Message> {
        let Self { label, name, held_other, .. } = self;
        if name.role != Some(Role::Goal) {
            let is_board = text.len() >= MIN_CELLS && boards.read_only(text).is_ok();
            return if is_board { Err(second_board(label)) } else { Ok(()) };
        }
        if *held_other && text.len() < MIN_CELLS {
            return Ok(());
        }
        match boards.look(text) {
            look if look >= least_look(name) && *held_other => return Err(mixed_goals(label)),
            look if look >= least_look(name) && goal.is_some() => return Err(second_board(label)),
            look if look >= least_look(name) => {
                let read = boards.read_labelled(text);
                *goal =
                    Some(read.map_err(|error| boards.blame(&format!("{label}: "), text, error))?);
            }
            _ if *held_other => {}
            Look::Missing => {
                _ = seen
                    .empty_goal
                    .get_or_insert_with(|| (label.clone(), name.claim >= Claim::Plain))
            }
            look if is_worth_a_note(name, look) => {
                _ = seen.other_in_goal.get_or_insert_with(|| label.clone())
            }
            _ => {}
        }
        Ok(())
    }
}

impl Candidate<'_> {
    pub fn may_hold_goals(&self) -> bool {
        self.name.role == Some(Role::Goal) || self.look == Look::Missing && !self.name.says_remark()
    }

    pub fn is_ignored_goal(&self) -> bool {
        self.name.role == Some(Role::Goal)
            && self.look != Look::Missing
            && is_worth_a_note(self.name, self.look)
    }
}

/// Whether users would want to hear that this goal is ignored. Nobody takes `end_time` for one.
fn is_worth_a_note(name: &Name, look: Look) -> bool {
    name.claim >= Claim::Plain || look >= Look::Altered
}
