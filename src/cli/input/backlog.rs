//! The text that has arrived but is no whole record yet, and when to try reading it again.
//!
//! Readers remember nothing, so each try starts over. To try after every piece of a long record would
//! take quadratic time, and to wait for it to grow would stall a pipe. So a try comes when the text
//! has grown severalfold, or when the input has run dry and a time in proportion to the text has
//! passed. At any steady rate of input, both make the lengths tried a geometric series.

use std::time::{Duration, Instant};

use super::source::{Block, Source};
use crate::cli::failure::Failure;

const GROWTH: usize = 8;

/// More than reading a byte ever takes, and a second for the longest record.
const PATIENCE_PER_BYTE: Duration = Duration::from_micros(1);

#[derive(Default)]
pub struct Backlog {
    text: Vec<u8>,
    /// What was left of the text after the last try, and when that was.
    tried_len: usize,
    tried_at: Option<Instant>,
    /// Whether the text that has been dealt with ends in a CR, whose LF may be still to come.
    after_return: bool,
}

impl Backlog {
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// Whether what comes next begins a record, so that it can be read where it lies.
    pub fn is_clear(&self) -> bool {
        self.text.is_empty() && !self.after_return
    }

    pub fn push(&mut self, mut piece: &[u8]) {
        if self.after_return && !piece.is_empty() {
            self.after_return = false;
            piece = piece.strip_prefix(b"\n").unwrap_or(piece);
        }
        self.text.extend_from_slice(piece);
    }

    /// Whether to try again, now that `block` has been pushed. It may wait a little to find out.
    pub fn is_due(&self, source: &Source, block: &Block) -> bool {
        let waited = || self.tried_at.map_or(Duration::ZERO, |then| then.elapsed());
        let patience = || PATIENCE_PER_BYTE.mul_f64(self.tried_len as f64).saturating_sub(waited());
        self.text.len() / GROWTH >= self.tried_len || !source.has_more(block, patience())
    }

    /// Pushes blocks until a try is due. `block` is left holding the last one.
    pub fn refill(&mut self, source: &Source, block: &mut Block) -> Result<(), Failure> {
        loop {
            source.fill(block).map_err(|error| Failure::of_input(&source.name, &error))?;
            self.push(block.text());
            if self.is_due(source, block) {
                return Ok(());
            }
        }
    }

    /// Records a try that dealt with the first `len` bytes of the text.
    pub fn consume(&mut self, len: usize) {
        self.after_return |= len == self.text.len() && self.text.ends_with(b"\r");
        self.text.drain(..len);
        (self.tried_len, self.tried_at) = (self.text.len(), Some(Instant::now()));
    }

    /// The same for a try on `text`, which came when the backlog was clear.
    pub fn keep_rest(&mut self, text: &[u8], len: usize) {
        let from = len.saturating_sub(1);
        self.push(&text[from..]);
        self.consume(len - from);
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_long_record_in_small_pieces_is_read_only_a_few_times_over() {
        const LEN: usize = 300_000;
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(&vec![b'a'; LEN]).unwrap();
        let source = Source::open(file.path()).unwrap();
        let (mut block, mut backlog, mut read) = (Block::new(100), Backlog::default(), 0);
        while !block.is_last {
            backlog.refill(&source, &mut block).unwrap();
            read += backlog.text().len();
            backlog.consume(0);
        }
        assert!(backlog.text().len() == LEN && read < 3 * LEN, "{read}");
    }
}
