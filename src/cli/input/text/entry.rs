//! An entry: one board or pair, with the labels and the size line that head it.

use super::{
    amid::{self, Found},
    grid::{self, Row},
    label::Label,
    line::{SKIP_TEXT, Syntax},
};
use crate::{
    BoardError, Cells, Shape,
    cli::{
        failure::Message,
        input::{
            boards::OTHER_SIZE,
            classify::Class,
            cursor::{Cursor, Line, Problem, Stop},
            names::Role,
            record::Record,
        },
    },
    spelling::{NamedGoal, chars::is_rule, shape::SizeLine},
};

pub struct Entry<'a> {
    pub record: Result<Record<'a>, Problem>,
    /// The shape that it was read in.
    pub shape: Shape,
    pub is_grid: bool,
    pub is_labelled: bool,
    /// What its label calls its first board.
    pub role: Option<Role>,
    pub size_line: Option<SizeLine>,
    /// The goal that it names, in place of a board. Its start gives that a shape.
    pub named_goal: Option<NamedGoal>,
}

/// What comes next in a text.
pub enum Item<'a> {
    /// An empty line, a rule or a comment.
    Skipped,
    /// A line that only `--skip-text` passes over.
    Text,
    Entry(Entry<'a>),
}

/// What one line is, or begins.
enum Part<'a> {
    Item(Item<'a>),
    LoneLabel(Label),
    Size(SizeLine, Shape),
}

/// What comes of reading a board at some line.
enum Attempt<'a> {
    /// A good board, or a grid of any kind.
    Entry(Entry<'a>),
    NoBoard(Shape, BoardError),
}

impl<'a> Entry<'a> {
    #[inline]
    fn new(record: Result<Record<'a>, Problem>, shape: Shape) -> Self {
        Self {
            record,
            shape,
            is_grid: false,
            is_labelled: false,
            role: None,
            size_line: None,
            named_goal: None,
        }
    }

    fn under(self, label: &Label) -> Self {
        Self { is_labelled: true, role: label.role, ..self }
    }

    /// The next entry, if the input has one. `text_lines` counts the text that comes before it.
    pub fn next(
        syntax: &Syntax,
        cursor: &mut Cursor<'a>,
        text_lines: &mut u64,
    ) -> Result<Option<Self>, Stop> {
        while cursor.peek_line()?.is_some() {
            let at = cursor.offset();
            match Item::read(syntax, cursor)? {
                Item::Entry(entry) => return Ok(Some(entry)),
                Item::Text => *text_lines += 1,
                Item::Skipped => {}
            }
            if syntax.skip_text {
                cursor.discount_since(at);
            }
        }
        Ok(None)
    }
}

impl<'a> Item<'a> {
    pub fn entry(self) -> Option<Entry<'a>> {
        if let Self::Entry(entry) = self { Some(entry) } else { None }
    }

    pub fn read(syntax: &Syntax, cursor: &mut Cursor<'a>) -> Result<Self, Stop> {
        let (first, mut syntax) = (*cursor, *syntax);
        let (mut label, mut size_line): (Option<Label>, _) = (None, None);
        while cursor.peek_line()?.is_some() {
            let here = *cursor;
            let part = Part::read(&syntax, cursor, label.as_ref())?;
            let has_heading = label.is_some() || size_line.is_some();
            match (part, &label) {
                (Part::Item(Self::Skipped), _) if has_heading => {}
                (Part::Item(Self::Text), _) if has_heading => break,
                (Part::Size(stated, shape), _) if size_line.is_none() => {
                    (size_line, syntax) = (Some(stated), syntax.of_shape(shape));
                }
                (Part::Size(..), _) => break,
                (Part::LoneLabel(lone), None) => label = Some(lone),
                // `Case 2:` may head `Start:`, but above `Case 3:` it has lost its board.
                (
                    Part::LoneLabel(_) | Part::Item(Self::Entry(Entry { is_labelled: true, .. })),
                    Some(outer),
                ) => {
                    let inner = here.peek_line()?.and_then(|line| Label::of(line.text));
                    if outer.role == Some(Role::Goal)
                        || inner.is_some_and(|it| it.name.stem() == outer.name.stem())
                    {
                        break;
                    }
                    *cursor = here;
                    if size_line.is_none() {
                        return Ok(Self::Skipped);
                    }
                    label = None;
                }
                (Part::Item(Self::Entry(entry)), outer) => {
                    let entry = Entry { size_line, ..entry };
                    return Ok(Self::Entry(match outer {
                        Some(label) => entry.under(label),
                        None => entry,
                    }));
                }
                (Part::Item(item), _) => return Ok(item),
            }
        }
        *cursor = first;
        cursor.next_line()?.ok_or(Stop::NeedMore)?;
        let entry =
            Entry::new(Err(first.problem(no_board_follows())), syntax.boards.default_shape());
        Ok(if syntax.skip_text {
            Self::Text
        } else {
            Self::Entry(Entry { is_labelled: true, role: label.and_then(|it| it.role), ..entry })
        })
    }

    /// Whether a grid, good or bad, begins at `cursor`.
    pub fn grid(syntax: &Syntax, mut cursor: Cursor) -> Result<bool, Stop> {
        Ok(matches!(
            attempt(syntax, &mut cursor, None)?,
            Attempt::Entry(Entry { is_grid: true, .. })
        ))
    }
}

