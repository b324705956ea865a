//! The command's `Tablebase`, and what to tell the user when it fails.

use std::{io::ErrorKind, path::Path, sync::LazyLock};

use indicatif::DecimalBytes;

use super::failure::{Failure, Message};
use crate::{Error, Size, TableError, TableInfo, Tablebase};

/// Shared, so that the many runs of a test or a fuzzer open each table once.
#[allow(unsafe_code)]
static OF_THIS_MACHINE: LazyLock<Tablebase> = LazyLock::new(|| {
    // SAFETY: the command replaces a table only by renaming, and its manual tells users not to
    // rewrite one in place while it is being read.
    unsafe { Tablebase::new().mapped() }
});

/// The tables of a run: those of this machine, or else the one that `--table` names.
pub struct Tables {
    pub tablebase: Tablebase,
    /// The size of the named table.
    pub given: Option<Size>,
}

impl Tables {
    pub fn open(named: Option<&Path>) -> Result<Self, Error> {
        let mut tablebase = OF_THIS_MACHINE.clone();
        let given = named.map(|path| tablebase.add_file(path)).transpose()?;
        Ok(Self { tablebase, given })
    }

    /// Opens the table for a size. A table that the user named is never passed over for another.
    pub fn serving(&self, size: Size) -> Result<TableInfo, Error> {
        let info = self.tablebase.info(self.given.unwrap_or(size))?;
        if info.size != size.stored() {
            return Err(Error::WrongTable { source: info.source, found: info.size, wanted: size });
        }
        Ok(info)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let help: String = match &error {
            Error::NoTable { size, path } => return no_table(*size, path.as_deref()).into(),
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

fn no_table(size: Size, path: Option<&Path>) -> Message {
    let place = path.map(|path| format!(" at {}", path.display())).unwrap_or_default();
    let help = format!(
        "make it once with `tilebase generate {}`, or name one with --table",
        size.stored()
    );
    Message::new(format!("there is no table for {size}{place}")).help(help)
}

fn remedy(error: &TableError) -> &'static str {
    match error {
        TableError::Newer { .. } | TableError::UnknownMetric { .. } => {
            "upgrade tilebase, or generate the table again"
        }
        TableError::Io(error) if error.kind() != ErrorKind::NotFound => {
            "name a table file that you can read"
        }
        _ => "make a new table with `tilebase generate SIZE -o FILE`",
    }
}
