//! Reads the cells of one board, in any spelling.

use core::iter;

use super::{
    chars::{is_line_end, is_rule, offset_in, twins},
    count_different,
    scan::{scan, scan_compact},
    words::{Break, REACH, Word, Words},
};
use crate::board::BoardError::{
    self, CellCount, NoBlank, NotACell, OutOfRange, Repeated, RowLength,
};
use crate::board::{Cells, MAX_CELLS, MAX_COMPACT_CELLS, Shape, Size};

/// Reads the boards of one shape. A [`Spelling`](super::Spelling) makes one.
#[derive(Clone, Copy)]
pub(crate) struct BoardReader {
    pub written: Shape,
    pub column_major: bool,
    pub restore_zeros: bool,
    /// Whether the number of cells is the blank, in a board that has no other.
    pub count_is_blank: bool,
}

/// One way to take a board's cells from the words, in the order in which they are written.
type Reading = fn(BoardReader, &mut Words, &mut [u16]) -> Result<(), BoardError>;

impl BoardReader {
    /// Reads `all` as one board and nothing else.
    #[inline]
    pub fn read_only<B: Cells>(self, all: Words) -> Result<B, BoardError> {
        if let Some(board) = self.scanned_size().and_then(|size| scan_compact(all.rest(), size)) {
            return Ok(board.into());
        }
        let mut words = all.below_rule();
        let board = self.read(&mut words);
        let extra = (board.is_ok() && !words.has_only_separators()).then(|| words.next()).flatten();
        let board = extra.map_or(board, |extra| Err(NotACell { found: extra.culprit() }));
        board.map_err(|error| self.miscount(all.below_rule(), 1).unwrap_or(error))
    }

    /// Reads the next board, and moves `words` past it if there is one.
    #[inline]
    pub fn read<B: Cells>(self, words: &mut Words) -> Result<B, BoardError> {
        if let Some((board, len)) = self.scanned_size().and_then(|size| scan(words.rest(), size)) {
            words.pass_over(len);
            return Ok(board.into());
        }
        match self.written.cells() {
            cells @ ..=MAX_CELLS => self.try_readings(words, &mut [0; MAX_CELLS][..cells]),
            _ => self.read_large(words),
        }
    }

    /// The size, if the quick scans can read such boards.
    #[inline]
    pub fn scanned_size(self) -> Option<Size> {
        self.written.size().filter(|_| !self.column_major)
    }

    /// Only a large board pays for this much stack.
    #[inline(never)]
    fn read_large<B: Cells>(self, words: &mut Words) -> Result<B, BoardError> {
        self.try_readings(words, &mut [0; Shape::MAX_CELLS][..self.written.cells()])
    }

    /// At most one reading makes a board. If none does, the error is that of the likeliest, the first.
    #[inline(never)]
    fn try_readings<B: Cells>(self, words: &mut Words, cells: &mut [u16]) -> Result<B, BoardError> {
        let readings: &[Reading] = match words.clone().next() {
            Some(word) if !word.is_cells() && word.run().take(2).flatten().next().is_none() => {
                return Err(NotACell { found: word.culprit() });
            }
            Some(word) if word.text.len() > 1 && self.is_run(word) => {
                &[Self::runs, Self::number, Self::separate, Self::delimited]
            }
            _ => &[Self::separate, Self::delimited, Self::aligned, Self::runs, Self::number],
        };
        let mut attempt = |reading: Reading| {
            let mut ahead = *words;
            reading(self, &mut ahead, cells)?;
            let board = self.finish(cells)?;
            *words = ahead;
            Ok(board)
        };
        attempt(readings[0]).or_else(|error| {
            readings[1..].iter().find_map(|&other| attempt(other).ok()).ok_or(error)
        })
    }

    /// The error to prefer when `words` are all cells, but not as many as 1 to `boards` boards have.
    pub fn miscount(self, words: Words, boards: usize) -> Option<BoardError> {
        let size = self.written;
        let found = words.map(|word| self.cells_in(word)).sum::<Option<usize>>()?;
        let is_whole = |cells: usize| (1..=boards).any(|boards| cells == boards * size.cells());
        let could_be_right = [found, found + 1, words.count()].into_iter().any(is_whole);
        (!could_be_right).then_some(CellCount { size, found })
    }

    /// How many cells a word holds, if it holds nothing else.
    pub fn cells_in(self, word: Word) -> Option<usize> {
        if self.is_run(word) { word.run_len() } else { word.number().map(|_| 1) }
    }

    /// Whether a word is more likely cells run together than one number.
    fn is_run(self, word: Word) -> bool {
        let digits = twins(word.text).take_while(u8::is_ascii_digit).count();
        let is_plain_row =
            digits == self.written.cols() && self.written.cells() <= MAX_COMPACT_CELLS;
        let tile_digits = self.written.cells().ilog10().max(1) as usize + 1;
        !word.is_given_blank() && (word.number().is_none() || digits > tile_digits || is_plain_row)
    }

