//! A board with a line for each row: its rows, its shape if nothing else gives it, and its faults.

use super::line::{Syntax, moved_to};
use crate::{
    BoardError, Shape,
    board::MAX_COMPACT_CELLS,
    cli::{
        failure::Message,
        input::{
            boards::{OTHER_SIZE, Sizing},
            classify::{Class, begins_with_hash, has_digit},
            cursor::{Cursor, Line, Problem, Stop},
            names::Role,
            record::Record,
        },
    },
    spelling::{
        chars::is_rule,
        label::label_len,
        words::{Break, Word},
    },
};

/// The most cells that a row has run together, with one to spare.
const MAX_ROW_LEN: usize = MAX_COMPACT_CELLS / 2 + 1;

/// A line that could be a row of a grid, typing errors and all.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// The cursor that stands at it.
    start: Cursor<'a>,
    line: Line<'a>,
    /// The line without any remark after its cells.
    text: &'a [u8],
    pub width: usize,
    /// How many of its cells cannot be read.
    slips: usize,
    /// Whether it has room for a blank that is not written.
    has_gap: bool,
}

impl<'a> Row<'a> {
    /// The row at `start`. Where text may follow a board, it is a remark once `least` cells have come.
    pub fn at(syntax: &Syntax, start: Cursor<'a>, least: usize) -> Result<Option<Self>, Stop> {
        let Some(line) = start.peek_line()? else { return Ok(None) };
        let text = without_remark(syntax, line.text, least);
        let words = syntax.boards.words(text);
        let (mut width, mut slips, mut largest) = (0, 0, 0);
        for word in words {
            match word.number() {
                _ if width > 0 && word.break_before >= Break::Row => return Ok(None),
                Some(tile) => largest = largest.max(tile),
                None if width == 0 && label_len(text) > 0 => return Ok(None),
                None if word.text.len() > MAX_ROW_LEN && has_digit(word.text) => return Ok(None),
                None => slips += 1,
            }
            width += 1;
        }
        let has_gap = (width == 1 || width != least)
            && (words.with_empty_cells(true).count() > width
                || text.windows(2).any(|it| it == b"  "));
        let is_row = match width {
            1 => {
                let tiles = tiles_in(syntax, text);
                (width, slips) = (tiles.len(), tiles.iter().filter(|tile| tile.is_none()).count());
                width <= MAX_ROW_LEN
            }
            // A larger number is several cells run together.
            _ => largest <= (width * Shape::MAX_SIDE) as u64,
        };
        Ok((is_row && has_digit(text)).then_some(Self { start, line, text, width, slips, has_gap }))
    }

    /// Whether the row has this many cells, of which one may be a gap.
    pub fn fits(&self, cols: usize) -> bool {
        self.width == cols || self.has_gap && self.width + 1 == cols
    }

    /// A line that is mostly words begins no grid.
    fn may_be_first(&self) -> bool {
        self.slips <= 1 && 2 * self.slips < self.width
    }

    /// Whether the row ends a nested list.
    fn closes_list(&self) -> bool {
        brackets_in_a_row(self.text, b']') > 1
    }
}

/// The most of one bracket that a row has with no tile between them.
fn brackets_in_a_row(row: &[u8], bracket: u8) -> usize {
    let between_tiles = row.split(u8::is_ascii_digit);
    between_tiles
        .map(|part| part.iter().filter(|&&byte| byte == bracket).count())
        .max()
        .unwrap_or(0)
}

/// The cells of a row: each word's, or each character's if it is one word.
fn tiles_in(syntax: &Syntax, row: &[u8]) -> Vec<Option<u64>> {
    let mut words = syntax.boards.words(row);
    match (words.next(), words.next()) {
        (Some(only), None) => only.run().map(|cell| cell.map(u64::from)).collect(),
        _ => syntax.boards.words(row).map(Word::number).collect(),
    }
}

/// A row without its comment, or without the text or moves after its cells if it may have those.
fn without_remark<'a>(syntax: &Syntax, row: &'a [u8], least: usize) -> &'a [u8] {
    let mut words = syntax.boards.words(row);
    let (mut end, mut hash) = (0, None);
    while let Some(word) = words.next() {
        // An earlier `#` is the blank.
        hash = if end > 0 && begins_with_hash(word.text) { Some(end) } else { hash };
        if !word.is_cells() {
            let is_remark = (syntax.skip_text || syntax.notation.is_some())
                && tiles_in(syntax, &row[..end]).len() >= least;
            return &row[..hash.or(is_remark.then_some(end)).unwrap_or(row.len())];
        }
        end = row.len() - words.rest().len();
    }
    row
}

