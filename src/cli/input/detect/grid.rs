//! Measures a grid whose size nothing else gives.
//!
//! A nested list ends where it is closed. A bare grid is square if its rows allow that. Otherwise it
//! ends at the first gap, if it is a whole board there.

use super::halt::{Ahead, Halt};
use crate::{
    Size, SizeError,
    board::MAX_SIDE,
    cli::input::{boards::Boards, lines::Line, options::Options},
    spelling::{chars::is_rule, words::Word},
};

/// Taller grids than this are not measured, unless they are square.
const MAX_ROWS: usize = 64;

/// The size in which boards are written.
#[derive(Clone, Copy)]
pub struct Shown {
    pub size: Size,
    /// Whether it is that of a bare grid that is not square.
    pub is_guess: bool,
}

impl From<Size> for Shown {
    fn from(size: Size) -> Self {
        Self { size, is_guess: false }
    }
}

/// The cells in a line, up to any moves or text after them, or 0 if it is no row. One may be mistyped.
pub fn width(line: &[u8], options: &Options) -> usize {
    let boards = options.flat_boards();
    let mut words: Vec<Word> = boards.words(line).collect();
    if options.moves.is_some() || options.skip_text {
        words.truncate(words.iter().take_while(|word| word.is_cells()).count());
    }
    let (cells, slips) = match words[..] {
        [only] if !only.is_cells() => {
            (only.run().count(), only.run().filter(Option::is_none).count())
        }
        _ => {
            // In a long row, 100 is a tile, and no three cells.
            let cells_in = |&word| boards.reader.cells_in(word).filter(|_| words.len() <= MAX_SIDE);
            let cells = words.iter().map(|word| cells_in(word).unwrap_or(1));
            (cells.sum(), words.iter().filter(|word| !word.is_cells()).count())
        }
    };
    if slips <= 1 && 2 * slips < cells { cells } else { 0 }
}

/// The rows of a grid, as far as they have been read.
pub struct Grid<'a> {
    ahead: Ahead<'a>,
    options: &'a Options,
    boards: Boards,
    rows: usize,
    cols: usize,
    /// From the first row to the last, and to any closing bracket below it.
    text: &'a [u8],
    /// Where the next line begins.
    at: usize,
}

/// What the rows up to a gap are.
enum Block {
    Whole(Size),
    Mistyped(Size),
    TooLarge(SizeError),
    Other,
}

impl<'a> Grid<'a> {
    /// The size of the grid whose first row is `first`, if there is one.
    pub fn measure(
        first: Line<'a>,
        ahead: Ahead<'a>,
        options: &'a Options,
    ) -> Result<Option<Result<Shown, SizeError>>, Halt> {
        let cols = width(first.text, options);
        let mut grid = Self {
            ahead,
            options,
            boards: options.flat_boards(),
            rows: 1,
            cols,
            text: first.text,
            at: first.len,
        };
        let mut is_square = false;
        let mut block = None;
        let mut spacing = None;
        while grid.cols > 0 && grid.rows <= grid.cols.max(MAX_ROWS) {
            let (rules, next) = grid.next_row()?;
            if grid.is_closed() {
                return Ok(options
                    .shown_size(grid.text)
                    .transpose()
                    .map(|size| size.map(Shown::from)));
            }
            // Rules and empty lines may part the rows, so a gap is more of them than there were at first.
            if next.is_none() || rules > *spacing.get_or_insert(rules) {
                block = block.or_else(|| Some(grid.as_block()));
            }
            let Some(row) = next.filter(|_| block.is_none() || grid.rows < grid.cols) else {
                break;
            };
            grid.add(row);
            if grid.rows == grid.cols {
                is_square = Size::new(grid.cols, grid.cols).is_ok_and(|size| grid.is_whole(size));
                if is_square && (block.is_some() || !grid.may_go_on()) {
                    return Ok(grid.as_square());
                }
            }
        }
        let oblong = |size: Size| Some(Ok(Shown { size, is_guess: size.rows() != size.cols() }));
        Ok(match block {
            Some(Block::Whole(size)) => oblong(size),
            Some(Block::Mistyped(size)) if !is_square => oblong(size),
            Some(Block::TooLarge(error)) => Some(Err(error)),
            _ => grid.as_square(),
        })
    }

    /// Passes over empty lines and rules. Gives their number, and the next line if it is a row.
    fn next_row(&mut self) -> Result<(usize, Option<Line<'a>>), Halt> {
        let mut rules = 0;
        while !self.is_closed()
            && let Some(line) = self.ahead.line_at(self.at)?
        {
            if !is_rule(line.text) {
                // A row whose blank is an empty cell seems one short.
                let width = width(line.text, self.options);
                let is_row = width > 0
                    && width.abs_diff(self.cols) <= 1
                    && !(self.rows == 1 && self.options.is_one_board(line.text));
                return Ok((rules, is_row.then_some(line)));
            }
            if line.text.contains(&b']') {
                self.text = &self.ahead.text[..self.at + line.text.len()];
            }
            rules += 1;
            self.at += line.len;
        }
        Ok((rules, None))
    }

    fn add(&mut self, row: Line) {
        if self.rows == 1 {
            self.cols = self.cols.max(width(row.text, self.options));
        }
        self.rows += 1;
        self.text = &self.ahead.text[..self.at + row.text.len()];
        self.at += row.len;
    }

    /// Whether the rows end a nested list.
    fn is_closed(&self) -> bool {
        let tail = self.text.iter().rev().take_while(|byte| !byte.is_ascii_digit());
        tail.filter(|&&byte| byte == b']').count() > 1
    }

    fn is_whole(&self, size: Size) -> bool {
        matches!(
            Ahead { text: self.text, is_last: true }.begins_with_board(size, self.options),
            Ok(true)
        )
    }

    fn has_tile(&self, test: impl Fn(usize) -> bool) -> bool {
        let cells = self
            .boards
            .words(self.text)
            .filter(|&word| self.boards.reader.cells_in(word) == Some(1));
        cells.filter_map(Word::number).any(|tile| test(tile as usize))
    }

    /// Whether a whole square is so likely the top of a taller board that the next row is worth
    /// waiting for. That is so of any 2x2, and where only the last number can be the blank.
    fn may_go_on(&self) -> bool {
        self.cols == 2 || self.has_tile(|tile| tile == self.cols * self.cols)
    }

    fn as_block(&self) -> Block {
        match self.options.shown_size(self.text) {
            Err(error) => Block::TooLarge(error),
            Ok(Some(size)) if size.rows() == self.rows && self.is_whole(size) => Block::Whole(size),
            Ok(Some(size)) if size.rows() == self.rows && self.is_nearly(size) => {
                Block::Mistyped(size)
            }
            Ok(_) => Block::Other,
        }
    }

    fn is_nearly(&self, size: Size) -> bool {
        let boards = self.options.boards(size);
        let has_stray = boards.words(self.text).any(|word| match boards.reader.cells_in(word) {
            Some(1) => word.number() > Some(size.cells() as u64),
            _ => word.run().flatten().any(|tile| usize::from(tile) > size.cells()),
        });
        boards.resembles(self.text) && !has_stray
    }

    /// Rows of one length are a square, even a mistyped one, unless each could be a board of its own.
    fn as_square(&self) -> Option<Result<Shown, SizeError>> {
        let is_grid =
            self.cols <= 4 || self.rows >= self.cols && self.has_tile(|tile| tile > 2 * self.cols);
        (self.rows > 1 && self.cols > 1 && is_grid)
            .then(|| Size::new(self.cols, self.cols).map(Shown::from))
    }
}
