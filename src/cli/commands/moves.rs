//! Hints and solutions as columns of text, in the notation and the order asked for.

use std::{array, fmt};

use super::options::MoveStyle;
use crate::{
    Board, Move, Notation, Order, Pairs, Size, Solution,
    cli::output::{Column, ShortLine},
};

pub struct MoveWriter {
    pub order: Order,
    pub notation: Notation,
    /// If the notation names directions alone: the hint for each set of moves, and then no hint.
    hints: Option<[ShortLine; 17]>,
}

impl From<MoveStyle> for MoveWriter {
    fn from(style: MoveStyle) -> Self {
        let mut writer = Self { order: style.order, notation: style.written.notation, hints: None };
        let any_board = Board::solved(Size::default());
        let line = |set: usize| match set {
            16 => ShortLine::new(Column::UNSOLVABLE),
            _ => {
                ShortLine::new(writer.hint(any_board, array::from_fn(|step| set >> step & 1 == 1)))
            }
        };
        let names_directions = matches!(writer.notation, Notation::Blank | Notation::Tile);
        writer.hints = names_directions.then(|| array::from_fn(line));
        writer
    }
}

impl MoveWriter {
    /// `hints` are those of the first of `pairs`.
    pub fn push_hints(&self, column: &mut Column, pairs: Pairs, hints: &[Option<[bool; 4]>]) {
        if let Some(lines) = &self.hints {
            let set =
                |optimal: [bool; 4]| (0..4).map(|step| usize::from(optimal[step]) << step).sum();
            return column.push_short_lines(hints.iter().map(|hint| &lines[hint.map_or(16, set)]));
        }
        for (row, hint) in hints.iter().enumerate() {
            match (*hint, pairs.get(row)) {
                (Some(optimal), Ok((start, _))) => column.push(self.hint(start, optimal)),
                _ => column.push(Column::UNSOLVABLE),
            }
        }
    }

    #[inline]
    pub fn push_solution(&self, column: &mut Column, solution: Option<&Solution>) {
        match solution {
            None => column.push(Column::UNSOLVABLE),
            Some(solution) if self.notation == Notation::Blank => {
                column.push_bytes(solution.moves().iter().map(|step| step.letter() as u8));
            }
            Some(solution) => column.push(solution.display(self.notation)),
        }
    }

    fn hint(&self, start: Board, optimal: [bool; 4]) -> impl fmt::Display + use<> {
        let moves: Vec<Move> =
            self.order.0.into_iter().filter(|&step| optimal[step as usize]).collect();
        let notation = self.notation;
        fmt::from_fn(move |f| write!(f, "{}", notation.display_choices(&start, &moves)))
    }
}
