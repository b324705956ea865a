//! How `query`, `solve` and `hint` ask about one record, and the fields that say what was proved.

use super::records::Records;
use crate::{
    Bounds, Error, Route, Tablebase,
    cli::{
        engine::{Answers, Question},
        input::Batch,
        output::{Column, Field, Format, Schema},
    },
};

const FIELDS: [Field; 3] = [Field::plain("lower"), Field::plain("upper"), Field::plain("nodes")];

/// A job's one field, and then those of the proof that the flags ask for.
pub fn schema(answer: Field, records: &Records, details: bool) -> Schema {
    let has_bounds = records.limit.bounds && records.format != Format::Text;
    let shown = if details { FIELDS.len() } else { 2 * usize::from(has_bounds) };
    Schema::of(&[&[answer], &FIELDS[..shown]].concat())
}

/// What a question that has only exact answers comes to.
pub enum Exact<T> {
    Unreachable,
    Unknown,
    Known(T),
}

/// Asks a question whose answer is itself bounds, and fills the proof's columns. Gives `None` if the
/// goal is unreachable.
pub fn bounded(
    tablebase: &Tablebase,
    question: &Question,
    answers: &mut Answers,
    ask: impl FnOnce(&Route) -> Result<Bounds, Error>,
) -> Result<Option<Bounds>, Error> {
    let route = tablebase.route(&question.start, &question.goal)?;
    let found = route.as_ref().map(ask).transpose()?;
    let bounds = found.as_ref().map(|found| (found.lower, found.upper));
    bounds.map(|(lower, upper)| answers.admit(lower, upper)).transpose()?;
    push(answers, route.as_ref(), bounds);
    Ok(found)
}

/// Asks any other question, and fills the proof's columns.
pub fn exact<'t, T>(
    tablebase: &'t Tablebase,
    question: &Question,
    answers: &mut Answers,
    ask: impl FnOnce(&Route<'t>) -> Result<T, Error>,
) -> Result<Exact<T>, Error> {
    let Some(route) = tablebase.route(&question.start, &question.goal)? else {
        push(answers, None, None);
        return Ok(Exact::Unreachable);
    };
    let (bounds, answer) = settle(&route, ask(&route), answers)?;
    push(answers, Some(&route), Some(bounds));
    Ok(answer.map_or(Exact::Unknown, Exact::Known))
}

/// The bounds that a route's answer leaves, and the answer if it is proved.
pub fn settle<T>(
    route: &Route,
    answer: Result<T, Error>,
    answers: &mut Answers,
) -> Result<((u32, u32), Option<T>), Error> {
    let bounds = match answer {
        Err(Error::Unproved { lower, upper }) => (lower, upper),
        Err(error) => return Err(error),
        Ok(_) => route.distance().map(|distance| (distance, distance))?,
    };
    Ok((bounds, answers.if_proved(answer)?))
}

pub fn push_ends([lower, upper]: [&mut Column; 2], bounds: Option<(u32, u32)>) {
    lower.push_bounds(bounds.map(|(lower, _)| (lower, lower)));
    upper.push_bounds(bounds.map(|(_, upper)| (upper, upper)));
}

fn push(answers: &mut Answers, route: Option<&Route>, bounds: Option<(u32, u32)>) {
    answers.any_reachable = route.is_some();
    answers.nodes = route.map_or(0, Route::nodes);
    if let [_, lower, upper, nodes @ ..] = answers.columns {
        push_ends([lower, upper], bounds);
        nodes.iter_mut().for_each(|nodes| nodes.push(answers.nodes));
    }
}

/// Fills the proof's columns for a batch, where both bounds are the distance and nothing is searched.
pub fn look_up(tablebase: &Tablebase, batch: &Batch, columns: &mut [Column]) -> Result<(), Error> {
    let [_, lower, upper, nodes @ ..] = columns else { return Ok(()) };
    let mut distances = Vec::new();
    let outcome = tablebase.distances(batch.pairs, &mut distances);
    lower.push_distances(&distances);
    upper.push_distances(&distances);
    distances.fill(0);
    nodes.iter_mut().for_each(|nodes| nodes.push_distances(&distances));
    outcome
}
