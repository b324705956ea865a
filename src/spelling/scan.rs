//! A shortcut for the spellings that nearly all boards have: one ASCII character for each cell.
//!
//! It makes one pass with no branch that depends on the spelling, and gives up at anything unusual:
//!
//! ```text
//! slots = 1
//! until the 1 has been shifted past every cell:
//!     at a cell:       slots = slots << SLOT | tile
//!     at a separator:  slots |= the kind of break that it makes
//! ```

use super::{
    chars::cell_of,
    words::{Break, separator_break},
};
use crate::board::{Board, Size};

/// The bits for each cell: its tile, and below that one for each kind of break that follows it.
const SLOT: usize = 7;
const TILE: usize = 3;
const SEPARATED: u64 = 1;
const WEAK_BREAK: u64 = 2;
const ROW_BREAK: u64 = 4;

/// The shift and the bits for each byte. An unusual one is a cell whose tile no board has.
struct Meanings([u8; 256], [u64; 256]);

const OVER_LINES: Meanings = meanings(Break::Line);
/// A line ending is unusual here.
#[cfg(feature = "cli")]
const ON_A_LINE: Meanings = meanings(Break::Row);

/// `row_break` is the least break that ends a row.
const fn meanings(row_break: Break) -> Meanings {
    let (mut shifts, mut bits) = ([SLOT as u8; 256], [15 << TILE; 256]);
    let mut byte = 0;
    while byte < 128 {
        (shifts[byte], bits[byte]) = match (cell_of(byte as u8), separator_break(byte as u8)) {
            (Some(tile), _) => (SLOT as u8, (tile as u64) << TILE),
            (_, Some(Break::Cell)) => (0, SEPARATED),
            (_, Some(Break::CellOrRow)) => (0, SEPARATED | WEAK_BREAK),
            (_, Some(found)) if found as u8 >= row_break as u8 => (0, SEPARATED | ROW_BREAK),
            _ => (shifts[byte], bits[byte]),
        };
        byte += 1;
    }
    Meanings(shifts, bits)
}

/// The board, if `text` is its cells run together and nothing else: the form that most fields have.
#[inline]
pub(super) fn scan_compact(text: &[u8], size: Size) -> Option<Board> {
    size.specialise(
        #[inline(always)]
        |size| {
            let text = Some(text).filter(|text| text.len() == size.cells())?;
            Board::try_from_fn(size, |cell| cell_of(text[cell]).unwrap_or(u8::MAX))
        },
    )
}

/// The board that `text` begins with, and the length up to its last cell.
#[inline]
pub(super) fn scan(text: &[u8], size: Size) -> Option<(Board, usize)> {
    size.specialise(
        #[inline(always)]
        |size| scan_board(text, size, &OVER_LINES),
    )
}

/// The board or the pair that is all of the first line of `text`, and that line's length.
#[cfg(feature = "cli")]
#[inline]
pub(crate) fn scan_line(text: &[u8], size: Size) -> Option<(Board, Option<Board>, usize)> {
    let is_separator =
        |at: usize| text.get(at).is_some_and(|&it| ON_A_LINE.0[usize::from(it)] == 0);
    // Two steps pass the usual `]]`, with no branch to mispredict.
    let end_after = |at: usize| {
        let end = (0..2).fold(at, |at, _| at + usize::from(is_separator(at)));
        super::chars::is_line_end(*text.get(end)?).then_some(end)
    };
    size.specialise(
        #[inline(always)]
        |size| {
            let (start, len) = scan_board(text, size, &ON_A_LINE)?;
            if let Some(end) = end_after(len) {
                return Some((start, None, end));
            }
            let (goal, more) = scan_board(&text[len..], size, &ON_A_LINE)?;
            Some((start, Some(goal), end_after(len + more)?))
        },
    )
}

#[inline(always)]
fn scan_board(text: &[u8], size: Size, meanings: &Meanings) -> Option<(Board, usize)> {
    let cells = Some(size.cells()).filter(|&cells| SLOT * cells < 64)?;
    let (mut slots, mut len) = (1_u64, 0);
    while slots >> (SLOT * cells) == 0 {
        let byte = usize::from(*text.get(len)?);
        slots = slots << meanings.0[byte] | meanings.1[byte];
        len += 1;
    }
    let ends_word = text.get(len).is_none_or(|&next| OVER_LINES.0[usize::from(next)] == 0);

    // A break may come between no cells, between rows, or between all cells.
    let every =
        |cells_apart: usize| ((1 << (SLOT * cells)) - 1) / ((1 << (SLOT * cells_apart)) - 1) - 1;
    let is_regular = |kind: u64| {
        let breaks = (slots / kind) & every(1);
        (breaks == 0) | (breaks == every(size.cols())) | (breaks == every(1))
    };
    let is_good =
        ends_word & is_regular(SEPARATED) & is_regular(WEAK_BREAK) & is_regular(ROW_BREAK);
    let tile = |cell: usize| (slots >> (SLOT * (cells - 1 - cell) + TILE)) as u8 & 15;
    Some((Board::try_from_fn(size, tile).filter(|_| is_good)?, len))
}
