//! A shortcut for the answers that programs write: one word, with a letter for each move.

use crate::{
    board::{Board, Size},
    grading::answer::direction_of,
    spelling::Notation,
};

/// The moves that could be made, and the board after them. Gives `None` for any other kind of text.
#[inline]
pub(super) fn play_letters(
    start: &Board,
    word: &[u8],
    notation: Notation,
) -> Option<(usize, Board)> {
    let is_blanks_way = match notation {
        Notation::Blank => true,
        Notation::Tile => false,
        _ => return None,
    };
    start.size().specialise(
        #[inline(always)]
        |size| {
            // With four bits a cell, the board is one register, and a move rotates one cell's bits.
            let pack = |cells: u64, cell| cells << 4 | u64::from(start.tile_at(cell));
            let mut cells = (0..size.cells()).rev().fold(0, pack);
            let mut blank = 15_u64 << (4 * start.blank());

            let [up, down, left, right] = Rule::all(size);
            let rules =
                if is_blanks_way { [up, down, left, right] } else { [down, up, right, left] };
            let mut played = 0;
            for &byte in word {
                let rule = &rules[direction_of(byte)? as usize];
                if blank & rule.allowed == 0 {
                    break;
                }
                blank = blank.rotate_left(rule.rotation);
                let tile = cells & blank;
                cells ^= tile ^ tile.rotate_right(rule.rotation);
                played += 1;
            }
            let is_plain = word[played..].iter().all(|&byte| direction_of(byte).is_some());
            let end = Board::try_from_fn(size, |cell| (cells >> (4 * cell)) as u8 & 15)?;
            is_plain.then_some((played, end))
        },
    )
}

/// One move of the blank, on a board of four bits a cell.
#[derive(Clone, Copy)]
struct Rule {
    /// The cells from which it can be made.
    allowed: u64,
    /// How far to the left it rotates the blank's bits.
    rotation: u32,
}

impl Rule {
    /// In the order `udlr`.
    #[inline(always)]
    fn all(size: Size) -> [Self; 4] {
        let row = 4 * size.cols() as u32;
        let all = u64::MAX >> (u64::BITS as usize - 4 * size.cells());
        let leftmost = all / ((1 << row) - 1) * 15;
        [
            Self { allowed: all >> row << row, rotation: u64::BITS - row },
            Self { allowed: all >> row, rotation: row },
            Self { allowed: all - leftmost, rotation: u64::BITS - 4 },
            Self { allowed: (all - leftmost) >> 4, rotation: 4 },
        ]
    }
}
