//! Finds out whether the input is JSON that the text reader cannot take line by line.

use super::{
    halt::{Ahead, Halt},
    witness::Search,
};
use crate::{
    Notation, Size,
    cli::{
        failure::{Message, excerpt},
        input::{
            columns::Evidence,
            dialect::Form,
            json::{
                Framing, MAX_DEPTH, Members, Objects, Piece, mark_after, too_deep, unescape,
                validate, value_len,
            },
            likeness::Look,
            lines,
            names::{Name, Role},
            options::Options,
            record::Problem,
            text::TextReader,
        },
    },
};

/// The form of the JSON that `ahead` begins with, if it does, and where its first record begins.
/// `depth` brackets are open before it.
pub fn form(ahead: Ahead, depth: usize, options: &Options) -> Result<Option<(Form, usize)>, Halt> {
    let Ahead { text, is_last } = ahead;
    let open = text.iter().take_while(|byte| b" \t".contains(byte)).count();
    let Some(&bracket @ (b'[' | b'{')) = text.get(open).filter(|_| !options.whole) else {
        return Ok(None);
    };
    let Some((inside, mark)) = mark_after(text, open + 1, is_last) else {
        return if is_last { Ok(None) } else { Err(Halt::NEED_MORE) };
    };
    let (framing, at) = match (bracket, mark) {
        (b'[', b'{') => (Framing::Array, inside),
        (b'[', _) if options.picks_columns() => return Ok(None),
        (b'[', _) => return lists(ahead, inside, depth, options),
        (_, b'"' | b'}') if is_indented(ahead)? => (Framing::Sequence, 0),
        (_, b'"' | b'}') => (Framing::Lines, 0),
        // `{1, 2, 3}` is a board in plain text.
        _ => return Ok(None),
    };
    let objects = objects(framing, ahead.after(at), options).map_err(|halt| halt.later_by(at))?;
    Ok(Some((Form::Objects(objects), at)))
}

fn is_indented(ahead: Ahead) -> Result<bool, Halt> {
    let line = ahead.line_at(0)?.map_or(&[][..], |line| line.text.trim_ascii());
    Ok(value_len(line)?.is_none() && matches!(line.last(), Some(b'{' | b'[' | b',')))
}

/// The columns come from the first object, or under `--keep-going` from the first good one.
fn objects(
    framing: Framing,
    Ahead { text, is_last }: Ahead,
    options: &Options,
) -> Result<Objects, Halt> {
    let mut search = Search::default();
    let mut members = Members::default();
    let mut first_problem = None;
    let mut at = 0;
    while !search.is_over() && (at < text.len() || !is_last) {
        let (len, fault) = match members.next(framing, &text[at..], is_last) {
            Ok((Piece::Incomplete, _)) => return Err(Halt::NeedMore { from: at }),
            Ok((Piece::Skip(len), _)) => {
                at += len;
                continue;
            }
            Ok((Piece::Value { len, .. }, fault)) => (len, fault),
            Err(_) if search.best.is_some() => break,
            Err(problem) => return Err(problem.later_by(at).into()),
        };
        let here = |problem: Problem| problem.within(len).later_by(at);
        if let Some(message) = wrapped_records(&members, options) {
            return Err(here(message.into()).into());
        }
        search
            .ask(&members.names, &members.values, options)
            .map_err(|message| here(message.into()))?;
        first_problem.get_or_insert_with(|| here(fault.unwrap_or_else(|| no_board(options))));
        if !options.keep_going && search.evidence() != Some(Evidence::OnlyGoal) {
            break;
        }
        at += len;
    }
    let witness = search.best.ok_or_else(|| first_problem.unwrap_or_else(|| no_board(options)))?;
    Ok(Objects { framing, columns: witness.choice.columns, skip_text: options.skip_text })
}

fn no_board(options: &Options) -> Problem {
    let size = options.as_written(options.flat_size());
    let help = "name the field with --start-col, or the size with --size";
    Message::new(format!("no field holds a {size} board")).help(help).into()
}

/// The error for an object that only wraps a list of records, and perhaps their goal.
fn wrapped_records(members: &Members, options: &Options) -> Option<Message> {
    let boards = options.flat_boards();
    let fields = || members.names.iter().zip(members.values.iter());
    let is_records = |value: &[u8]| {
        value.strip_prefix(b"[").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"{"))
            && boards.resembles(value)
    };
    let (name, _) = fields().find(|(_, value)| is_records(value))?;
    let could_be_start = |(name, value): (&[u8], &[u8])| {
        !is_records(value)
            && Name::new(name).role != Some(Role::Goal)
            && options
                .size_for(value)
                .is_ok_and(|size| options.boards(size).look(value) >= Look::Mistyped)
    };
    let name = excerpt(name);
    let help =
        format!("pass that list alone, as `jq .{name}` does, and any goal beside it with --goal");
    (options.start_col.is_none() && !fields().any(could_be_start)).then(|| {
        Message::new(format!("the records are in the list \"{name}\", inside an object")).help(help)
    })
}

