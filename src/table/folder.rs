//! The folder where the command keeps the tables that it generates.

use std::{env, path::PathBuf};

use super::Table;
use crate::board::Size;

impl Table<'static> {
    /// Where `tilebase generate` keeps the table for a size: in `$TILEBASE_DIR`, or else in
    /// `tilebase` within the user's data folder. Gives `None` if there is neither.
    ///
    /// ```
    /// let path = tilebase::Table::default_path("4x3".parse()?);
    /// assert!(path.is_none_or(|path| path.ends_with("3x4.tbl")));
    /// # Ok::<(), tilebase::SizeError>(())
    /// ```
    pub fn default_path(size: Size) -> Option<PathBuf> {
        let chosen =
            env::var_os("TILEBASE_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(dirs::data_local_dir()?.join("tilebase")))?;
        Some(folder.join(format!("{}.tbl", size.stored())))
    }
}
