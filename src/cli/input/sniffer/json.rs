//! Finds out whether the input is JSON, by reading its first records as the reader would.

use std::collections::{HashMap, HashSet};

use serde::de::IgnoredAny;

use super::PATIENCE;
use crate::cli::failure::{Message, excerpt};
use crate::cli::input::{
    classify::Class,
    columns::{Choice, Evidence, choose},
    cursor::{Cursor, Problem, Stop, spans_lines, unless_problem},
    dialect::Form,
    fields::{Named, unescaped},
    json::framing::{Framing, MAX_DEPTH, Value, skip_gap},
    json::{Members, Objects, read_list},
    names::Name,
    options::Options,
};
use crate::spelling::{
    chars::{is_line_end, split_line},
    names::is_answer_name,
};
use crate::{Cells, Notation, Shape};

/// The first board's shape and the form, if JSON begins at `cursor`. Then the cursor is left at
/// its first record.
pub fn sniff(options: &Options, cursor: &mut Cursor) -> Result<Option<(Shape, Form)>, Stop> {
    let mut outside = *cursor;
    outside.advance(cursor.rest().iter().take_while(|byte| b" \t".contains(byte)).count());
    let Some(&bracket @ (b'[' | b'{')) = outside.rest().first().filter(|_| !options.whole) else {
        return Ok(None);
    };
    let mut inside = outside;
    inside.advance(1);
    let (framing, at) = match (bracket, skip_gap(&mut inside)?) {
        (b'[', Some(b'{')) => (Framing::Array, inside),
        (b'{', Some(b'"' | b'}')) => (framing_of_values(outside)?, outside),
        (b'[', Some(_)) if !options.picks_columns() => {
            return lists(options, [outside, inside], cursor);
        }
        // `{1, 2, 3}` is a board in plain text.
        _ => return Ok(None),
    };
    *cursor = at;
    let objects = objects(options, framing, at)?;
    Ok(Some((objects.columns.shape, Form::Objects(objects))))
}

/// How the values are set apart, of which the first is at `cursor`, and in no array.
fn framing_of_values(mut cursor: Cursor) -> Result<Framing, Stop> {
    let opener = cursor.rest()[0];
    let first = Framing::Lines.next(&mut cursor, opener)?.map_or(&[][..], |it| it.raw);
    let is_open = matches!(split_line(first).0.trim_ascii_end(), [.., b'{' | b'[' | b',']);
    Ok(if is_open { Framing::Sequence } else { Framing::Lines })
}

/// The columns come from the first object, or under `--keep-going` from the first good one.
fn objects(options: &Options, framing: Framing, mut cursor: Cursor) -> Result<Objects, Stop> {
    let (mut members, mut best) = (Members::default(), None);
    for _ in 0..if options.keep_going { PATIENCE } else { 1 } {
        let value = framing.next_value(&mut cursor, b'{');
        let Some(value) = (if best.is_some() { unless_problem(value) } else { value })? else {
            break;
        };
        let (evidence, objects) = match members.take(&value, options) {
            Ok(()) => layout(options, framing, &members, &value),
            Err(problem) => (Evidence::Nothing, Err(problem)),
        };
        if best.as_ref().is_none_or(|(best, _)| evidence > *best) {
            best = Some((evidence, objects));
        }
        if evidence >= Evidence::Prompt {
            break;
        }
    }
    best.ok_or(Stop::NeedMore)?.1.map_err(Stop::Problem)
}

/// What one object says about all of them.
fn layout(
    options: &Options,
    framing: Framing,
    Members { fields, json, .. }: &Members,
    value: &Value,
) -> (Evidence, Result<Objects, Problem>) {
    // A nested object is offered as the answer, such as a chat message, unless it has one within.
    let has_answer = |outer: &[u8]| {
        fields.names.iter().any(|it| it.starts_with(&[outer, b"."].concat()) && is_answer_name(it))
    };
    let is_offered = |name: &[u8]| match &options.moves_col {
        Some(pick) => pick.name.as_bytes().eq_ignore_ascii_case(name),
        None => is_answer_name(name) && !has_answer(name),
    };
    let mut record = fields.clone();
    for (name, _) in json.iter().filter(|(name, it)| it.starts_with(b"{\"") && is_offered(name)) {
        record.names.push(name);
    }
    let Choice { columns, evidence } = choose(&record, options);
    let start =
        columns.as_ref().ok().filter(|_| evidence >= Evidence::Prompt).map(|it| it.start.places[0]);
    let is_picked = start.is_some() && options.picks_columns();
    if !is_picked && let Some(message) = holds_all(options, fields, start) {
        return (Evidence::Start, Err(value.problem(message)));
    }
    let objects = columns.map_err(|message| value.problem(message)).map(|mut columns| {
        let answer = columns.answer.as_ref().filter(|it| it.places.len() == 1);
        let answer = answer.map(|it| record.names.get(it.places[0]).to_vec());
        columns.names = fields.names.clone();
        let places = fields.names.iter().map(<[u8]>::to_vec).zip(0..).collect();
        Objects { framing, columns, places, answer }
    });
    (evidence, objects)
}

