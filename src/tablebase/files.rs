//! Adding, making, describing and proving tables.

#[cfg(feature = "tables-folder")]
use std::{fs, io::Read};
use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{
    Strategy, Tablebase,
    cache::{Opened, checked_whole, layout_of},
};
use crate::{
    AnyBoard, Error, Shape, Table, TableSource,
    format::Layout,
    storage::{
        TableFile,
        generate::{entries, write_table},
        verify::verify,
    },
};

/// What [`Tablebase::info`] tells of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableInfo {
    /// Where it came from.
    pub source: TableSource,
    /// Its size, with no more rows than columns.
    pub size: Shape,
    /// The version of its file format.
    pub version: u32,
    /// The bytes of its file.
    pub file_len: usize,
    /// The distances that it stores: of boards, or else of patterns.
    pub entries: usize,
    /// The goals that it was made for. Any other is one of these, turned and renamed.
    pub goals: Vec<AnyBoard>,
    /// How it answers.
    pub strategy: Strategy,
}

impl Tablebase {
    /// Opens a table file, and answers from it for its size, which this gives.
    ///
    /// ```
    /// let mut tablebase = tilebase::Tablebase::new();
    /// assert_eq!(tablebase.add_file("data/2x3.tbl")?.to_string(), "2x3");
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn add_file(&mut self, path: impl AsRef<Path>) -> Result<Shape, Error> {
        let opened = self.cache.open(path.as_ref())?;
        Ok(self.cache.put(opened))
    }

    /// Answers from this table for its size.
    pub fn add_table(&mut self, table: Table<'static>) {
        let layout = Layout::new(table.size().shape()).expect("it is a table's size");
        self.cache
            .put(Opened::new(TableSource::Memory, TableFile::of_entries(layout, table.entries)));
    }

    /// Answers from the bytes of a table file for its size, which this gives. It checks every block.
    pub fn add_bytes(&mut self, bytes: Vec<u8>) -> Result<Shape, Error> {
        Ok(self.cache.put(Opened::new(TableSource::Memory, checked_whole(bytes)?)))
    }

    /// Generates a size's table in memory, and answers from it.
    pub fn add_generated(&mut self, size: impl Into<Shape>) -> Result<(), Error> {
        let layout = layout_of(size.into())?;
        let mut file = Vec::new();
        file.try_reserve_exact(layout.file_len()).map_err(|_| Error::OutOfMemory)?;
        self.generate_stream(layout.stored, &mut file)?;
        self.add_bytes(file).map(drop)
    }

    /// Every size that can have a table, with no more rows than columns.
    pub fn sizes() -> impl Iterator<Item = Shape> {
        Layout::all().map(|layout| layout.stored)
    }

    /// Where a size's file belongs in the tables folder, whether or not it is there. Gives `None` for a
    /// size that has no table, and if there is no such folder.
    pub fn table_path(&self, size: impl Into<Shape>) -> Option<PathBuf> {
        self.cache.path(size.into())
    }

    /// Finds and opens the table for a size, and describes it.
    pub fn info(&self, size: impl Into<Shape>) -> Result<TableInfo, Error> {
        let opened = self.cache.require(size.into())?;
        let layout = opened.file.layout;
        let goal = |home: usize| {
            let tile =
                |cell| if cell == home { 0 } else { (cell + usize::from(cell < home)) as u16 };
            AnyBoard::of_permutation(layout.stored, (0..layout.stored.cells()).map(tile).collect())
        };
        Ok(TableInfo {
            source: opened.source.clone(),
            size: layout.stored,
            version: layout.kind.version(),
            file_len: layout.file_len(),
            entries: entries(layout),
            goals: layout.kind.homes().map(goal).collect(),
            strategy: Strategy::of(Some(opened)),
        })
    }

    /// Finds a size's table, and checks every block now instead of when it is first read.
    pub fn verify_checksums(&self, size: impl Into<Shape>) -> Result<(), Error> {
        let opened = self.cache.require(size.into())?;
        self.vouch(opened, opened.file.whole().map(drop))
    }

