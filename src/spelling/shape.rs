//! The size that a text shows by the way it sets out its rows.

use super::{
    chars::{cell_of, twins},
    words::{Break, Word, Words, without_leading_rule},
};
use crate::board::{Size, SizeError};

/// The size of the first board in `text`, if its rows are set apart.
pub(crate) fn shown_size(text: &[u8]) -> Result<Option<Size>, SizeError> {
    let words = Words::new(without_leading_rule(text));
    let shown = [Break::Row, Break::CellOrRow].into_iter().find_map(|row_break| {
        [false, true].into_iter().find_map(|empty| shape(words.with_empty_cells(empty), row_break))
    });
    shown.map(|(rows, cols)| Size::new(rows, cols)).transpose()
}

/// The rows and columns of the first board, if `row_break` parts it into rows of one length.
fn shape(words: Words, row_break: Break) -> Option<(usize, usize)> {
    let is_cells = |word: &Word| word.number().is_some() || word.run_len().is_some();
    let mut words = words.take_while(is_cells);
    let first = words.next()?;
    let rest = words.take_while(|word| word.break_before != Break::Board);
    // Rows are run together when the first word is a whole row.
    let run_together = rest.clone().next()?.break_before >= row_break
        && first.run_len().is_some_and(|len| len > 1);
    let width = |word: Word| if run_together { word.run_len().unwrap_or(1) } else { 1 };
    let largest_in = |word: Word| {
        if run_together {
            twins(word.text).filter_map(cell_of).max().map(u64::from)
        } else {
            word.number()
        }
    };

    let (mut rows, mut cols, mut row_len) = (1, None, width(first));
    let mut largest = largest_in(first);
    for word in rest {
        if word.break_before >= row_break {
            if *cols.get_or_insert(row_len) != row_len {
                return None;
            }
            (rows, row_len) = (rows + 1, 0);
        } else if cols == Some(row_len) {
            // No break follows this full row, so a goal or some moves do.
            break;
        }
        row_len += width(word);
        largest = largest.max(largest_in(word));
    }
    let cols = cols.filter(|&cols| cols > 1 && cols == row_len)?;
    // Twice the cells that the tiles need are a start and a goal.
    let is_pair = rows % 2 == 0 && largest <= Some((rows * cols / 2) as u64);
    let rows = if is_pair { rows / 2 } else { rows };
    // Rows far longer than the grid is high are whole boards, side by side.
    (rows > 1 && cols < 8).then_some((rows, cols))
}
