//! A board with a line for each row: its rows, its shape if nothing else gives it, and its faults.

use super::line;
use crate::cli::input::{
    blame::OTHER_SIZE,
    classify::{Class, begins_with_hash, has_digit, is_empty},
    cursor::{Cursor, Problem, Stop},
    names::Role,
    options::{Options, Sizing},
    record::Record,
};
use crate::spelling::{
    chars::{is_rule, offset_in},
    count_different,
    label::label_len,
    words::{Break, Word},
};
use crate::{BoardError, Shape, board::MAX_COMPACT_CELLS, cli::failure::Message};

/// The most cells that a row has run together, with one to spare.
const MAX_ROW_LEN: usize = MAX_COMPACT_CELLS / 2 + 1;

/// A line that could be a row of a grid, typing errors and all.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// The cursor that stands at it.
    start: Cursor<'a>,
    line: &'a [u8],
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
    pub fn at(options: &Options, start: Cursor<'a>, least: usize) -> Result<Option<Self>, Stop> {
        let line = start.peek_line()?.unwrap_or_default();
        let text = without_remark(options, line, least);
        let words = options.words(text);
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
        // A larger number is several cells run together.
        let mut is_row = largest <= (width * Shape::MAX_SIDE) as u64;
        if width == 1 {
            let tiles = tiles_in(options, text);
            (width, slips) = (tiles.len(), tiles.iter().filter(|tile| tile.is_none()).count());
            is_row = width <= MAX_ROW_LEN;
        }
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

    /// Whether the row has two of a bracket with no tile between them, as the ends of a nested list do.
    fn has_two(&self, bracket: u8) -> bool {
        let mut between_tiles = self.text.split(u8::is_ascii_digit);
        between_tiles.any(|part| part.iter().filter(|&&byte| byte == bracket).count() > 1)
    }
}

/// The cells of a row: each word's, or each character's if it is one word.
fn tiles_in(options: &Options, row: &[u8]) -> Vec<Option<u64>> {
    match options.words(row).only() {
        Some(word) => word.run().map(|cell| cell.map(u64::from)).collect(),
        None => options.words(row).map(Word::number).collect(),
    }
}

/// A row without its comment, or without the text or moves after its cells if it may have those.
fn without_remark<'a>(options: &Options, row: &'a [u8], least: usize) -> &'a [u8] {
    let mut words = options.words(row);
    let (mut end, mut hash) = (0, None);
    while let Some(word) = words.next() {
        // An earlier `#` is the blank.
        hash = if end > 0 && begins_with_hash(word.text) { Some(end) } else { hash };
        if !word.is_cells() {
            let is_remark = (options.skip_text || options.moves.is_some())
                && tiles_in(options, &row[..end]).len() >= least;
            return &row[..hash.or(is_remark.then_some(end)).unwrap_or(row.len())];
        }
        end = row.len() - words.rest().len();
    }
    row
}

/// Rows that could be those of a grid `cols` wide.
struct Grid<'a, 'o> {
    options: &'o Options,
    rows: Vec<Row<'a>>,
    cols: usize,
}

impl<'a, 'o> Grid<'a, 'o> {
    /// The rows from `first` on, up to `most` of them.
    fn gather(
        options: &'o Options,
        first: Row<'a>,
        cols: usize,
        most: usize,
    ) -> Result<Self, Stop> {
        let (mut grid, mut cursor) = (Self { options, rows: vec![first], cols }, first.start);
        // Empty lines and rules may part the rows, but only evenly: one more ends a grid.
        let mut spacing = None;
        while grid.rows.len() < most && !grid.last().has_two(b']') {
            cursor.next_line()?;
            let (mut empty, mut rules) = (0, 0);
            while let Some(line) = cursor.peek_line()?.filter(|line| is_rule(line)) {
                cursor.next_line()?;
                *if is_empty(line) { &mut empty } else { &mut rules } += 1;
                if spacing.is_some_and(|first: (usize, usize)| empty > first.0 || rules > first.1) {
                    return Ok(grid);
                }
            }
            let mut row = Row::at(options, cursor, cols)?.filter(|row| row.width <= cols + 1);
            // The moves after the last row may be numbers too.
            if row.is_none() && options.moves.is_some() && grid.rows.len() + 1 == most {
                let line = cursor.peek_line()?.unwrap_or_default();
                let is_row = options.words(line).next().is_some_and(Word::is_cells)
                    && line::record(options, line, None).is_err();
                row = is_row.then_some(Row { start: cursor, line, text: line, ..first });
            }
            match row {
                Some(row) if spacing.get_or_insert((empty, rules)).0 == empty => {
                    grid.rows.push(row)
                }
                _ => break,
            }
        }
        Ok(grid)
    }

