//! Reads the cells of one board, in any spelling.

use super::{
    chars::twins,
    scan::{scan, scan_compact},
    word::{Break, Word},
    words::Words,
};
use crate::board::{Board, BoardError, MAX_CELLS, Size};

/// Reads the boards of one size.
#[derive(Clone, Copy)]
pub(crate) struct BoardReader {
    pub size: Size,
    /// Whether a number that is one digit short lost its leading zero.
    pub restore_zeros: bool,
}

impl BoardReader {
    /// Reads `all` as one board and nothing else.
    #[inline]
    pub fn read_only(self, all: Words) -> Result<Board, BoardError> {
        if let Some(board) = scan_compact(all.rest(), self.size) {
            return Ok(board);
        }
        let mut words = all;
        match self.read_common(&mut words) {
            Some(board) if words.has_only_separators() => Ok(board),
            _ => self.read_only_uncommon(all.below_rule()),
        }
    }

    fn read_only_uncommon(self, all: Words) -> Result<Board, BoardError> {
        let mut words = all;
        let board = self.read(&mut words).and_then(|board| match words.next() {
            None => Ok(board),
            Some(extra) => Err(BoardError::NotACell { found: extra.culprit() }),
        });
        board.map_err(|error| self.miscount(all, 1).unwrap_or(error))
    }

    #[inline(always)]
    fn read_common(self, words: &mut Words) -> Option<Board> {
        let (board, len) = scan(words.rest(), self.size)?;
        words.pass_over(len);
        Some(board)
    }

    /// Reads the next board, and moves `words` past it if there is one.
    #[inline]
    pub fn read(self, words: &mut Words) -> Result<Board, BoardError> {
        match self.read_common(words) {
            Some(board) => Ok(board),
            None => self.read_uncommon(words),
        }
    }

    fn read_uncommon(self, words: &mut Words) -> Result<Board, BoardError> {
        let error = match self.attempt(words, Self::read_plain) {
            Ok(board) => return Ok(board),
            Err(error) => error,
        };
        // An empty cell is the blank only when the text is no board without it.
        let mut with_empty = words.with_empty_cells(true);
        let board = self.read_separated(&mut with_empty).map_err(|_| error)?;
        *words = with_empty.with_empty_cells(false);
        Ok(board)
    }

    /// The error to prefer when `words` are all cells, but not as many as 1 to `boards` boards have.
    pub fn miscount(self, words: Words, boards: usize) -> Option<BoardError> {
        let size = self.size;
        let found = words.map(|word| self.cells_in(word)).sum::<Option<usize>>()?;
        let is_whole = |cells: usize| (1..=boards).any(|boards| cells == boards * size.cells());
        let could_be_right = [found, found + 1, words.count()].into_iter().any(is_whole);
        (!could_be_right).then_some(BoardError::CellCount { size: size.shape(), found })
    }

    /// How many cells a word holds, if it holds nothing else.
    pub fn cells_in(self, word: Word) -> Option<usize> {
        if self.is_run(word) { word.run_len() } else { word.number().map(|_| 1) }
    }

    /// Whether a word is more likely cells run together than one number.
    fn is_run(self, word: Word) -> bool {
        let digits = twins(word.text).take_while(u8::is_ascii_digit).count();
        let is_plain_row = digits == self.size.cols() && self.size.cells() <= 10;
        !word.is_given_blank()
            && word.number().is_none_or(|number| number >= 100 || digits > 2 || is_plain_row)
    }

    #[inline]
    fn attempt(
        self,
        words: &mut Words,
        read: impl FnOnce(Self, &mut Words) -> Result<Board, BoardError>,
    ) -> Result<Board, BoardError> {
        let mut ahead = *words;
        let board = read(self, &mut ahead)?;
        *words = ahead;
        Ok(board)
    }

    #[inline]
    fn read_plain(self, words: &mut Words) -> Result<Board, BoardError> {
        let mut after_first = *words;
        let Some(first) = after_first.next().filter(|first| first.text.len() > 1) else {
            return self.read_separated(words);
        };
        // `7.` can be a row or a float, but at most one of the two readings makes a board.
        self.attempt(words, Self::read_runs).or_else(|as_runs| {
            self.attempt(words, Self::read_separated).or_else(|as_separated| {
                let error = if self.is_run(first) { as_runs } else { as_separated };
                *words = after_first;
                self.read_number(first).ok_or(error)
            })
        })
    }

