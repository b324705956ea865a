//! Finds out whether the input is JSON, and which of its fields hold what.

use super::halt::{Halt, PATIENCE};
use crate::cli::{
    failure::Message,
    input::{
        columns::choose,
        dialect::Dialect,
        json::{Framing, MAX_DEPTH, Members, Piece, object_len, too_deep},
        lines,
        options::Options,
        record::Problem,
    },
};

/// The dialect of the JSON that `text` begins with, if it does.
///
/// The columns come from the first object, or under `--keep-going` from the first good one.
pub fn dialect(text: &[u8], is_last: bool, options: &Options) -> Result<Option<Dialect>, Halt> {
    let Some(framing) = framing(text, is_last)? else { return Ok(None) };
    let no_board = || {
        let help = "name the field with --start-col, or the size with --size";
        Problem::from(
            Message::new(format!("no field holds a {} board", options.flat_size())).help(help),
        )
    };
    let (mut members, mut at, mut first_problem) = (Members::default(), 0, None);
    let mut objects_left = if options.keep_going { PATIENCE } else { 1 };
    while objects_left > 0 && (at < text.len() || !is_last) {
        at += match framing.next(&text[at..], is_last).map_err(|problem| problem.later_by(at))? {
            Piece::Incomplete | Piece::Skip(0) => return Err(Halt::NeedMore { from: at }),
            Piece::Skip(len) => len,
            Piece::Object { len, raw } => {
                let here = |problem: Problem| problem.within(len).later_by(at);
                let problem = members.parse(raw).err();
                if let Some(columns) = choose(&members.names, &members.values, options)
                    .map_err(|message| here(message.into()))?
                {
                    return Ok(Some(Dialect::Json(framing, columns)));
                }
                first_problem.get_or_insert(here(problem.unwrap_or_else(no_board)));
                objects_left -= 1;
                len
            }
        };
    }
    Err(first_problem.unwrap_or_else(no_board).into())
}

/// `{1, 2, 3}` and `[1, 2, 3]` are boards in plain text.
fn framing(text: &[u8], is_last: bool) -> Result<Option<Framing>, Halt> {
    let text = &text[text.iter().take_while(|byte| b" \t".contains(byte)).count()..];
    let next_mark = text.get(1..).and_then(|rest| rest.trim_ascii_start().first());
    Ok(match (text.first(), next_mark) {
        (Some(b'[' | b'{'), None) if !is_last => return Err(Halt::NEED_MORE),
        (Some(b'['), Some(b'{')) => Some(Framing::Array),
        (Some(b'{'), Some(b'"' | b'}')) => {
            let line = lines::first(text, is_last).ok_or(Halt::NEED_MORE)?.text;
            let goes_on = matches!(line.trim_ascii_end().last(), Some(b'{' | b'[' | b','));
            Some(if object_len(line)?.is_none() && goes_on {
                Framing::Sequence
            } else {
                Framing::Lines
            })
        }
        _ => None,
    })
}

/// Follows the nesting through a line that has only brackets, so that it cannot go on for ever.
pub fn depth_after(depth: usize, line: &[u8]) -> Result<usize, Problem> {
    let count = |marks: &[u8]| line.iter().filter(|byte| marks.contains(byte)).count();
    Some((depth + count(b"[{")).saturating_sub(count(b"]}")))
        .filter(|&depth| depth <= MAX_DEPTH)
        .ok_or_else(too_deep)
}
