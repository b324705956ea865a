//! The moves of one search, worked out for each cell of the blank.

use std::array;

use super::root::Root;
use crate::{
    board::Order,
    patterns::{
        PatternTable,
        grid::{self, Shift},
    },
};

/// One move of the blank from one cell. It is sideways in one view, and vertical in the other.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Step {
    pub sideways: Shift,
    pub vertical: Shift,
    pub sideways_view: u8,
    /// The move's place in the order asked for.
    pub place: u8,
    /// The child's blank and exits. No move is followed by its undoing.
    pub blank: u8,
    pub exits: u8,
}

/// The moves of one search.
pub(super) struct Moves {
    pub tables: [PatternTable; 4],
    /// Numbered `4 * blank + move`.
    pub steps: [Step; 64],
    /// For each set of exits, its moves in 16 bits each, with the first in order last.
    pub lists: [u64; 16],
}

impl Moves {
    pub fn new(root: &Root, order: Order) -> Self {
        let ways = order.0.map(|step| root.turned(step));
        let step = |number: usize| {
            let (to, way) = (number as u8 / 4, number as u8 % 4);
            let from = to.wrapping_add_signed(grid::STRIDES[usize::from(way)]) % 16;
            let views =
                [Shift::new(from, to), Shift::new(grid::transposed(from), grid::transposed(to))];
            let sideways_view = usize::from(way < 2);
            Step {
                sideways: views[sideways_view],
                vertical: views[1 - sideways_view],
                sideways_view: sideways_view as u8,
                place: ways.iter().take_while(|&&other| other != way).count() as u8,
                blank: from,
                exits: grid::exits(root.board, from) & !(1 << (way ^ 1)),
            }
        };
        let list = |exits: usize| {
            let open = ways.into_iter().filter(|way| exits >> way & 1 == 1);
            open.fold(0, |list, way| list << 16 | u64::from(way))
        };
        Self { tables: root.tables(), steps: array::from_fn(step), lists: array::from_fn(list) }
    }
}