    fn last(&self) -> &Row<'a> {
        &self.rows[self.rows.len() - 1]
    }

    /// The record that the rows make, without the remarks on all but the last.
    fn record(&self, role: Option<Role>) -> Result<Record<'a>, BoardError> {
        let text = self.last().start.spanning(self.rows[0].line, self.last().line);
        let mut copy = text.to_vec();
        for row in &self.rows[..self.rows.len() - 1] {
            copy[offset_in(text, row.line)..][row.text.len()..row.line.len()].fill(b' ');
        }
        line::record(self.options, &copy, role).map(|record| line::moved_to(text, &copy, record))
    }

    /// The problem of the first row that has the wrong length, or a cell that cannot be there.
    fn blame(&self, error: BoardError) -> Problem {
        let (culprit, mut allowed) = match error {
            BoardError::Repeated { tile, .. } => (Some(u64::from(tile)), 1),
            BoardError::OutOfRange { tile, .. } => (Some(tile), 0),
            _ => (None, 0),
        };
        let faulty = self.rows.iter().find(|row| {
            allowed -= tiles_in(self.options, row.text).iter().filter(|&&it| it == culprit).count()
                as isize;
            allowed < 0 || !row.fits(self.cols)
        });
        let joined = Vec::from_iter(self.rows.iter().map(|row| row.text)).join(&b'\n');
        faulty.unwrap_or(&self.rows[0]).start.problem(line::blame(self.options, &joined))
    }

    /// How many different tiles the rows have, up to the `last`.
    fn tiles(&self, last: usize) -> usize {
        count_different(
            self.rows.iter().flat_map(|row| tiles_in(self.options, row.text)).flatten(),
            last,
        )
    }

    /// Whether the rows have the tiles of one board, but for a slip at most.
    fn is_board(&self) -> bool {
        let cells = self.rows.len() * self.cols;
        // Only a list that has ended can show that the number of its cells is the blank.
        let own = self.tiles(cells - usize::from(!self.last().has_two(b']')));
        own + 1 >= cells.min(Shape::MAX_CELLS) && own == self.tiles(usize::MAX)
    }
}

