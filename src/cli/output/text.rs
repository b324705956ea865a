//! Plain values, which every format is made of.

use std::fmt::{self, Display, Write};

use super::Value;
use crate::UNREACHABLE;

/// The line for each distance, padded to four bytes, and its length.
const LINES: [([u8; 4], u32); 256] = {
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

/// Writes a line for each distance. Each store is four bytes, and the next one covers its padding.
pub fn write_distances(out: &mut Vec<u8>, distances: &[u8]) {
    const ROUND: usize = 1024;
    let mut text = [0; 4 * ROUND];
    for distances in distances.chunks(ROUND) {
        let mut len = 0;
        for group in distances.chunks(GROUP) {
            let text = &mut text[len..];
            len += write_even_lines(text, group).unwrap_or_else(|| write_any_lines(text, group));
        }
        out.extend_from_slice(&text[..len]);
    }
}

/// Nearly all distances have two characters, and then no line waits for another's length.
#[inline(always)]
fn write_even_lines(text: &mut [u8], distances: &[u8]) -> Option<usize> {
    let distances: &[u8; GROUP] = distances.try_into().ok()?;
    let is_even = |distance| (10..100).contains(&distance) | (distance == UNREACHABLE);
    distances.iter().fold(true, |all, &distance| all & is_even(distance)).then(|| {
        let text = &mut text[..4 * GROUP];
        for (line, &distance) in distances.iter().enumerate() {
            text[3 * line..][..4].copy_from_slice(&LINES[usize::from(distance)].0);
        }
        3 * GROUP
    })
}

#[inline(always)]
fn write_any_lines(text: &mut [u8], distances: &[u8]) -> usize {
    distances.iter().fold(0, |len, &distance| {
        let (line, line_len) = LINES[usize::from(distance)];
        text[len..][..4].copy_from_slice(&line);
        len + line_len as usize
    })
}

#[inline]
pub(super) fn write_line(out: &mut Vec<u8>, values: Result<&[Value], &str>) {
    match values {
        Ok(values) => values.iter().enumerate().for_each(|(number, &value)| {
            if number > 0 {
                out.push(b' ');
            }
            write_value(out, value);
        }),
        Err(_) => out.extend_from_slice(b"error"),
    }
    out.push(b'\n');
}

#[inline]
pub(super) fn write_value(out: &mut Vec<u8>, value: Value) {
    match value {
        Value::Distance(distance) => {
            let (line, len) = LINES[usize::from(distance.unwrap_or(UNREACHABLE))];
            let end = out.len() + len as usize - 1;
            out.extend_from_slice(&line);
            out.truncate(end);
        }
        Value::Number(number) => display(out, number),
        Value::Words(words) => display(out, words),
        Value::Empty => {}
    }
}

pub(super) fn display(out: &mut Vec<u8>, text: impl Display) {
    struct Append<'a>(&'a mut Vec<u8>);

    impl Write for Append<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.extend_from_slice(text.as_bytes());
            Ok(())
        }

        fn write_char(&mut self, char: char) -> fmt::Result {
            if char.is_ascii() {
                self.0.push(char as u8);
                return Ok(());
            }
            self.write_str(char.encode_utf8(&mut [0; 4]))
        }
    }

    write!(Append(out), "{text}").expect("a vector takes any text");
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
            let mut out = Vec::new();
            write_distances(&mut out, &distances);
            assert!(
                out == distances.iter().map(line).collect::<String>().into_bytes(),
                "{usual} {odd}"
            );
        }
    }
}
