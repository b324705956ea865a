//! Zips a batch and its columns of answers into rows. Every format is the same loop with other joints:
//!
//! ```text
//! own fields   joint           answer   joint
//! {"id":7      ,"distance":    19       }⏎
//! 7,425730168  ,               19       ⏎
//! ```

use std::array;

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

use super::{
    Column,
    buffer::{Buffer, Pen},
};
use crate::{
    Pairs, Size,
    board::{MAX_COMPACT_CELLS, Tiles},
    cli::input::{Fields, OwnFields},
};

/// Fixed text, which is quick to copy unless it is long.
#[derive(Clone, Copy)]
struct Piece<'a, const N: usize = 16> {
    head: [u8; N],
    text: &'a [u8],
}

impl<'a, const N: usize> Piece<'a, N> {
    /// Inlined, it would leave the head in separate bytes.
    #[inline(never)]
    fn new(text: &'a [u8]) -> Self {
        Self { head: array::from_fn(|at| text.get(at).copied().unwrap_or(0)), text }
    }

    #[inline(always)]
    fn write(&self, pen: &mut Pen) {
        if self.text.len() <= N {
            pen.put_fixed(&self.head, self.text.len());
        } else {
            pen.put_all(self.text);
        }
    }
}

/// The fixed text of a row.
pub(super) struct Joints {
    /// What goes before each answer, and what an empty one becomes.
    fields: Vec<(Vec<u8>, &'static [u8])>,
    end: Vec<u8>,
}

/// What stands for the fields of records that have none.
pub(super) struct StandIn<'a> {
    pub pairs: Pairs<'a>,
    /// What goes before the start, before the goal, and after it.
    pub around: [&'static str; 3],
    /// Each record's moves as a field, if it has any.
    pub moves: Fields,
}

impl Joints {
    /// `pieces` go before each answer, and then end the row.
    pub fn new(mut pieces: Vec<Vec<u8>>, nulls: impl Iterator<Item = &'static [u8]>) -> Self {
        let end = pieces.pop().unwrap_or_default();
        Self { fields: pieces.into_iter().zip(nulls).collect(), end }
    }

    /// Writes this many rows, whose answers are the lines of `columns`.
    pub fn write(
        &self,
        out: &mut Buffer,
        (own_fields, stand_in): (OwnFields, Option<StandIn>),
        rows: usize,
        columns: &[Column],
    ) {
        match (own_fields, stand_in) {
            (OwnFields::InPlace { text, ends, cut }, _) => {
                let mut start = 0;
                self.zip(
                    out,
                    rows,
                    columns,
                    ends.after(rows),
                    #[inline(always)]
                    |pen, row| {
                        let end = ends.after(row + 1);
                        pen.put(&text[start..], end - cut - start);
                        start = end;
                    },
                );
            }
            (OwnFields::Spelt(spelt), _) => {
                let len = spelt.iter().map(<[u8]>::len).sum();
                self.zip(
                    out,
                    rows,
                    columns,
                    len,
                    #[inline(always)]
                    |pen, row| {
                        pen.put_all(spelt.get(row));
                    },
                );
            }
            (OwnFields::None, Some(StandIn { pairs, around, moves })) => {
                let ([starts, goals], boards) = (pairs.all_tiles(), BoardWriter::new(pairs.size()));
                let [before, between, after] = around.map(str::as_bytes);
                // The text after a start is the same in every row, unless each has its own goal.
                let mut tail = Buffer::default();
                tail.append(BoardWriter::MAX_LEN + between.len() + after.len(), |pen| {
                    pen.put_all(between);
                    if let [goal] = &goals[..] {
                        boards.write(pen, goal);
                        pen.put_all(after);
                    }
                });
                let (own_goals, tail) = (goals.len() > 1, Piece::<32>::new(tail.bytes()));
                let [before, after] = [before, after].map(Piece::<16>::new);
                let row_len = 2 * BoardWriter::MAX_LEN + around.concat().len();
                let len = rows * row_len + moves.iter().map(<[u8]>::len).sum::<usize>();
                self.zip(
                    out,
                    rows,
                    columns,
                    len,
                    #[inline(always)]
                    |pen, row| {
                        before.write(pen);
                        boards.write(pen, &starts[row]);
                        tail.write(pen);
                        if own_goals {
                            boards.write(pen, &goals[row]);
                            after.write(pen);
                        }
                        if moves.len() > 0 {
                            pen.put_all(moves.get(row));
                        }
                    },
                );
            }
            (OwnFields::None, None) => self.zip(out, rows, columns, 0, |_, _| {}),
        }
    }

