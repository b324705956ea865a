//! Reading and writing table files.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use super::{Bytes, LazyTable, Table};
use crate::format::{HEADER_LEN, Layout, TableError, Writer, header};

impl Table<'static> {
    /// Reads a table file into memory, and checks every block.
    ///
    /// ```
    /// let table = tilebase::Table::read("data/3x3.tbl")?;
    /// assert_eq!(table.size().cells(), 9);
    /// # Ok::<(), tilebase::TableError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or is not a whole, undamaged table of a known format.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, TableError> {
        Self::from_vec(read_file(path.as_ref())?)
    }

    /// Like [`Table::from_bytes`], for bytes that the table should own.
    ///
    /// # Errors
    ///
    /// If the bytes are not a whole, undamaged table of a known format.
    pub fn from_vec(bytes: Vec<u8>) -> Result<Self, TableError> {
        Self::open(Bytes::Owned(bytes))
    }
}

impl LazyTable {
    pub fn read(path: &Path) -> Result<Self, TableError> {
        Self::open(Bytes::Owned(read_file(path)?))
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>, TableError> {
    // The header says how much to read, so a huge or endless foreign file is refused at once.
    let mut file = File::open(path)?.take(HEADER_LEN as u64);
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let rest = Layout::new(header::decode(&bytes)?).file_len() - HEADER_LEN + 1;
    bytes.try_reserve_exact(rest).map_err(io::Error::from)?;
    file.set_limit(rest as u64);
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Table<'_> {
    /// Writes the table in the file format.
    ///
    /// To replace a file that another program may have mapped, write a new file and rename it.
    ///
    /// ```
    /// let mut bytes = Vec::new();
    /// tilebase::Table::builtin().write_to(&mut bytes)?;
    /// assert!(bytes.starts_with(b"TILEBASE"));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_to(&self, out: impl Write) -> io::Result<()> {
        let mut writer = Writer::new(self.stored, out)?;
        writer.write(self.entries())?;
        writer.finish()
    }
}
