//! What one line holds: a board, perhaps a second, and then moves or nothing. Or why it holds none.

use super::label::Label;
use crate::cli::input::{
    blame,
    classify::{Class, begins_with_hash, fields, has_digit, is_overflow},
    names::Role,
    options::Options,
    record::Record,
};
use crate::spelling::{
    NamedGoal,
    chars::{is_ellipsis, is_rule, offset_in},
    count_different,
    words::{Break, Word, Words},
};
use crate::{AnyBoard, BoardError, Notation, cli::failure::Message};

pub const SKIP_TEXT: &str = "to pass over text that holds no board, use --skip-text";

pub const WHOLE: &str = "if all that follows the board is one answer, use --whole";

/// Whether a line, which is no board, is passed over in silence.
pub fn is_skipped(options: &Options, line: &[u8]) -> bool {
    if is_overflow(line) {
        // It may be a board that a spreadsheet had no room for.
        let room = options.default_shape().cells().checked_sub(line.len());
        return !room.is_some_and(|room| options.is_column || options.is_compact && room <= 1);
    }
    let is_bare = is_rule(line) || options.words(line).next().is_none();
    match (is_bare || begins_with_hash(line)).then(|| options.classify(line)) {
        Some(Class::Comment) => !options.is_column || line.contains(&b' '),
        class => class == Some(Class::Rule),
    }
}

/// The record that is all of `text`. `role` is what a label before it calls its first board.
#[inline]
pub fn record<'a>(
    options: &Options,
    text: &'a [u8],
    role: Option<Role>,
) -> Result<Record<'a>, BoardError> {
    let options = &*options.of_shape(options.shape_for(text));
    let (reader, mut words) = (options.reader(options.default_shape()), options.words(text));
    let mut record = Record::new(reader.read(&mut words)?, None);
    if words.has_only_separators() {
        return Ok(record);
    }

    let notation = options.notation();
    let is_answer = notation.is_some_and(|it| it == Notation::Boards || options.has_goal);
    let mut after = words.after_arrow();
    match reader.read(&mut after) {
        Ok(_) if is_answer => {}
        Ok(second) => (record, words) = (paired(record.start, role, second), after),
        Err(error) => match labelled_partner(options, &mut words, role)? {
            Some(second) => record = paired(record.start, role, second),
            None if is_meant_as_cells(options, text, words, is_answer) => return Err(error),
            None => {}
        },
    }
    let rest = &text[text.len() - words.rest().len()..];
    match words.next() {
        None => {}
        Some(_) if notation == Some(Notation::Boards) => {
            record.moves = (options.classify(rest) != Class::Comment).then_some(rest.into());
        }
        Some(word) if begins_with_hash(word.text) => {}
        Some(_) if notation.is_some() => record.moves = Some(without_comment(rest).into()),
        Some(_) if options.skip_text && options.classify(rest) < Class::Amid => {}
        Some(word) => return Err(BoardError::NotACell { found: word.culprit() }),
    }
    Ok(record)
}

/// Reads the board that follows one with this `role`, if a label names it as the other of a pair.
fn labelled_partner(
    options: &Options,
    words: &mut Words,
    role: Option<Role>,
) -> Result<Option<AnyBoard>, BoardError> {
    let (text, shape) = (words.rest(), options.default_shape());
    let wanted = if role == Some(Role::Goal) { Role::Start } else { Role::Goal };
    // Most moves have no label, and are not worth a look.
    let may_have_label = has_digit(text) || text.iter().any(|byte| b"#:=".contains(byte));
    let label = may_have_label.then(|| Label::of(text)).flatten();
    let Some(label) = label.filter(|label| label.role == Some(wanted)) else { return Ok(None) };

    let mut after = *words;
    after.pass_over(label.len);
    let board = options.reader(shape).read(&mut after).or_else(|error| {
        let name = after.next().filter(|_| wanted == Role::Goal);
        name.and_then(|name| NamedGoal::of(name.text)).map(|goal| goal.0(shape)).ok_or(error)
    });
    if board.is_err() && options.classify(&text[label.len..]) < Class::Digits {
        return Ok(None);
    }
    *words = after;
    board.map(Some)
}