/// The rows from `first` on, up to `most` of them, that could be those of a grid `cols` wide.
fn gather<'a>(
    syntax: &Syntax,
    first: Row<'a>,
    cols: usize,
    most: usize,
) -> Result<Vec<Row<'a>>, Stop> {
    let (mut rows, mut cursor) = (vec![first], first.start);
    // Empty lines and rules may part the rows, but only evenly: one more ends a grid.
    let mut spacing = None;
    while rows.len() < most && !rows[rows.len() - 1].closes_list() {
        cursor.next_line()?;
        let (mut empty, mut rules) = (0, 0);
        while let Some(line) = cursor.peek_line()?.filter(|line| is_rule(line.text)) {
            *if line.text.trim_ascii().is_empty() { &mut empty } else { &mut rules } += 1;
            if spacing.is_some_and(|first: (usize, usize)| empty > first.0 || rules > first.1) {
                return Ok(rows);
            }
            cursor.next_line()?;
        }
        let row = match Row::at(syntax, cursor, cols)?.filter(|row| row.width <= cols + 1) {
            None if rows.len() + 1 == most => with_moves(syntax, cursor, cols)?,
            row => row,
        };
        match row {
            Some(row) if spacing.get_or_insert((empty, rules)).0 == empty => rows.push(row),
            _ => break,
        }
    }
    Ok(rows)
}

/// The last row of a grid, where the moves after it are numbers too.
fn with_moves<'a>(
    syntax: &Syntax,
    start: Cursor<'a>,
    cols: usize,
) -> Result<Option<Row<'a>>, Stop> {
    let is_row = |line: &Line| {
        syntax.notation.is_some()
            && syntax.boards.words(line.text).next().is_some_and(Word::is_cells)
            && syntax.record(line.text, None).is_err()
    };
    let row = |line: Line<'a>| Row {
        start,
        line,
        text: line.text,
        width: cols,
        slips: 0,
        has_gap: false,
    };
    Ok(start.peek_line()?.filter(is_row).map(row))
}

/// The record that some rows make.
fn record<'a>(
    syntax: &Syntax,
    rows: &[Row<'a>],
    role: Option<Role>,
) -> Result<Record<'a>, BoardError> {
    let (first, (last, upper)) = (rows[0], rows.split_last().expect("a first row"));
    let text = &first.start.rest()[..last.line.end() - first.line.at];
    if upper.iter().all(|row| row.text.len() == row.line.text.len()) {
        return syntax.record(text, role);
    }
    let mut copy = text.to_vec();
    for row in upper {
        copy[row.line.at - first.line.at..][row.text.len()..row.line.text.len()].fill(b' ');
    }
    syntax.record(&copy, role).map(|record| moved_to(text, &copy, record))
}

/// Reads the grid at `cursor`, in the shape that `syntax` has. Gives `None`, and leaves the cursor, if
/// its first line had better stand alone.
pub fn read<'a>(
    syntax: &Syntax,
    cursor: &mut Cursor<'a>,
    role: Option<Role>,
) -> Result<Option<Result<Record<'a>, Problem>>, Stop> {
    let shape = syntax.boards.default_shape();
    let written = syntax.boards.spelling.as_written(shape);
    let (height, cols) = (written.rows(), written.cols());
    // When the run will go on, a bad first row takes the rest of its grid with it.
    let leeway = usize::from(syntax.keep_going && !syntax.skip_text);
    let is_close = |row: &Row| row.width.abs_diff(cols) <= leeway;
    let is_first = |row: &Row| {
        let is_text = || syntax.skip_text && syntax.boards.classify(row.text) == Class::Prose;
        (row.fits(cols) || is_close(row)) && (row.slips == 0 || row.may_be_first() && !is_text())
    };
    let Some(first) = Row::at(syntax, *cursor, cols)?.filter(is_first) else { return Ok(None) };
    let rows = gather(syntax, first, cols, height)?;
    let mut end = rows[rows.len() - 1].start;
    end.next_line()?;

    let is_comment = begins_with_hash(first.text);
    let is_clean = first.width == cols && first.slips == 0;
    let record = match record(syntax, &rows, role) {
        Ok(record) => Ok(record),
        Err(_)
            if !is_close(&first)
                || rows.len() == 1 && (syntax.skip_text || is_comment || !is_clean) =>
        {
            return Ok(None);
        }
        Err(_) if rows.len() < height => {
            let cause = format!(
                "the grid ends after {} of the {height} rows of a {shape} board",
                rows.len()
            );
            Err(cursor.problem(Message::new(cause).help(OTHER_SIZE)))
        }
        Err(error) => {
            let joined = rows.iter().map(|row| row.text).collect::<Vec<_>>().join(&b'\n');
            Err(Problem::at(faulty_row(syntax, &rows, cols, error), syntax.blame(&joined)))
        }
    };
    if let Err(problem) = &record
        && (is_comment || syntax.keep_going)
    {
        for (index, &row) in rows.iter().enumerate().skip(1) {
            if self::record(syntax, &gather(syntax, row, cols, height)?, None).is_ok() {
                // `#12` above a grid is its number. Otherwise a row may be missing or extra, and to go
                // on could make up boards.
                return match is_comment && index == 1 {
                    true => Ok(None),
                    false => Err(cursor.problem(problem.message.clone()).into()),
                };
            }
        }
    }
    *cursor = end;
    Ok(Some(record))
}

