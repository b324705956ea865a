//! Finds each shape's table, and keeps it.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use super::solution_cache::SolutionCaches;
use crate::{
    Error, Order, Shape, TableError, TableSource,
    format::Layout,
    storage::{BUILTIN, TableFile, Walk, generate::write_table},
};

/// Up to this many cells, a table is built on the spot if there is no file.
const BUILT_IN_MEMORY: usize = 10;

/// A table that is ready to answer.
pub(super) struct Opened {
    pub source: TableSource,
    pub file: TableFile,
    /// Whether this program made the table itself, so that its entries need no second look.
    pub is_own: bool,
    pub solutions: SolutionCaches,
}

impl Opened {
    pub fn new(source: TableSource, file: TableFile) -> Self {
        Self { source, file, is_own: false, solutions: SolutionCaches::default() }
    }

    /// Damage that a change to the file has caused is blamed on the change.
    #[cold]
    pub fn blame(&self, error: TableError) -> Error {
        Error::of_table(&self.source, self.file.check_unchanged().err().unwrap_or(error))
    }

    /// The entries, with every block checked.
    pub fn whole(&self) -> Result<&[u8], Error> {
        self.file.whole().map_err(|error| self.blame(error))
    }

    /// The distance where a walk stands. A file with sound checksums may still have been written
    /// wrong, so its entry must agree with its neighbours.
    #[inline]
    pub fn sound_distance(&self, walk: &Walk<TableFile>) -> Result<u8, TableError> {
        if !self.is_own {
            walk.hint(Order::default())?;
        }
        Ok(walk.distance)
    }

    /// Must pass between reading entries and giving out an answer.
    #[inline]
    pub fn check_unchanged(&self) -> Result<(), Error> {
        self.file.check_unchanged().map_err(|error| Error::of_table(&self.source, error))
    }
}

#[derive(Clone)]
pub(super) struct Cache {
    /// `None` for the default one, which is looked up when it is needed.
    folder: Option<PathBuf>,
    pub open_file: fn(&Path) -> Result<TableFile, TableError>,
    /// A place for each table there is, which clones share.
    places: Arc<[(Layout, Arc<OnceLock<Opened>>)]>,
}

impl Cache {
    pub fn new(folder: Option<PathBuf>) -> Self {
        let places = Layout::all().map(|layout| (layout, Arc::default())).collect();
        Self { folder, open_file: TableFile::read, places }
    }

    /// The shape's table, if there is one. That there is none is not remembered: it may be generated.
    #[inline]
    pub fn get(&self, shape: Shape) -> Result<Option<&Opened>, Error> {
        let Some(place) = self.place_of(shape) else { return Ok(None) };
        let (layout, place) = &self.places[place];
        if let Some(opened) = place.get() {
            return Ok(Some(opened));
        }
        // No lock is held meanwhile, which a forked child could inherit. At worst, two threads open
        // the same table and one copy is dropped.
        Ok(self.find(shape, *layout)?.map(|opened| place.get_or_init(|| opened)))
    }

    /// For calls that cannot do without the table.
    pub fn require(&self, shape: Shape) -> Result<&Opened, Error> {
        layout_of(shape)?;
        self.get(shape)?.ok_or_else(|| Error::NoTable { size: shape, path: self.path(shape) })
    }

    /// Replaces this cache's table, and not that of its clones. Gives its shape.
    pub fn put(&mut self, opened: Opened) -> Shape {
        let stored = opened.file.layout.stored;
        let place = self.place_of(stored).expect("every layout has a place");
        Arc::make_mut(&mut self.places)[place].1 = Arc::new(opened.into());
        stored
    }

    pub fn open(&self, path: &Path) -> Result<Opened, Error> {
        let source = TableSource::File(path.into());
        let file = (self.open_file)(path).map_err(|error| Error::of_table(&source, error))?;
        Ok(Opened::new(source, file))
    }

    /// Where the shape's file belongs, if it can have one and there is a tables folder.
    pub fn path(&self, shape: Shape) -> Option<PathBuf> {
        let name = format!("{}.tbl", Layout::new(shape)?.stored);
        let folder = self.folder.clone();
        #[cfg(feature = "tables-folder")]
        let folder = folder.or_else(|| {
            let chosen = std::env::var_os("TILEBASE_DIR").filter(|folder| !folder.is_empty());
            chosen.map(PathBuf::from).or_else(|| Some(dirs::data_local_dir()?.join("tilebase")))
        });
        Some(folder?.join(name))
    }

    #[inline]
    fn place_of(&self, shape: Shape) -> Option<usize> {
        self.places.iter().position(|(layout, _)| layout.stored == shape.stored())
    }

    #[cold]
    fn find(&self, shape: Shape, layout: Layout) -> Result<Option<Opened>, Error> {
        let own = |source, file| Ok(Some(Opened { is_own: true, ..Opened::new(source, file) }));
        if shape == Shape::default() {
            return own(TableSource::BuiltIn, TableFile::of_entries(layout, BUILTIN));
        }
        let can_be_built = shape.cells() <= BUILT_IN_MEMORY;
        // Where the folder cannot be read, opening the file names the cause. A small table needs neither.
        if let Some(path) = self.path(shape).filter(|path| is_there(path).unwrap_or(!can_be_built))
        {
            let opened = self.open(&path)?;
            let found = opened.file.layout.stored;
            if found != layout.stored {
                return Err(Error::WrongTable { source: opened.source, found, wanted: shape });
            }
            return Ok(Some(opened));
        }
        if !can_be_built {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        write_table(layout, None, |_| Ok(()), &mut bytes).map_err(|_| Error::OutOfMemory)?;
        own(TableSource::Memory, checked_whole(bytes)?)
    }
}

/// Whether there is such a file, unless its folder exists and cannot be read.
pub(crate) fn is_there(path: &Path) -> io::Result<bool> {
    let has_no_folder = || !path.parent().is_some_and(Path::exists);
    match path.try_exists() {
        // A service's home is often `/dev/null`.
        Err(error) if error.kind() == io::ErrorKind::NotADirectory && has_no_folder() => Ok(false),
        known => known,
    }
}

pub(super) fn layout_of(shape: Shape) -> Result<Layout, Error> {
    Layout::new(shape).ok_or_else(|| {
        Error::infeasible(format_args!(
            "{shape} has no table: those are for up to 12 cells, 4x4 and 5x5"
        ))
    })
}

/// The table in these bytes of a file, with every block checked.
pub(super) fn checked_whole(bytes: Vec<u8>) -> Result<TableFile, Error> {
    let file = TableFile::of_bytes(bytes).and_then(|file| file.whole().map(drop).map(|()| file));
    file.map_err(|error| Error::of_table(&TableSource::Memory, error))
}
