//! The folder that keeps generated tables.

use std::path::{Path, PathBuf};

use crate::board::Size;

#[cfg(feature = "tables-folder")]
impl super::Table<'static> {
    /// Where `tilebase generate` keeps the table for a size: in `$TILEBASE_DIR`, or else in
    /// `tilebase` within the user's data folder. Gives `None` if there is neither.
    ///
    /// ```
    /// let path = tilebase::Table::default_path("4x3".parse()?);
    /// assert!(path.is_none_or(|path| path.ends_with("3x4.tbl")));
    /// # Ok::<(), tilebase::SizeError>(())
    /// ```
    pub fn default_path(size: Size) -> Option<PathBuf> {
        Some(path_in(&default_folder()?, size))
    }
}

#[cfg(feature = "tables-folder")]
pub(crate) fn default_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("TILEBASE_DIR").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::data_local_dir()?.join("tilebase")))
}

pub(crate) fn path_in(folder: &Path, size: Size) -> PathBuf {
    folder.join(format!("{}.tbl", size.stored()))
}
