//! What one line holds: a board, perhaps a second, and then moves or nothing. Or why it holds none.

use std::ops::Range;

use super::label::Label;
use crate::{
    BoardError, Notation, Shape,
    cli::{
        failure::Message,
        input::{
            boards::Boards,
            classify::{
                Class, EMPTY_FIELD, begins_with_hash, fields, has_digit, is_overflow, offset_in,
            },
            names::Role,
            options::Options,
            record::{EitherBoard, Record},
        },
    },
    spelling::{
        NamedGoal,
        chars::{is_ellipsis, is_rule},
        shape::TileSet,
        words::{Break, Word, Words},
    },
};

pub const SKIP_TEXT: &str = "to pass over text that holds no board, use --skip-text";

pub const WHOLE: &str = "if all that follows the board is one answer, use --whole";

/// All that it takes to read the boards of a text.
#[derive(Clone, Copy)]
pub struct Syntax {
    pub boards: Boards,
    /// That of the answers, if records have them.
    pub notation: Option<Notation>,
    pub has_goal: bool,
    pub skip_text: bool,
    pub keep_going: bool,
    /// Whether the lines stand under a column's name, so that each is one of its values.
    pub is_column: bool,
    /// Whether the boards are one word each.
    pub is_compact: bool,
}

impl Syntax {
    pub fn new(boards: Boards, options: &Options) -> Self {
        let Options { has_goal, skip_text, keep_going, .. } = *options;
        let notation = options.notation();
        Self {
            boards,
            notation,
            has_goal,
            skip_text,
            keep_going,
            is_column: false,
            is_compact: false,
        }
    }

    pub fn of_shape(&self, shape: Shape) -> Self {
        Self { boards: self.boards.of_shape(shape), ..*self }
    }

    /// The shape of the board that `line` begins with, going by that line alone.
    #[inline]
    pub fn shape_for(&self, line: &[u8]) -> Shape {
        self.boards.shape().unwrap_or_else(|| self.boards.shape_for(&line[..arrow_in(line).start]))
    }

    /// Whether a line, which is no board, is passed over in silence.
    pub fn skips(&self, line: &[u8]) -> bool {
        if is_overflow(line) {
            // It may be a board that a spreadsheet had no room for.
            let room = self.boards.default_shape().cells().checked_sub(line.len());
            return !room.is_some_and(|room| self.is_column || self.is_compact && room <= 1);
        }
        let is_bare = is_rule(line) || self.boards.words(line).next().is_none();
        match (is_bare || begins_with_hash(line)).then(|| self.boards.classify(line)) {
            Some(Class::Comment) => !self.is_column || line.contains(&b' '),
            class => matches!(class, Some(Class::Empty | Class::Rule)),
        }
    }