/// Whether the words after a start, which are no board, are a mistyped goal or more of the start.
fn is_meant_as_cells(options: &Options, line: &[u8], after: Words, is_answer: bool) -> bool {
    let (shape, rest) = (options.default_shape(), after.rest());
    let Some(first) = { after }.next() else { return false };
    if begins_with_hash(first.text) {
        return !is_answer
            && options.classify(&rest[offset_in(rest, first.text)..]) > Class::Comment;
    }
    let Some(notation) = options.notation() else {
        // A number after separate cells may be one of them.
        let is_cell = first.is_cells()
            && first.break_before < Break::Row
            && options.words(&line[..line.len() - rest.len()]).count() == shape.cells();
        return !options.skip_text || is_cell || options.classify(first.text) == Class::Spreadsheet;
    };
    if !has_digit(rest) && !rest.contains(&b'#') {
        return false;
    }
    let tiles = options.words(line).map_while(Word::number);
    let count = tiles.clone().count();
    let is_larger_board = count > shape.cells() && count_different(tiles, count - 1) == count;

    let more = after.map_while(|word| Some((word, options.reader(shape).cells_in(word)?)));
    // No list of tiles to move has the blank in it.
    let could_be_tiles =
        notation == Notation::Number && more.clone().all(|(word, _)| word.number() > Some(0));
    let is_board_sized = more.map(|(_, cells)| cells).sum::<usize>().abs_diff(shape.cells()) <= 1;
    let is_goal = options.classify(first.text) >= Class::Spreadsheet
        || is_board_sized && !could_be_tiles && options.classify(rest) >= Class::Amid;
    is_larger_board || is_goal && !is_answer
}

/// What is wrong with a line, or a grid, that is no record.
#[cold]
pub fn blame(options: &Options, text: &[u8]) -> Message {
    if is_ellipsis(text) {
        let help = "save the array with numpy.savetxt instead of printing it";
        return Message::new("boards were left out here").help(help);
    }
    let options = &*options.of_shape(options.shape_for(text));
    let (shape, mut words) = (options.default_shape(), options.words(text));
    // Moves can be numbers too, so among them only a great many words are a miscount.
    let is_counted = options.moves.is_none() || words.count() > shape.cells();
    let miscount = options.reader(shape).miscount(words, 2).filter(|_| is_counted);
    let has_start = options.reader(shape).read::<AnyBoard>(&mut words).is_ok();
    let field = fields(words.rest()).next().filter(|_| has_start);
    let rest = &text[field.map_or(0, |field| offset_in(text, field))..];
    let class = options.classify(rest);
    if let Some(miscount) = miscount.filter(|_| class != Class::Spreadsheet) {
        return blame::blame(options, text, Some(miscount));
    }
    let message = blame::blame(options, rest, record(options, text, None).err());
    match class {
        _ if has_start && class >= Class::Digits => message.about("in the goal"),
        _ if options.skip_text || text.contains(&0) => message,
        Class::Prose if options.moves.is_some() => message.help(format!("{SKIP_TEXT}; {WHOLE}")),
        Class::Prose | Class::Amid if !has_start => message.help(SKIP_TEXT),
        Class::Prose | Class::Other if has_start => {
            message.help(format!("to pick the board's column, use --start-col; {SKIP_TEXT}"))
        }
        _ => message,
    }
}

/// The record of two boards, of which the first has this `role`.
pub fn paired<'a>(first: AnyBoard, role: Option<Role>, second: AnyBoard) -> Record<'a> {
    let [start, goal] = if role == Some(Role::Goal) { [second, first] } else { [first, second] };
    Record::new(start, Some(goal))
}

/// A record that was read from a copy of `text` with some parts blanked out, as one of `text` itself.
pub fn moved_to<'a>(text: &'a [u8], copy: &[u8], record: Record) -> Record<'a> {
    let moves = record.moves.map(|moves| text[offset_in(copy, &moves)..][..moves.len()].into());
    Record { start: record.start, goal: record.goal, moves }
}

pub fn without_comment(moves: &[u8]) -> &[u8] {
    let hash = moves.windows(2).position(|pair| pair[0].is_ascii_whitespace() && pair[1] == b'#');
    &moves[..hash.unwrap_or(moves.len())]
}
