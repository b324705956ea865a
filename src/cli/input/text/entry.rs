//! An entry: one board or pair, with the labels and the size line that head it.

use super::{
    amid::{self, Found},
    grid::{self, Row},
    label::Label,
    line::{SKIP_TEXT, Syntax},
};
use crate::{
    Cells, Shape,
    cli::{
        failure::Message,
        input::{
            boards::OTHER_SIZE,
            classify::Class,
            cursor::{Cursor, Problem, Stop},
            names::Role,
            record::Record,
        },
    },
    spelling::{NamedGoal, chars::is_rule, shape::SizeLine, words::Word},
};

pub struct Entry<'a> {
    pub record: Result<Record<'a>, Problem>,
    /// The shape that it was read in.
    pub shape: Shape,
    pub is_grid: bool,
    pub heading: Heading,
}

/// What stands before a board.
#[derive(Clone, Copy, Default)]
pub struct Heading {
    pub is_labelled: bool,
    /// What the label calls the board.
    pub role: Option<Role>,
    pub size_line: Option<SizeLine>,
    /// The goal that is named in place of a board. Its start gives that a shape.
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

impl<'a> Item<'a> {
    pub fn entry(self) -> Option<Entry<'a>> {
        if let Self::Entry(entry) = self { Some(entry) } else { None }
    }

    pub fn read(syntax: &Syntax, cursor: &mut Cursor<'a>) -> Result<Self, Stop> {
        let (mut first, mut syntax) = (*cursor, *syntax);
        let (mut heading, mut label) = (Heading::default(), None::<Label>);
        while let Some(line) = cursor.peek_line()? {
            // What reads as a board is a board, before it is a heading. But no good row begins
            // `3 3`, and `3 2` would pass for the top of a 2x2 board.
            let stated = SizeLine::of(line.text);
            let is_open = syntax.boards.shape().is_none();
            let is_cell = syntax.boards.words(line.text).next().map(Word::is_cells);
            if is_cell == Some(true)
                && !stated.is_some_and(|it| it.rows == it.cols || is_open && it.count.is_none())
                && let mut past = *cursor
                && let Some(entry @ Entry { record: Ok(_), .. }) =
                    Entry::at(&syntax, &mut past, heading)?
            {
                *cursor = past;
                return Ok(Self::Entry(entry));
            }
            if let Some(stated) = stated.filter(|_| heading.size_line.is_none())
                && let Some(shape) = stated_shape(&syntax, stated, *cursor)?
            {
                (heading.size_line, syntax) = (Some(stated), syntax.of_shape(shape));
                cursor.next_line()?;
                continue;
            }
            let own = Label::of(line.text).filter(|_| is_cell.is_some() && !is_rule(line.text));
            if let Some(own) = &own {
                // `Case 2:` may head `Start:`, but above `Case 3:` it has lost its board.
                if label.is_some_and(|it| {
                    it.role == Some(Role::Goal) || it.name.stem() == own.name.stem()
                }) {
                    break;
                }
                (heading.is_labelled, heading.role, first) = (true, own.role, *cursor);
                label = None;
            }
            if own.as_ref().is_some_and(|own| own.is_alone) {
                label = own;
                cursor.next_line()?;
                continue;
            }
            let has_heading = label.is_some() || heading.size_line.is_some();
            match Self::below_heading(&syntax, cursor, heading, own)? {
                Self::Skipped if has_heading => {}
                Self::Text if has_heading => break,
                item => return Ok(item),
            }
        }
        *cursor = first;
        cursor.next_line()?.ok_or(Stop::NeedMore)?;
        let problem = first.problem(Message::new("no board follows this label").help(SKIP_TEXT));
        let shape = syntax.boards.default_shape();
        let entry = Entry { record: Err(problem), shape, is_grid: false, heading };
        Ok(if syntax.skip_text { Self::Text } else { Self::Entry(entry) })
    }

