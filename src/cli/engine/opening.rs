//! Reads as far as the first record, which settles the dialect.

use super::publisher::{Complaint, Publisher};
use crate::cli::{
    console::Console,
    failure::{Failure, Message, excerpt},
    input::{Block, Detector, Dialect, Lead, Options, Source, lines},
};

const MAX_TITLES: usize = 100;

pub struct Opening {
    pub dialect: Dialect,
    /// What has been read from the first record on.
    pub text: Vec<u8>,
    /// Whether the text before that ends in a CR, whose LF may be still to come.
    pub after_return: bool,
}

/// Gives `None` for an empty input. `block` is left holding the last block read.
pub fn open(
    source: &Source,
    block: &mut Block,
    options: &Options,
    publisher: &mut Publisher,
    console: &Console,
) -> Result<Option<Opening>, Failure> {
    let mut detector = Detector::new(options);
    let (mut text, mut at, mut after_return) = (Vec::new(), 0, false);
    let (mut notes, mut no_board) = (Vec::new(), None);
    while notes.len() <= MAX_TITLES && (at < text.len() || !block.is_last) {
        if at < text.len() && std::mem::take(&mut after_return) && text[at] == b'\n' {
            at += 1;
            continue;
        }
        let rest = &text[at..];
        let lead = detector
            .next(rest, block.is_last)
            .map_err(|problem| publisher.locate(Complaint::new(problem, rest, 0)))?;
        let len = match lead {
            Lead::Incomplete => {
                source.fill(block).map_err(|error| Failure::of_input(&source.name, &error))?;
                (text, at) = ([rest, block.text()].concat(), 0);
                continue;
            }
            Lead::Title(len) => {
                notes.push(format!(
                    "{}: skipped as a title: {}",
                    publisher.position(),
                    excerpt(lines::rest_of_line(rest))
                ));
                len
            }
            Lead::Skip(len) | Lead::Records(_, len) => len,
        };
        let passed = &rest[..len];
        if no_board.is_none()
            && passed.iter().any(|byte| !byte.is_ascii_whitespace() && !byte.is_ascii_punctuation())
        {
            no_board =
                Some(publisher.locate(Complaint::new(found_no_board(options).into(), passed, 0)));
        }
        publisher.pass_lines(lines::count(passed));
        (at, after_return) = (at + len, passed.ends_with(b"\r"));
        if let Lead::Records(dialect, _) = lead {
            notes.iter().chain(dialect.caveat()).for_each(|note| console.note(note));
            return Ok(Some(Opening { dialect: *dialect, text: text.split_off(at), after_return }));
        }
    }
    no_board.map_or(Ok(None), |message| Err(message.into()))
}

fn found_no_board(options: &Options) -> Message {
    let help =
        "a board looks like 123456780 or 1 2 3/4 5 6/7 8 0; for other sizes, use --size ROWSxCOLS";
    Message::new(format!("found no board of size {} here or further on", options.flat_size()))
        .help(help)
}
