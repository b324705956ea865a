//! Finds each size's table, and keeps it.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use super::{Error, TableSource, playbook::Playbooks};
use crate::{Size, Table, TableError, table::LazyTable};

/// Up to this many cells, a table is built on the spot if there is no file.
const BUILT_IN_MEMORY: usize = 10;

/// A table that is ready to answer.
pub(super) struct Opened {
    pub source: TableSource,
    pub table: LazyTable,
    /// Whether this program made the table itself, so that its entries need no second look.
    pub is_own: bool,
    pub playbooks: Playbooks,
}

impl Opened {
    pub fn new(source: TableSource, table: impl Into<LazyTable>) -> Self {
        Self { source, table: table.into(), is_own: false, playbooks: Playbooks::default() }
    }

    fn own(source: TableSource, table: Table<'static>) -> Self {
        Self { is_own: true, ..Self::new(source, table) }
    }

    pub fn blame(&self, error: TableError) -> Error {
        Error::of_table(&self.source, error)
    }

    /// The table, with every block checked.
    pub fn whole(&self) -> Result<&Table<'static>, Error> {
        self.table.whole().map_err(|error| self.blame(error))
    }
}

#[derive(Clone)]
pub(super) struct Shelf {
    /// `None` for the default one, which is looked up when it is needed.
    folder: Option<PathBuf>,
    pub open_file: fn(&Path) -> Result<LazyTable, TableError>,
    /// A place for each stored size, which clones share.
    places: Vec<(Size, Arc<OnceLock<Opened>>)>,
}

impl Shelf {
    pub fn new(folder: Option<PathBuf>) -> Self {
        let sizes = Size::all().filter(|size| !size.is_tall());
        Self {
            folder,
            open_file: LazyTable::read,
            places: sizes.map(|size| (size, Arc::default())).collect(),
        }
    }

    #[inline]
    pub fn get(&self, size: Size) -> Result<&Opened, Error> {
        let place = &self.places[self.place_of(size)].1;
        if let Some(opened) = place.get() {
            return Ok(opened);
        }
        // No lock is held meanwhile, which a forked child could inherit. At worst, two threads open
        // the same table and one copy is dropped.
        let opened = self.find(size)?;
        Ok(place.get_or_init(|| opened))
    }

    /// Replaces this shelf's table, and not that of its clones.
    pub fn put(&mut self, opened: Opened) {
        let place = self.place_of(opened.table.size());
        self.places[place].1 = Arc::new(opened.into());
    }

    pub fn open(&self, path: &Path) -> Result<Opened, Error> {
        let source = TableSource::File(path.into());
        let table = (self.open_file)(path).map_err(|error| Error::of_table(&source, error))?;
        Ok(Opened::new(source, table))
    }

    /// Where the size's file belongs, if there is a tables folder.
    pub fn path(&self, size: Size) -> Option<PathBuf> {
        let folder = self.folder.clone();
        #[cfg(feature = "tables-folder")]
        let folder = folder.or_else(crate::table::default_folder);
        Some(crate::table::path_in(&folder?, size))
    }

    #[inline]
    fn place_of(&self, size: Size) -> usize {
        let place = self.places.iter().position(|&(stored, _)| stored == size.stored());
        place.expect("every size has a place")
    }

    #[cold]
    fn find(&self, size: Size) -> Result<Opened, Error> {
        if size == Size::EIGHT_PUZZLE {
            return Ok(Opened::own(TableSource::BuiltIn, Table::builtin()));
        }
        let opened = match self.path(size) {
            Some(path) if path.exists() => self.open(&path)?,
            _ if size.cells() <= BUILT_IN_MEMORY => {
                let table = Table::try_generate(size).map_err(|_| Error::OutOfMemory)?;
                Opened::own(TableSource::Memory, table)
            }
            path => return Err(Error::NoTable { size, path }),
        };
        let found = opened.table.size();
        if found != size.stored() {
            return Err(Error::WrongTable { source: opened.source, found, wanted: size });
        }
        Ok(opened)
    }
}