/// Lists of cells and of boards are text, unless their lines have too much or too little for that.
/// `inside` is where the outermost list's first element begins.
fn lists(
    ahead: Ahead,
    inside: usize,
    depth: usize,
    options: &Options,
) -> Result<Option<(Form, usize)>, Halt> {
    let is_crowded =
        has_crowded_line(ahead.after(inside), options).or_else(|halt| halt.or(false))?;
    if !is_crowded && !is_spread(ahead, inside, options)? {
        // Text may lack commas, as NumPy's does, but no program writes these.
        let line = ahead.line_at(0)?.map_or(&[][..], |line| line.text);
        let is_broken = ahead.text[inside] == b','
            || depth_after(depth + 1, line).is_ok_and(|depth| depth == 0);
        return if is_broken { Ok(validate(line).map(|()| None)?) } else { Ok(None) };
    }
    let size_at = |at: usize| -> Result<(Size, usize), Halt> {
        measure(value_at(ahead, at)?, options)
            .map_err(|problem| problem.within(0).later_by(at).into())
    };
    let (size, boards) = size_at(inside)?;
    let open = ahead.text.len() - ahead.text.trim_ascii_start().len();
    // If the first element is only a cell or a row, the whole list is a record.
    let (framing, size, at) = if boards > 0 {
        (Framing::Array, size, inside)
    } else {
        (Framing::Sequence, size_at(open)?.0, 0)
    };
    Ok(Some((Form::Text(TextReader::new(size, options).of_json(framing)), at)))
}

/// The size of the boards in a value, and how many it has the cells for, if one or two are missing.
fn measure(value: &[u8], options: &Options) -> Result<(Size, usize), Problem> {
    let mut scratch = Vec::new();
    let value = unescape(value, &mut scratch);
    let size = options.size_for(value).map_err(Message::new)?;
    let cells = options.boards(size).count_cells(value);
    Ok((size, (cells + size.cells() / 4) / size.cells()))
}

/// Whether the elements that begin on the first line of `ahead` are more than two boards.
fn has_crowded_line(ahead: Ahead, options: &Options) -> Result<bool, Halt> {
    let line = lines::first(ahead.text, ahead.is_last);
    let text = line.map_or(ahead.text, |line| line.text);
    let mut boards = 0;
    let mut at = 0;
    while boards <= 2 && options.moves != Some(Notation::Boards) {
        at += match Framing::Array.next(&text[at..], false)? {
            Piece::Incomplete if line.is_none() => return Err(Halt::NEED_MORE),
            Piece::Incomplete => break,
            Piece::Skip(len) => len,
            Piece::Value { len, raw } => {
                let (size, count) = measure(raw, options)?;
                // Under `check`, the third may be moves.
                if count == 0 && boards == 0
                    || options.moves.is_some() && !options.boards(size).resembles(raw)
                {
                    break;
                }
                boards += count.max(1);
                len
            }
        };
    }
    Ok(boards > 2)
}

/// Whether a list's first cell, or the start of its first pair, has a line to itself.
fn is_spread(ahead: Ahead, inside: usize, options: &Options) -> Result<bool, Halt> {
    let Some((depth, line)) = first_filled_line(ahead, options)? else { return Ok(false) };
    if !line.trim_ascii_end().ends_with(b",") {
        return Ok(false);
    }
    if depth < 2 || !options.is_one_board(line) {
        return Ok(options.flat_boards().count_cells(line) == 1);
    }
    let first = value_at(ahead, inside)?;
    Ok(validate(first).is_ok() && measure(first, options).is_ok_and(|(_, boards)| boards == 2))
}

/// The first line with more than brackets, and how many are open after it, unless none is.
fn first_filled_line<'a>(
    ahead: Ahead<'a>,
    options: &Options,
) -> Result<Option<(usize, &'a [u8])>, Halt> {
    let boards = options.flat_boards();
    let mut depth = 0;
    let mut at = 0;
    while let Some(line) = ahead.line_at(at)? {
        depth = depth_after(depth, line.text)?;
        if depth == 0 || boards.words(line.text).next().is_some() {
            return Ok((depth > 0).then_some((depth, line.text)));
        }
        at += line.len;
    }
    Ok(None)
}

/// The value that begins at `at`, or what there is of it when the input ends.
fn value_at(ahead: Ahead<'_>, at: usize) -> Result<&[u8], Halt> {
    let rest = &ahead.text[at..];
    match value_len(rest)? {
        None if !ahead.is_last => Err(Halt::NEED_MORE),
        len => Ok(&rest[..len.unwrap_or(rest.len())]),
    }
}

/// Follows the nesting through a line, so that it cannot go on for ever.
pub fn depth_after(depth: usize, line: &[u8]) -> Result<usize, Problem> {
    let count = |marks: &[u8]| line.iter().filter(|byte| marks.contains(byte)).count();
    Some((depth + count(b"[{")).saturating_sub(count(b"]}")))
        .filter(|&depth| depth <= MAX_DEPTH)
        .ok_or_else(too_deep)
}
