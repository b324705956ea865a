//! An open table. Each block is checked when it is first read, so one query on a large file is instant.

use std::{
    fs::File,
    io::{self, Read},
    ops::{Deref, Range},
    path::Path,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use super::Entries;
#[cfg(feature = "mmap")]
use super::map::Map;
use crate::{
    format::{BLOCK_LEN, HEADER_LEN, Layout, TableError, header},
    patterns::{Gate, Patterns, scheme_of},
};

/// Up to this many blocks, checking them all on opening takes about a millisecond.
const FEW_BLOCKS: usize = 128;

pub(crate) struct TableFile {
    pub layout: Layout,
    /// Not to be read without a look at the flags below.
    bytes: Bytes,
    /// Where the entries lie in `bytes`.
    entries: Range<usize>,
    checked: Box<[AtomicBool]>,
    /// How many of the flags are not set.
    unchecked: AtomicUsize,
}

enum Bytes {
    Static(&'static [u8]),
    Owned(Vec<u8>),
    #[cfg(feature = "mmap")]
    /// With the digest that it had on opening.
    Mapped(Map, u32),
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Static(bytes) => bytes,
            Self::Owned(bytes) => bytes,
            #[cfg(feature = "mmap")]
            Self::Mapped(map, _) => map.bytes(),
        }
    }
}

impl TableFile {
    /// From entries alone, which have been checked already.
    pub fn of_entries(layout: Layout, entries: &'static [u8]) -> Self {
        let (checked, unchecked) = Default::default();
        Self {
            layout,
            bytes: Bytes::Static(entries),
            entries: 0..entries.len(),
            checked,
            unchecked,
        }
    }

    pub fn of_bytes(file: Vec<u8>) -> Result<Self, TableError> {
        Self::open(Layout::of(&file)?, Bytes::Owned(file))
    }

    pub fn read(path: &Path) -> Result<Self, TableError> {
        Self::of_bytes(read_file(path)?)
    }

    /// What cannot be mapped, such as a pipe, is read.
    ///
    /// # Safety
    ///
    /// As for [`Map::open`].
    #[cfg(feature = "mmap")]
    #[allow(unsafe_code)]
    pub unsafe fn map(path: &Path) -> Result<Self, TableError> {
        if !path.metadata()?.is_file() {
            return Self::read(path);
        }
        // SAFETY: the caller's duty is the same.
        let map = unsafe { Map::open(path) }?;
        let layout = Layout::of(map.bytes())?;
        // A search reads all over its tables, so it waits on the translation of addresses.
        if let crate::format::Kind::Patterns(_) = layout.kind {
            map.prefer_huge_pages();
        }
        let digest = layout.digest(map.bytes());
        Self::open(layout, Bytes::Mapped(map, digest))
    }

    fn open(layout: Layout, bytes: Bytes) -> Result<Self, TableError> {
        let file = Self {
            layout,
            bytes,
            entries: layout.entries(),
            checked: (0..layout.blocks()).map(|_| AtomicBool::new(false)).collect(),
            unchecked: AtomicUsize::new(layout.blocks()),
        };
        if layout.blocks() <= FEW_BLOCKS {
            file.whole()?;
        }
        Ok(file)
    }

    /// Must pass after entries have been read, and before what they gave is shown to anybody.
    #[inline]
    pub fn check_unchanged(&self) -> Result<(), TableError> {
        #[cfg(feature = "mmap")]
        if let Bytes::Mapped(map, digest) = &self.bytes {
            let (layout, file) = (self.layout, map.bytes());
            let is_sound = |block| layout.check_block(file, block).is_ok();
            return map.check_unchanged(|| {
                layout.digest(file) == *digest && (0..layout.blocks()).all(is_sound)
            });
        }
        Ok(())
    }

    /// The entries, once every block has passed.
    pub fn whole(&self) -> Result<&[u8], TableError> {
        if !self.is_all_checked() {
            (0..self.layout.blocks()).try_for_each(|block| self.check(block))?;
        }
        Ok(self.entries())
    }

    /// All the entries, of which only those at `indexes` may be read.
    pub fn entries_at(&self, indexes: &[u32]) -> Result<&[u8], TableError> {
        if !self.is_all_checked() {
            indexes.iter().try_for_each(|&index| self.check(index as usize / BLOCK_LEN))?;
        }
        Ok(self.entries())
    }

    /// The entries of a file of pattern tables.
    pub fn patterns(&self) -> Result<Patterns<'_>, TableError> {
        let gate = (!self.is_all_checked()).then_some(self as &dyn Gate);
        Patterns::new(scheme_of(self.layout.stored), self.entries(), gate)
    }

    #[inline]
    fn entries(&self) -> &[u8] {
        &self.bytes[self.entries.clone()]
    }

    #[inline]
    fn is_all_checked(&self) -> bool {
        self.unchecked.load(Relaxed) == 0
    }

    #[inline]
    fn check(&self, block: usize) -> Result<(), TableError> {
        if self.checked[block].load(Relaxed) { Ok(()) } else { self.check_first_time(block) }
    }

    /// The flags guard no data: a race only checks a block twice.
    #[cold]
    fn check_first_time(&self, block: usize) -> Result<(), TableError> {
        self.layout.check_block(&self.bytes, block)?;
        if !self.checked[block].swap(true, Relaxed) {
            self.unchecked.fetch_sub(1, Relaxed);
        }
        Ok(())
    }
}

impl Entries for TableFile {
    #[inline(always)]
    fn entry(&self, index: usize) -> Result<u8, TableError> {
        if !self.is_all_checked() {
            self.check(index / BLOCK_LEN)?;
        }
        Ok(self.entries()[index])
    }
}

impl Gate for TableFile {
    fn admit(&self, bits: &[u32]) -> Result<(), TableError> {
        let last = self.checked.len() - 1;
        bits.iter().try_for_each(|&bit| self.check(last.min(bit as usize / 8 / BLOCK_LEN)))
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>, TableError> {
    // The header says how much to read, so a huge or endless foreign file is refused at once.
    let mut file = File::open(path)?.take(HEADER_LEN as u64);
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let rest = header::decode(&bytes)?.file_len() - HEADER_LEN + 1;
    bytes.try_reserve_exact(rest).map_err(io::Error::from)?;
    file.set_limit(rest as u64);
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
