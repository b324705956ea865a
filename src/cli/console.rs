//! Standard output, standard error and progress bars.
//!
//! Messages, reports and labels may quote the user's text, so their control characters are spelt out
//! here, where no caller can forget it.

use std::{
    env,
    fmt::Display,
    fs::File,
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
    sync::{Arc, Mutex, PoisonError},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{
    failure::Failure,
    system::{self, Pipe},
};
use crate::Tablebase;

pub type Stream = Arc<Mutex<dyn Write + Send>>;

/// Where answers and messages go. Nothing is held back: a write is out when it returns.
#[derive(Clone)]
pub struct Console {
    pub out: Stream,
    pub err: Stream,
    /// Whether a person is watching the messages.
    pub attended: bool,
    pub answers_on_terminal: bool,
    /// Whether answers hold the user's own fields.
    pub repeats_input: bool,
}

impl Console {
    pub fn standard() -> Self {
        Self {
            out: stream(system::as_file(io::stdout()), io::stdout()),
            err: stream(system::as_file(io::stderr()), io::stderr()),
            attended: io::stderr().is_terminal(),
            answers_on_terminal: io::stdout().is_terminal(),
            repeats_input: false,
        }
    }

    pub fn has_colour(&self) -> bool {
        let is_wanted = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        self.answers_on_terminal && is_wanted && !is_dumb()
    }

    pub fn write(&self, answers: &[u8]) -> Result<(), Failure> {
        if answers.is_empty() {
            Ok(())
        } else if self.repeats_input && self.answers_on_terminal {
            self.report(&String::from_utf8_lossy(answers))
        } else {
            send(&self.out, answers).map_err(Failure::of_output)
        }
    }

    /// Writes text for a person to standard output.
    pub fn report(&self, text: &str) -> Result<(), Failure> {
        send(&self.out, inert(text).as_bytes()).map_err(Failure::of_output)
    }

    /// Lends out standard output, to one who flushes it and tells of failures.
    pub fn with_stream<T>(&self, write: impl FnOnce(&mut dyn Write) -> T) -> T {
        write(&mut *self.out.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn error(&self, message: impl Display) {
        self.say(format_args!("error: {message}"));
    }

    pub fn note(&self, message: impl Display) {
        self.say(format_args!("note: {message}"));
    }

    /// A note that would only be noise in a script's log.
    pub fn note_if_attended(&self, message: impl Display) {
        if self.attended {
            self.note(message);
        }
    }

    pub fn say(&self, line: impl Display) {
        let line = inert(&line.to_string()) + "\n";
        // With standard error gone, there is nowhere left to report that.
        let _ = send(&self.err, line.as_bytes());
    }

    /// Shows the progress of this `Tablebase`'s calls, for as long as it lives.
    pub fn watched(&self, label: String, tablebase: Tablebase) -> Tablebase {
        Self::watched_by(self.progress(label, 1), tablebase)
    }

    pub fn watched_by(bar: ProgressBar, tablebase: Tablebase) -> Tablebase {
        tablebase.with_progress(move |progress| {
            bar.set_length(progress.total);
            bar.set_position(progress.done);
            ControlFlow::Continue(())
        })
    }

    /// A bar that only a terminal shows, and that clears itself when dropped.
    pub fn progress(&self, label: String, total: u64) -> ProgressBar {
        if !self.attended || is_dumb() {
            return ProgressBar::hidden();
        }
        ProgressBar::new(total)
            .with_style(bar_style("{eta:>3} left"))
            .with_message(inert(&label))
            .with_finish(ProgressFinish::AndClear)
    }
}

/// `time` is the template of what ends the line.
pub fn bar_style(time: &str) -> ProgressStyle {
    let style =
        ProgressStyle::with_template(&format!("{{msg}} {{wide_bar}} {{percent:>3}}% {time}"));
    style.unwrap_or_else(|_| ProgressStyle::default_bar())
}

fn stream(file: Option<File>, otherwise: impl Write + Send + 'static) -> Stream {
    match file {
        Some(file) => Arc::new(Mutex::new(Pipe::new(file))),
        None => Arc::new(Mutex::new(otherwise)),
    }
}

/// Whether the terminal shows escape sequences instead of obeying them.
fn is_dumb() -> bool {
    env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// The text with nothing that a terminal would obey, but for tabs and line endings.
pub fn inert(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for (at, char) in text.char_indices() {
        let is_layout = matches!(text.as_bytes()[at..], [b'\t' | b'\n', ..] | [b'\r', b'\n', ..]);
        let sets_direction = matches!(char, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if char.is_control() && !is_layout || sets_direction {
            shown.extend(char.escape_debug());
        } else {
            shown.push(char);
        }
    }
    shown
}

fn send(stream: &Stream, bytes: &[u8]) -> io::Result<()> {
    let mut stream = stream.lock().unwrap_or_else(PoisonError::into_inner);
    stream.write_all(bytes)?;
    stream.flush()
}
