//! An entry: one board or pair, with the labels and the size line that head it.

use std::borrow::Cow;

use super::{
    amid,
    grid::{self, Row},
    label::Label,
    line::{self, SKIP_TEXT},
};
use crate::cli::input::{
    blame::OTHER_SIZE,
    classify::Class,
    cursor::{Cursor, Problem, Stop},
    names::Role,
    options::{Options, Sizing},
    record::Record,
};
use crate::spelling::{NamedGoal, chars::is_rule, shape::SizeLine, words::Word};
use crate::{Cells, Shape, cli::failure::Message};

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

impl<'a> Entry<'a> {
    /// The next entry, if the input has one.
    pub fn next(options: &Options, cursor: &mut Cursor<'a>) -> Result<Option<Self>, Stop> {
        while cursor.peek_line()?.is_some() {
            if let Some(entry) = Self::read(options, cursor)? {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    /// Reads the entry at `cursor`, or passes over a line that begins none.
    pub fn read(options: &Options, cursor: &mut Cursor<'a>) -> Result<Option<Self>, Stop> {
        let (mut first, mut options) = (*cursor, Cow::Borrowed(options));
        let (mut heading, mut above) = (Heading::default(), None::<Label>);
        while let Some(line) = cursor.peek_line()? {
            // What reads as a board is a board, before it is a heading. But no good row begins
            // `3 3`, and `3 2` would pass for the top of a 2x2 board.
            let (stated, is_open) = (SizeLine::of(line), options.shape().is_none());
            let is_cell = options.words(line).next().map(Word::is_cells);
            if is_cell == Some(true)
                && !stated.is_some_and(|it| it.rows == it.cols || is_open && it.count.is_none())
                && let mut past = *cursor
                && let Some(entry @ Self { record: Ok(_), .. }) =
                    Self::at(&options, &mut past, heading)?
            {
                *cursor = past;
                return Ok(Some(entry));
            }
            if let Some(stated) = stated.filter(|_| heading.size_line.is_none())
                && let Some(shape) = stated_shape(&options, stated, *cursor)?
            {
                (heading.size_line, options.to_mut().size) = (Some(stated), Sizing::Fixed(shape));
                cursor.next_line()?;
                continue;
            }
            let label = Label::of(line).filter(|_| is_cell.is_some() && !is_rule(line));
            if let Some(own) = &label {
                // `Case 2:` may head `Start:`, but above `Case 3:` it has lost its board.
                let is_lost =
                    |it: Label| it.role == Some(Role::Goal) || it.name.words == own.name.words;
                if above.take().is_some_and(is_lost) {
                    break;
                }
                (heading.is_labelled, heading.role, first) = (true, own.role, *cursor);
                if own.is_alone {
                    above = label;
                    cursor.next_line()?;
                    continue;
                }
                cursor.advance(own.len);
            }
            if let Some(entry) = Self::at(&options, cursor, heading)? {
                return Ok(Some(entry));
            }
            let (here, rest) = (*cursor, cursor.next_line()?.unwrap_or_default());
            if label.is_none() && line::is_skipped(&options, line) {
                if here.offset() > first.offset() {
                    continue;
                }
                if options.skip_text {
                    cursor.discount(here);
                }
                return Ok(None);
            }
            let shape = options.shape_for(rest);
            heading.named_goal = NamedGoal::of(rest).filter(|_| heading.role == Some(Role::Goal));
            // `Nodes: 12` is text, and no damaged board.
            let culprit = || if options.classify(rest) < Class::Digits { line } else { rest };
            let is_damaged = label.is_some_and(|it| it.heads_damage(&options, rest));
            let record =
                match (heading.named_goal, options.skip_text.then(|| amid::search(&options, line)))
                {
                    (Some(NamedGoal(goal)), _) => Ok(Record::new(goal(shape), None)),
                    (_, Some(Ok(record))) => Ok(record),
                    (_, Some(Err(false))) if !is_damaged => break,
                    _ => Err(here.problem(line::blame(&options, culprit()))),
                };
            let shape = record.as_ref().map_or(shape, |record| record.start.shape());
            return Ok(Some(Self { record, shape, is_grid: false, heading }));
        }
        *cursor = first;
        cursor.next_line()?.ok_or(Stop::NeedMore)?;
        if options.skip_text {
            cursor.discount(first);
            cursor.text_lines += 1;
            return Ok(None);
        }
        let record =
            Err(first.problem(Message::new("no board follows this label").help(SKIP_TEXT)));
        Ok(Some(Self { record, shape: options.default_shape(), is_grid: false, heading }))
    }

    /// Reads the good line, or the grid of any kind, that begins at `cursor`, if one does.
    fn at(
        options: &Options,
        cursor: &mut Cursor<'a>,
        heading: Heading,
    ) -> Result<Option<Self>, Stop> {
        let shape = options.shape().map_or_else(|| grid::measure(options, *cursor), Ok)?;
        let (options, mut below) = (options.of_shape(shape), *cursor);
        // Most rows of a grid are too short to be tried as a board.
        if let Some(line) = below.next_line()?.filter(|line| line.len() + 1 >= shape.cells())
            && let Ok(record) = line::record(&options, line, heading.role)
        {
            *cursor = below;
            return Ok(Some(Self { record: Ok(record), shape, is_grid: false, heading }));
        }
        let grid = grid::read(&options, cursor, heading.role)?;
        Ok(grid.map(|record| Self { record, shape, is_grid: true, heading }))
    }
}

/// The shape that the line at `here` has `stated`, unless it is rather a part of a damaged board.
fn stated_shape(options: &Options, stated: SizeLine, here: Cursor) -> Result<Option<Shape>, Stop> {
    let mut below = here;
    let line = below.next_line()?.unwrap_or_default();
    let is_lone = line.trim_ascii().iter().all(u8::is_ascii_digit);
    let Some(next) = below.seek_past(is_rule)? else { return Ok(None) };
    let (own, row) = (Row::at(options, here, 1)?, Row::at(options, below, 1)?);
    let cols = if options.spelling.column_major { stated.rows } else { stated.cols };
    let cells = stated.rows * stated.cols;
    let heads_row = row.is_some_and(|row| row.fits(cols));
    // One word below it may be a count, but rows that are run together are one word each.
    let is_word = |text| options.words(text).only().is_some();
    let may_be_count = !heads_row && is_word(next);
    let is_like_row = (!may_be_count || is_word(line))
        && own.zip(row).is_some_and(|(own, row)| own.fits(row.width));
    let is_plausible = match is_lone {
        _ if options.skip_text || is_like_row => false,
        // Among boards on one line, a lone number is one that was cut short.
        true => heads_row || Label::of(next).is_some(),
        false => heads_row || may_be_count || row.is_none_or(|row| row.width == cells),
    };
    let heads_good_board = |shape| {
        let entry = Entry::at(&options.of_shape(shape), &mut { below }, Heading::default());
        entry.map(|entry| entry.is_some_and(|entry| entry.record.is_ok()))
    };
    let may_head = !is_lone || heads_row || options.shape().is_none();
    if !(is_plausible || may_head && stated.shape().map_or(Ok(false), heads_good_board)?) {
        return Ok(None);
    }
    let shape = stated.shape().map_err(|error| here.stop(Message::new(error)))?;
    match options.shape_shown(Some(shape)) {
        allowed if allowed == shape => Ok(Some(shape)),
        other => {
            let cause = format!("this line says {shape}, but the boards are {other}");
            Err(here.stop(Message::new(cause).help(OTHER_SIZE)))
        }
    }
}
