//! Moves that come below their board.

use super::{TextReader, finished};
use crate::{
    Notation,
    cli::input::{
        lines,
        record::{Record, Step},
    },
    spelling::answer::{Instruction, claims_unsolvable, instructions},
};

pub(super) fn without_comment(moves: &[u8]) -> &[u8] {
    moves
        .windows(2)
        .position(|pair| pair[0].is_ascii_whitespace() && pair[1] == b'#')
        .map_or(moves, |end| &moves[..end])
}

fn is_list_item(line: &[u8], label: usize) -> bool {
    let rest = line.trim_ascii_start().strip_prefix(label.to_string().as_bytes());
    matches!(rest, Some([b'.' | b')' | b':', b' ', ..]))
}

impl TextReader {
    /// Adds the line that follows the first `len` bytes of `text` as the record's moves, if it has
    /// moves. A numbered list can have a line for each.
    pub(super) fn with_moves_below<'a>(
        &self,
        notation: Notation,
        record: Record<'a>,
        len: usize,
        text: &'a [u8],
        is_last: bool,
    ) -> Step<'a> {
        let (mut end, mut moves) = (len, record.moves);
        for label in 1.. {
            let Some(line) = lines::first(&text[end..], is_last) else {
                if is_last {
                    break;
                }
                return Step::Incomplete;
            };
            let is_item = is_list_item(line.text, label);
            if !(if label == 1 { self.is_moves(notation, line.text) } else { is_item }) {
                break;
            }
            (moves, end) = (without_comment(&text[len..end + line.text.len()]), end + line.len);
            if !is_item {
                break;
            }
        }
        finished(end, Ok(Record { moves, ..record }))
    }

    /// Whether a line begins with a move, and not with the next record, even a mistyped one.
    fn is_moves(&self, notation: Notation, line: &[u8]) -> bool {
        let begins_with_move = match instructions(line, notation).next() {
            // Only a board has a blank, or as many tiles in one word.
            Some(Instruction::Slide(_)) => {
                let is_tile = |instruction| matches!(instruction, Instruction::Slide(tile) if (1..self.size().cells()).contains(&tile));
                instructions(without_comment(line), notation).all(is_tile)
            }
            first => matches!(first, Some(Instruction::Go(..))),
        };
        (begins_with_move || claims_unsolvable(line)) && self.parse(line).is_err()
    }
}