    /// `lead` writes what comes first in each row, which is at most `lead_len` bytes in all.
    #[inline(always)]
    fn zip(
        &self,
        out: &mut Buffer,
        rows: usize,
        columns: &[Column],
        lead_len: usize,
        mut lead: impl FnMut(&mut Pen, usize),
    ) {
        let fixed: usize = self.fields.iter().map(|(joint, null)| joint.len() + null.len()).sum();
        let answers: usize = columns.iter().map(|column| column.lines().bytes().len()).sum();
        let most = lead_len + answers + rows * (fixed + self.end.len());
        let mut fields: Vec<_> = (self.fields.iter().zip(columns))
            .map(|((joint, null), column)| Unread {
                joint: Piece::new(joint),
                null,
                lines: column.lines().padded(),
            })
            .collect();
        let end = Piece::<16>::new(&self.end);
        out.append(
            most,
            #[inline(always)]
            |pen| match fields[..] {
                // A lone field stays in registers.
                [only] => write_rows(pen, rows, &mut lead, &mut [only], end),
                _ => write_rows(pen, rows, &mut lead, &mut fields, end),
            },
        );
    }
}

#[inline(always)]
fn write_rows(
    pen: &mut Pen,
    rows: usize,
    lead: &mut impl FnMut(&mut Pen, usize),
    fields: &mut [Unread],
    end: Piece,
) {
    for row in 0..rows {
        lead(pen, row);
        for field in &mut *fields {
            field.write_next(pen);
        }
        end.write(pen);
    }
}

/// A field, and its answers that are yet to be written.
#[derive(Clone, Copy)]
struct Unread<'a> {
    joint: Piece<'a>,
    null: &'a [u8],
    lines: &'a [u8],
}

impl Unread<'_> {
    #[inline(always)]
    fn write_next(&mut self, pen: &mut Pen) {
        self.joint.write(pen);
        // Most lines end within a word, which spares the calls.
        let len = match self.lines.first_chunk().map(|word| (word, first_line_len(*word))) {
            Some((word, len @ 1..8)) => {
                pen.put_fixed(word, len);
                len
            }
            _ => {
                let len = memchr::memchr(b'\n', self.lines).expect("each value ends its line");
                pen.put_all(if len == 0 { self.null } else { &self.lines[..len] });
                len
            }
        };
        self.lines = &self.lines[len + 1..];
    }
}

/// Gives 8 if no line ends in the word.
#[inline(always)]
fn first_line_len(word: [u8; 8]) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let others = u64::from_le_bytes(word) ^ (ONES * u64::from(b'\n'));
    // Subtracting 1 sets the top bit of the first byte that is 0, and of none before it.
    (others.wrapping_sub(ONES) & !others & (ONES << 7)).trailing_zeros() as usize / 8
}

/// Writes boards with their rows shown.
struct BoardWriter {
    size: Size,
    /// What follows each cell.
    separators: [u8; 16],
}

impl BoardWriter {
    const MAX_LEN: usize = Tiles::MAX_TEXT;

    fn new(size: Size) -> Self {
        let ends_row = |cell: usize| (cell + 1).is_multiple_of(size.cols());
        Self { size, separators: array::from_fn(|cell| if ends_row(cell) { b'/' } else { b' ' }) }
    }

    #[inline(always)]
    fn write(&self, pen: &mut Pen, tiles: &[u8; 16]) {
        if self.size.cells() > MAX_COMPACT_CELLS {
            return pen.put_with(|room| self.write_wide(tiles, room));
        }
        pen.put_with(|room: &mut [u8; 32]| {
            dispatch!(Level::baseline(), simd => {
                let digits = u8x16::simd_from(simd, *tiles) | b'0';
                let (low, high) = digits.interleave(u8x16::simd_from(simd, self.separators));
                low.store_slice(&mut room[..16]);
                high.store_slice(&mut room[16..]);
            });
            2 * self.size.cells() - 1
        });
    }

    /// Where tiles have one digit or two.
    #[inline(never)]
    fn write_wide(&self, tiles: &[u8; 16], room: &mut [u8; Self::MAX_LEN]) -> usize {
        Tiles(u128::from_le_bytes(*tiles)).write(self.size, room)
    }
}
