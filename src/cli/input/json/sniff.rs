//! Finds out whether the input is JSON, by reading its first records as the reader would.

use std::collections::HashSet;

use serde::de::IgnoredAny;

use super::{
    framing::{Framing, MAX_DEPTH, Value, skip_gap},
    lists::Lists,
    members::{Members, Object},
    objects::Objects,
};
use crate::{
    Cells, Notation,
    cli::{
        failure::{Message, excerpt},
        input::{
            classify::Class,
            columns::{Choice, Columns, Evidence, PATIENCE, choose},
            cursor::{Cursor, Stop, spans_lines},
            dialect::Form,
            fields::{Fields, unescaped},
            names::Name,
            options::Options,
        },
    },
    spelling::chars::is_line_end,
};

/// The form of the JSON at `cursor`, if there is any. Then the cursor is left at its first record.
pub fn sniff(cursor: &mut Cursor, options: &Options) -> Result<Option<Form>, Stop> {
    let mut outside = *cursor;
    outside.advance(cursor.rest().iter().take_while(|byte| b" \t".contains(byte)).count());
    let Some(&bracket @ (b'[' | b'{')) = outside.rest().first().filter(|_| !options.whole) else {
        return Ok(None);
    };
    let mut inside = outside;
    inside.advance(1);
    let form = match (bracket, skip_gap(&mut inside)?) {
        (b'[', Some(b'{')) => objects(Framing::Array, inside, options)?,
        (b'[', Some(_)) if !options.picks_columns() => match lists(outside, inside, options)? {
            Some(lists) => Form::Lists(lists),
            None => return Ok(None),
        },
        (b'{', Some(b'"' | b'}')) => objects(framing_of_values(outside)?, outside, options)?,
        // `{1, 2, 3}` is a board in plain text.
        _ => return Ok(None),
    };
    if let Form::Objects(Objects { framing: Framing::Array, .. })
    | Form::Lists(Lists { framing: Framing::Array, .. }) = form
    {
        *cursor = inside;
    }
    Ok(Some(form))
}

/// How the values are set apart, of which the first is at `cursor`, and in no array.
fn framing_of_values(cursor: Cursor) -> Result<Framing, Stop> {
    let opener = cursor.rest()[0];
    let first =
        Framing::Lines.next::<IgnoredAny>(&mut { cursor }, opener)?.map_or(&[][..], |it| it.raw);
    let line = first.split(|&byte| is_line_end(byte)).next().unwrap_or_default().trim_ascii_end();
    Ok(if matches!(line.last(), Some(b'{' | b'[' | b',')) {
        Framing::Sequence
    } else {
        Framing::Lines
    })
}

/// The columns come from the first object, or under `--keep-going` from the first good one.
fn objects(framing: Framing, mut cursor: Cursor, options: &Options) -> Result<Form, Stop> {
    let mut members = Members::default();
    let mut best = None;
    let mut patience = if options.keep_going { PATIENCE } else { 1 };
    while patience > 0 && !cursor.is_spent() {
        let value: Value<Object> = match framing.next(&mut cursor, b'{') {
            Ok(Some(value)) => value,
            Ok(None) => continue,
            Err(Stop::Problem(_)) if best.is_some() => break,
            Err(stop) => return Err(stop),
        };
        let (evidence, objects) = match members.take(&value) {
            Ok(()) => {
                let (evidence, objects) = layout(framing, &members, options);
                (evidence, objects.map_err(|message| value.problem(message)))
            }
            Err(problem) => (Evidence::Nothing, Err(problem)),
        };
        if best.as_ref().is_none_or(|(best, _)| evidence > *best) {
            best = Some((evidence, objects));
        }
        patience = if evidence >= Evidence::Prompt { 0 } else { patience - 1 };
    }
    Ok(Form::Objects(best.ok_or(Stop::NeedMore)?.1?))
}

/// What one object says about all of them.
fn layout(
    framing: Framing,
    members: &Members,
    options: &Options,
) -> (Evidence, Result<Objects, Message>) {
    // A nested object is offered as the answer, such as a chat message, unless it has one within.
    let has_answer = |outer: &[u8]| {
        members
            .names
            .iter()
            .any(|name| name.starts_with(&[outer, b"."].concat()) && Name::new(name).is_answer)
    };
    let is_wanted = |name: &&[u8]| match &options.moves_col {
        Some(column) => column.name.as_bytes().eq_ignore_ascii_case(name),
        None => options.moves.is_some() && Name::new(name).is_answer && !has_answer(name),
    };
    let nested = members.objects().map(|(name, _)| name).filter(is_wanted);
    let names: Fields = members.names.iter().chain(nested).collect();
    let Choice { columns, evidence } = choose(&names, &members.values, options);
    let start =
        columns.as_ref().ok().filter(|_| evidence >= Evidence::Prompt).map(Columns::start_column);
    if let Some(message) = holds_all(members, start, options) {
        return (Evidence::Start, Err(message));
    }
    let objects = columns.map(|mut columns| {
        let answer = columns.answer_column().map(|column| names.get(column).to_vec());
        columns.names = members.names.clone();
        Objects { framing, columns, answer }
    });
    (evidence, objects)
}

