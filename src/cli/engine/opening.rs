//! Reads as far as the first record, which settles the dialect.

use super::{pass::Complaint, sequencer::Publisher};
use crate::cli::{
    console::Console,
    failure::{Failure, Message, excerpt},
    input::{Block, Detection, Dialect, Found, Options, Source, detect, lines},
};

pub struct Opening {
    pub dialect: Dialect,
    /// What has been read from the first record on.
    pub text: Vec<u8>,
    /// Whether the text before that ends in a CR.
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
    let mut text = Vec::new();
    let mut has_text = false;
    loop {
        source.fill(block).map_err(|error| Failure::of_input(&source.name, &error))?;
        text.extend_from_slice(block.text());
        has_text = has_text || block.text().iter().any(u8::is_ascii_alphanumeric);
        let detection = detect(&text, block.is_last, options);
        match detection.map_err(|problem| publisher.locate(Complaint::new(problem, &text, 0)))? {
            Detection::Pending { skipped } => {
                // A final CR stays, since its LF may be still to come.
                let skipped = skipped - usize::from(skipped == text.len() && text.ends_with(b"\r"));
                publisher.line += lines::count(&text[..skipped]);
                text.drain(..skipped);
            }
            Detection::Nothing if has_text => {
                return Err(
                    Message::new(format!("{} has comments, but no board", source.name)).into()
                );
            }
            Detection::Nothing => return Ok(None),
            Detection::Found(found) => {
                let Found { dialect, start, titles } = *found;
                for title in titles {
                    let (line, shown) = (
                        publisher.line + lines::count(&text[..title]),
                        lines::rest_of_line(&text[title..]),
                    );
                    console.note(format_args!(
                        "{}, line {line}: skipped as a title: {}",
                        source.name,
                        excerpt(shown)
                    ));
                }
                publisher.line += lines::count(&text[..start]);
                let after_return = text[..start].ends_with(b"\r");
                return Ok(Some(Opening { dialect, text: text.split_off(start), after_return }));
            }
        }
    }
}
