//! One field of a batch's answers, as text.

use std::fmt::{self, Display, Write};

use super::buffer::{Buffer, Pen};
use crate::{
    UNREACHABLE,
    paths::{Alphabet, PackedMoves},
};

/// A line for each answer.
#[derive(Clone)]
pub struct Column {
    lines: Buffer,
    len: usize,
    /// Whether the format is text, which has no way to leave a value out.
    is_text: bool,
    /// Whether the value is left out. Only a lone record's can be.
    is_null: bool,
}

/// A line of up to 15 bytes, padded so that copying it takes one store.
#[derive(Clone, Copy)]
pub struct ShortLine {
    bytes: [u8; 16],
    len: usize,
}

impl ShortLine {
    pub fn new(value: impl Display) -> Self {
        let line = format!("{value}\n");
        let mut bytes = [0; 16];
        bytes[..line.len()].copy_from_slice(line.as_bytes());
        Self { bytes, len: line.len() }
    }
}

impl Column {
    pub const UNSOLVABLE: &str = "unsolvable";

    pub(super) fn new(is_text: bool) -> Self {
        Self { lines: Buffer::default(), len: 0, is_text, is_null: false }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        self.lines.clear();
        (self.len, self.is_null) = (0, false);
    }

    /// Trades the lines for other text, which later lines are added to. It keeps its count.
    pub fn swap_text(&mut self, text: &mut Buffer) {
        std::mem::swap(&mut self.lines, text);
    }

    pub(super) fn lines(&self) -> &Buffer {
        &self.lines
    }

    /// The value of a lone record, unless it is left out.
    pub(super) fn only_value(&self) -> Option<&[u8]> {
        self.lines.bytes().strip_suffix(b"\n").filter(|_| !self.is_null)
    }

    pub fn push(&mut self, value: impl Display) {
        writeln!(self, "{value}").expect("a column takes any text");
        self.len += 1;
    }

    /// Says that a lone record's value is not known.
    pub fn push_unknown(&mut self) {
        self.push(if self.is_text { "unknown" } else { "" });
        self.is_null = !self.is_text;
    }

    /// A distance between these bounds, or -1 if unreachable. Only text can show a range.
    #[inline]
    pub fn push_bounds(&mut self, bounds: Option<(u32, u32)>) {
        match bounds {
            None => self.push_distance(None),
            Some((lower, upper)) if lower == upper => self.push_number(lower as usize),
            Some((lower, upper)) if self.is_text => self.push(format_args!("{lower}..{upper}")),
            Some(_) => self.push(""),
        }
    }

    #[inline]
    pub fn push_bytes(&mut self, value: impl ExactSizeIterator<Item = u8>) {
        self.lines.append(value.len() + 1, |pen| {
            value.chain([b'\n']).for_each(|byte| pen.put_fixed(&[byte], 1));
        });
        self.len += 1;
    }

    #[inline]
    pub fn push_number(&mut self, number: usize) {
        match u8::try_from(number) {
            Ok(small) if small != UNREACHABLE => self.push_distance(Some(small)),
            _ => self.push(number),
        }
    }

    /// -1 if unreachable.
    #[inline]
    pub fn push_distance(&mut self, distance: Option<u8>) {
        self.lines.append(4, |pen| put_distance(pen, distance.unwrap_or(UNREACHABLE)));
        self.len += 1;
    }

    #[inline]
    pub fn push_short_lines<'a>(&mut self, lines: impl ExactSizeIterator<Item = &'a ShortLine>) {
        self.len += lines.len();
        self.lines.append(16 * lines.len(), |pen| {
            lines.for_each(|line| pen.put_fixed(&line.bytes, line.len));
        });
    }

    /// Solutions in the blank's letters.
    pub fn push_packed(&mut self, solutions: &[PackedMoves]) {
        static LETTERS: Alphabet<u8> = Alphabet::new(*b"udlr");
        let unsolvable = ShortLine::new(Self::UNSOLVABLE);
        self.lines.append((PackedMoves::MAX + 1) * solutions.len(), |pen| {
            for moves in solutions {
                match moves.len() {
                    None => pen.put_fixed(&unsolvable.bytes, unsolvable.len),
                    Some(len) => pen.put_with(|line| {
                        moves.unpack(&LETTERS, line);
                        line[len] = b'\n';
                        len + 1
                    }),
                }
            }
        });
        self.len += solutions.len();
    }

    /// As [`Column::push_distance`] for each, in half the time.
    pub fn push_distances(&mut self, distances: &[u8]) {
        self.lines.append(4 * distances.len(), |pen| {
            for group in distances.chunks(GROUP) {
                if put_even_lines(pen, group).is_none() {
                    group.iter().for_each(|&distance| put_distance(pen, distance));
                }
            }
        });
        self.len += distances.len();
    }
}

impl Write for Column {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.lines.append(text.len(), |pen| match *text.as_bytes() {
            // Most text comes a letter at a time, and that needs no call to copy it.
            [only] => pen.put_fixed(&[only], 1),
            ref bytes => pen.put_all(bytes),
        });
        Ok(())
    }
}

/// The line for each distance, padded to four bytes, and its length.
const DISTANCES: [([u8; 4], u32); 256] = {
    let mut lines = [(*b"-1\n\0", 3); 256];
    let mut distance = 0;
    while distance < UNREACHABLE {
        let [hundreds, tens, ones] =
            [b'0' + distance / 100, b'0' + distance / 10 % 10, b'0' + distance % 10];
        lines[distance as usize] = match distance {
            0..10 => ([ones, b'\n', 0, 0], 2),
            10..100 => ([tens, ones, b'\n', 0], 3),
            _ => ([hundreds, tens, ones, b'\n'], 4),
        };
        distance += 1;
    }
    lines
};

/// The distances that [`put_even_lines`] takes at once.
const GROUP: usize = 16;

/// Nearly all distances have two characters, and then no line waits for another's length.
#[inline(always)]
fn put_even_lines(pen: &mut Pen, distances: &[u8]) -> Option<()> {
    let distances: &[u8; GROUP] = distances.try_into().ok()?;
    let is_even = |distance| (10..100).contains(&distance) | (distance == UNREACHABLE);
    distances.iter().fold(true, |all, &distance| all & is_even(distance)).then(|| {
        pen.put_with(|text: &mut [u8; 4 * GROUP]| {
            for (line, &distance) in distances.iter().enumerate() {
                text[3 * line..][..4].copy_from_slice(&DISTANCES[usize::from(distance)].0);
            }
            3 * GROUP
        });
    })
}

#[inline(always)]
fn put_distance(pen: &mut Pen, distance: u8) {
    let (line, len) = &DISTANCES[usize::from(distance)];
    pen.put_fixed(line, *len as usize);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_distance_is_written_right_among_any_others() {
        for (usual, odd) in [7, 22, 100, UNREACHABLE]
            .into_iter()
            .flat_map(|usual| (0..=u8::MAX).map(move |odd| (usual, odd)))
        {
            let mut distances = vec![usual; 1024 + usize::from(odd)];
            distances[usize::from(odd)] = odd;
            let line = |&distance| {
                if distance == UNREACHABLE { "-1\n".into() } else { format!("{distance}\n") }
            };
            let mut column = Column::new(true);
            column.push_distances(&distances);
            assert!(
                column.lines().bytes()
                    == distances.iter().map(line).collect::<String>().into_bytes(),
                "{usual} {odd}"
            );
        }
    }
}
