//! The shortcut: a quicker way to fill a batch, for records that look like one already read.
//!
//! A [`Shortcut`] is a record cut into pieces. Squeezing out the pieces whose length varies leaves lines
//! of one width, which the library validates and answers in place:
//!
//! ```text
//! 1807,425730168,"Ann, B."⏎      Free Fixed Free Fixed
//! ,425730168,⏎                   the line that the library gets
//! ```
//!
//! The shortcut decides nothing. It is learnt from the general reader and tried against it
//! before use, and a record that does not fit goes back to that reader.

mod learn;
mod pace;
mod runs;
#[cfg(test)]
mod tests;

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use self::runs::Run;
pub use self::{learn::Example, pace::Pace};
use super::{
    batch::{Batch, Ends, Moves, OwnFields, Renamed},
    cursor::MAX_RECORD_LEN,
};
use crate::{Pairs, Template};

/// The bytes that one step scans or copies.
const STEP: usize = 32;

/// The most bytes of a board with two-digit tiles, so that each has a bit in a word.
const MAX_WIDE_LEN: usize = 64;

pub struct Shortcut {
    /// The fixed bytes that a record begins with. The template knows all fixed bytes.
    lead: usize,
    /// Each with the number of fixed bytes after it. The last has the next record's lead too, so that
    /// one copy takes both.
    pieces: Vec<(Piece, usize)>,
    template: Template,
    /// The bytes of a squeezed line.
    line_len: usize,
    /// The lines of input that a record takes, with any that are skipped before it.
    pub lines: u64,
    /// Those that are skipped.
    lines_before: u64,
    /// A header that would fit, if it came again.
    header: Option<Vec<u8>>,
    echo: Echo,
}

/// How the output repeats a record.
#[derive(Clone, Default)]
pub struct Echo {
    /// The bytes at its end that are left out, or `None` if it is not repeated.
    pub cut: Option<usize>,
    /// Whether only UTF-8 may be repeated.
    pub needs_utf8: bool,
    pub renamed: Renamed,
}

#[derive(Clone, Copy)]
enum Piece {
    /// This many bytes that hold a 12-cell board. Its tiles 10 and 11 lose their first digit.
    Wide(usize),
    /// Text that changes nothing.
    Free(Run),
    /// The moves, which begin this many bytes before the run.
    Moves(Run, usize),
}

/// The records at the start of a text that may fit a shortcut. Only the library can tell for sure.
#[derive(Default)]
pub struct Squeezed {
    lines: Vec<u8>,
    /// Where each record ends in the text.
    ends: Vec<u32>,
    moves: Vec<Range<u32>>,
}

impl Shortcut {
    /// The bytes of every record, if they all have as many.
    pub fn width(&self) -> Option<usize> {
        let len = |&(piece, fixed): &(Piece, usize)| match piece {
            Piece::Wide(len) => Some(len + fixed),
            Piece::Free(_) | Piece::Moves(..) => None,
        };
        if self.pieces.is_empty() { Some(self.lead) } else { self.pieces.iter().map(len).sum() }
    }

    /// The bytes past a record that squeezing it may read or write.
    fn slack(&self) -> usize {
        self.lead + MAX_WIDE_LEN + STEP
    }

    /// The line of a batch's record, counted from the batch's first.
    pub fn line_of(&self, row: usize) -> u64 {
        row as u64 * self.lines + self.lines_before
    }

