//! The command's `Tablebase`, and what to tell the user when it fails.

use std::{
    io::{self, ErrorKind, Read},
    path::Path,
    sync::LazyLock,
};

use indicatif::DecimalBytes;

use super::{
    failure::{Failure, Message},
    system::{self, Pipe},
};
use crate::{Error, Shape, Strategy, TableError, Tablebase};

/// Shared, so that the many runs of a test or a fuzzer open each table once.
#[allow(unsafe_code)]
static OF_THIS_MACHINE: LazyLock<Tablebase> = LazyLock::new(|| {
    // SAFETY: the command writes tables read-only, and replaces one only by renaming. If a file is
    // written to all the same, the library notices before any answer is printed.
    unsafe { Tablebase::new().mapped() }
});

/// The tables of a run: those of this machine, or else the one that `--table` names.
pub struct Tables {
    pub tablebase: Tablebase,
    /// The size of the named table.
    pub given: Option<Shape>,
}

impl Tables {
    pub fn open(named: Option<&Path>) -> Result<Self, Failure> {
        let mut tablebase = OF_THIS_MACHINE.clone();
        let Some(path) = named else { return Ok(Self { tablebase, given: None }) };
        let stdin = system::as_file(io::stdin());
        let Some(socket) = stdin.filter(|stdin| system::names_socket(path, stdin)) else {
            return Ok(Self { given: Some(tablebase.add_file(path)?), tablebase });
        };
        let mut bytes = Vec::new();
        let read = Pipe::new(socket).read_to_end(&mut bytes);
        read.map_err(|error| Failure::of_input(path.display(), &error))?;
        Ok(Self { given: Some(tablebase.add_bytes(bytes)?), tablebase })
    }

    /// The command that would speed up this shape's searches, if any would.
    pub fn advice(&self, shape: Shape) -> Option<String> {
        let size = Tablebase::sizes().find(|&size| size == shape.stored())?;
        let is_missing = matches!(self.tablebase.strategy(shape), Ok(Strategy::NoTable));
        is_missing.then(|| format!("`tilebase generate {size}`"))
    }

    /// Opens the table for a size, if it has one. One that the user named is never passed over.
    pub fn serving(&self, shape: impl Into<Shape>) -> Result<Strategy, Error> {
        let wanted = shape.into();
        if let Some(found) = self.given.filter(|&given| given != wanted.stored()) {
            return Err(Error::WrongTable {
                source: self.tablebase.info(found)?.source,
                found,
                wanted,
            });
        }
        self.tablebase.strategy(wanted)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let help: String = match &error {
            &Error::Unproved { lower, upper } => return unproved(lower, upper, None).into(),
            Error::NoTable { .. } => "or name one with --table".into(),
            Error::WrongFile { named: Some(named), .. } => {
                format!("give the size, as in `tilebase generate {named}`, or choose another name")
            }
            Error::WrongFile { .. } => {
                "choose another name with -o, or delete the file first".into()
            }
            Error::WrongTable { wanted, .. } => {
                format!("make the right one with `tilebase generate {wanted}`")
            }
            Error::BadTable { error, .. } => remedy(error).into(),
            Error::NoFolder { .. } => {
                "set TILEBASE_DIR to a folder that you can write to, or name a file with -o".into()
            }
            Error::Write { needed, .. } => format!(
                "the table needs {} in a folder that you can write to; any older table there is unharmed",
                DecimalBytes(*needed as u64)
            ),
            Error::TooFewBoards { .. } => "ask for fewer with -n, or list them with --all".into(),
            Error::OutOfMemory => "close other programs, or raise the limit on memory".into(),
            _ => return Message::new(error).into(),
        };
        Message::new(error).help(help).into()
    }
}

/// `generate` is the command that would make the search faster, if there is one.
pub fn unproved(lower: u32, upper: u32, generate: Option<String>) -> Message {
    let cause = if lower == upper {
        format!("the distance is {lower}, but this answer lies past the limit on nodes")
    } else {
        format!(
            "the distance lies in {lower}..{upper}, and is not proved within the limit on nodes"
        )
    };
    let faster =
        generate.map(|generate| format!(", or faster after {generate}")).unwrap_or_default();
    Message::new(cause).help(format_args!(
        "take what is known with --bounds, or search further with a higher --max-nodes{faster}"
    ))
}

fn remedy(error: &TableError) -> &'static str {
    match error {
        TableError::Newer { .. } | TableError::UnknownMetric { .. } => {
            "upgrade tilebase, or generate the table again"
        }
        TableError::Changed => {
            "run this again; to replace a table that is in use, rename the new file over it"
        }
        TableError::Io(error) if error.kind() != ErrorKind::NotFound => {
            "name a table file that you can read, or set TILEBASE_DIR to a folder that you can"
        }
        _ => "make a new table with `tilebase generate SIZE -o FILE`",
    }
}
