//! Joins a lone board to the one after it, under `--pairs` or because their labels say so.

use super::{Entry, Nature, TextReader, finished, line::paired};
use crate::cli::{
    failure::Message,
    input::{
        names::Role,
        notes::Seen,
        record::{Problem, Record, Step},
    },
};

const ORDER: &str = "with --pairs, boards come as start, goal, start, goal";

pub(super) fn note_empty_goal(seen: &mut Seen) {
    seen.empty_goal.get_or_insert_with(|| ("the goal's place".into(), false));
}

impl Nature {
    fn role(self) -> Option<Role> {
        if let Self::Named(role) = self { Some(role) } else { None }
    }
}

impl TextReader {
    /// Whether `text` begins with a start and a goal that are labelled so, if that is known yet.
    pub fn begins_with_labelled_pair(&self, text: &[u8], is_last: bool) -> Option<bool> {
        let first = self.entry(text, is_last);
        match (first.step, first.nature.role()) {
            (Step::Incomplete, _) => is_last.then_some(false),
            (Step::Record { len, record: Ok(_), .. }, Some(role)) => {
                match self.entry_after(len, text, is_last) {
                    Entry { step: Step::Incomplete, .. } => is_last.then_some(false),
                    second => Some(second.nature.role().is_some_and(|other| other != role)),
                }
            }
            _ => Some(false),
        }
    }

    /// The next entry that is not skipped after the first `at` bytes, as seen from the start of `text`.
    #[inline]
    fn entry_after<'a>(&'a self, mut at: usize, text: &'a [u8], is_last: bool) -> Entry<'a> {
        loop {
            match self.entry(&text[at..], is_last) {
                Entry { step: Step::Skip(len), .. } => at += len,
                Entry { step, nature } => return Entry { step: step.later_by(at), nature },
            }
        }
    }

    pub(super) fn pair_up<'a>(
        &'a self,
        first: Entry<'a>,
        text: &'a [u8],
        is_last: bool,
        seen: &mut Seen,
    ) -> Step<'a> {
        let role = first.nature.role();
        let Step::Record { len, record: first, .. } = first.step else { return first.step };
        let is_alone = match &first {
            Ok(record) => record.goal.is_none(),
            // A mistyped board takes its partner with it, so that later pairs stay in step.
            Err(_) => {
                self.keep_going
                    && (role.is_some()
                        || 2 * self.boards.count_cells(&text[..len]) < 3 * self.size().cells())
            }
        };
        if !is_alone {
            return finished(len, first);
        }
        let second = self.entry_after(len, text, is_last);
        let are_partners = match (role, second.nature.role()) {
            (Some(role), Some(other)) if role != other => true,
            _ => self.pairs,
        };
        // Under `--pairs`, one label is enough to put the goal first.
        let order = role.filter(|&role| second.nature.role() != Some(role));
        match second.step {
            Step::Incomplete if !is_last => Step::Incomplete,
            Step::Fatal(problem) if are_partners => Step::Fatal(problem),
            Step::Record { len, record: second, .. }
                if are_partners && !matches!(second, Ok(Record { goal: Some(_), .. })) =>
            {
                finished(len, first.and_then(|first| joined(first, order, second?)))
            }
            _ => finished(len, first.and_then(|first| self.alone(first, role, seen))),
        }
    }

    /// What becomes of a board that found no partner.
    fn alone<'a>(
        &self,
        record: Record<'a>,
        role: Option<Role>,
        seen: &mut Seen,
    ) -> Result<Record<'a>, Problem> {
        if self.pairs {
            return Err(Message::new("this start has no goal after it").help(ORDER).into());
        }
        if role != Some(Role::Goal) {
            note_empty_goal(seen);
        } else if self.skip_text {
            // A log may well end on its goal.
            seen.lone_goal = true;
        } else if !self.is_goal_file {
            let help = "label its start too, or join boards with --pairs; give a goal for all boards with --goal";
            return Err(Message::new("this goal has no start beside it").help(help).into());
        }
        Ok(record)
    }
}

fn joined<'a>(
    first: Record,
    role: Option<Role>,
    second: Record<'a>,
) -> Result<Record<'a>, Problem> {
    if !first.moves.is_empty() {
        return Err(Message::new("the moves belong after both boards").help(ORDER).into());
    }
    Ok(Record { moves: second.moves, ..paired(first.start, role, second.start) })
}