    /// Up to `limit` records at the start of `text`, and where they end.
    pub fn read<'a>(
        &'a self,
        text: &'a [u8],
        limit: usize,
        into: &'a mut Squeezed,
    ) -> (Batch<'a>, Ends<'a>) {
        let Echo { cut, needs_utf8, ref renamed } = self.echo;
        into.ends.clear();
        into.moves.clear();
        let (lines, ends) = if self.pieces.is_empty() {
            (&text[..text.len().min(limit * self.lead)], Ends::Every(self.lead))
        } else {
            let text = &text[..text.len().min(MAX_RECORD_LEN)];
            let room = text.len().min(limit * self.line_len) + self.slack();
            into.lines.resize(room.max(into.lines.len()), 0);
            // The usual records vary in one place, and a loop for just that keeps all in registers.
            let lead = self.lead;
            dispatch!(Level::baseline(), simd => match self.pieces[..] {
                [id @ (Piece::Free(Run::Field(_)), _)] => squeeze(simd, lead, &[id], text, limit, into),
                [id @ (Piece::Free(Run::Whole), _)] => squeeze(simd, lead, &[id], text, limit, into),
                [moves @ (Piece::Moves(Run::Letters, _), _)] => squeeze(simd, lead, &[moves], text, limit, into),
                _ => squeeze(simd, lead, &self.pieces, text, limit, into),
            });
            let taken = &text[..into.ends.last().map_or(0, |&end| end as usize)];
            if needs_utf8 && let Err(error) = str::from_utf8(taken) {
                into.ends.retain(|&end| end as usize <= error.valid_up_to());
            }
            if let Some(at) = self.header.as_ref().and_then(|it| memchr::memmem::find(taken, it)) {
                into.ends.retain(|&end| end as usize <= at);
            }
            (&into.lines[..into.ends.len() * self.line_len], Ends::Listed(&into.ends))
        };
        let batch = Batch {
            pairs: Pairs::in_lines(&self.template, lines),
            moves: Moves { text, spans: &into.moves },
            own_fields: cut.map_or(OwnFields::None, |cut| OwnFields::InPlace { text, ends, cut }),
            renamed,
        };
        (batch, ends)
    }
}

/// Stops at a record that plainly does not fit, and a few bytes before the text ends.
#[inline(always)]
fn squeeze<S: Simd>(
    simd: S,
    lead: usize,
    pieces: &[(Piece, usize)],
    text: &[u8],
    limit: usize,
    into: &mut Squeezed,
) -> Option<()> {
    let Squeezed { lines, ends, moves } = into;
    copy(text, lines, lead)?;
    let (mut rest, mut room) = (&text[lead..], &mut lines[lead..]);
    for _ in 0..limit {
        for &(piece, fixed) in pieces {
            let len = match piece {
                Piece::Wide(len) => {
                    narrow(simd, rest, room, len)?;
                    room = &mut room[len - 2..];
                    len
                }
                Piece::Free(run) => run.scan(simd, rest)?.0,
                Piece::Moves(run, before) => {
                    let (len, quotes) = run.scan(simd, rest)?;
                    // Empty moves may lie elsewhere, and a reader may mend text that is not UTF-8.
                    let is_ascii = matches!(run, Run::Letters) || rest[..len].is_ascii();
                    if len == 2 * quotes || !is_ascii {
                        return None;
                    }
                    let read = text.len() - rest.len();
                    moves.push((read + quotes - before) as u32..(read + len - quotes) as u32);
                    len
                }
            };
            rest = rest.get(len..)?;
            copy(rest, room, fixed)?;
            (rest, room) = (&rest[fixed..], &mut room[fixed..]);
        }
        let end = text.len() - rest.len() - lead;
        if text[end - 1] != b'\n' {
            break;
        }
        ends.push(end as u32);
    }
    Some(())
}

/// Copies `len` bytes, and up to a step more.
#[inline(always)]
fn copy(from: &[u8], to: &mut [u8], len: usize) -> Option<()> {
    if len <= STEP {
        *to.first_chunk_mut::<STEP>()? = *from.first_chunk()?;
    } else if len <= 2 * STEP {
        *to.first_chunk_mut::<{ 2 * STEP }>()? = *from.first_chunk()?;
    } else {
        to.get_mut(..len)?.copy_from_slice(from.get(..len)?);
    }
    Some(())
}

/// Copies `len` bytes with one 10 and one 11 among them, and gives each of those a single byte.
#[inline(always)]
fn narrow<S: Simd>(simd: S, from: &[u8], to: &mut [u8], len: usize) -> Option<()> {
    let mut tens = 0_u64;
    for at in (0..len).step_by(16) {
        let first = runs::load(simd, from, at)?;
        let second = runs::load(simd, from, at + 1)?;
        tens |= (first.simd_eq(b'1') & (second | 1).simd_eq(b'1')).to_bitmask() << at;
    }
    tens &= (1 << (len - 1)) - 1;
    let later = tens & tens.wrapping_sub(1);
    let [first, second] = [tens, later].map(|tens| tens.trailing_zeros() as usize);
    if !later.is_power_of_two() || second == first + 1 {
        return None;
    }
    // Each copy covers all that is left, so that no length depends on where the tiles are.
    copy(from, to, len)?;
    copy(&from[first + 1..], &mut to[first..], len)?;
    copy(&from[second + 1..], &mut to[second - 1..], len)?;
    to[first] = from[first + 1] + 10;
    to[second - 1] = from[second + 1] + 10;
    Some(())
}