    /// One word for each cell.
    #[inline]
    fn read_separated(self, words: &mut Words) -> Result<Board, BoardError> {
        let size = self.size;
        let mut cells = [0; MAX_CELLS];
        let [mut weak_breaks, mut line_breaks, mut row_breaks] = [0; 3];
        for found in 0..size.cells() {
            let word = words.next().ok_or_else(|| self.too_few(&cells[..found]))?;
            let tile =
                word.number().ok_or_else(|| BoardError::NotACell { found: word.culprit() })?;
            if tile > size.cells() as u64 {
                return Err(BoardError::OutOfRange { size: size.shape(), tile });
            }
            cells[found] = tile as u8;
            weak_breaks |= u32::from(word.break_before == Break::CellOrRow) << found;
            line_breaks |= u32::from(word.break_before >= Break::Line) << found;
            row_breaks |= u32::from(word.break_before >= Break::Row) << found;
        }
        self.check_rows(match (line_breaks >> 1).count_ones() as usize {
            0 => weak_breaks,
            // Indented JSON has a line for each cell.
            breaks if breaks == size.cells() - 1 => row_breaks,
            _ => line_breaks,
        })?;
        self.finish(&mut cells[..size.cells()])
    }

    /// `breaks` has a bit for each cell that a break comes before. They show rows unless they are
    /// nowhere or everywhere.
    #[inline]
    fn check_rows(self, breaks: u32) -> Result<(), BoardError> {
        let size = self.size;
        let mut ends = breaks >> 1 | 1 << (size.cells() - 1);
        if ends.is_power_of_two() || ends == (1 << size.cells()) - 1 {
            return Ok(());
        }
        while ends != 0 {
            let found = ends.trailing_zeros() as usize + 1;
            if found != size.cols() {
                return Err(BoardError::RowLength { size: size.shape(), found });
            }
            ends >>= found;
        }
        Ok(())
    }

    /// One character for each cell, in words that are a row or the whole board.
    fn read_runs(self, words: &mut Words) -> Result<Board, BoardError> {
        let size = self.size;
        let mut cells = [0; MAX_CELLS];
        let mut found = 0;
        while found < size.cells() {
            let word = words.next().ok_or(BoardError::CellCount { size: size.shape(), found })?;
            let len =
                word.run_len().ok_or_else(|| BoardError::NotACell { found: word.culprit() })?;
            cells[found..]
                .iter_mut()
                .zip(word.run().flatten())
                .for_each(|(slot, cell)| *slot = cell);
            if len != size.cols() && (found, len) != (0, size.cells()) {
                let is_row = found > 0 || len <= size.cells() / 2;
                return Err(match len {
                    _ if is_row => BoardError::RowLength { size: size.shape(), found: len },
                    _ if len < size.cells() => self.too_few(&cells[..len]),
                    _ => BoardError::CellCount { size: size.shape(), found: len },
                });
            }
            found += len;
        }
        self.finish(&mut cells[..found])
    }

    /// A whole board that a spreadsheet took for a number: `425730168.0`, or `25738614`.
    fn read_number(self, word: Word) -> Option<Board> {
        let mut rest = word.number()?;
        let mut cells = [0; MAX_CELLS];
        let cells = &mut cells[..self.size.cells()];
        for cell in cells.iter_mut().rev() {
            *cell = (rest % 10) as u8;
            rest /= 10;
        }
        let zero_is_known = cells[0] != 0 || self.restore_zeros || word.text.starts_with(b"0");
        self.finish(cells).ok().filter(|_| rest == 0 && zero_is_known)
    }

    fn too_few(self, cells: &[u8]) -> BoardError {
        let size = self.size;
        let has_every_tile = (1..size.cells() as u8).all(|tile| cells.contains(&tile));
        if has_every_tile {
            BoardError::NoBlank
        } else {
            BoardError::CellCount { size: size.shape(), found: cells.len() }
        }
    }

    #[inline]
    fn finish(self, cells: &mut [u8]) -> Result<Board, BoardError> {
        Board::new(self.size, cells).or_else(|error| {
            if cells.contains(&0) {
                return Err(error);
            }
            let last = cells.len() as u8;
            if cells.iter().filter(|&&cell| cell == last).count() > 1 {
                let missing = (1..last).find(|tile| !cells.contains(tile)).unwrap_or(0);
                return Err(BoardError::Repeated { tile: last.into(), missing: missing.into() });
            }
            cells.iter_mut().filter(|cell| **cell == last).for_each(|cell| *cell = 0);
            Board::new(self.size, cells)
        })
    }
}