    /// What the line at `cursor` is or begins, where it is no heading but for any `label` on it.
    fn below_heading(
        syntax: &Syntax,
        cursor: &mut Cursor<'a>,
        mut heading: Heading,
        label: Option<Label>,
    ) -> Result<Self, Stop> {
        let line = cursor.peek_line()?.ok_or(Stop::NeedMore)?.text;
        let rest = &line[label.as_ref().map_or(0, |label| label.len)..];
        cursor.advance(line.len() - rest.len());
        if let Some(entry) = Entry::at(syntax, cursor, heading)? {
            return Ok(Self::Entry(entry));
        }
        let (at, shape) = (cursor.offset(), syntax.shape_for(rest));
        cursor.next_line()?;
        if label.is_none() && syntax.skips(line) {
            return Ok(Self::Skipped);
        }
        heading.named_goal =
            heading.role.filter(|&it| it == Role::Goal).and_then(|_| NamedGoal::of(rest));
        let named = heading.named_goal.and_then(|goal| goal.board(shape).ok());
        let record = match (named, syntax.skip_text.then(|| amid::search(syntax, line))) {
            (Some(start), _) => Ok(Record { start, goal: None, moves: None }),
            (_, Some(Found::Record(record))) => Ok(record),
            (_, Some(Found::Text))
                if !label.is_some_and(|it| it.heads_damage(&syntax.boards, rest)) =>
            {
                return Ok(Self::Text);
            }
            // `Nodes: 12` is text, and no damaged board.
            _ if syntax.boards.classify(rest) < Class::Digits => {
                Err(Problem::at(at, syntax.blame(line)))
            }
            _ => Err(Problem::at(at, syntax.blame(rest))),
        };
        let shape = record.as_ref().map_or(shape, |record| record.start.shape());
        Ok(Self::Entry(Entry { record, shape, is_grid: false, heading }))
    }
}

impl<'a> Entry<'a> {
    /// The next entry, if the input has one. `text_lines` counts the text that comes before it.
    pub fn next(
        syntax: &Syntax,
        cursor: &mut Cursor<'a>,
        text_lines: &mut u64,
    ) -> Result<Option<Self>, Stop> {
        while let Some(line) = cursor.peek_line()? {
            match Item::read(syntax, cursor)? {
                Item::Entry(entry) => return Ok(Some(entry)),
                Item::Text => *text_lines += 1,
                Item::Skipped => {}
            }
            if syntax.skip_text {
                cursor.discount_since(line.at);
            }
        }
        Ok(None)
    }

    /// Reads the good line, or the grid of any kind, that begins at `cursor`, if one does.
    fn at(
        syntax: &Syntax,
        cursor: &mut Cursor<'a>,
        heading: Heading,
    ) -> Result<Option<Self>, Stop> {
        let Some(shape) = syntax.boards.shape() else {
            return Self::at(&syntax.of_shape(grid::measure(syntax, *cursor)?), cursor, heading);
        };
        let mut below = *cursor;
        let line = below.next_line()?.map_or(&[][..], |line| line.text);
        if let Ok(record) = syntax.record(line, heading.role) {
            *cursor = below;
            return Ok(Some(Self { record: Ok(record), shape, is_grid: false, heading }));
        }
        let grid = grid::read(syntax, cursor, heading.role)?;
        Ok(grid.map(|record| Self { record, shape, is_grid: true, heading }))
    }
}

/// The shape that the line at `here` has `stated`, unless it is rather a part of a damaged board.
fn stated_shape(syntax: &Syntax, stated: SizeLine, here: Cursor) -> Result<Option<Shape>, Stop> {
    let (boards, mut below) = (&syntax.boards, here);
    let line = below.next_line()?.map_or(&[][..], |line| line.text);
    let is_lone = line.trim_ascii().iter().all(u8::is_ascii_digit);
    let Some(next) = below.seek_substance()? else { return Ok(None) };
    let (own, row) = (Row::at(syntax, here, 1)?, Row::at(syntax, below, 1)?);
    let cols = if boards.spelling.column_major { stated.rows } else { stated.cols };
    let heads_row = row.is_some_and(|row| row.fits(cols));
    // One word below it may be a count, but rows that are run together are one word each.
    let is_word = |text| boards.words(text).count() == 1;
    let may_be_count = !heads_row && is_word(next.text);
    let is_like_row = (!may_be_count || is_word(line))
        && own.zip(row).is_some_and(|(own, row)| own.fits(row.width));
    let row = row.filter(|_| !may_be_count);
    let is_plausible = match is_lone {
        _ if syntax.skip_text || is_like_row => false,
        // Among boards on one line, a lone number is one that was cut short.
        true => heads_row || Label::of(next.text).is_some(),
        false => heads_row || row.is_none_or(|row| row.width == stated.rows * stated.cols),
    };
    let heads_good_board = |shape| {
        let entry = Entry::at(&syntax.of_shape(shape), &mut { below }, Heading::default())?;
        Ok::<_, Stop>(entry.is_some_and(|entry| entry.record.is_ok()))
    };
    let may_head = !is_lone || heads_row || boards.shape().is_none();
    if !(is_plausible || may_head && stated.shape().map_or(Ok(false), heads_good_board)?) {
        return Ok(None);
    }
    let shape = stated.shape().map_err(|error| here.problem(Message::new(error)))?;
    if !boards.allows(shape) {
        let cause =
            format!("this line says {shape}, but the boards are {}", boards.default_shape());
        return Err(here.problem(Message::new(cause).help(OTHER_SIZE)).into());
    }
    Ok(Some(shape))
}