    /// The record that is all of `text`. `role` is what a label before it calls its first board.
    #[inline]
    pub fn record<'a>(&self, text: &'a [u8], role: Option<Role>) -> Result<Record<'a>, BoardError> {
        // An arrow may touch the board before it.
        let (shape, arrow) = (self.shape_for(text), arrow_in(text));
        let (boards, reader) = (self.boards.of_shape(shape), self.boards.reader(shape));
        let mut head = boards.words(&text[..arrow.start]);
        let mut record = Record { start: reader.read(&mut head)?, goal: None, moves: None };
        let mut words = boards.words(text);
        words.pass_over(arrow.start - head.rest().len());
        if words.has_only_separators() {
            return Ok(record);
        }

        let is_answer = self.notation.is_some_and(|it| it == Notation::Boards || self.has_goal);
        let mut after = words;
        if !arrow.is_empty() && head.clone().next().is_none() {
            after.pass_over(head.rest().len() + arrow.len());
        }
        match reader.read(&mut after) {
            Ok(_) if is_answer => {}
            Ok(second) => (record, words) = (paired(record.start, role, second), after),
            Err(error) => match labelled_partner(&boards, &mut words, role)? {
                Some(second) => record = paired(record.start, role, second),
                None if self.is_meant_as_cells(&boards, text, words, is_answer) => {
                    return Err(error);
                }
                None => {}
            },
        }
        let rest = &text[text.len() - words.rest().len()..];
        match words.next() {
            None => {}
            Some(_) if self.notation == Some(Notation::Boards) => {
                record.moves = (self.boards.classify(rest) != Class::Comment).then_some(rest);
            }
            Some(word) if begins_with_hash(word.text) => {}
            Some(_) if self.notation.is_some() => record.moves = Some(without_comment(rest)),
            Some(_) if self.skip_text && self.boards.classify(rest) < Class::Amid => {}
            Some(word) => return Err(BoardError::NotACell { found: word.culprit() }),
        }
        Ok(record)
    }

    /// Whether the words after a start, which are no board, are a mistyped goal or more of the start.
    fn is_meant_as_cells(
        &self,
        boards: &Boards,
        line: &[u8],
        after: Words,
        is_answer: bool,
    ) -> bool {
        let (shape, rest) = (boards.default_shape(), after.rest());
        let Some(first) = { after }.next() else { return false };
        if begins_with_hash(first.text) {
            let comment = &rest[offset_in(rest, first.text).unwrap_or(0)..];
            return !is_answer && boards.classify(comment) > Class::Comment;
        }
        let Some(notation) = self.notation else {
            // A number after separate cells may be one of them.
            let is_cell = first.is_cells()
                && first.break_before < Break::Row
                && boards.words(&line[..line.len() - rest.len()]).count() == shape.cells();
            return !self.skip_text || is_cell || boards.classify(first.text) == Class::Spreadsheet;
        };
        if !has_digit(rest) && !rest.contains(&b'#') {
            return false;
        }
        let tiles = boards.words(line).map_while(Word::number);
        let (count, tiles) = (tiles.clone().count(), tiles.collect::<TileSet>());
        let is_larger_board = count > shape.cells() && tiles.count_up_to(count - 1) == count;

        let more = after.map_while(|word| Some((word, boards.reader(shape).cells_in(word)?)));
        // No list of tiles to move has the blank in it.
        let could_be_tiles =
            notation == Notation::Number && more.clone().all(|(word, _)| word.number() > Some(0));
        let is_board_sized =
            more.map(|(_, cells)| cells).sum::<usize>().abs_diff(shape.cells()) <= 1;
        let is_goal =
            matches!(
                boards.classify(first.text),
                Class::Spreadsheet | Class::Amid | Class::Mistyped | Class::Board
            ) || is_board_sized && !could_be_tiles && boards.classify(rest) >= Class::Amid;
        is_larger_board || is_goal && !is_answer
    }

    /// What is wrong with a line, or a grid, that is no record.
    #[cold]
    pub fn blame(&self, text: &[u8]) -> Message {
        if is_ellipsis(text) {
            return Message::new("boards were left out here")
                .help("save the array with numpy.savetxt instead of printing it");
        }
        let (shape, error) = (self.shape_for(text), self.record(text, None).err());
        let (boards, reader) = (self.boards.of_shape(shape), self.boards.reader(shape));
        let mut words = boards.words(text);
        // Moves can be numbers too, so among them only a great many words are a miscount.
        let is_counted = self.notation.is_none() || words.count() > shape.cells();
        let miscount = reader.miscount(words, 2).filter(|_| is_counted);
        let has_start = reader.read::<EitherBoard>(&mut words).is_ok();
        let field = fields(words.rest()).next().filter(|_| has_start);
        let rest = &text[field.and_then(|field| offset_in(text, field)).unwrap_or(0)..];
        let class = boards.classify(rest);
        let message = match (miscount, has_start) {
            (Some(miscount), _) if class != Class::Spreadsheet => boards.blame("", text, miscount),
            (_, is_goal) => {
                let subject = if is_goal && class >= Class::Digits { "in the goal: " } else { "" };
                boards.blame(subject, rest, error.unwrap_or(BoardError::NoBlank))
            }
        };
        match class {
            _ if self.skip_text || miscount.is_some() || text.contains(&0) => message,
            Class::Prose if self.notation.is_some() => {
                message.help(format!("{SKIP_TEXT}; {WHOLE}"))
            }
            Class::Prose | Class::Amid if !has_start => message.help(SKIP_TEXT),
            Class::Prose | Class::Other if has_start => {
                message.help(format!("to pick the board's column, use --start-col; {SKIP_TEXT}"))
            }
            _ => message,
        }
    }
}

