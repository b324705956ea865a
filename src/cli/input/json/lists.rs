//! Reads JSON lists in which each value is what a line of text would be: a board, a pair, or a
//! board and its answer.

use serde::de::IgnoredAny;

use super::framing::{Framing, Value};
use crate::Cells;
use crate::cli::{
    failure::Message,
    input::{
        boards::Boards,
        cursor::{Cursor, Problem, Stop},
        fields::unescaped,
        options::Options,
        record::{Origin, Record, Step},
        text::record_in,
    },
};

pub struct Lists {
    pub framing: Framing,
    pub boards: Boards,
    pub options: Options,
}

impl Lists {
    pub fn next<'a>(
        &'a self,
        cursor: &mut Cursor<'a>,
        scratch: &'a mut Vec<u8>,
    ) -> Result<Step<'a>, Stop> {
        let Some(first) = self.framing.next(cursor, b'[')? else { return Ok(Step::Skip) };
        let needs_goal =
            |read: Result<Record, _>| read.map(|it| it.goal.is_none().then_some(it.start));
        let Some(start) = self
            .options
            .pairs
            .then(|| needs_goal(self.read(&first, scratch)).transpose())
            .flatten()
        else {
            return Ok(Step::Record { origin: Origin::Text, record: self.read(&first, scratch) });
        };
        let no_goal = || {
            let help = "--pairs needs an even number of boards";
            first.problem(Message::new("this start has no goal after it").help(help))
        };
        let mut second = None;
        while second.is_none() && !cursor.is_spent() {
            second = self.framing.next(cursor, b'[')?;
        }
        let record =
            start.and_then(|start| match self.read(&second.ok_or_else(no_goal)?, scratch)? {
                Record { start: goal, goal: None, moves } if start.shape() == goal.shape() => {
                    Ok(Record { start, goal: Some(goal), moves })
                }
                _ => Err(no_goal()),
            });
        Ok(Step::Record { origin: Origin::Text, record })
    }

    pub(super) fn read<'a>(
        &'a self,
        value: &Value<'a, IgnoredAny>,
        scratch: &'a mut Vec<u8>,
    ) -> Result<Record<'a>, Problem> {
        value.parsed.as_ref().map_err(|error| value.bad_json(error))?;
        let text = unescaped(value.raw, scratch);
        record_in(&self.boards, &self.options, text).map_err(|message| value.problem(message))
    }
}