/// The error for an object that is no record, but holds them all. `start` is where it has a start.
fn holds_all(options: &Options, fields: &Named, start: Option<usize>) -> Option<Message> {
    let mut columns = HashSet::new();
    for (place, (name, value)) in fields.iter().enumerate() {
        let is_list = serde_json::from_slice::<Vec<HashMap<String, IgnoredAny>>>(value).is_ok()
            && memchr::memmem::find(value, b"\"role\"").is_none();
        if is_list && start.is_none_or(|it| it == place) && options.classify(value) >= Class::Amid {
            let name = excerpt(name);
            let cause = format!("the records are in the list \"{name}\", inside an object");
            let help = format!("pass it alone, as `jq .{name}` does, and any goal with --goal");
            return Some(Message::new(cause).help(help));
        }
        // The boards of a frame have names that differ only in their row: `board.0`, `board.1`.
        let Some(dot) = memchr::memrchr(b'.', name) else { continue };
        let [outer, inner] = [&name[..dot], &name[dot..]].map(Name::new);
        if options.read(value).is_ok()
            && !columns.insert((outer.words, inner.role.map(|_| inner.words)))
        {
            let help = "write a record for each row, as pandas does with orient=\"records\"";
            return Some(Message::new("this one object holds a whole table").help(help));
        }
    }
    None
}

/// The lists at `outside`, unless they are lines of text too. Their first element is at `inside`.
fn lists<'a>(
    options: &Options,
    [outside, inside]: [Cursor<'a>; 2],
    start: &mut Cursor<'a>,
) -> Result<Option<(Shape, Form)>, Stop> {
    let mut brackets = outside.rest().iter().filter(|it| !it.is_ascii_whitespace());
    // NumPy and Python print lists too, but not with such quotes, nor so deep.
    let is_json = inside.rest()[0] == b'"'
        || brackets.position(|&it| it != b'[').is_none_or(|it| it > MAX_DEPTH);
    // Three elements tell the boards of an array from a pair, and from the rows of one board.
    let (mut cursor, mut elements) = (inside, Vec::new());
    while elements.len() < 3 && skip_gap(&mut cursor)? != Some(b']') {
        match Framing::Array.next(&mut cursor, b'[') {
            Ok(Some(value)) if value.check().is_ok() => elements.push(value),
            Ok(None) => {}
            Err(stop) if matches!(stop, Stop::NeedMore) || is_json && elements.is_empty() => {
                return Err(stop);
            }
            _ => break,
        }
    }
    let Some(first) = elements.first() else { return Ok(None) };
    let head = cursor.since(outside.offset());

    // The row of a large board may begin like a small one, so an answer needs quotes or brackets.
    let has_parts = first.raw[1..].iter().any(|byte| b"\"[".contains(byte));
    let is_pair = read_list(options, first)
        .is_ok_and(|it| it.goal.is_some() || it.moves.is_some() && has_parts);
    let text_of = |element: &Value| unescaped(element.raw).into_owned();
    let whole = elements.iter().find_map(|it| options.read(&text_of(it)).ok()).map(|it| it.shape());
    let is_board = |it: &Value| {
        let is_like = |shape| options.of_shape(shape).classify(&text_of(it)) >= Class::Amid;
        options.read(&text_of(it)).is_ok() || whole.is_some_and(is_like)
    };
    // On one line, two boards are a pair, and what follows a board or a pair may be its answer.
    let is_record =
        |third| options.notation().is_none_or(|it| it != Notation::Boards && is_board(third));
    let has_boards = 2 * elements.iter().filter(|it| is_board(it)).count() >= elements.len();
    let is_array =
        is_pair || has_boards && (elements.get(2).is_some_and(is_record) || spans_lines(head));

    // Text takes a record or a row from each line, and knows no escapes.
    let lines =
        head.split(|&byte| is_line_end(byte)).filter(|it| options.words(it).next().is_some());
    let is_cell = |line| options.words(line).count() == 1 && options.classify(line) < Class::Digits;
    let is_text = !head.contains(&b'"')
        && !lines.clone().next().is_some_and(is_cell)
        && !(is_array && (lines.count() < elements.len() || is_pair && spans_lines(first.raw)));
    if is_text {
        return Ok(None);
    }
    let framing = if is_array { Framing::Array } else { framing_of_values(outside)? };
    *start = if is_array { inside } else { outside };
    let value = framing.next(&mut { *start }, b'[')?;
    let shown = options.shape_for(&value.as_ref().map(text_of).unwrap_or_default());
    Ok(Some((whole.filter(|_| is_array).unwrap_or(shown), Form::Lists(framing))))
}
