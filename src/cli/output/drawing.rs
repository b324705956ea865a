//! Pictures made of text.

use std::fmt;

use crate::{Board, Notation, Solution};

const PAGE_WIDTH: usize = 80;
const GUTTER: usize = 3;
const BAR_WIDTH: usize = 40;

/// The boards of a solution side by side, each under the move that made it.
pub fn steps(solution: &Solution, notation: Notation, colour: bool) -> String {
    let boards: Vec<Board> = solution.boards().collect();
    let size = boards[0].size();
    let tile_width = (size.cells() - 1).to_string().len();
    let board_width = size.cols() * (tile_width + 1) - 1;
    let column_width = board_width.max("80: 11".len()) + GUTTER;

    // The boards are drawn anyway.
    let notation = if notation == Notation::Boards { Notation::Blank } else { notation };
    let caption = |step: usize| match step.checked_sub(1) {
        None => "start".to_owned(),
        Some(before) => {
            let written = fmt::from_fn(|f| {
                write!(
                    f,
                    "{}",
                    notation.display_path(&boards[before], &solution.moves()[before..step])
                )
            });
            format!("{step}: {written}")
        }
    };
    let cell = |step: usize, cell: usize| match boards[step].cells()[cell] {
        0 => format!("{:>tile_width$}", "."),
        tile if colour && step > 0 && cell == boards[step - 1].blank() => {
            format!("\x1b[1;7m{tile:>tile_width$}\x1b[0m")
        }
        tile => format!("{tile:>tile_width$}"),
    };

    let steps: Vec<usize> = (0..boards.len()).collect();
    let mut lines = Vec::new();
    for steps in steps.chunks((PAGE_WIDTH + GUTTER) / column_width) {
        lines.push(String::new());
        lines.push(steps.iter().map(|&step| format!("{:column_width$}", caption(step))).collect());
        for row in 0..size.rows() {
            let row_of = |&step: &usize| {
                (0..size.cols())
                    .map(|col| cell(step, row * size.cols() + col))
                    .collect::<Vec<_>>()
                    .join(" ")
            };
            lines.push(
                steps
                    .iter()
                    .map(row_of)
                    .collect::<Vec<_>>()
                    .join(&" ".repeat(column_width - board_width)),
            );
        }
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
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
