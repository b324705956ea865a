//! One field of a batch's answers, as text.

use std::fmt::{self, Display, Write};

use crate::UNREACHABLE;

/// A line for each answer. Its values are our own text, which needs no escaping in any format.
#[derive(Clone, Default)]
pub struct Column {
    /// Clearing leaves it whole, so that making room again costs nothing.
    buffer: Vec<u8>,
    end: usize,
    len: usize,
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

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        self.end = 0;
        self.len = 0;
    }

    /// Trades the lines for other text, which later lines are added to. It keeps its count.
    pub fn swap_text(&mut self, text: &mut Vec<u8>) {
        self.buffer.truncate(self.end);
        std::mem::swap(&mut self.buffer, text);
        self.end = self.buffer.len();
    }

    pub(super) fn lines(&self) -> &[u8] {
        &self.buffer[..self.end]
    }

    /// Adds any value. An empty one is `null` in JSON, unless its field holds words.
    pub fn push(&mut self, value: impl Display) {
        writeln!(self, "{value}").expect("a column takes any text");
        self.len += 1;
    }

    #[inline]
    pub fn push_bytes(&mut self, value: impl ExactSizeIterator<Item = u8>) {
        let len = value.len();
        let room = self.room(len + 1);
        room.iter_mut().zip(value).for_each(|(place, byte)| *place = byte);
        room[len] = b'\n';
        self.end += len + 1;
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
        let (line, len) = DISTANCES[usize::from(distance.unwrap_or(UNREACHABLE))];
        self.room(4).copy_from_slice(&line);
        self.end += len as usize;
        self.len += 1;
    }

    /// Each store covers the padding of the one before.
    #[inline]
    pub fn push_short_lines<'a>(&mut self, lines: impl ExactSizeIterator<Item = &'a ShortLine>) {
        self.len += lines.len();
        let room = self.room(16 * lines.len());
        let mut used = 0;
        for line in lines {
            room[used..][..16].copy_from_slice(&line.bytes);
            used += line.len;
        }
        self.end += used;
    }

    /// As [`Column::push_distance`] for each, in half the time.
    pub fn push_distances(&mut self, distances: &[u8]) {
        let room = self.room(4 * distances.len());
        let mut used = 0;
        for group in distances.chunks(GROUP) {
            let text = &mut room[used..];
            used += write_even_lines(text, group).unwrap_or_else(|| write_any_lines(text, group));
        }
        self.end += used;
        self.len += distances.len();
    }

    /// This many bytes past the lines so far.
    #[inline]
    fn room(&mut self, len: usize) -> &mut [u8] {
        if self.buffer.len() < self.end + len {
            self.buffer.resize(self.end + len, 0);
        }
        &mut self.buffer[self.end..][..len]
    }
}

impl Write for Column {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        match *text.as_bytes() {
            // Most text comes a letter at a time, and that needs no call to copy it.
            [only] => self.room(1)[0] = only,
            ref bytes => self.room(bytes.len()).copy_from_slice(bytes),
        }
        self.end += text.len();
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

/// The distances that [`write_even_lines`] takes at once.
const GROUP: usize = 16;

/// Nearly all distances have two characters, and then no line waits for another's length.
#[inline(always)]
fn write_even_lines(text: &mut [u8], distances: &[u8]) -> Option<usize> {
    let distances: &[u8; GROUP] = distances.try_into().ok()?;
    let is_even = |distance| (10..100).contains(&distance) | (distance == UNREACHABLE);
    distances.iter().fold(true, |all, &distance| all & is_even(distance)).then(|| {
        let text = &mut text[..4 * GROUP];
        for (line, &distance) in distances.iter().enumerate() {
            text[3 * line..][..4].copy_from_slice(&DISTANCES[usize::from(distance)].0);
        }
        3 * GROUP
    })
}

#[inline(always)]
fn write_any_lines(text: &mut [u8], distances: &[u8]) -> usize {
    distances.iter().fold(0, |len, &distance| {
        let (line, line_len) = DISTANCES[usize::from(distance)];
        text[len..][..4].copy_from_slice(&line);
        len + line_len as usize
    })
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
            let mut column = Column::default();
            column.push_distances(&distances);
            assert!(
                column.lines() == distances.iter().map(line).collect::<String>().into_bytes(),
                "{usual} {odd}"
            );
        }
    }
}
