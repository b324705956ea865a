//! Puts blocks back in order, joins the records that straddle them, and publishes the results.
//!
//! A thread answers a block ahead of its turn by guessing where the block's first record begins.
//! The guess was right if the text before that place, joined to what the previous block left over,
//! makes whole records. If not, the block is answered again, so a guess can only cost time.

use std::{io, mem, sync::Arc};

use super::{
    job::Tally,
    pass::{Pass, Totals},
    publisher::Publisher,
    setting::Setting,
};
use crate::cli::{
    failure::Failure,
    input::{Backlog, Block, Shortcut, Source},
};

/// A block, with whatever has been done for it ahead of its turn.
pub struct Slot<T> {
    pub block: Block,
    read_error: Option<io::Error>,
    /// Where `pass` began, if it has run.
    guess: Option<usize>,
    pass: Pass<T>,
}

/// What the blocks so far suggest about those to come.
#[derive(Clone, Default)]
pub struct Forecast {
    shortcut: Option<Arc<Shortcut>>,
    /// An offset in the input where a record begins.
    boundary: u64,
}

impl Forecast {
    /// Where the first record that begins in this block may do so.
    fn guess(&self, block: &Block) -> Option<usize> {
        let text = block.text();
        // A record can have several lines, so a known width is a better guide than a line ending.
        let in_step = self.shortcut.as_ref().and_then(|shortcut| shortcut.width()).map(|width| {
            let width = width as u64;
            (width - block.offset.wrapping_sub(self.boundary) % width) as usize
        });
        in_step
            .filter(|&first| text.get(first - 1) == Some(&b'\n'))
            .or_else(|| Some(memchr::memchr(b'\n', text)? + 1))
            .filter(|_| !block.is_last)
    }
}

impl<T: Tally> Slot<T> {
    pub fn new(block: Block) -> Self {
        Self { block, read_error: None, guess: None, pass: Pass::default() }
    }

    pub fn fill(&mut self, source: &Source) {
        self.read_error = source.fill(&mut self.block).err();
    }

    pub fn answer_ahead(&mut self, setting: &Setting<T>, forecast: Forecast) {
        self.guess = forecast.guess(&self.block);
        if let Some(first) = self.guess {
            self.pass.shortcut = forecast.shortcut;
            self.pass.run(setting, &self.block.text()[first..], false);
        }
    }
}

pub struct Sequencer<T> {
    pub setting: Arc<Setting<T>>,
    pub totals: Totals<T>,
    publisher: Publisher,
    backlog: Backlog,
    pass: Pass<T>,
    /// The bytes of input that have been committed.
    offset: u64,
}

impl<T: Tally> Sequencer<T> {
    pub fn new(setting: Setting<T>, publisher: Publisher, backlog: Backlog) -> Self {
        let totals = Totals { seen: setting.dialect.seen.clone(), ..Totals::default() };
        let (setting, pass) = (Arc::new(setting), Pass::default());
        Self { setting, totals, publisher, backlog, pass, offset: 0 }
    }

    pub fn forecast(&self) -> Forecast {
        Forecast {
            shortcut: self.pass.shortcut.clone(),
            boundary: self.offset.saturating_sub(self.backlog.text().len() as u64),
        }
    }

    /// Answers the backlog that the sequencer was made with, which ends with this block.
    pub fn begin(&mut self, block: &Block) -> Result<(), Failure> {
        self.reach(block);
        self.read_backlog(block.is_last)
    }

    /// Takes the next block in order.
    pub fn commit(&mut self, slot: &mut Slot<T>, source: &Source) -> Result<(), Failure> {
        let Slot { block, read_error, guess, pass } = slot;
        if let Some(error) = read_error.take() {
            self.read_backlog(false)?;
            return Err(Failure::of_input(&source.name, &error));
        }
        let (ahead, mut text) = (guess.take(), block.text());
        let first = ahead.or_else(|| self.forecast().guess(block));
        self.reach(block);

        // A short backlog is worth a try with the block's head alone, so that the rest needs no copy.
        if let Some(first) = first.filter(|_| self.backlog.text().len() < text.len()) {
            self.backlog.push(&text[..first]);
            self.read_backlog(false)?;
            text = &text[first..];
            if self.backlog.is_clear() {
                let mut consumed = 0;
                if ahead.is_some() {
                    self.pass.shortcut = pass.shortcut.take();
                    self.publisher.publish(&self.setting, pass, &mut self.totals)?;
                    consumed = pass.consumed;
                }
                if ahead.is_none() || pass.is_full {
                    consumed += self.read(&text[consumed..], false)?;
                }
                self.backlog.keep_rest(text, consumed);
                return Ok(());
            }
        }
        self.backlog.push(text);
        if self.backlog.is_due(source, block) {
            self.read_backlog(block.is_last)?;
        }
        Ok(())
    }

    fn reach(&mut self, block: &Block) {
        let end = block.offset + block.text().len() as u64;
        self.publisher.meter.begin_block(mem::replace(&mut self.offset, end)..end);
    }

    fn read_backlog(&mut self, is_last: bool) -> Result<(), Failure> {
        let mut backlog = mem::take(&mut self.backlog);
        let consumed = self.read(backlog.text(), is_last)?;
        backlog.consume(consumed);
        self.backlog = backlog;
        Ok(())
    }

    /// Answers the complete records of a text that begins at one, and gives their length.
    fn read(&mut self, text: &[u8], is_last: bool) -> Result<usize, Failure> {
        let mut consumed = 0;
        loop {
            self.pass.run(&self.setting, &text[consumed..], is_last);
            self.publisher.publish(&self.setting, &mut self.pass, &mut self.totals)?;
            consumed += self.pass.consumed;
            if !self.pass.is_full {
                return Ok(consumed);
            }
        }
    }
}
