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

/// Writes a line for each distance. Each store is four bytes, and the next one covers its padding.
pub fn write_distances(out: &mut Vec<u8>, distances: &[u8]) {
    const ROUND: usize = 1024;
    let mut text = [0; 4 * ROUND + 4];
    for distances in distances.chunks(ROUND) {
        let mut len = 0;
        for &distance in distances {
            let (line, line_len) = LINES[usize::from(distance)];
            text[len % (4 * ROUND)..][..4].copy_from_slice(&line);
            len += line_len as usize;
        }
        out.extend_from_slice(&text[..len]);
    }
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
