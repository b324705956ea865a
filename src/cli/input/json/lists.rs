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
        let half = self
            .options
            .pairs
            .then(|| self.read(&first, scratch).map(|it| it.goal.map_or(Some(it.start), |_| None)));
        let record = match half {
            None | Some(Ok(None)) => self.read(&first, scratch),
            Some(start) => {
                let second = self.partner(cursor, &first)?;
                start.and_then(|start| match (start, self.read(&second, scratch)?) {
                    (Some(start), Record { start: goal, goal: None, moves })
                        if start.shape() == goal.shape() =>
                    {
                        Ok(Record { start, goal: Some(goal), moves })
                    }
                    _ => Err(first.problem(no_goal())),
                })
            }
        };
        Ok(Step::Record { origin: Origin::Text, record })
    }

    /// The value that `--pairs` joins to `first`.
    fn partner<'a>(
        &self,
        cursor: &mut Cursor<'a>,
        first: &Value<IgnoredAny>,
    ) -> Result<Value<'a, IgnoredAny>, Stop> {
        while !cursor.is_spent() {
            if let Some(value) = self.framing.next(cursor, b'[')? {
                return Ok(value);
            }
        }
        Err(first.problem(no_goal()).into())
    }

    fn read<'a>(
        &'a self,
        value: &Value<'a, IgnoredAny>,
        scratch: &'a mut Vec<u8>,
    ) -> Result<Record<'a>, Problem> {
        value.parsed.as_ref().map_err(|error| value.bad_json(error))?;
        record_in(&self.boards, &self.options, unescaped(value.raw, scratch))
            .map_err(|message| value.problem(message))
    }
}

fn no_goal() -> Message {
    Message::new("this start has no goal after it").help("--pairs needs an even number of boards")
}