impl<'a> Part<'a> {
    /// `above` is the label that heads this line, if any.
    fn read(syntax: &Syntax, cursor: &mut Cursor<'a>, above: Option<&Label>) -> Result<Self, Stop> {
        let (here, role) = (*cursor, above.and_then(|label| label.role));
        let line = cursor.next_line()?.ok_or(Stop::NeedMore)?;
        if line.text.is_empty() {
            return Ok(Self::Item(Item::Skipped));
        }
        let begins_with_word =
            syntax.boards.words(line.text).next().is_some_and(|it| !it.is_cells());
        if begins_with_word
            && !is_rule(line.text)
            && let Some(label) = Label::of(line.text)
        {
            return Self::labelled(syntax, label, line, here, cursor);
        }
        // What reads as a board is a board, before it is anything else. But no good row begins `3 3`,
        // and `3 2` would pass for the top of a 2x2 board.
        let stated = SizeLine::of(line.text);
        let is_open = syntax.boards.shape().is_none();
        let is_likely = |it: &SizeLine| it.rows == it.cols || is_open && it.count.is_none();
        if let Some(part) = Self::size(syntax, stated.filter(is_likely), here)? {
            return Ok(part);
        }
        let mut past_board = here;
        let attempt = attempt(syntax, &mut past_board, role)?;
        if !matches!(&attempt, Attempt::Entry(entry) if entry.record.is_ok()) {
            if matches!(attempt, Attempt::NoBoard(..)) && syntax.skips(line.text) {
                return Ok(Self::Item(Item::Skipped));
            }
            if let Some(part) = Self::size(syntax, stated.filter(|it| !is_likely(it)), here)? {
                return Ok(part);
            }
            if let Some(entry) = named_goal(syntax, line.text, role) {
                return Ok(Self::Item(Item::Entry(entry)));
            }
            // `x = …` and `1: …` begin like cells.
            if !begins_with_word && let Some(label) = Label::of(line.text) {
                return Self::labelled(syntax, label, line, here, cursor);
            }
        }
        Ok(Self::Item(match attempt {
            Attempt::Entry(entry) => {
                *cursor = past_board;
                Item::Entry(entry)
            }
            Attempt::NoBoard(shape, error) => amid_text(syntax, line).unwrap_or_else(|| {
                let problem = here.problem(syntax.of_shape(shape).blame(line.text, error));
                Item::Entry(Entry::new(Err(problem), shape))
            }),
        }))
    }

    /// What a line is that begins with `label`. It lies between `here` and `cursor`.
    fn labelled(
        syntax: &Syntax,
        label: Label,
        line: Line<'a>,
        mut here: Cursor<'a>,
        cursor: &mut Cursor<'a>,
    ) -> Result<Self, Stop> {
        if label.is_alone {
            return Ok(Self::LoneLabel(label));
        }
        let (boards, rest) = (&syntax.boards, &line.text[label.len..]);
        here.advance(label.len);
        let entry =
            match (named_goal(syntax, rest, label.role), attempt(syntax, &mut here, label.role)?) {
                (Some(entry), _) => entry,
                (None, Attempt::Entry(entry)) => {
                    *cursor = here;
                    entry
                }
                (None, Attempt::NoBoard(shape, error)) => {
                    let found = amid_text(syntax, line);
                    if let Some(item) = found.filter(|it| {
                        matches!(it, Item::Entry(_)) || !label.heads_damage(boards, line.text)
                    }) {
                        return Ok(Self::Item(item));
                    }
                    let is_text = boards.classify(line.text) == Class::Prose
                        && boards.classify(rest) < Class::Digits;
                    let message = if is_text {
                        no_board_follows()
                    } else {
                        syntax.of_shape(shape).blame(rest, error)
                    };
                    Entry::new(Err(here.problem(message)), shape)
                }
            };
        Ok(Self::Item(Item::Entry(entry.under(&label))))
    }