/// Where the first row begins that has the wrong length, or a cell that cannot be there.
fn faulty_row(syntax: &Syntax, rows: &[Row], cols: usize, error: BoardError) -> usize {
    let (culprit, mut times_allowed) = match error {
        BoardError::Repeated { tile, .. } => (Some(u64::from(tile)), 1),
        BoardError::OutOfRange { tile, .. } => (Some(tile), 0),
        _ => (None, 0),
    };
    let is_faulty = |row: &&Row| {
        let times = tiles_in(syntax, row.text).into_iter().filter(|&tile| tile == culprit).count();
        times_allowed -= times as isize;
        times_allowed < 0 || row.slips > 0 || !row.fits(cols)
    };
    rows.iter().find(is_faulty).unwrap_or(&rows[0]).line.at
}

/// The shape of the board at `cursor`, where nothing else gives it: that in which it is a good one, or
/// else that which best explains what is wrong.
///
/// A grid is square if its rows allow that. Otherwise it ends where its rows do.
pub fn measure(syntax: &Syntax, cursor: Cursor) -> Result<Shape, Stop> {
    let line = cursor.peek_line()?.map_or(&[][..], |line| line.text);
    let on_line = syntax.shape_for(line);
    let Some(first) = Row::at(syntax, cursor, 1)?.filter(Row::may_be_first) else {
        return Ok(on_line);
    };
    let tiles = tiles_in(syntax, first.text);
    let is_record = syntax.of_shape(on_line).record(line, None).is_ok();
    let may_be_row = match is_record {
        // `1 2 3 0` and `1 2 … 9` are solved boards, but they are also how larger ones begin.
        true => first.width == 4 || tiles.iter().copied().eq((1..=first.width as u64).map(Some)),
        false => {
            first.width < on_line.cells()
                || tiles.iter().any(|&tile| tile >= Some(first.width as u64))
        }
    };
    if !may_be_row {
        return Ok(on_line);
    }
    let Some(second) = gather(syntax, first, first.width, 2)?.get(1).copied() else {
        return Ok(on_line);
    };
    let cols = if first.fits(second.width) { second.width } else { first.width };
    if cols < 2 || !second.fits(cols) && second.width > cols {
        return Ok(on_line);
    }

    let shape_of = |rows: usize| {
        Shape::new(rows, cols).map(|written| syntax.boards.spelling.as_written(written))
    };
    let is_whole = |rows: &[Row], count_is_blank: bool| {
        shape_of(rows.len()).is_ok_and(|shape| {
            let mut syntax = syntax.of_shape(shape);
            syntax.boards.count_is_blank &= count_is_blank;
            record(&syntax, rows, None).is_ok()
        })
    };
    let found = |rows: usize| {
        Ok(syntax.boards.shape_shown(Some(
            shape_of(rows).map_err(|error| cursor.problem(Message::new(error)))?,
        )))
    };

    // A whole square is answered at once, unless it may well be the top of a taller board: if it is
    // 2x2, has the number of its cells as a tile, leaves its list open, or sizes vary.
    let is_list = brackets_in_a_row(first.text, b'[') > 1;
    let may_go_on = cols == 2 || is_list || syntax.boards.size == Sizing::Any;
    let square = gather(syntax, first, cols, cols.min(Shape::MAX_SIDE + 1))?;
    if square.len() == cols && !may_go_on && is_whole(&square, false) {
        return found(cols);
    }
    let mut all = gather(syntax, first, cols, Shape::MAX_SIDE + 1)?;
    all.truncate(all.iter().take_while(|row| row.slips == 0 && row.fits(cols)).count());
    if all.last().is_some_and(|last| is_whole(&all, last.closes_list())) {
        return found(all.len());
    }
    if square.len() == cols && is_whole(&square, true) {
        return found(cols);
    }

    // The rows of one board, even a mistyped one, have few tiles in common.
    let different = |rows: &[Row]| {
        let mut tiles: Vec<u64> =
            rows.iter().flat_map(|row| tiles_in(syntax, row.text)).flatten().collect();
        tiles.sort_unstable();
        tiles.dedup();
        tiles
    };
    let (tiles, cells) = (different(&all), all.len() * cols);
    let is_oblong =
        tiles.len() + 1 >= cells && tiles.last().is_some_and(|&last| last < cells as u64);
    match all.len() {
        rows if rows > 1 && is_oblong => found(rows),
        rows if rows > Shape::MAX_SIDE && tiles.len() + 1 >= cells => found(rows.max(cols)),
        _ if 4 * different(&square).len() >= 3 * square.len() * cols => found(cols),
        _ => Ok(on_line),
    }
}
