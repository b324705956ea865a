//! The table: checked entries, wherever their bytes live.

#[cfg(feature = "tables-folder")]
pub(crate) mod draft;
#[cfg(feature = "std")]
mod folder;
#[cfg(feature = "std")]
pub(crate) mod generate;
#[cfg(feature = "std")]
mod lazy;
#[cfg(feature = "mmap")]
mod map;
#[cfg(feature = "std")]
mod rebuild;
#[cfg(feature = "std")]
mod routes;
#[cfg(feature = "std")]
mod store;
#[cfg(feature = "std")]
pub(crate) mod verify;

use core::{fmt, hint::select_unpredictable, ops::Range};

#[cfg(feature = "tables-folder")]
pub(crate) use folder::default_folder;
#[cfg(feature = "std")]
pub(crate) use {folder::path_in, lazy::LazyTable};

use crate::{
    board::{Board, Size, SizeMismatch},
    format::{Layout, TableError},
    index,
};
#[cfg(feature = "std")]
use crate::{
    patterns::{Patterns, Scheme},
    search::patterns::Solver,
};

static BUILTIN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/3x3.sections"));

/// The distance of every board of one size from every goal. It serves both orientations of that
/// size, never changes, and can be shared between threads.
///
/// The 4x4 table holds estimates instead. Its answers are just as exact, but each takes a search,
/// which needs the `std` feature.
///
/// The lifetime is that of the bytes given to [`Table::from_bytes`]; every other way to make a
/// table gives a `Table<'static>`.
///
/// ```
/// use tilebase::Table;
///
/// let table = Table::builtin();
/// assert_eq!(table.distance(&"13524678.".parse()?, &"46758123.".parse()?)?, Some(22));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Table<'a> {
    stored: Size,
    bytes: Bytes<'a>,
    /// Where the entries lie in `bytes`.
    entries: Range<usize>,
}

enum Bytes<'a> {
    Borrowed(&'a [u8]),
    #[cfg(feature = "std")]
    Owned(Vec<u8>),
    #[cfg(feature = "mmap")]
    Mapped(memmap2::Mmap),
}

impl Bytes<'_> {
    #[inline]
    fn as_slice(&self) -> &[u8] {
        match self {
            Self::Borrowed(bytes) => bytes,
            #[cfg(feature = "std")]
            Self::Owned(bytes) => bytes,
            #[cfg(feature = "mmap")]
            Self::Mapped(bytes) => bytes,
        }
    }
}

impl Table<'static> {
    /// The 3x3 table, which is part of the program and costs nothing to open.
    #[inline]
    pub const fn builtin() -> Self {
        Self {
            stored: Size::EIGHT_PUZZLE,
            bytes: Bytes::Borrowed(BUILTIN),
            entries: 0..BUILTIN.len(),
        }
    }
}

impl<'a> Table<'a> {
    /// Opens the bytes of a table file in place, and checks every block.
    ///
    /// ```
    /// let table = tilebase::Table::from_bytes(include_bytes!("../../data/3x3.tbl"))?;
    /// assert_eq!(table.size().to_string(), "3x3");
    /// # Ok::<(), tilebase::TableError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the bytes are not a whole, undamaged table of a known format.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, TableError> {
        Self::open(Bytes::Borrowed(bytes))
    }

    fn open(bytes: Bytes<'a>) -> Result<Self, TableError> {
        let layout = Layout::of(bytes.as_slice())?;
        (0..layout.blocks()).try_for_each(|block| layout.check_block(bytes.as_slice(), block))?;
        Ok(Self { stored: layout.stored, bytes, entries: layout.entries() })
    }

    /// The size as it is stored, with no more rows than columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.stored
    }

    /// Whether boards of this size can be looked up here.
    #[inline]
    pub fn serves(&self, size: Size) -> bool {
        size.stored() == self.stored
    }

    /// The fewest moves from `start` to `goal`, or `None` if no moves lead there.
    ///
    /// # Errors
    ///
    /// If the boards differ in size, or the table is for another size.
    #[inline(always)]
    pub fn distance(&self, start: &Board, goal: &Board) -> Result<Option<u8>, SizeMismatch> {
        self.check_pair(start, goal)?;
        #[cfg(feature = "std")]
        if self.stored.is_searched() {
            // Only bytes that were forged to fit the digest can fail, and they are no 4x4 table.
            let distance = search_distance(self.entries(), start, goal);
            return distance.map_err(|_| SizeMismatch::not_tabled(self.stored));
        }
        let (index, reachable) = index::locate(start, goal);
        Ok(select_unpredictable(reachable, Some(self.entries()[index]), None))
    }

    /// How many boards lie at each distance from `goal`, from 0 to the farthest.
    ///
    /// ```
    /// use tilebase::{Board, Size, Table};
    ///
    /// let counts = Table::builtin().histogram(&Board::solved(Size::default()))?;
    /// assert_eq!((counts.len(), counts[31]), (32, 2));
    /// # Ok::<(), tilebase::SizeMismatch>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the table is for another size, or the size is 4x4, whose boards are too many to count.
    #[cfg(feature = "std")]
    pub fn histogram(&self, goal: &Board) -> Result<Vec<usize>, SizeMismatch> {
        let mut counts = [0; 256];
        self.section(goal)?.iter().for_each(|&distance| counts[usize::from(distance)] += 1);
        let end = counts.iter().rposition(|&count| count > 0).map_or(0, |farthest| farthest + 1);
        Ok(counts[..end].to_vec())
    }

    #[inline]
    pub(crate) fn entries(&self) -> &[u8] {
        &self.bytes.as_slice()[self.entries.clone()]
    }

    /// The entries that serve `goal`.
    #[cfg(feature = "std")]
    pub(crate) fn section(&self, goal: &Board) -> Result<&[u8], SizeMismatch> {
        self.check_size(goal.size())?;
        if self.stored.is_searched() {
            return Err(SizeMismatch::not_tabled(self.stored));
        }
        Ok(&self.entries()[index::section_start(goal)..][..index::section_len(self.stored)])
    }

    #[inline]
    pub(crate) fn check_size(&self, size: Size) -> Result<(), SizeMismatch> {
        if self.serves(size) {
            Ok(())
        } else {
            Err(SizeMismatch { expected: self.stored.shape(), found: size.shape() })
        }
    }

    #[inline]
    pub(crate) fn check_pair(&self, start: &Board, goal: &Board) -> Result<(), SizeMismatch> {
        SizeMismatch::check(goal.size(), start.size())?;
        self.check_size(goal.size())
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({})", self.stored)
    }
}

/// Gives out entries one at a time, and only ones that have passed their checksum.
pub(crate) trait Entries {
    fn entry(&self, index: usize) -> Result<u8, TableError>;

    /// The entries of the 4x4 table.
    #[cfg(feature = "std")]
    fn patterns(&self) -> Result<Patterns<'_>, TableError>;
}

impl Entries for [u8] {
    #[inline]
    fn entry(&self, index: usize) -> Result<u8, TableError> {
        Ok(self[index])
    }

    #[cfg(feature = "std")]
    fn patterns(&self) -> Result<Patterns<'_>, TableError> {
        Patterns::new(&Scheme::FIFTEEN_PUZZLE, self, None)
    }
}

#[cfg(feature = "std")]
#[cold]
fn search_distance(
    entries: &(impl Entries + ?Sized),
    start: &Board,
    goal: &Board,
) -> Result<Option<u8>, TableError> {
    Solver::new(entries.patterns()?, start, goal).map(|solver| solver.distance()).transpose()
}