    /// Checks every block of a size's table, and proves every entry. Pattern tables are generated
    /// again, and compared.
    pub fn verify(&self, size: impl Into<Shape>) -> Result<(), Error> {
        let opened = self.cache.require(size.into())?;
        let layout = opened.file.layout;
        let total = entries(layout) as u64;
        let proved =
            verify(layout, opened.whole()?, self.threads, |done| self.report(done, total, None));
        self.vouch(opened, proved)?.continue_value().ok_or(Error::Interrupted)
    }

    /// Generates a size's table into the tables folder, and gives its path. If this `Tablebase` has
    /// the older table open, it keeps that until [`Tablebase::add_file`] is given the path.
    #[cfg(feature = "tables-folder")]
    pub fn generate(&self, size: impl Into<Shape>) -> Result<PathBuf, Error> {
        let stored = layout_of(size.into())?.stored;
        let unset = || Error::NoFolder { path: None, error: io::ErrorKind::NotFound.into() };
        let path = self.cache.path(stored).ok_or_else(unset)?;
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)
                .map_err(|error| Error::NoFolder { path: Some(folder.into()), error })?;
        }
        self.generate_file(stored, &path).map(|()| path)
    }

    /// Generates a size's table into a read-only file, which is replaced all at once or not at all.
    /// Programs that are reading the old file keep it.
    ///
    /// # Errors
    ///
    /// [`Error::WrongFile`] if the file holds anything but a table, or its name states another size.
    #[cfg(feature = "tables-folder")]
    pub fn generate_file(
        &self,
        size: impl Into<Shape>,
        path: impl AsRef<Path>,
    ) -> Result<(), Error> {
        let (layout, path) = (layout_of(size.into())?, path.as_ref());
        let named = shapes_named(path);
        if !named.is_empty() && named.iter().all(|named| named.stored() != layout.stored) {
            return Err(Error::WrongFile { path: path.into(), named: Some(named[0]) });
        }
        let may_go = |old: &Path| {
            let mut start = Vec::new();
            fs::File::open(old)?.take(crate::format::HEADER_LEN as u64).read_to_end(&mut start)?;
            let is_table = start.is_empty() || crate::format::header::is_table(&start);
            is_table.then_some(()).ok_or_else(|| {
                io::Error::other(Error::WrongFile { path: path.into(), named: None })
            })
        };
        crate::storage::atomic_file::replace(path, may_go, |mut file| {
            self.write_table(layout, &mut file)
        })
        .map_err(|error| write_error(layout, Some(path.into()), error))
    }

    /// Generates a size's table, and writes its file to `out` from front to back.
    pub fn generate_stream(
        &self,
        size: impl Into<Shape>,
        mut out: impl Write,
    ) -> Result<(), Error> {
        let layout = layout_of(size.into())?;
        self.write_table(layout, &mut out).map_err(|error| write_error(layout, None, error))
    }

    /// An interruption comes wrapped in an I/O error, so that it also discards a draft.
    fn write_table(&self, layout: Layout, out: &mut dyn Write) -> io::Result<()> {
        let total = entries(layout) as u64;
        let interrupted = || io::Error::other(Error::Interrupted);
        let progress =
            |done| self.report(done, total, None).continue_value().ok_or_else(interrupted);
        write_table(layout, self.threads, progress, out)
    }
}

/// The shapes in a file's name, such as that of `table-4x4.bin`.
#[cfg(feature = "tables-folder")]
fn shapes_named(path: &Path) -> Vec<Shape> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let words = name.split(|letter: char| !letter.is_ascii_digit() && !"xX×".contains(letter));
    words.filter_map(|word| word.trim_matches(['x', 'X']).parse().ok()).collect()
}

fn write_error(layout: Layout, path: Option<PathBuf>, error: io::Error) -> Error {
    match error.downcast() {
        Ok(error) => error,
        Err(error) if error.kind() == io::ErrorKind::OutOfMemory => Error::OutOfMemory,
        Err(error) => Error::Write { path, needed: layout.file_len(), error },
    }
}
