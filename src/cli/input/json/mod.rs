//! JSON: objects with named members, and lists in which each value is what a line of text would be.

pub mod framing;
mod objects;

use self::framing::Value;
pub use self::{
    framing::{Framing, outside_strings},
    objects::{Members, Objects},
};
use super::{
    classify::EMPTY_FIELD,
    cursor::{Cursor, Problem, Stop},
    fields::unescaped,
    options::Options,
    record::{Origin, Record, Step},
    text::{line, lone_start},
};
use crate::Cells;

/// Reads a list that holds a board, a pair, or either with its answer.
pub fn next_list<'a>(
    framing: Framing,
    options: &Options,
    cursor: &mut Cursor<'a>,
) -> Result<Option<Step<'a>>, Stop> {
    let Some(first) = framing.next(cursor, b'[')? else { return Ok(None) };
    let mut record = read_list(options, &first);
    if options.pairs && !matches!(record, Ok(Record { goal: Some(_), .. })) {
        let second = framing.next_value(cursor, b'[')?;
        record = record.and_then(|Record { start, .. }| {
            let second = second.map(|it| read_list(&options.of_shape(start.shape()), &it));
            let goal = second.transpose()?.filter(|it| it.goal.is_none());
            let goal = goal.ok_or_else(|| first.problem(lone_start()))?;
            Ok(Record { start, goal: Some(goal.start), moves: goal.moves })
        });
    }
    Ok(Some(Step { origin: Origin::Text, record }))
}

pub fn read_list(options: &Options, value: &Value) -> Result<Record<'static>, Problem> {
    value.check()?;
    let text = &*unescaped(value.raw);
    let Record { start, goal, moves } =
        line::record(options, text, None).map_err(|_| value.problem(line::blame(options, text)))?;
    // An empty string is an answer of no moves, although it has no word.
    let empty = || options.notation().and(memchr::memmem::find(text, EMPTY_FIELD)).map(|_| vec![]);
    Ok(Record { start, goal, moves: moves.map(Vec::from).or_else(empty).map(Into::into) })
}
