//! Hints and solutions as columns of text, in the notation and the order asked for.

use std::{array, fmt};

use super::options::MoveStyle;
use crate::{
    Board, Error, Move, Notation, Order, Pairs, Size, Tablebase,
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
            // The product has the four bytes' low bits side by side in its top byte.
            let set = |hint: &Option<[bool; 4]>| {
                let flags =
                    u32::from_le_bytes(hint.map_or([0, 0, 0, 2], |hint| hint.map(u8::from)));
                (flags.wrapping_mul(0x0102_0408) >> 24) as usize
            };
            return column.push_short_lines(hints.iter().map(|hint| &lines[set(hint)]));
        }
        for (row, hint) in hints.iter().enumerate() {
            match (*hint, pairs.get(row)) {
                (Some(optimal), Ok((start, _))) => column.push(self.hint(start, optimal)),
                _ => column.push(Column::UNSOLVABLE),
            }
        }
    }

    /// Adds each pair's solution, and tells whether any has one.
    pub fn push_solutions(
        &self,
        column: &mut Column,
        tablebase: &Tablebase,
        pairs: Pairs,
    ) -> (bool, Result<(), Error>) {
        let mut packed = Vec::new();
        if self.notation == Notation::Blank {
            packed = tablebase.packed_solutions(pairs, self.order);
            column.push_packed(&packed);
        }
        let mut solutions = Vec::new();
        let outcome = tablebase.solve_many(
            pairs.slice(packed.len()..pairs.len()),
            self.order,
            &mut solutions,
        );
        for solution in &solutions {
            match solution {
                None => column.push(Column::UNSOLVABLE),
                Some(solution) => column.push(solution.display(self.notation)),
            }
        }
        let is_any = packed.iter().any(|moves| moves.len().is_some())
            || solutions.iter().any(Option::is_some);
        (is_any, outcome)
    }

    fn hint(&self, start: Board, optimal: [bool; 4]) -> impl fmt::Display + use<> {
        let moves: Vec<Move> =
            self.order.0.into_iter().filter(|&step| optimal[step as usize]).collect();
        let notation = self.notation;
        fmt::from_fn(move |f| write!(f, "{}", notation.display_choices(&start, &moves)))
    }
}
