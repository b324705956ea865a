//! What went wrong, told the way a compiler would.

use std::{fmt, io};

/// The characters of a line that a message shows.
const EXCERPT_CHARS: usize = 100;

/// Why a command stopped early.
#[derive(Debug)]
pub enum Failure {
    /// The options are wrong.
    Usage(Message),
    /// An input or a table is bad, or cannot be read.
    Fault(Message),
    /// The output cannot be written.
    Output(Message),
    /// Nobody reads the output any more, which is not an error.
    ClosedOutput,
}

impl Failure {
    pub fn of_input(name: impl fmt::Display, error: &io::Error) -> Self {
        Message::new(format!("cannot read {name}: {error}")).into()
    }

    pub fn of_output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedOutput,
            _ => Self::Output(Message::new(format!("cannot write the output: {error}"))),
        }
    }
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::Fault(message)
    }
}

/// What is wrong, where, and how to mend it.
#[derive(Clone, Debug)]
pub struct Message {
    pub cause: String,
    help: Option<String>,
    place: Option<Box<Place>>,
}

/// A line of the input.
#[derive(Clone, Debug)]
pub struct Place {
    pub input: String,
    pub line: u64,
    pub excerpt: String,
}

impl Message {
    pub fn new(cause: impl ToString) -> Self {
        Self { cause: cause.to_string(), help: None, place: None }
    }

    pub fn help(self, help: impl ToString) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    /// The same, with what it is about before its cause.
    pub fn about(self, subject: &str) -> Self {
        Self { cause: format!("{subject}: {}", self.cause), ..self }
    }

    pub fn at(self, place: Place) -> Self {
        Self { place: Some(Box::new(place)), ..self }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place.as_deref() {
            Some(Place { input, line, excerpt }) => {
                write!(f, "{input}, line {line}: {}\n{line:>5} | {excerpt}", self.cause)?;
            }
            None => f.write_str(&self.cause)?,
        }
        self.help.iter().try_for_each(|help| write!(f, "\nhelp: {help}"))
    }
}

/// Text from the input, cut to one short line. The console spells out its control characters.
pub fn excerpt(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(&text[..text.len().min(4 * EXCERPT_CHARS + 4)]);
    let shown: String = text.chars().take_while(|&char| char != '\n').take(EXCERPT_CHARS).collect();
    if shown.len() < text.len() { shown + "…" } else { shown }
}
