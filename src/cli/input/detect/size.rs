//! The size that the first board of a text shows: on its line, over several, or in a size line.

use super::{
    grid::{Grid, Shown, width},
    halt::{Ahead, Halt},
};
use crate::{
    Notation, Size,
    cli::{
        failure::Message,
        input::{lines::Line, options::Options, text::before_arrow},
    },
    spelling::{shape::SizeLine, words::Word},
};

/// The size of the board that `ahead` begins with.
pub fn of_first_board(ahead: Ahead, options: &Options) -> Result<Shown, Halt> {
    let Some(line) = ahead.line_at(0)?.filter(|_| options.size.is_none()) else {
        return Ok(options.flat_size().into());
    };
    let is_path = options.moves == Some(Notation::Boards);
    let head = if is_path { before_arrow(line.text) } else { line.text };
    let on_line = options.size_for(head);
    let is_row = may_be_row(head, on_line.ok(), options);

    let over_lines = if is_row { Grid::measure(line, ahead, options)? } else { None };
    let allowed = over_lines
        .filter(|shown| shown.is_err() || shown.is_ok_and(|shown| options.allows(shown.size)));
    Ok(allowed.unwrap_or(on_line.map(Shown::from)).map_err(Message::new)?)
}

/// Whether the lines below must show what `line` is. By itself it shows `size`.
fn may_be_row(line: &[u8], size: Option<Size>, options: &Options) -> bool {
    let Some(boards) = size.map(|size| options.boards(size)) else { return true };
    if boards.words(line).any(|word| boards.read_only(word.text).is_ok()) {
        return false;
    }
    let cells = boards.size().cells();
    let width = width(line, options);
    // 1, 2, 3… can be a solved board, but it is also how a far larger one begins.
    let counts_up = boards.words(line).map(Word::number).eq((1..=width as u64).map(Some));
    let is_mistyped = cells >= options.flat_size().cells()
        && width.is_multiple_of(cells)
        && boards.resembles(line);
    counts_up || boards.reader.read(&mut boards.words(line)).is_err() && !is_mistyped
}

/// Like [`of_first_board`], for a line that may well begin no board.
pub fn on_trial(ahead: Ahead, options: &Options) -> Result<Size, Halt> {
    of_first_board(ahead, options)
        .map(|shown| shown.size)
        .or_else(|halt| halt.or(options.flat_size()))
}

/// The size of the board that follows a label, which ends at `at`.
pub fn below_label(at: usize, ahead: Ahead, options: &Options) -> Result<Shown, Halt> {
    let Some((mut at, line)) = ahead.substance_from(at)? else {
        return Ok(options.flat_size().into());
    };
    if let Some(size) =
        stated_by(line, ahead.after(at), options).map_err(|halt| halt.later_by(at))?
    {
        return Ok(options.as_written(size).into());
    }
    if width(line.text, options) == 1 {
        at = ahead.substance_from(at + line.len)?.map_or(at, |(below, _)| below);
    }
    of_first_board(ahead.after(at), options).map_err(|halt| halt.later_by(at))
}

/// The size that `line`, the first of `ahead`, states, if it is like `2 3`, `2x3` or `3 3 20`, and has a board of that size below it.
pub fn stated_by(line: Line, ahead: Ahead, options: &Options) -> Result<Option<Size>, Halt> {
    let is_lone = line.text.trim_ascii().iter().all(u8::is_ascii_digit);
    let Some((rows, cols)) =
        SizeLine::of(line.text).map(|line| (line.rows, line.cols)).filter(|_| !is_lone)
    else {
        return Ok(None);
    };
    let Some((at, next)) = ahead.substance_from(line.len)? else { return Ok(None) };
    let below = ahead.after(at);
    let next_width = width(next.text, options);
    // Then the line may be the first row of a mistyped grid, and only a good board proves that it is not.
    let is_like_row = at == line.len && width(line.text, options) == next_width;

    let is_own_board = || ahead.begins_with_board(on_trial(ahead, options)?, options);

    let size = match Size::new(rows, cols) {
        Ok(size) => size,
        Err(_) if is_like_row || ![cols, rows * cols].contains(&next_width) || is_own_board()? => {
            return Ok(None);
        }
        Err(too_large) => return Err(Message::new(too_large).into()),
    };
    let written = options.as_written(size);
    if !options.allows(written) {
        return Ok(None);
    }
    let is_mistyped = || {
        Ok::<_, Halt>(
            !is_like_row
                && !is_own_board()?
                && (next_width == size.cells() || on_trial(below, options)? == written),
        )
    };
    let fits = below.begins_with_board(written, options)? && !options.is_one_board(line.text)
        || is_mistyped()?;
    Ok(fits.then_some(size))
}
