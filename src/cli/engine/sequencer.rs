//! Puts blocks back in order, joins the records that straddle them, and publishes the results.
//!
//! A thread answers a block ahead of its turn by guessing where the block's first record begins.
//! The guess was right if the text before that place, joined to what the previous block left over,
//! makes whole records. If not, the block is answered again, so a guess can only cost time.

use std::{
    io, mem,
    sync::Arc,
    time::{Duration, Instant},
};

use indicatif::ProgressBar;

use super::{
    job::Job,
    pass::{Complaint, Ending, Pass, Plan, Totals},
};
use crate::cli::{
    failure::{Failure, Message, Place},
    input::{Block, Pattern},
};

/// A run shows its progress once it has taken this long.
const LONG_RUN: Duration = Duration::from_millis(200);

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
pub struct Hint {
    pattern: Option<Arc<Pattern>>,
    /// An offset in the input where a record begins.
    boundary: u64,
}

impl<T: Default> Slot<T> {
    pub fn new(block: Block) -> Self {
        Self { block, read_error: None, guess: None, pass: Pass::default() }
    }

    pub fn answer_ahead<J: Job<Tally = T>>(&mut self, plan: &Plan<J>, hint: Hint) {
        let text = self.block.text();
        // A record can have several lines, so a known width is a better guide than a line ending.
        let in_step = hint.pattern.as_ref().map(|pattern| {
            let width = pattern.width() as u64;
            (width - self.block.offset.wrapping_sub(hint.boundary) % width) as usize
        });
        let first = in_step
            .filter(|&first| text.get(first - 1) == Some(&b'\n'))
            .or_else(|| Some(memchr::memchr(b'\n', text)? + 1));
        self.guess = first.filter(|_| !self.block.is_last).map(|first| {
            let mut totals = Totals::default();
            self.pass.pattern = hint.pattern;
            self.pass.run(plan, &text[first..], false, &mut totals);
            (first, totals)
        });
    }
}

pub struct Sequencer<J: Job> {
    pub plan: Arc<Plan<J>>,
    pub totals: Totals<J::Tally>,
    publisher: Publisher,
    /// The incomplete record that the text so far ends in.
    leftover: Vec<u8>,
    /// Whether the text so far ends in a CR, whose LF may be still to come.
    after_return: bool,
    pass: Pass,
    offset: u64,
}

impl<J: Job> Sequencer<J> {
    pub fn new(plan: Plan<J>, publisher: Publisher, after_return: bool) -> Self {
        let (totals, pass) = (Totals::default(), Pass::default());
        Self {
            plan: Arc::new(plan),
            totals,
            publisher,
            leftover: Vec::new(),
            after_return,
            pass,
            offset: 0,
        }
    }

    pub fn hint(&self) -> Hint {
        Hint {
            pattern: self.pass.pattern.clone(),
            boundary: self.offset.saturating_sub(self.leftover.len() as u64),
        }
    }

    /// Takes the next block in order.
    pub fn commit(&mut self, slot: &mut Slot<J::Tally>) -> Result<(), Failure> {
        let (block, mut before) = (&mut slot.block, mem::take(&mut self.leftover));
        if let Some(error) = slot.read_error.take() {
            return Err(Failure::of_input(&self.publisher.input, &error));
        }
        self.offset = block.offset + block.text().len() as u64;
        self.publisher.show_progress(&self.plan, self.offset);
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
        self.pass.pattern = slot.pass.pattern.take();
        self.keep_leftover(body, slot.pass.consumed);
        self.publisher.publish(&self.plan, &mut slot.pass, &self.totals)
    }

    /// Answers text that begins where the last complete record ended.
    pub fn feed(&mut self, mut text: &[u8], is_last: bool) -> Result<(), Failure> {
        if !text.is_empty() && mem::take(&mut self.after_return) {
            text = text.strip_prefix(b"\n").unwrap_or(text);
        }
        self.pass.run(&self.plan, text, is_last, &mut self.totals);
        self.keep_leftover(text, self.pass.consumed);
        self.publisher.publish(&self.plan, &mut self.pass, &self.totals)
    }

    fn keep_leftover(&mut self, text: &[u8], consumed: usize) {
        self.leftover = text[consumed..].to_vec();
        self.after_return |= self.leftover.is_empty() && text.ends_with(b"\r");
    }
}

/// Writes out each pass, and knows what line it began on.
pub struct Publisher {
    pub input: String,
    /// The number of the next line.
    pub line: u64,
    /// Whether to say so when a record first falls back on the default goal.
    pub names_default_goal: bool,
    input_len: Option<u64>,
    began: Instant,
    bar: Option<ProgressBar>,
}

impl Publisher {
    pub fn new(input: String, input_len: Option<u64>) -> Self {
        Self {
            input,
            line: 1,
            names_default_goal: false,
            input_len,
            began: Instant::now(),
            bar: None,
        }
    }

    pub fn locate(&self, complaint: Complaint) -> Message {
        complaint.message.at(Place {
            input: self.input.clone(),
            line: self.line + complaint.line,
            excerpt: complaint.excerpt,
        })
    }

    fn show_progress<J>(&mut self, plan: &Plan<J>, offset: u64) {
        if let Some(len) =
            self.input_len.filter(|_| plan.console.attended && self.began.elapsed() > LONG_RUN)
        {
            self.bar
                .get_or_insert_with(|| plan.console.progress(self.input.clone(), len))
                .set_position(offset);
        }
    }

    fn publish<J, T>(
        &mut self,
        plan: &Plan<J>,
        pass: &mut Pass,
        totals: &Totals<T>,
    ) -> Result<(), Failure> {
        let console = &plan.console;
        let names_goal = totals.used_default_goal && mem::take(&mut self.names_default_goal);
        let has_messages = names_goal || !pass.complaints.is_empty();
        let mut write = || {
            if names_goal {
                console.note_if_attended(format_args!(
                    "the goal is {:#}; choose another with --goal",
                    plan.goal
                ));
            }
            let written = console.write(&pass.out);
            pass.complaints.drain(..).for_each(|complaint| console.error(self.locate(complaint)));
            written
        };
        match &self.bar {
            Some(bar) if has_messages || console.answers_on_terminal => bar.suspend(write),
            _ => write(),
        }?;
        match pass.ending.take() {
            Some(Ending::BadRecord(complaint)) => Err(self.locate(complaint).into()),
            Some(Ending::Failure(failure)) => Err(failure),
            None => {
                self.line += pass.lines;
                Ok(())
            }
        }
    }
}
