//! Making, describing and proving tables.

use std::io::{self, Write};
#[cfg(feature = "tables-folder")]
use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{Error, TableSource, Tablebase};
use crate::{
    Board, Size,
    format::{Layout, Writer, file_homes, version},
    patterns::Scheme,
    table::{generate::generate, verify::verify},
};

/// What [`Tablebase::info`] tells of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableInfo {
    /// Where it came from.
    pub source: TableSource,
    /// Its size, with no more rows than columns.
    pub size: Size,
    /// The version of its file format.
    pub version: u32,
    /// The bytes of its file.
    pub file_len: usize,
    /// The distances that it stores: of boards or, if it [`is_searched`](Self::is_searched), of patterns.
    pub entries: usize,
    /// The goals that it was made for. Any other is one of these, turned and renamed.
    pub goals: Vec<Board>,
    /// Whether an answer takes a search, and not constant time.
    pub is_searched: bool,
}

impl Tablebase {
    /// Finds and opens the table for a size, and describes it.
    pub fn info(&self, size: Size) -> Result<TableInfo, Error> {
        let source = self.shelf.get(size)?.source.clone();
        let layout = Layout::new(size);
        let goal = |home| {
            Board::from_fn(layout.stored, |cell| {
                if cell == home { 0 } else { (cell + usize::from(cell < home)) as u8 }
            })
        };
        Ok(TableInfo {
            source,
            size: layout.stored,
            version: version(size),
            file_len: layout.file_len(),
            entries: entries(size),
            goals: file_homes(layout.stored).map(goal).collect(),
            is_searched: size.is_searched(),
        })
    }

    /// Checks every block of a size's table, and proves every entry. The 4x4 table is generated
    /// again, and compared.
    pub fn verify(&self, size: Size) -> Result<(), Error> {
        let opened = self.shelf.get(size)?;
        let total = entries(size) as u64;
        let proved = verify(opened.whole()?, self.threads, |done| self.report(done, total));
        proved.map_err(|error| opened.blame(error))?.continue_value().ok_or(Error::Interrupted)
    }

    /// Generates a size's table into the tables folder, and gives its path. If this `Tablebase` has
    /// the older table open, it keeps that until [`Tablebase::add_file`] is given the path.
    #[cfg(feature = "tables-folder")]
    pub fn generate(&self, size: Size) -> Result<PathBuf, Error> {
        let unset = || Error::NoFolder { path: None, error: io::ErrorKind::NotFound.into() };
        let path = self.shelf.path(size).ok_or_else(unset)?;
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)
                .map_err(|error| Error::NoFolder { path: Some(folder.into()), error })?;
        }
        self.generate_file(size, &path).map(|()| path)
    }

    /// Generates a size's table into a file, which is replaced all at once or not at all. Programs
    /// that are reading the old file keep it.
    #[cfg(feature = "tables-folder")]
    pub fn generate_file(&self, size: Size, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        crate::table::draft::replace(path, |file| self.write_table(size, file))
            .map_err(|error| write_error(size, Some(path.into()), error))
    }

    /// Generates a size's table, and writes its file to `out` from front to back.
    pub fn generate_stream(&self, size: Size, out: impl Write) -> Result<(), Error> {
        self.write_table(size, out).map_err(|error| write_error(size, None, error))
    }

    /// An interruption comes wrapped in an I/O error, so that it also discards a draft.
    fn write_table(&self, size: Size, out: impl Write) -> io::Result<()> {
        let mut writer = Writer::new(size.stored(), out)?;
        let total = entries(size) as u64;
        let interrupted = || io::Error::other(Error::Interrupted);
        let progress = |done| self.report(done, total).continue_value().ok_or_else(interrupted);
        generate(size, self.threads, progress, |piece| writer.write(piece))?;
        writer.finish()
    }
}

fn entries(size: Size) -> usize {
    if size.is_searched() {
        Scheme::FIFTEEN_PUZZLE.entries()
    } else {
        Layout::new(size).entries_len
    }
}

fn write_error(size: Size, path: Option<std::path::PathBuf>, error: io::Error) -> Error {
    match error.downcast() {
        Ok(error) => error,
        Err(error) if error.kind() == io::ErrorKind::OutOfMemory => Error::OutOfMemory,
        Err(error) => Error::Write { path, needed: Layout::new(size).file_len(), error },
    }
}
