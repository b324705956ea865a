//! The size that a text shows: by the way it sets out its rows, or else by its tiles.

use super::{
    word::{Break, Word},
    words::Words,
};
use crate::board::{MAX_TABLED_CELLS, Size, SizeError};

/// The size of the first board among `words`, if it shows one.
pub(crate) fn shown_size(words: Words) -> Result<Option<Size>, SizeError> {
    let words = words.below_rule();
    // One empty cell is likely the blank, whereas several are stray delimiters.
    let has_empty_blank =
        leading_cells(words.with_empty_cells(true)).filter(|word| word.text.is_empty()).count()
            == 1;
    let by_rows = [Break::Line, Break::Row, Break::CellOrRow].into_iter().find_map(|row_break| {
        [has_empty_blank, !has_empty_blank]
            .into_iter()
            .find_map(|empty| shape(words.with_empty_cells(empty), row_break))
    });
    by_rows.or_else(|| large_shape(words)).map(|(rows, cols)| Size::new(rows, cols)).transpose()
}

/// The words of the first board, and perhaps of its goal or its moves.
fn leading_cells(words: Words<'_>) -> impl Iterator<Item = Word<'_>> + Clone {
    let is_within = |(index, word): &(usize, Word)| {
        word.is_cells() && (*index == 0 || word.break_before != Break::Board)
    };
    words.enumerate().take_while(is_within).map(|(_, word)| word)
}

/// The rows and columns of the first board, if `row_break` parts it into rows of one length.
fn shape(words: Words, row_break: Break) -> Option<(usize, usize)> {
    let mut rest = leading_cells(words);
    let first = rest.next()?;
    // Rows are run together when the first word is a whole row.
    let run_together = rest.clone().next()?.break_before >= row_break
        && first.run_len().is_some_and(|len| len > 1);
    let width = |word: Word| if run_together { word.run_len().unwrap_or(1) } else { 1 };
    let largest_in = |word: Word| {
        let largest =
            if run_together { word.run().flatten().max().map(u64::from) } else { word.number() };
        largest.unwrap_or(0)
    };

    let mut rows = 1;
    let mut cols = None;
    let mut row_len = width(first);
    let mut largest = largest_in(first);
    for word in rest {
        if word.break_before >= row_break {
            if *cols.get_or_insert(row_len) != row_len {
                return None;
            }
            rows += 1;
            row_len = 0;
        } else if cols == Some(row_len) {
            // No break follows this full row, so a goal or some moves do.
            break;
        }
        row_len += width(word);
        largest = largest.max(largest_in(word));
    }
    let cols = cols.filter(|&cols| cols > 1 && cols == row_len)?;
    // Twice the cells that the tiles need are a start and a goal.
    let is_pair = rows % 2 == 0 && largest <= (rows * cols / 2) as u64;
    let rows = if is_pair { rows / 2 } else { rows };
    // Many cells with only small tiles are several boards, and not one that is too large.
    let is_one_board = Size::new(rows, cols).is_ok() || largest >= (rows * cols - 2) as u64;
    (rows > 1 && is_one_board).then_some((rows, cols))
}

/// The squarest shape for a list of cells that is longer than any tabled board.
fn large_shape(words: Words) -> Option<(usize, usize)> {
    let tiles = leading_cells(words).map_while(Word::number);
    // One or two tiles of two digits may be slips of the finger.
    tiles.clone().filter(|&tile| tile >= 10).nth(2)?;
    let count = tiles.clone().count();
    let largest = usize::try_from(tiles.max()?).ok()?;

    // A 4x4 board may be mistyped, lack a cell, or have moves after it.
    let fifteen = Size::FIFTEEN_PUZZLE;
    if count == fifteen.cells() || (15..=16).contains(&largest) && count >= 15 {
        return Some((fifteen.rows(), fifteen.cols()));
    }
    let fits_tiles =
        |&cells: &usize| cells > MAX_TABLED_CELLS && (cells - 1..=cells).contains(&largest);
    let cells = [count, count / 2].into_iter().find(fits_tiles)?;
    let rows = (2..=cells.isqrt()).rfind(|&rows| cells.is_multiple_of(rows))?;
    Some((rows, cells / rows))
}
