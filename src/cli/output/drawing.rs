//! Pictures made of text.

use std::fmt::{self, Write};

use crate::{AnyBoard, Cells, Move, Notation};

const PAGE_WIDTH: usize = 80;
const GUTTER: usize = 3;
const BAR_WIDTH: usize = 40;

/// The boards of a solution side by side, each under the move that made it.
pub fn steps(
    start: &AnyBoard,
    moves: &[Move],
    notation: Notation,
    colour: bool,
) -> impl fmt::Display {
    let shape = start.shape();
    let digits = |number: usize| number.to_string().len();
    let tile_width = digits(shape.cells() - 1);
    let board_width = shape.cols() * (tile_width + 1) - 1;
    let caption_width = digits(moves.len()).max(2) + ": ".len() + tile_width.max(2);
    let column_width = board_width.max(caption_width) + GUTTER;
    let abreast = ((PAGE_WIDTH + GUTTER) / column_width).max(1);
    // The boards are drawn anyway.
    let notation = if notation == Notation::Boards { Notation::Blank } else { notation };

    fmt::from_fn(move |f| {
        let mut board = start.clone();
        for first in (0..=moves.len()).step_by(abreast) {
            // The captions, and then each row of the boards.
            let mut lines = vec![String::new(); 1 + shape.rows()];
            for step in first..=moves.len().min(first + abreast - 1) {
                let (mut caption, mut moved) = ("start".to_owned(), None);
                if let Some(before) = step.checked_sub(1) {
                    caption =
                        format!("{step}: {}", notation.display_path(&board, &moves[before..step]));
                    moved = board.play(moves[before]).filter(|_| colour);
                }
                write!(lines[0], "{caption:column_width$}")?;
                for (line, row) in lines[1..].iter_mut().zip(board.cells().chunks(shape.cols())) {
                    for &tile in row {
                        match tile {
                            0 => write!(line, "{:>tile_width$} ", "."),
                            _ if Some(tile) == moved => {
                                write!(line, "\x1b[1;7m{tile:>tile_width$}\x1b[0m ")
                            }
                            _ => write!(line, "{tile:>tile_width$} "),
                        }?;
                    }
                    *line += &" ".repeat(column_width - board_width - 1);
                }
            }
            writeln!(f)?;
            lines.iter().try_for_each(|line| writeln!(f, "{}", line.trim_end()))?;
        }
        Ok(())
    })
}

/// A line for each distance: the distance, its count and a bar.
pub fn bar_chart(counts: &[usize]) -> String {
    let most = counts.iter().copied().max().unwrap_or(0).max(1);
    let width = most.to_string().len();
    let line = |(distance, &count): (usize, &usize)| {
        let bar = "█".repeat((count as u64 * BAR_WIDTH as u64).div_ceil(most as u64) as usize);
        format!("{distance:>4}  {count:>width$}  {bar}\n")
    };
    counts.iter().enumerate().map(line).collect()
}