/// The error for an object that is no record, but holds them all. `start` is where it has a start.
fn holds_all(members: &Members, start: Option<usize>, options: &Options) -> Option<Message> {
    if start.is_some() && options.picks_columns() {
        return None;
    }
    let (boards, mut columns) = (options.boards(), HashSet::new());
    for (column, (name, value)) in members.names.iter().zip(members.values.iter()).enumerate() {
        let is_list = serde_json::from_slice::<Vec<Object>>(value).is_ok();
        let is_chat = memchr::memmem::find(value, b"\"role\"").is_some();
        if is_list
            && !is_chat
            && start.is_none_or(|start| start == column)
            && boards.classify(value) >= Class::Amid
        {
            let name = excerpt(name);
            let cause = format!("the records are in the list \"{name}\", inside an object");
            let help = format!("pass it alone, as `jq .{name}` does, and any goal with --goal");
            return Some(Message::new(cause).help(help));
        }
        // The boards of a frame have names that differ only in their row: `board.0`, `board.1`.
        let Some(dot) = memchr::memrchr(b'.', name) else { continue };
        let [outer, inner] = [&name[..dot], &name[dot..]].map(Name::new);
        let words = [outer.stem().0, if inner.role.is_some() { inner.stem().0 } else { &[] }];
        if boards.read(value).is_ok() && !columns.insert(words.concat()) {
            let help = "write a record for each row, as pandas does with orient=\"records\"";
            return Some(Message::new("this one object holds a whole table").help(help));
        }
    }
    None
}

/// The lists at `outside`, unless they are lines of text too. Their first element is at `inside`.
fn lists(outside: Cursor, inside: Cursor, options: &Options) -> Result<Option<Lists>, Stop> {
    let boards = options.boards();
    let brackets = || {
        outside.rest().iter().filter(|it| !it.is_ascii_whitespace()).take_while(|&&it| it == b'[')
    };
    // Three elements tell the boards of an array from a pair, and from the rows of one board.
    let (mut cursor, mut elements) = (inside, Vec::new());
    while elements.len() < 3 && skip_gap(&mut cursor)? != Some(b']') {
        match Framing::Array.next::<IgnoredAny>(&mut cursor, b'[') {
            Ok(Some(value)) if value.parsed.is_ok() => elements.push(value),
            Ok(None) => {}
            Err(Stop::NeedMore) => return Err(Stop::NeedMore),
            // NumPy and Python print lists too, but not with such quotes, nor so deep.
            Err(stop)
                if elements.is_empty()
                    && (inside.rest()[0] == b'"' || brackets().nth(MAX_DEPTH).is_some()) =>
            {
                return Err(stop);
            }
            _ => break,
        }
    }
    let Some(first) = elements.first() else { return Ok(None) };
    let head = cursor.since(outside.offset());

    let (array, mut scratch) =
        (Lists { framing: Framing::Array, boards, options: options.clone() }, Vec::new());
    // The row of a large board may begin like a small one, so an answer needs quotes or brackets.
    let has_parts = first.raw[1..].iter().any(|byte| b"\"[".contains(byte));
    let is_pair = array
        .read(first, &mut scratch)
        .is_ok_and(|it| it.goal.is_some() || it.moves.is_some() && has_parts);
    let text_of = |element: &Value<_>| unescaped(element.raw, &mut Vec::new()).to_vec();
    let whole =
        elements.iter().find_map(|it| boards.read(&text_of(it)).ok()).map(|board| board.shape());
    let is_board = |element: &Value<_>| {
        let is_like = |shape| boards.of_shape(shape).classify(&text_of(element)) >= Class::Amid;
        boards.read(&text_of(element)).is_ok() || whole.is_some_and(is_like)
    };

    // On one line, two boards are a pair, and what follows a board or a pair may be its answer.
    let has_third = elements.get(2).is_some_and(|third| match options.notation() {
        None => true,
        Some(notation) => notation != Notation::Boards && is_board(third),
    });
    let has_boards = 2 * elements.iter().filter(|it| is_board(it)).count() >= elements.len();
    let is_array = is_pair || has_boards && (has_third || spans_lines(head));

    // Text takes a record or a row from each line, and knows no escapes.
    let lines =
        || head.split(|&byte| is_line_end(byte)).filter(|line| boards.words(line).next().is_some());
    let is_cell =
        |line: &[u8]| boards.words(line).count() == 1 && boards.classify(line) < Class::Digits;
    let is_text = !head.contains(&b'"')
        && !lines().next().is_some_and(is_cell)
        && !(is_array && (lines().count() < elements.len() || is_pair && spans_lines(first.raw)));
    if is_text {
        return Ok(None);
    }
    let framing = if is_array { Framing::Array } else { framing_of_values(outside)? };
    let shape = match whole.filter(|_| is_array) {
        Some(shape) => shape,
        None => {
            let mut at = if is_array { inside } else { outside };
            boards
                .shape_for(&framing.next(&mut at, b'[')?.as_ref().map(text_of).unwrap_or_default())
        }
    };
    Ok(Some(Lists { framing, boards: boards.settled(shape), ..array }))
}
