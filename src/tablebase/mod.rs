//! The front door: one type that finds the table for any pair, and answers from it.

mod error;

mod playbook;
mod shelf;

mod batches;
mod check;
mod queries;
mod sample;
mod sample_search;
mod slide;
mod upkeep;

use std::{
    fmt,
    num::NonZero,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use error::{Error, TableSource};
pub use upkeep::TableInfo;

use self::shelf::{Opened, Shelf};
use crate::{Size, Table, format::Layout};

/// Answers any question about any pair of boards. It finds the table for their size, opens it on
/// first use, and keeps it.
///
/// ```
/// use tilebase::{Board, Tablebase};
///
/// let tablebase = Tablebase::new();
/// let start: Board = "4 1 2/5 0 3".parse()?;
/// assert_eq!(tablebase.distance(&start, &Board::solved(start.size()))?, Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The 3x3 table is built in. Any other comes from `SIZE.tbl` in the tables folder, or else, up to 10
/// cells, is generated in memory. Each block of a file is checked when it is first read.
///
/// Threads can share a `Tablebase`. A clone is cheap, and shares the open tables.
///
/// # Batch calls
///
/// [`distances`](Self::distances) and the other calls that take [`Pairs`](crate::Pairs) are many times
/// as fast as a loop. They append an answer for each pair to a vector. After an error, the vector
/// has gained the answers up to the pair at fault.
///
/// # Errors
///
/// Any call can fail for want of a sound table, or because its boards differ in size: see [`Error`].
#[derive(Clone)]
pub struct Tablebase {
    shelf: Shelf,
    /// `None` for one on each core.
    threads: Option<usize>,
    watch: Option<Arc<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync>>,
}

/// How far a long call has come, in units of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work done.
    pub done: u64,
    /// All the work.
    pub total: u64,
}

impl Tablebase {
    /// Opens nothing yet. With the `tables-folder` feature, it finds what `tilebase generate` has
    /// written: in `$TILEBASE_DIR`, or else in `tilebase` within the user's data folder.
    pub fn new() -> Self {
        Self { shelf: Shelf::new(None), threads: None, watch: None }
    }

    /// Like [`Tablebase::new`], with a tables folder of your choice.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { shelf: Shelf::new(Some(folder.into())), ..Self::new() }
    }

    /// Maps table files from now on, instead of reading them into memory. The first answer from a
    /// large table then comes at once, and processes share its pages.
    ///
    /// ```
    /// // SAFETY: only `tilebase generate` writes to the tables folder.
    /// let tablebase = unsafe { tilebase::Tablebase::new().mapped() };
    /// ```
    ///
    /// # Safety
    ///
    /// Nothing may write to a table file or shorten it while this value, or any clone that shares
    /// its tables, lives. Deleting one is safe, and so is renaming another file over it, which is
    /// what generating does. On a network file system, neither is safe when another machine does it.
    #[cfg(feature = "mmap")]
    #[allow(unsafe_code)]
    #[must_use]
    pub unsafe fn mapped(mut self) -> Self {
        // SAFETY: the caller promises that the files do not change.
        self.shelf.open_file = |path| unsafe { crate::table::LazyTable::map(path) };
        self
    }

    /// Limits the threads of one call. With the `parallel` feature, a long call otherwise uses every
    /// core, on threads that end with it. No answer depends on their number.
    #[must_use]
    pub fn with_threads(self, threads: NonZero<usize>) -> Self {
        Self { threads: Some(threads.get()), ..self }
    }

    /// Tells `watch` how far a long call has come, now and then and on the calling thread. If it
    /// breaks off, the call ends with [`Error::Interrupted`].
    #[must_use]
    pub fn with_progress(
        self,
        watch: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        Self { watch: Some(Arc::new(watch)), ..self }
    }

    /// Opens a table file, and answers from it for its size, which this gives.
    ///
    /// ```
    /// let mut tablebase = tilebase::Tablebase::new();
    /// assert_eq!(tablebase.add_file("data/2x3.tbl")?.to_string(), "2x3");
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn add_file(&mut self, path: impl AsRef<Path>) -> Result<Size, Error> {
        let opened = self.shelf.open(path.as_ref())?;
        let size = opened.table.size();
        self.shelf.put(opened);
        Ok(size)
    }

    /// Answers from this table for its size.
    pub fn add_table(&mut self, table: Table<'static>) {
        self.shelf.put(Opened::new(TableSource::Memory, table));
    }

    /// Answers from the bytes of a table file for its size, which this gives. It checks every block.
    pub fn add_bytes(&mut self, bytes: Vec<u8>) -> Result<Size, Error> {
        let table =
            Table::from_vec(bytes).map_err(|error| Error::of_table(&TableSource::Memory, error))?;
        let size = table.size();
        self.add_table(table);
        Ok(size)
    }

    /// Generates a size's table in memory, and answers from it.
    pub fn add_generated(&mut self, size: Size) -> Result<(), Error> {
        let mut file = Vec::new();
        file.try_reserve_exact(Layout::new(size).file_len()).map_err(|_| Error::OutOfMemory)?;
        self.generate_stream(size, &mut file)?;
        self.add_bytes(file).map(drop)
    }

    /// Finds a size's table, and checks every block now instead of when it is first read.
    pub fn verify_checksums(&self, size: Size) -> Result<(), Error> {
        self.shelf.get(size)?.whole().map(drop)
    }

    fn report(&self, done: u64, total: u64) -> ControlFlow<()> {
        match &self.watch {
            Some(watch) => watch(Progress { done, total }),
            None => ControlFlow::Continue(()),
        }
    }
}

impl Default for Tablebase {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase").finish_non_exhaustive()
    }
}
