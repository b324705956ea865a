//! Zips a batch and its columns of answers into rows. Every format is the same loop with other joints:
//!
//! ```text
//! own fields   joint           answer   joint
//! {"id":7      ,"distance":    19       }⏎
//! 7,425730168  ,               19       ⏎
//! ```

use std::array;

use super::{
    Column,
    buffer::{Buffer, Pen, SHORT},
};
use crate::{
    Pairs, Size,
    board::{MAX_COMPACT_CELLS, Tiles},
    cli::input::{Fields, OwnFields},
};

/// Fixed text, padded so that it is quick to copy.
struct Piece {
    padded: Vec<u8>,
    len: usize,
}

impl Piece {
    fn new(mut text: Vec<u8>) -> Self {
        let len = text.len();
        text.resize(len.max(SHORT), 0);
        Self { padded: text, len }
    }

    #[inline(always)]
    fn write(&self, pen: &mut Pen) {
        pen.put(&self.padded, self.len);
    }
}

/// The fixed text of a row.
pub(super) struct Joints {
    /// What goes before each answer, and what an empty one becomes.
    fields: Vec<(Piece, &'static [u8])>,
    end: Piece,
}

/// What stands for the fields of records that have none.
pub(super) struct StandIn<'a> {
    pub pairs: &'a Pairs<'a>,
    /// What goes before the start, before the goal, and after it.
    pub around: [&'static str; 3],
    /// Each record's moves as a field, if it has any.
    pub moves: Fields,
}

impl Joints {
    /// `pieces` go before each answer, and then end the row.
    pub fn new(mut pieces: Vec<Vec<u8>>, nulls: impl Iterator<Item = &'static [u8]>) -> Self {
        let end = Piece::new(pieces.pop().unwrap_or_default());
        Self { fields: pieces.into_iter().map(Piece::new).zip(nulls).collect(), end }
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
                        pen.put(spelt.get(row), spelt.get(row).len());
                    },
                );
            }
            (OwnFields::None, Some(StandIn { pairs, around, moves })) => {
                let boards = BoardWriter::new(pairs.size(), around);
                let len = rows * boards.most() + moves.iter().map(<[u8]>::len).sum::<usize>();
                self.zip(
                    out,
                    rows,
                    columns,
                    len,
                    #[inline(always)]
                    |pen, row| {
                        boards.write(pen, pairs.tiles(row));
                        if moves.len() > 0 {
                            pen.put(moves.get(row), moves.get(row).len());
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
        let fixed: usize = self.fields.iter().map(|(joint, null)| joint.len + null.len()).sum();
        let answers: usize = columns.iter().map(|column| column.lines().bytes().len()).sum();
        let mut unread: Vec<&[u8]> = columns.iter().map(|column| column.lines().padded()).collect();
        let most = lead_len + answers + rows * (fixed + self.end.len);
        out.append(
            most,
            #[inline(always)]
            |pen| {
                for row in 0..rows {
                    lead(pen, row);
                    for ((joint, null), lines) in self.fields.iter().zip(&mut unread) {
                        joint.write(pen);
                        match first_line_len(lines) {
                            0 => {
                                pen.put(null, null.len());
                                *lines = &lines[1..];
                            }
                            len => {
                                pen.put(lines, len);
                                *lines = &lines[len + 1..];
                            }
                        }
                    }
                    self.end.write(pen);
                }
            },
        );
    }
}

/// Writes a start and its goal, with their rows shown.
struct BoardWriter {
    size: Size,
    around: [Piece; 3],
    /// Where each tile is one digit: for each cell, a 0 and the separator after it.
    zeros: [u16; 16],
}

impl BoardWriter {
    fn new(size: Size, around: [&'static str; 3]) -> Self {
        let separator =
            |cell: usize| if (cell + 1).is_multiple_of(size.cols()) { b'/' } else { b' ' };
        let zeros = array::from_fn(|cell| u16::from_le_bytes([b'0', separator(cell)]));
        Self { size, around: around.map(|text| Piece::new(text.into())), zeros }
    }

    fn most(&self) -> usize {
        2 * Tiles::MAX_TEXT + self.around.iter().map(|piece| piece.len).sum::<usize>()
    }

    #[inline(always)]
    fn write(&self, pen: &mut Pen, [start, goal]: [Tiles; 2]) {
        self.around[0].write(pen);
        self.write_board(pen, start);
        self.around[1].write(pen);
        self.write_board(pen, goal);
        self.around[2].write(pen);
    }

    #[inline(always)]
    fn write_board(&self, pen: &mut Pen, tiles: Tiles) {
        if self.size.cells() > MAX_COMPACT_CELLS {
            return pen.put_with(|room| tiles.write(self.size, true, room));
        }
        pen.put_with(|room: &mut [u8; 32]| {
            let cells = room.as_chunks_mut().0.iter_mut().zip(tiles.0.to_le_bytes());
            for ((text, tile), zero) in cells.zip(self.zeros) {
                *text = (zero | u16::from(tile)).to_le_bytes();
            }
            2 * self.size.cells() - 1
        });
    }
}

/// Most lines end within a word, which spares the call.
#[inline(always)]
fn first_line_len(lines: &[u8]) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    if let Some(&word) = lines.first_chunk() {
        let others = u64::from_le_bytes(word) ^ (ONES * u64::from(b'\n'));
        // Subtracting 1 sets the top bit of the first byte that is 0, and of none before it.
        let ends = others.wrapping_sub(ONES) & !others & (ONES << 7);
        if ends != 0 {
            return ends.trailing_zeros() as usize / 8;
        }
    }
    memchr::memchr(b'\n', lines).expect("each value ends its line")
}
