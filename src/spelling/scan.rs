//! A shortcut for the spellings that nearly all boards have: one ASCII character for each cell.
//!
//! It makes one pass with no branch that depends on the spelling, and gives up at anything unusual.

use super::{
    chars::cell_of,
    words::{Break, separator_break},
};
use crate::board::{Board, MAX_COMPACT_CELLS, Size};

/// Where each kind of mark lies in a word of marks. Within a kind, there is a bit for each cell.
const SEPARATED: u32 = 0;
const WEAK_BREAK: u32 = 12;
const LINE_BREAK: u32 = 24;
const ROW_BREAK: u32 = 36;
const UNUSUAL: u32 = 48;

#[derive(Clone, Copy)]
struct Meaning {
    marks: u64,
    tile: u8,
    /// 1 for a cell, and otherwise 0.
    cells: u8,
}

const MEANINGS: [Meaning; 256] = {
    let mut meanings = [Meaning { marks: 1 << UNUSUAL, tile: 0, cells: 0 }; 256];
    let mut byte = 0;
    while byte < 128 {
        let meaning = &mut meanings[byte as usize];
        match (cell_of(byte), separator_break(byte)) {
            (Some(tile), _) => *meaning = Meaning { marks: 0, tile, cells: 1 },
            (_, Some(Break::Cell)) => meaning.marks = 1 << SEPARATED,
            (_, Some(Break::CellOrRow)) => meaning.marks = 1 << SEPARATED | 1 << WEAK_BREAK,
            (_, Some(Break::Line)) => meaning.marks = 1 << SEPARATED | 1 << LINE_BREAK,
            (_, Some(_)) => meaning.marks = 1 << SEPARATED | 1 << ROW_BREAK,
            (None, None) => {}
        }
        byte += 1;
    }
    meanings
};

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
        |size| {
            let cells = Some(size.cells()).filter(|&cells| cells <= MAX_COMPACT_CELLS)? as u32;
            // The tiles so far, four bits each, the latest lowest.
            let (mut tiles, mut marks, mut found, mut len) = (0_u64, 0, 0, 0);
            while found < cells {
                let meaning = MEANINGS[usize::from(*text.get(len)?)];
                tiles = tiles << (4 * meaning.cells) | u64::from(meaning.tile);
                marks |= meaning.marks << found;
                found += u32::from(meaning.cells);
                len += 1;
            }
            let ends_word = text
                .get(len)
                .is_none_or(|&next| MEANINGS[usize::from(next)].marks & 1 << SEPARATED != 0);

            // A break may come between no cells, between rows, or between all cells.
            let all = (1 << cells) - 2;
            let rows = ((1 << cells) - 1) / ((1 << size.cols()) - 1) - 1;
            let is_regular = |kind: u32| {
                let breaks = marks >> kind & all;
                (breaks == 0) | (breaks == rows) | (breaks == all)
            };
            if !(ends_word
                & (marks >> UNUSUAL == 0)
                & is_regular(SEPARATED)
                & is_regular(WEAK_BREAK)
                & is_regular(LINE_BREAK)
                & is_regular(ROW_BREAK))
            {
                return None;
            }
            let board = Board::try_from_fn(size, |cell| {
                (tiles >> (4 * (size.cells() - 1 - cell))) as u8 & 15
            })?;
            Some((board, len))
        },
    )
}
