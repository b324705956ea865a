//! The size that the first board of a text shows, on its line or over several.

use super::halt::Halt;
use crate::{
    Size,
    board::MAX_SIDE,
    cli::{
        failure::Message,
        input::{
            lines::{self, Line},
            options::Options,
        },
    },
    spelling::Words,
};

/// A wider row is more likely a whole board of another size than a row of a huge square.
const MAX_SQUARE_SIDE: usize = 4;

/// The run's size, if its first board begins with `line`, the first line of `text`.
pub fn of_text(line: Line, text: &[u8], is_last: bool, options: &Options) -> Result<Size, Halt> {
    let size = options.size_for(line.text).map_err(Message::new)?;
    let is_open = options.size.is_none() && size == options.flat_size();
    let Some(width) = row_width(line.text, size, options).filter(|_| is_open) else {
        return Ok(size);
    };
    if let Some(list) = nested_list(line, text, is_last)? {
        return Ok(options.size_for(list).map_err(Message::new)?);
    }
    if options.table_size.is_some() || width == size.cols() || width > MAX_SQUARE_SIDE {
        return Ok(size);
    }
    // A bare grid is square, once a second row shows that it is a grid.
    match lines::first(&text[line.len..], is_last) {
        None if !is_last => Err(Halt::NEED_MORE),
        Some(second) if row_width(second.text, size, options) == Some(width) => {
            let help = "a bare grid is square; for another shape, use --size ROWSxCOLS";
            Ok(Size::new(width, width).map_err(|error| Message::new(error).help(help))?)
        }
        _ => Ok(size),
    }
}

/// The number of cells in `line`, if it could be one row of some grid.
fn row_width(line: &[u8], size: Size, options: &Options) -> Option<usize> {
    let cells = Words::new(line).map(|word| options.boards(size).cells_in(word)).sum();
    Option::filter(cells, |&cells| (2..=MAX_SIDE).contains(&cells) && cells != size.cells())
}

/// The rows from `first` to the two brackets that close their list, if they are in one.
fn nested_list<'a>(first: Line, text: &'a [u8], is_last: bool) -> Result<Option<&'a [u8]>, Halt> {
    if !first.text.contains(&b']') {
        return Ok(None);
    }
    let (mut at, mut previous) = (0, 0);
    // The last bracket may have a line to itself.
    for _ in 0..=MAX_SIDE {
        let Some(line) = lines::first(&text[at..], is_last) else {
            return if is_last { Ok(None) } else { Err(Halt::NEED_MORE) };
        };
        for (end, &mark) in (at..).zip(line.text).filter(|(_, mark)| !b" \t,".contains(mark)) {
            if [previous, mark] == *b"]]" {
                return Ok(Some(&text[..=end]));
            }
            previous = mark;
        }
        at += line.len;
    }
    Ok(None)
}