    /// What the line at `here` is, if it states a size, and is no part of a damaged board.
    fn size(
        syntax: &Syntax,
        stated: Option<SizeLine>,
        here: Cursor<'a>,
    ) -> Result<Option<Self>, Stop> {
        let (Some(stated), mut below) = (stated, here) else { return Ok(None) };
        let is_lone = below
            .next_line()?
            .is_some_and(|it| it.text.trim_ascii().iter().all(u8::is_ascii_digit));
        let end = below.offset();
        let Some(next) = below.seek_substance()? else { return Ok(None) };
        let shape = stated.shape();
        let is_known = shape.ok() == syntax.boards.shape() && shape.is_ok();

        let (own, row) = (Row::at(syntax, here, 1)?, Row::at(syntax, below, 1)?);
        let cols = if syntax.boards.spelling.column_major { stated.rows } else { stated.cols };
        let heads_row = row.is_some_and(|row| row.fits(cols));
        // A lone number below it may be a count.
        let row = row.filter(|_| heads_row || syntax.boards.words(next.text).count() > 1);
        let is_like_row =
            next.at == end && own.zip(row).is_some_and(|(own, row)| own.width == row.width);
        let is_plausible = match is_lone {
            // Among boards on one line, a lone number is one that was cut short.
            true => heads_row || is_known && Label::of(next.text).is_some(),
            false => {
                is_known
                    || heads_row
                    || row.is_none_or(|row| row.width == stated.rows * stated.cols)
            }
        };
        let has_good_board = |shape| {
            let attempt = attempt(&syntax.of_shape(shape), &mut { below }, None)?;
            Ok::<_, Stop>(matches!(attempt, Attempt::Entry(entry) if entry.record.is_ok()))
        };
        let is_size_line = is_plausible && !is_like_row && (is_known || !syntax.skip_text)
            || (!is_lone || heads_row || syntax.boards.shape().is_none())
                && shape.map_or(Ok(false), has_good_board)?;
        Ok(match shape {
            _ if !is_size_line => None,
            Ok(shape) if syntax.boards.allows(shape) => Some(Self::Size(stated, shape)),
            Ok(shape) => {
                let cause = format!(
                    "this line says {shape}, but the boards are {}",
                    syntax.boards.default_shape()
                );
                return Err(here.problem(Message::new(cause).help(OTHER_SIZE)).into());
            }
            Err(error) => return Err(here.problem(Message::new(error)).into()),
        })
    }
}

/// Reads the board, or the pair, that begins at `cursor`: on that line, or as a grid.
#[inline]
fn attempt<'a>(
    syntax: &Syntax,
    cursor: &mut Cursor<'a>,
    role: Option<Role>,
) -> Result<Attempt<'a>, Stop> {
    let Some(shape) = syntax.boards.shape() else {
        return attempt(&syntax.of_shape(grid::measure(syntax, *cursor)?), cursor, role);
    };
    let mut below = *cursor;
    let line = below.next_line()?.map_or(&[][..], |line| line.text);
    Ok(match syntax.record(line, role) {
        Ok(record) => {
            *cursor = below;
            Attempt::Entry(Entry::new(Ok(record), shape))
        }
        Err(error) => match grid::read(syntax, cursor, role)? {
            Some(record) => Attempt::Entry(Entry { is_grid: true, ..Entry::new(record, shape) }),
            None => Attempt::NoBoard(shape, error),
        },
    })
}

/// The entry of a text such as `spiral`, if its label gives it the role of a goal.
fn named_goal<'a>(syntax: &Syntax, text: &[u8], role: Option<Role>) -> Option<Entry<'a>> {
    let goal = role.filter(|&role| role == Role::Goal).and_then(|_| NamedGoal::of(text))?;
    let shape = syntax.boards.default_shape();
    let record = Record { start: goal.board(shape).ok()?, goal: None, moves: None };
    Some(Entry { named_goal: Some(goal), ..Entry::new(Ok(record), shape) })
}

/// What `--skip-text` makes of a line, unless it has a damaged board.
fn amid_text<'a>(syntax: &Syntax, line: Line<'a>) -> Option<Item<'a>> {
    match syntax.skip_text.then(|| amid::search(syntax, line.text))? {
        Found::Record(record, role) => {
            let shape = record.start.shape();
            Some(Item::Entry(Entry { role, ..Entry::new(Ok(record), shape) }))
        }
        Found::Text => Some(Item::Text),
        Found::Damage => None,
    }
}

fn no_board_follows() -> Message {
    Message::new("no board follows this label").help(SKIP_TEXT)
}