/// Reads the board that follows one with this `role`, if a label names it as the other of a pair.
fn labelled_partner(
    boards: &Boards,
    words: &mut Words,
    role: Option<Role>,
) -> Result<Option<EitherBoard>, BoardError> {
    let (text, shape) = (words.rest(), boards.default_shape());
    let wanted = if role == Some(Role::Goal) { Role::Start } else { Role::Goal };
    // Most moves have no label, and are not worth a look.
    let may_have_label = has_digit(text) || text.iter().any(|byte| b"#:=".contains(byte));
    let label = may_have_label.then(|| Label::of(text)).flatten();
    let Some(label) = label.filter(|label| label.role == Some(wanted)) else { return Ok(None) };

    let mut after = *words;
    after.pass_over(label.len);
    let board = boards.reader(shape).read(&mut after).or_else(|error| {
        let name = after.next().filter(|_| wanted == Role::Goal);
        name.and_then(|name| NamedGoal::of(name.text)).ok_or(error)?.board(shape)
    });
    if board.is_err() && boards.classify(&text[label.len..]) < Class::Digits {
        return Ok(None);
    }
    *words = after;
    board.map(Some)
}

/// Reads a value as if it were a line of text.
pub fn record_in<'a>(
    boards: &Boards,
    options: &Options,
    text: &'a [u8],
) -> Result<Record<'a>, Message> {
    let syntax = Syntax::new(*boards, options);
    let record = syntax.record(text, None).map_err(|_| syntax.blame(text))?;
    // An empty string is an answer of no moves, although it has no word.
    let empty = || syntax.notation.and(memchr::memmem::find(text, EMPTY_FIELD)).map(|_| &[][..]);
    Ok(Record { moves: record.moves.or_else(empty), ..record })
}

/// The record of two boards, of which the first has this `role`.
pub fn paired<'a>(first: EitherBoard, role: Option<Role>, second: EitherBoard) -> Record<'a> {
    let [start, goal] = if role == Some(Role::Goal) { [second, first] } else { [first, second] };
    Record { start, goal: Some(goal), moves: None }
}

/// A record that was read from a copy of `text` with some parts blanked out, as one of `text` itself.
pub fn moved_to<'a>(text: &'a [u8], copy: &[u8], record: Record) -> Record<'a> {
    let moves =
        record.moves.and_then(|moves| Some(&text[offset_in(copy, moves)?..][..moves.len()]));
    Record { start: record.start, goal: record.goal, moves }
}

pub fn without_comment(moves: &[u8]) -> &[u8] {
    let hash = moves.windows(2).position(|pair| pair[0].is_ascii_whitespace() && pair[1] == b'#');
    &moves[..hash.unwrap_or(moves.len())]
}

/// The first `->`, `=>` or `→` in `text`, or else its end.
fn arrow_in(text: &[u8]) -> Range<usize> {
    const ARROW: &str = "→";
    let arrow_at = |head: usize| match text[..=head] {
        [.., b' ', b'-', b'-', b'>'] => Some(head - 2..head + 1),
        [.., b'-' | b'=', b'>'] => Some(head - 1..head + 1),
        _ => text[head..].starts_with(ARROW.as_bytes()).then_some(head..head + ARROW.len()),
    };
    memchr::memchr2_iter(b'>', ARROW.as_bytes()[0], text)
        .find_map(arrow_at)
        .unwrap_or(text.len()..text.len())
}