    /// One word for each cell.
    fn separate(self, words: &mut Words, cells: &mut [u16]) -> Result<(), BoardError> {
        let size = self.written;
        // For each kind of break: how many there are, where the latest is, and the first odd row's length.
        let mut breaks = [Break::CellOrRow, Break::Line, Break::Row].map(|kind| (kind, 0, 0, None));
        for found in 0..cells.len() {
            let word = words.next().ok_or_else(|| self.too_few(&cells[..found]))?;
            cells[found] = self.tile(word)?;
            for (kind, count, latest, odd) in &mut breaks {
                if found > 0 && word.break_before >= *kind {
                    *odd = odd.or(Some(found - *latest).filter(|&len| len != size.cols()));
                    (*count, *latest) = (*count + 1, found);
                }
            }
        }
        let (_, count, latest, odd) = match breaks {
            [weak, (_, 0, ..), _] => weak,
            // Indented JSON has a line for each cell.
            [_, (_, count, ..), rows] if count == cells.len() - 1 => rows,
            [_, lines, _] => lines,
        };
        // Breaks show rows unless they are nowhere or everywhere.
        match odd.unwrap_or(cells.len() - latest) {
            found if found != size.cols() && (1..cells.len() - 1).contains(&count) => {
                Err(RowLength { size, found })
            }
            _ => Ok(()),
        }
    }

    /// The same, where the blank is the nothing between two delimiters.
    fn delimited(self, words: &mut Words, cells: &mut [u16]) -> Result<(), BoardError> {
        *words = words.with_empty_cells(true);
        self.separate(words, cells)?;
        *words = words.with_empty_cells(false);
        Ok(())
    }

    /// A line for each row, where the blank is a gap in aligned columns.
    fn aligned(self, words: &mut Words, cells: &mut [u16]) -> Result<(), BoardError> {
        let (text, cols, mut in_line) = (words.rest(), self.written.cols(), words.of(&[]));
        let near = &text[..text.len().min(REACH * cells.len())];
        let mut lines = near.split(|&byte| is_line_end(byte)).filter(|line| !is_rule(line));
        let full = lines.clone().take(2).find(|line| words.of(line).nth(cols - 1).is_some());
        let full = full.ok_or(NoBlank)?;
        let edges =
            |line, word: Word| [0, word.text.len()].map(|it| offset_in(line, word.text) + it);
        for row in cells.chunks_mut(cols) {
            // Whatever the row above left over is in no column.
            let line = lines.next().filter(|_| in_line.next().is_none()).ok_or(NoBlank)?;
            in_line = words.of(line);
            for (cell, [left, right]) in
                row.iter_mut().zip(words.of(full).map(|it| edges(full, it)))
            {
                let is_in_column =
                    |&it: &Word| edges(line, it)[0] == left || edges(line, it)[1] == right;
                // A row that only stops short may have lost any of its cells.
                *cell = match line.get(left..right).map(<[u8]>::trim_ascii) {
                    Some([]) => 0,
                    _ => self.tile(in_line.next().filter(is_in_column).ok_or(NoBlank)?)?,
                };
            }
        }
        words.pass_over(offset_in(text, in_line.rest()));
        Ok(())
    }

    /// One character for each cell, in words that are a row or the whole board.
    fn runs(self, words: &mut Words, cells: &mut [u16]) -> Result<(), BoardError> {
        let size = self.written;
        let mut found = 0;
        while found < size.cells() {
            let word = words.next().ok_or(CellCount { size, found })?;
            let len = word.run_len().ok_or_else(|| NotACell { found: word.culprit() })?;
            iter::zip(&mut cells[found..], word.run().flatten())
                .for_each(|(slot, cell)| *slot = cell.into());
            if len != size.cols() && (found, len) != (0, size.cells()) {
                let is_row = found > 0 || len <= size.cells() / 2;
                return Err(match len {
                    _ if is_row => RowLength { size, found: len },
                    _ if len < size.cells() => self.too_few(&cells[..len]),
                    _ => CellCount { size, found: len },
                });
            }
            found += len;
        }
        Ok(())
    }

    /// A whole board that a spreadsheet took for a number: `425730168.0`, or `25738614`.
    fn number(self, words: &mut Words, cells: &mut [u16]) -> Result<(), BoardError> {
        let word = words.next().ok_or(NoBlank)?;
        let mut rest = word.number().ok_or(NoBlank)?;
        for cell in cells.iter_mut().rev() {
            *cell = (rest % 10) as u16;
            rest /= 10;
        }
        let zero_is_known = cells[0] != 0 || self.restore_zeros || word.text.starts_with(b"0");
        (rest == 0 && zero_is_known).then_some(()).ok_or(NoBlank)
    }

    fn tile(self, word: Word) -> Result<u16, BoardError> {
        let size = self.written;
        match word.number() {
            None => Err(NotACell { found: word.culprit() }),
            Some(tile) if tile > size.cells() as u64 => Err(OutOfRange { size, tile }),
            Some(tile) => Ok(tile as u16),
        }
    }

    fn too_few(self, cells: &[u16]) -> BoardError {
        let size = self.written;
        let tiles = count_different(cells.iter().copied(), size.cells() - 1);
        let has_all_tiles = !cells.contains(&0) && tiles + 1 == size.cells();
        if has_all_tiles { NoBlank } else { CellCount { size, found: cells.len() } }
    }

    fn finish<B: Cells>(self, cells: &mut [u16]) -> Result<B, BoardError> {
        let count = cells.len() as u16;
        let has_count_as_blank = self.count_is_blank && !cells.contains(&0);
        if has_count_as_blank {
            cells.iter_mut().filter(|cell| **cell == count).for_each(|cell| *cell = 0);
        }
        let board = B::from_tiles(self.written, cells).map_err(|error| match error {
            Repeated { tile: 0, missing } if has_count_as_blank => {
                Repeated { tile: count, missing }
            }
            error => error,
        })?;
        if !self.column_major {
            return Ok(board);
        }
        let (rows, cols) = (self.written.cols(), self.written.rows());
        for (place, tile) in board.tiles().enumerate() {
            cells[place % rows * cols + place / rows] = tile;
        }
        B::from_tiles(self.written.transposed(), cells)
    }
}
