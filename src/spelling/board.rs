//! Reads the cells of one board, in any spelling.

use core::{iter, ops::Range};

use super::{
    chars::{is_rule, split_line, twins},
    scan::{scan, scan_compact},
    shape::TileSet,
    words::{Break, Word, Words},
};
use crate::board::{BoardError, Cells, MAX_CELLS, MAX_COMPACT_CELLS, Shape, Size};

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
        if let Some(size) = self.scanned_size() {
            if let Some(board) = scan_compact(all.rest(), size) {
                return Ok(board.into());
            }
            let mut words = all;
            if let Some((board, len)) = scan(all.rest(), size) {
                words.pass_over(len);
                if words.has_only_separators() {
                    return Ok(board.into());
                }
            }
        }
        self.read_only_uncommon(all.below_rule())
    }

    fn read_only_uncommon<B: Cells>(self, all: Words) -> Result<B, BoardError> {
        let mut words = all;
        let board = self.read_uncommon(&mut words).and_then(|board| match words.next() {
            None => Ok(board),
            Some(extra) => Err(BoardError::NotACell { found: extra.culprit() }),
        });
        board.map_err(|error| self.miscount(all, 1).unwrap_or(error))
    }

    /// Reads the next board, and moves `words` past it if there is one.
    #[inline]
    pub fn read<B: Cells>(self, words: &mut Words) -> Result<B, BoardError> {
        match self.scanned_size().and_then(|size| scan(words.rest(), size)) {
            Some((board, len)) => {
                words.pass_over(len);
                Ok(board.into())
            }
            None => self.read_uncommon(words),
        }
    }

    /// The size, if the quick scans can read such boards.
    #[inline]
    pub fn scanned_size(self) -> Option<Size> {
        self.written.size().filter(|_| !self.column_major)
    }

    #[inline(never)]
    fn read_uncommon<B: Cells>(self, words: &mut Words) -> Result<B, BoardError> {
        match self.written.cells() {
            cells @ ..=MAX_CELLS => self.try_readings(words, &mut [0; MAX_CELLS][..cells]),
            _ => self.read_large(words),
        }
    }

    /// Only a large board pays for this much stack.
    #[inline(never)]
    fn read_large<B: Cells>(self, words: &mut Words) -> Result<B, BoardError> {
        self.try_readings(words, &mut [0; Shape::MAX_CELLS][..self.written.cells()])
    }

    /// At most one reading makes a board. If none does, the error is that of the likeliest, the first.
    fn try_readings<B: Cells>(self, words: &mut Words, cells: &mut [u16]) -> Result<B, BoardError> {
        let readings: &[Reading] = match words.clone().next() {
            Some(word) if !word.is_cells() && word.run().take(2).flatten().next().is_none() => {
                return Err(BoardError::NotACell { found: word.culprit() });
            }
            Some(word) if word.text.len() > 1 && self.is_run(word) => {
                &[Self::runs, Self::number, Self::separate, Self::delimited]
            }
            Some(word) if word.text.len() > 1 => {
                &[Self::separate, Self::runs, Self::number, Self::delimited, Self::aligned]
            }
            _ => &[Self::separate, Self::delimited, Self::aligned],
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
        (!could_be_right).then_some(BoardError::CellCount { size, found })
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
        let mut breaks = [Break::CellOrRow, Break::Line, Break::Row].map(Breaks::new);
        for found in 0..cells.len() {
            let word = words.next().ok_or_else(|| self.too_few(&cells[..found]))?;
            cells[found] = self.tile(word)?;
            breaks.iter_mut().for_each(|breaks| breaks.note(word.break_before, found, size.cols()));
        }
        let [weak, lines, rows] = breaks;
        let mut shown = match lines.count {
            0 => weak,
            // Indented JSON has a line for each cell.
            count if count == cells.len() - 1 => rows,
            _ => lines,
        };
        // Breaks show rows unless they are nowhere or everywhere.
        let shows_rows = (1..cells.len() - 1).contains(&shown.count);
        shown.note(Break::Board, cells.len(), size.cols());
        match shown.odd_row {
            Some(found) if shows_rows => Err(BoardError::RowLength { size, found }),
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
        let (all, text, cols) = (*words, words.rest(), self.written.cols());
        let mut rest = text;
        let lines = iter::from_fn(move || {
            let line = (!rest.is_empty()).then(|| split_line(rest))?;
            rest = line.1;
            Some(line.0)
        });
        let mut lines = lines.filter(|line| !is_rule(line));
        let placed = |line| all.of(line).map(move |word| (span_in(line, word.text), word));
        let full_row = lines.clone().take(2).find(|line| all.of(line).nth(cols - 1).is_some());
        let full_row = full_row.ok_or(BoardError::NoBlank)?;

        let mut end = 0;
        for row in cells.chunks_mut(cols) {
            let line = lines.next().ok_or(BoardError::NoBlank)?;
            // Whatever the row above left over is in no column.
            let left_over = &text[end..span_in(text, line).start];
            let mut in_line = placed(line).peekable();
            for (cell, (column, _)) in row.iter_mut().zip(placed(full_row)) {
                let is_in_column = |(span, _): &(Range<usize>, Word)| {
                    span.start == column.start || span.end == column.end
                };
                let span;
                (span, *cell) = match in_line.next_if(is_in_column) {
                    Some((span, word)) => (span, self.tile(word)?),
                    // A row that only stops short may have lost any of its cells.
                    None if line
                        .get(column.clone())
                        .is_some_and(|gap| gap.trim_ascii().is_empty()) =>
                    {
                        (column, 0)
                    }
                    None => return Err(BoardError::NoBlank),
                };
                end = span_in(text, line).start + span.end;
            }
            all.of(left_over).next().map_or(Ok(()), |_| Err(BoardError::NoBlank))?;
        }
        words.pass_over(end);
        Ok(())
    }

    /// One character for each cell, in words that are a row or the whole board.
    fn runs(self, words: &mut Words, cells: &mut [u16]) -> Result<(), BoardError> {
        let size = self.written;
        let mut found = 0;
        while found < size.cells() {
            let word = words.next().ok_or(BoardError::CellCount { size, found })?;
            let len =
                word.run_len().ok_or_else(|| BoardError::NotACell { found: word.culprit() })?;
            iter::zip(&mut cells[found..], word.run().flatten())
                .for_each(|(slot, cell)| *slot = cell.into());
            if len != size.cols() && (found, len) != (0, size.cells()) {
                let is_row = found > 0 || len <= size.cells() / 2;
                return Err(match len {
                    _ if is_row => BoardError::RowLength { size, found: len },
                    _ if len < size.cells() => self.too_few(&cells[..len]),
                    _ => BoardError::CellCount { size, found: len },
                });
            }
            found += len;
        }
        Ok(())
    }

    /// A whole board that a spreadsheet took for a number: `425730168.0`, or `25738614`.
    fn number(self, words: &mut Words, cells: &mut [u16]) -> Result<(), BoardError> {
        let word = words.next().ok_or(BoardError::NoBlank)?;
        let mut rest = word.number().ok_or(BoardError::NoBlank)?;
        for cell in cells.iter_mut().rev() {
            *cell = (rest % 10) as u16;
            rest /= 10;
        }
        let zero_is_known = cells[0] != 0 || self.restore_zeros || word.text.starts_with(b"0");
        (rest == 0 && zero_is_known).then_some(()).ok_or(BoardError::NoBlank)
    }

    fn tile(self, word: Word) -> Result<u16, BoardError> {
        let size = self.written;
        match word.number() {
            None => Err(BoardError::NotACell { found: word.culprit() }),
            Some(tile) if tile > size.cells() as u64 => Err(BoardError::OutOfRange { size, tile }),
            Some(tile) => Ok(tile as u16),
        }
    }

    fn too_few(self, cells: &[u16]) -> BoardError {
        let size = self.written;
        let tiles: TileSet = cells.iter().map(|&tile| tile.into()).collect();
        if !cells.contains(&0) && tiles.count_up_to(size.cells() - 1) + 1 == size.cells() {
            BoardError::NoBlank
        } else {
            BoardError::CellCount { size, found: cells.len() }
        }
    }

    fn finish<B: Cells>(self, cells: &mut [u16]) -> Result<B, BoardError> {
        let count = cells.len() as u16;
        let has_count_as_blank = self.count_is_blank && !cells.contains(&0);
        if has_count_as_blank {
            cells.iter_mut().filter(|cell| **cell == count).for_each(|cell| *cell = 0);
        }
        let board = B::from_tiles(self.written, cells).map_err(|error| match error {
            BoardError::Repeated { tile: 0, missing } if has_count_as_blank => {
                BoardError::Repeated { tile: count, missing }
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

/// The breaks between a board's cells that are at least of some kind.
struct Breaks {
    kind: Break,
    count: usize,
    row_start: usize,
    /// The length of the first row between them that is not a board's.
    odd_row: Option<usize>,
}

impl Breaks {
    fn new(kind: Break) -> Self {
        Self { kind, count: 0, row_start: 0, odd_row: None }
    }

    fn note(&mut self, found: Break, cell: usize, cols: usize) {
        if cell > 0 && found >= self.kind {
            let len = cell - core::mem::replace(&mut self.row_start, cell);
            self.odd_row = self.odd_row.or((len != cols).then_some(len));
            self.count += 1;
        }
    }
}

/// Where `part`, which is not empty, lies in `whole`.
fn span_in(whole: &[u8], part: &[u8]) -> Range<usize> {
    let start = whole.element_offset(&part[0]).expect("it is a part");
    start..start + part.len()
}
