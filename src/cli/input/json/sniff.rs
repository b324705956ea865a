//! Finds out whether the input is JSON, by reading its first records as the reader would.

use std::collections::HashSet;

use serde::de::IgnoredAny;

use super::{
    framing::{Framing, Value, skip_gap},
    lists::Lists,
    members::{Members, Object},
    objects::Objects,
};
use crate::{
    Notation,
    cli::{
        failure::{Message, excerpt},
        input::{
            classify::Class,
            columns::{Evidence, PATIENCE, choose},
            cursor::{Cursor, Stop},
            dialect::Form,
            fields::{Fields, unescaped},
            names::Name,
            options::Options,
            text::record_in,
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
    let choice = choose(&names, &members.values, options);
    let objects = choice.columns.map(|mut columns| {
        let answer = columns.answer_column().map(|column| names.get(column).to_vec());
        columns.names = members.names.clone();
        Objects { framing, columns, answer }
    });
    match whole_file(members, choice.evidence, options)
        .filter(|_| !options.picks_columns() || objects.is_err())
    {
        Some(message) => (Evidence::Start, Err(message)),
        None => (choice.evidence, objects),
    }
}

/// The error for an object that is no record, but holds them all.
fn whole_file(members: &Members, evidence: Evidence, options: &Options) -> Option<Message> {
    let boards = options.boards();
    let all = || members.names.iter().zip(members.values.iter());
    // The boards of a frame differ only in the label of their row: `board.0`, `board.1`.
    let nested = all().filter(|(name, value)| name.contains(&b'.') && boards.read(value).is_ok());
    let column_of = |(name, _): (&[u8], &[u8])| {
        let (outer, inner) = name.split_at(memchr::memrchr(b'.', name).unwrap_or(0));
        let (outer, inner) = (Name::new(outer), Name::new(inner));
        [outer.stem().0, if inner.role.is_some() { inner.stem().0 } else { &[] }].concat()
    };
    let mut columns = HashSet::new();
    if !nested.map(column_of).all(|column| columns.insert(column)) {
        let help = "write a record for each row, as pandas does with to_json(orient=\"records\")";
        return Some(Message::new("this one object holds a whole table").help(help));
    }
    let is_records = |value: &[u8]| {
        let objects = serde_json::from_slice::<Vec<Object>>(value);
        let is_chat = memchr::memmem::find(value, b"\"role\"").is_some();
        objects.is_ok() && !is_chat && boards.classify(value) >= Class::Amid
    };
    let name = excerpt(all().find(|(_, value)| evidence < Evidence::Start && is_records(value))?.0);
    let help =
        format!("pass that list alone, as `jq .{name}` does, and any goal beside it with --goal");
    Some(
        Message::new(format!("the records are in the list \"{name}\", inside an object"))
            .help(help),
    )
}

/// The lists at `outside`, unless they are lines of text too. Their first element is at `inside`.
fn lists(outside: Cursor, inside: Cursor, options: &Options) -> Result<Option<Lists>, Stop> {
    let boards = options.boards();
    // Three elements tell the boards of an array from a pair, and from the rows of one board.
    let (mut cursor, mut elements) = (inside, Vec::new());
    while elements.len() < 3 && skip_gap(&mut cursor)? != Some(b']') {
        match Framing::Array.next::<IgnoredAny>(&mut cursor, b'[') {
            Ok(Some(value)) if value.parsed.is_ok() => elements.push(value.raw),
            Ok(None) => {}
            Err(Stop::NeedMore) => return Err(Stop::NeedMore),
            // NumPy and Python print lists too, but not with such quotes, nor so deep.
            Err(stop) if inside.rest().starts_with(b"\"") && elements.is_empty() => {
                return Err(stop);
            }
            _ => break,
        }
    }
    let Some(&first) = elements.first() else { return Ok(None) };
    let head = cursor.since(outside.offset());
    let spans_lines = |text: &[u8]| text.iter().any(|&byte| is_line_end(byte));
    let is_board =
        |element: &[u8]| boards.classify(unescaped(element, &mut Vec::new())) >= Class::Amid;
    let mut scratch = Vec::new();
    let text = unescaped(first, &mut scratch);
    let is_pair = boards.read(text).is_err() && record_in(&boards, options, text).is_ok();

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
        && !(is_array && (lines().count() < elements.len() || is_pair && spans_lines(first)));
    if is_text {
        return Ok(None);
    }
    let framing = if is_array { Framing::Array } else { framing_of_values(outside)? };
    let record = match is_array {
        true => first,
        false => framing.next::<IgnoredAny>(&mut { outside }, b'[')?.map_or(first, |list| list.raw),
    };
    let shape = boards.shape_for(unescaped(record, &mut scratch));
    Ok(Some(Lists { framing, boards: boards.settled(shape), options: options.clone() }))
}
