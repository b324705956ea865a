//! Writes out answers and messages, and knows what line of the input they have come to.

use std::sync::Arc;

use super::meter::Meter;
use crate::cli::{
    console::Console,
    failure::{Failure, Message, Place, excerpt},
    input::{Problem, Source, lines},
};

/// A bad record, with its line counted from 0 at the start of a pass.
pub struct Complaint {
    line: u64,
    excerpt: String,
    pub message: Message,
}

impl Complaint {
    /// `text` is where the problem's offset counts from, and `line` is the line there.
    pub fn new(problem: Problem, text: &[u8], line: u64) -> Self {
        let text = &text[..problem.quotable.min(text.len())];
        let before = &text[..problem.offset.min(text.len())];
        let shown = lines::rest_of_line(&text[lines::last_start(before)..]);
        Self {
            line: line + lines::count(before),
            excerpt: excerpt(shown),
            message: problem.message,
        }
    }
}

pub struct Publisher {
    console: Console,
    pub input: String,
    /// The number of the next line.
    line: u64,
    pub meter: Arc<Meter>,
}

impl Publisher {
    pub fn new(source: &Source, console: Console) -> Self {
        let meter = Arc::new(Meter::new(source, console.clone()));
        Self { console, input: source.name.clone(), line: 1, meter }
    }

    pub fn position(&self) -> String {
        format!("{}, line {}", self.input, self.line)
    }

    pub fn pass_lines(&mut self, lines: u64) {
        self.line += lines;
    }

    pub fn locate(&self, Complaint { line, excerpt, message }: Complaint) -> Message {
        message.at(Place { input: self.input.clone(), line: self.line + line, excerpt })
    }

    /// `note` is only for a terminal, and goes before the answers.
    pub fn publish(
        &self,
        note: Option<String>,
        answers: &[u8],
        complaints: &mut Vec<Complaint>,
    ) -> Result<(), Failure> {
        let uses_terminal =
            note.is_some() || !complaints.is_empty() || self.console.answers_on_terminal;
        let write = || {
            note.into_iter().for_each(|note| self.console.note_if_attended(note));
            let written = self.console.write(answers);
            complaints.drain(..).for_each(|complaint| self.console.error(self.locate(complaint)));
            written
        };
        if uses_terminal { self.meter.suspend(write) } else { write() }
    }
}

/// A thread that waits for input may outlive the run, and keep the meter alive.
impl Drop for Publisher {
    fn drop(&mut self) {
        self.meter.clear();
    }
}