/// Reads the grid at `cursor`, in the shape that `options` have. Gives `None`, and leaves the cursor,
/// if its first line had better stand alone.
pub fn read<'a>(
    options: &Options,
    cursor: &mut Cursor<'a>,
    role: Option<Role>,
) -> Result<Option<Result<Record<'a>, Problem>>, Stop> {
    let shape = options.default_shape();
    let written = options.spelling.as_written(shape);
    let (height, cols) = (written.rows(), written.cols());
    // When the run will go on, a bad first row takes the rest of its grid with it.
    let leeway = usize::from(options.keep_going && !options.skip_text);
    let is_close = |row: &Row| row.width.abs_diff(cols) <= leeway;
    let is_first = |row: &Row| {
        let is_text = || options.skip_text && options.classify(row.text) == Class::Prose;
        (row.fits(cols) || is_close(row)) && (row.slips == 0 || row.may_be_first() && !is_text())
    };
    let Some(first) = Row::at(options, *cursor, cols)?.filter(is_first) else { return Ok(None) };
    let grid = Grid::gather(options, first, cols, height)?;

    let (found, is_comment) = (grid.rows.len(), begins_with_hash(first.text));
    let may_be_text = options.skip_text || is_comment || first.width != cols || first.slips > 0;
    let record = match grid.record(role) {
        Ok(record) => Ok(record),
        Err(_) if !is_close(&first) || found == 1 && may_be_text => return Ok(None),
        Err(_) if found < height => {
            let cause =
                format!("the grid ends after {found} of the {height} rows of a {shape} board");
            Err(cursor.problem(Message::new(cause).help(OTHER_SIZE)))
        }
        Err(error) => Err(grid.blame(error)),
    };
    if let Err(problem) = &record
        && (is_comment || options.keep_going)
    {
        for (index, &row) in grid.rows.iter().enumerate().skip(1) {
            // `#12` above a grid is its number. Otherwise a row may be missing or extra, and to go on
            // could make up boards.
            match Grid::gather(options, row, cols, height)?.record(None) {
                Ok(_) if is_comment && index == 1 => return Ok(None),
                Ok(_) => return Err(cursor.stop(problem.message.clone())),
                Err(_) => {}
            }
        }
    }
    *cursor = grid.last().start;
    cursor.next_line()?;
    Ok(Some(record))
}

/// The shape of the board at `cursor`, where nothing else gives it. It goes by the tiles, so that it is
/// also the one that best explains a mistyped board.
pub fn measure(options: &Options, cursor: Cursor) -> Result<Shape, Stop> {
    let line = cursor.peek_line()?.unwrap_or_default();
    let on_line = options.shape_for(line);
    let is_record = line::record(options, line, None).is_ok();
    let may_be_row = |row: &Row| match (tiles_in(options, row.text), row.width as u64) {
        _ if !row.may_be_first() => false,
        // `1 2 3 0` and `1 2 … 9` are solved boards, but they are also how larger ones begin.
        (tiles, width) if is_record => width == 4 || tiles.into_iter().eq((1..=width).map(Some)),
        (tiles, width) => row.width < on_line.cells() || tiles.iter().any(|&it| it >= Some(width)),
    };
    let Some(first) = Row::at(options, cursor, 1)?.filter(may_be_row) else { return Ok(on_line) };
    let cols = match Grid::gather(options, first, first.width, 2)?.rows[..] {
        [_, second] if second.width > 1 && first.fits(second.width) => second.width,
        [_, second] if second.width < first.width => first.width,
        _ => return Ok(on_line),
    };
    let found = |rows: usize| {
        let written = Shape::new(rows, cols).map_err(|error| cursor.stop(Message::new(error)))?;
        Ok(options.shape_shown(Some(options.spelling.as_written(written))))
    };

    // A whole square is not kept waiting, unless it may well be the top of a taller board.
    let gather = |most: usize| Grid::gather(options, first, cols, most.min(Shape::MAX_SIDE + 1));
    let takes_any_line = options.skip_text || options.whole || options.size == Sizing::Any;
    let may_go_on = cols == 2 || first.has_two(b'[') || takes_any_line;
    let square = gather(cols)?;
    if square.rows.len() == cols && square.is_board() && !may_go_on {
        match gather(cols + 1) {
            Ok(taller) if taller.tiles(usize::MAX) > taller.tiles(cols * cols) => {}
            Err(Stop::NeedMore) if cursor.is_flowing => return Err(Stop::NeedMore),
            _ => return found(cols),
        }
    }
    let mut all = gather(usize::MAX)?;
    all.rows.truncate(all.rows.iter().take_while(|row| row.slips == 0 && row.fits(cols)).count());
    match all.rows.len() {
        rows if rows > 1 && all.is_board() => found(rows),
        // The rows of one board, even a mistyped one, have few tiles in common.
        _ if 4 * square.tiles(usize::MAX) >= 3 * square.rows.len() * cols => found(cols),
        _ => Ok(on_line),
    }
}
