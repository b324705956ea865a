//! Standard output, standard error and progress bars.

use std::{
    env,
    fmt::Display,
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
    sync::{Arc, Mutex, PoisonError},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::failure::Failure;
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
}

impl Console {
    pub fn standard() -> Self {
        Self {
            out: Arc::new(Mutex::new(io::stdout())),
            err: Arc::new(Mutex::new(io::stderr())),
            attended: io::stderr().is_terminal(),
            answers_on_terminal: io::stdout().is_terminal(),
        }
    }

    pub fn has_colour(&self) -> bool {
        self.answers_on_terminal && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
    }

    pub fn write(&self, answers: &[u8]) -> Result<(), Failure> {
        if answers.is_empty() { Ok(()) } else { self.with_output(|out| out.write_all(answers)) }
    }

    pub fn with_output(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        send(&self.out, write).map_err(Failure::of_output)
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
        // With standard error gone, there is nowhere left to report that.
        let _ = send(&self.err, |err| err.write_all(format!("{line}\n").as_bytes()));
    }

    /// Shows the progress of this `Tablebase`'s calls, for as long as it lives.
    pub fn watched(&self, label: String, tablebase: Tablebase) -> Tablebase {
        let bar = self.progress(label, 1);
        tablebase.with_progress(move |progress| {
            bar.set_length(progress.total);
            bar.set_position(progress.done);
            ControlFlow::Continue(())
        })
    }

    /// A bar that only a terminal shows, and that clears itself when dropped.
    pub fn progress(&self, label: String, total: u64) -> ProgressBar {
        if !self.attended {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {eta:>3} left");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        ProgressBar::new(total)
            .with_style(style)
            .with_message(label)
            .with_finish(ProgressFinish::AndClear)
    }
}

fn send(stream: &Stream, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut stream = stream.lock().unwrap_or_else(PoisonError::into_inner);
    write(&mut *stream)?;
    stream.flush()
}
