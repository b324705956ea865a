//! The shape that a text shows: in a size line, by the way it sets out its rows, or by its tiles.

use super::{
    MIN_CELLS, count_different,
    words::{Break, Word, Words},
};
use crate::board::{MAX_CELLS, Shape, Size, SizeError};

/// A line like `3`, `2 3`, `2x3` or `3 3 20`.
#[derive(Clone, Copy)]
pub(crate) struct SizeLine {
    pub rows: usize,
    pub cols: usize,
    /// How many boards follow.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub count: Option<u64>,
}

impl SizeLine {
    pub fn of(line: &[u8]) -> Option<Self> {
        // At either end, an `x` is a blank.
        let line = str::from_utf8(line)
            .ok()
            .filter(|line| line.trim().trim_matches(['x', 'X']) == line.trim())?;
        let parts = line.split([' ', '\t', ',', ';', 'x', 'X', '×']);
        let mut parts = parts.filter(|part| !part.is_empty());
        // A longer number is a row of cells.
        let side = |part: &str| part.parse::<u8>().ok().filter(|&side| side > 1).map(usize::from);
        let rows = side(parts.next()?)?;
        let cols = parts.next().map_or(Some(rows), side)?;
        let count = parts.next().map(str::parse).transpose().ok()?;
        parts.next().is_none().then_some(Self { rows, cols, count })
    }

    pub fn shape(self) -> Result<Shape, SizeError> {
        Shape::new(self.rows, self.cols)
    }
}

/// The rows and columns in which the first board among `words` is written, if it shows them.
pub(super) fn written_shape(words: Words) -> Option<(usize, usize)> {
    let words = words.below_rule();
    if words.clone().next()?.is_hexadecimal() {
        return Some((MAX_CELLS.isqrt(), MAX_CELLS.isqrt()));
    }
    words.clone().nth(1)?;
    // One empty cell is likely the blank, whereas several are stray delimiters.
    let empty_cells = leading_cells(words.with_empty_cells(true)).filter(|it| it.text.is_empty());
    let tries = if empty_cells.count() == 1 { [true, false] } else { [false, true] };
    let by_rows = [Break::Line, Break::Row, Break::CellOrRow].into_iter().find_map(|row_break| {
        tries.iter().find_map(|&empty| shape_by_rows(words.with_empty_cells(empty), row_break))
    });
    by_rows.or_else(|| side_by_tiles(words).map(|side| (side, side)))
}

/// The words of the first board, and perhaps of its goal or its moves.
fn leading_cells(words: Words<'_>) -> impl Iterator<Item = Word<'_>> + Clone {
    let is_within = |(index, word): &(usize, Word)| {
        word.is_cells() && (*index == 0 || word.break_before != Break::Board)
    };
    words.enumerate().take_while(is_within).map(|(_, word)| word)
}

/// The rows and columns of the first board, if `row_break` parts it into rows of one length.
fn shape_by_rows(words: Words, row_break: Break) -> Option<(usize, usize)> {
    let mut words = leading_cells(words).peekable();
    let first = words.next()?;
    // Rows are run together when the first word is a whole row.
    let run_together =
        words.peek()?.break_before >= row_break && first.run_len().is_some_and(|len| len > 1);
    let (mut rows, mut cols, mut row_len, mut found, mut largest) = (1, 0, 0, 0, 0);
    for word in [first].into_iter().chain(words) {
        if found > 0 && word.break_before >= row_break {
            (rows, cols, row_len) = (rows + 1, cols.max(row_len), 0);
        } else if found > 0 && row_break != Break::Line && row_len == cols {
            // No break follows this full row, so a goal or some moves do.
            break;
        }
        let (width, tile) = match run_together {
            true => (word.run_len().unwrap_or(1), word.run().flatten().max().map(u64::from)),
            false => (1, word.number()),
        };
        (row_len, found, largest) =
            (row_len + width, found + width, largest.max(tile.unwrap_or(0)));
    }
    let cols = cols.max(row_len);
    // In a grid, the blank may be a gap.
    let has_gap = row_break == Break::Line && largest == found as u64 && found + 1 == rows * cols;
    (cols > 1 && (found == rows * cols || has_gap)).then_some(())?;
    // Twice the cells that the tiles need are a start and a goal.
    let is_pair = rows % 2 == 0 && largest <= (rows * cols / 2) as u64;
    let rows = if is_pair { rows / 2 } else { rows };
    // Many cells with only small tiles are several boards, and not one large one.
    let is_one_board = Size::new(rows, cols).is_ok() || largest + 2 >= (rows * cols) as u64;
    (rows > 1 && is_one_board).then_some((rows, cols))
}

/// The side of the square board whose cells, or whose pair's, are listed in a row. It is told by
/// the tiles, so that a slip, an id or some moves among them make no strange size.
fn side_by_tiles(words: Words) -> Option<usize> {
    let numbers = leading_cells(words).map_while(Word::number);
    let count = numbers.clone().count();
    let up_to = |last| count_different(numbers.clone(), last);
    if [MIN_CELLS, 2 * MIN_CELLS].contains(&count) {
        let is_whole = up_to(MIN_CELLS - 1) == MIN_CELLS;
        return (is_whole && numbers.max() < Some(MIN_CELLS as u64)).then_some(2);
    }
    let (most, tiles) = (count.saturating_add(1).isqrt(), up_to(usize::MAX));
    // Past the limit, only the count can tell a board from the largest one's pair.
    if most > Shape::MAX_SIDE && most * most == count && tiles + most / 2 >= Shape::MAX_CELLS {
        return Some(most);
    }
    let has_tiles = |side: usize, tiles: usize| tiles + side / 2 >= side * side;
    (4..=most.min(Shape::MAX_SIDE))
        .rfind(|&it| has_tiles(it, tiles) && has_tiles(it, up_to(it * it)))
}
