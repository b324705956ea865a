//! Puts blocks back in order, joins the records that straddle them, and publishes the results.
//!
//! A thread answers a block ahead of its turn by guessing where the block's first record begins.
//! The guess was right if the text before that place, joined to what the previous block left over,
//! makes whole records. If not, the block is answered again, so a guess can only cost time.

use std::{io, mem, sync::Arc};

use super::{
    habit::Habit,
    job::Tally,
    pass::{Ending, Pass, Setting},
    plan::Totals,
    publisher::Publisher,
};
use crate::cli::{failure::Failure, input::Block};

/// A block, with whatever has been done for it ahead of its turn.
pub struct Slot<T> {
    pub block: Block,
    pub read_error: Option<io::Error>,
    /// Where the guess put the first record, and the totals from there on.
    guess: Option<(usize, Totals<T>)>,
    pass: Pass,
}

/// What the blocks so far suggest about those to come.
#[derive(Clone, Default)]
pub struct Forecast {
    habit: Option<Arc<Habit>>,
    /// An offset in the input where a record begins.
    boundary: u64,
}

impl<T: Tally> Slot<T> {
    pub fn new(block: Block) -> Self {
        Self { block, read_error: None, guess: None, pass: Pass::default() }
    }

    pub fn answer_ahead(&mut self, setting: &Setting<T>, forecast: Forecast) {
        let text = self.block.text();
        // A record can have several lines, so a known width is a better guide than a line ending.
        let in_step = forecast.habit.as_ref().and_then(|habit| habit.shape.width()).map(|width| {
            let width = width as u64;
            (width - self.block.offset.wrapping_sub(forecast.boundary) % width) as usize
        });
        let first = in_step
            .filter(|&first| text.get(first - 1) == Some(&b'\n'))
            .or_else(|| Some(memchr::memchr(b'\n', text)? + 1));
        self.guess = first.filter(|_| !self.block.is_last).map(|first| {
            let mut totals = Totals::default();
            self.pass.habit = forecast.habit;
            self.pass.run(setting, &text[first..], false, &mut totals);
            (first, totals)
        });
    }
}

pub struct Sequencer<T> {
    pub setting: Arc<Setting<T>>,
    pub totals: Totals<T>,
    publisher: Publisher,
    /// The incomplete record that the text so far ends in.
    leftover: Vec<u8>,
    /// Whether the text so far ends in a CR, whose LF may be still to come.
    after_return: bool,
    /// Whether to say so when a record first falls back on the default goal.
    names_default_goal: bool,
    pass: Pass,
    offset: u64,
}

impl<T: Tally> Sequencer<T> {
    pub fn new(
        setting: Setting<T>,
        publisher: Publisher,
        after_return: bool,
        names_default_goal: bool,
    ) -> Self {
        let (totals, pass) = (Totals::default(), Pass::default());
        Self {
            setting: Arc::new(setting),
            totals,
            publisher,
            leftover: Vec::new(),
            after_return,
            names_default_goal,
            pass,
            offset: 0,
        }
    }

    pub fn forecast(&self) -> Forecast {
        Forecast {
            habit: self.pass.habit.clone(),
            boundary: self.offset.saturating_sub(self.leftover.len() as u64),
        }
    }

    /// Takes the next block in order.
    pub fn commit(&mut self, slot: &mut Slot<T>) -> Result<(), Failure> {
        let (block, mut before) = (&mut slot.block, mem::take(&mut self.leftover));
        if let Some(error) = slot.read_error.take() {
            return Err(Failure::of_input(&self.publisher.input, &error));
        }
        self.offset = block.offset + block.text().len() as u64;
        self.publisher.meter.begin_block(block.offset..self.offset);
        let Some((first, totals)) = slot.guess.take() else {
            let is_last = block.is_last;
            return self.feed(block.text_after(&mut before), is_last);
        };

        let (head, body) = block.text().split_at(first);
        before.extend_from_slice(head);
        self.feed(&before, false)?;
        if !self.leftover.is_empty() {
            let text = [&self.leftover, body].concat();
            return self.feed(&text, false);
        }
        self.totals.absorb(totals);
        self.pass.habit = slot.pass.habit.take();
        self.keep_leftover(body, slot.pass.consumed);
        self.publish(&mut slot.pass)
    }

    /// Answers text that begins where the last complete record ended.
    pub fn feed(&mut self, mut text: &[u8], is_last: bool) -> Result<(), Failure> {
        if !text.is_empty() && mem::take(&mut self.after_return) {
            text = text.strip_prefix(b"\n").unwrap_or(text);
        }
        let mut pass = mem::take(&mut self.pass);
        pass.run(&self.setting, text, is_last, &mut self.totals);
        self.keep_leftover(text, pass.consumed);
        let published = self.publish(&mut pass);
        self.pass = pass;
        published
    }

    fn publish(&mut self, pass: &mut Pass) -> Result<(), Failure> {
        let names_goal = self.totals.used_default_goal && mem::take(&mut self.names_default_goal);
        let note = names_goal
            .then(|| format!("the goal is {:#}; choose another with --goal", self.setting.goal));
        self.publisher.publish(note, &pass.output.bytes, &mut pass.complaints)?;
        match pass.ending.take() {
            Some(Ending::BadRecord(complaint)) => {
                return Err(self.publisher.locate(complaint).into());
            }
            Some(Ending::Failure(failure)) => return Err(failure),
            None => self.publisher.pass_lines(pass.lines),
        }
        Ok(())
    }

    fn keep_leftover(&mut self, text: &[u8], consumed: usize) {
        self.leftover = text[consumed..].to_vec();
        self.after_return |= self.leftover.is_empty() && text.ends_with(b"\r");
    }
}
