//! Why a text is no board, and the option that would help.

use super::{classify::Class, options::Options};
use crate::cli::failure::{Message, excerpt};
use crate::{AnyBoard, BoardError, Spelling, spelling::words::Word};

pub const OTHER_SIZE: &str =
    "for another size, use --size ROWSxCOLS; if it differs between records, --size any";

/// `error` is what reading `text` gave.
#[cold]
pub fn blame(options: &Options, text: &[u8], error: Option<BoardError>) -> Message {
    let error = error.unwrap_or(BoardError::NoBlank);
    let (shape, message) = (options.shape_for(text), Message::new(error));
    match (options.spelling.shown_shape(text), options.classify(text), error) {
        (Err(too_large), ..) => Message::new(too_large),
        (Ok(Some(other)), ..) if other != shape && options.of_shape(other).read(text).is_ok() => {
            Message::new(format!("found a {other} board among {shape} ones")).help(OTHER_SIZE)
        }
        (_, Class::Missing, _) => Message::new("the board is missing"),
        (_, Class::Spreadsheet, _) => {
            let damage = excerpt(text.trim_ascii());
            Message::new(format!("a spreadsheet has made {damage} of the board"))
                .help("format the boards as text, enter them again, and save the file anew")
        }
        (.., BoardError::NoBlank) => message.help(
            "if a spreadsheet dropped a leading 0, use --restore-zeros; otherwise write the blank as 0",
        ),
        (.., BoardError::NotACell { found: '\0' }) => {
            message.help("save the file as UTF-8, or as UTF-16 with a byte order mark")
        }
        (.., BoardError::CellCount { size, found }) if found > size.cells() => message.help(format!(
            "if some numbers are ids or labels, pick the board's columns with --start-col; {OTHER_SIZE}"
        )),
        (.., BoardError::CellCount { .. } | BoardError::RowLength { .. }) => message.help(OTHER_SIZE),
        _ => match likely_blank(options, text) {
            Some(blank) => message.help(format!("if {blank} is the blank, use --blank {blank}")),
            None => message,
        },
    }
}

/// The one word or character that, as the blank, would make `text` begin with a board.
fn likely_blank(options: &Options, text: &[u8]) -> Option<String> {
    let (shape, own) = (options.shape_for(text), options.spelling);
    let begins_with_board = |blank| {
        options.reader(shape).read::<AnyBoard>(&mut Spelling { blank, ..own }.words(text)).is_ok()
    };
    let is_tile = |word: &Word| {
        let is_tile = |tile| tile <= shape.cells() as u64 || word.text.len() > 2;
        word.number().map_or(word.is_cells(), is_tile)
    };
    let unknown = options.words(text).find(|word| !is_tile(word));
    let unknown = unknown.into_iter().flat_map(|it| [it.culprit().into(), excerpt(it.text)]);
    let mut blanks = unknown.chain([shape.cells().to_string()]);
    let blank = blanks.find(|it| it.parse().is_ok_and(begins_with_board));
    let blank = blank.filter(|_| !begins_with_board(own.blank))?;
    // It goes into a command line.
    Some(if blank.chars().all(char::is_alphanumeric) { blank } else { format!("'{blank}'") })
}
