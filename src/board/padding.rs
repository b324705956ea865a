//! Width and alignment for text that is written in pieces, without allocating.

use core::fmt::{self, Write};

/// Writes the pieces as one field of `f`.
pub(crate) fn padded(
    f: &mut fmt::Formatter<'_>,
    pieces: impl Fn(&mut dyn Write) -> fmt::Result,
) -> fmt::Result {
    let Some(width) = f.width() else { return pieces(f) };
    let mut counter = Counter(0);
    pieces(&mut counter)?;
    let spare = width.saturating_sub(counter.0);
    let before = match f.align() {
        Some(fmt::Alignment::Right) => spare,
        Some(fmt::Alignment::Center) => spare / 2,
        Some(fmt::Alignment::Left) | None => 0,
    };
    (0..before).try_for_each(|_| f.write_char(f.fill()))?;
    pieces(f)?;
    (before..spare).try_for_each(|_| f.write_char(f.fill()))
}

struct Counter(usize);

impl Write for Counter {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.chars().count();
        Ok(())
    }
}
