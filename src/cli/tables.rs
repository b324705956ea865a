//! Finds the table that a run needs.

use std::{io::ErrorKind, path::Path};

use super::failure::{Failure, Message};
use crate::{Size, Table, TableError, table::LazyTable};

/// Up to this many cells, a table is built on the spot if there is no file.
const BUILT_IN_MEMORY: usize = 10;

/// An open table, and what to call it in messages.
pub struct NamedTable {
    pub name: String,
    pub lazy: LazyTable,
}

impl NamedTable {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let name = path.display().to_string();
        let lazy = LazyTable::open(path).map_err(|error| explain(&name, &error))?;
        Ok(Self { name, lazy })
    }

    /// The table given with `--table`, or else the one that this machine has for the size.
    pub fn choose(given: Option<Self>, size: Size) -> Result<Self, Failure> {
        let table = given.map_or_else(|| Self::find(size), Ok)?;
        let found = table.lazy.size();
        if found != size.stored() {
            let cause =
                format!("{}: the table is for {found} boards, but these are {size}", table.name);
            return Err(Message::new(cause)
                .help(format!("make the right one with `tilebase generate {size}`"))
                .into());
        }
        Ok(table)
    }

    fn find(size: Size) -> Result<Self, Failure> {
        if size == Size::EIGHT_PUZZLE {
            return Ok(Self { name: "built-in".into(), lazy: Table::builtin().into() });
        }
        match Table::default_path(size) {
            Some(path) if path.exists() => Self::open(&path),
            _ if size.cells() <= BUILT_IN_MEMORY => {
                Ok(Self { name: "built in memory".into(), lazy: Table::generate(size).into() })
            }
            path => {
                let place = path.map(|path| format!(" at {}", path.display())).unwrap_or_default();
                let help = format!(
                    "make it once with `tilebase generate {}`, or name one with --table",
                    size.stored()
                );
                Err(Message::new(format!("there is no table for {size}{place}")).help(help).into())
            }
        }
    }

    /// The table, with every block checked.
    pub fn whole(&self) -> Result<&Table<'static>, Failure> {
        self.lazy.whole().map_err(|error| self.blame(&error))
    }

    pub fn blame(&self, error: &TableError) -> Failure {
        explain(&self.name, error)
    }
}

fn explain(name: &str, error: &TableError) -> Failure {
    let help = match error {
        TableError::Newer { .. } | TableError::UnknownMetric { .. } => {
            "upgrade tilebase, or generate the table again"
        }
        TableError::Io(error) if error.kind() != ErrorKind::NotFound => {
            "name a table file that you can read"
        }
        _ => "make a new table with `tilebase generate SIZE -o FILE`",
    };
    Message::new(format!("{name}: {error}")).help(help).into()
}
