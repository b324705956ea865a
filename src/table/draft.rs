//! Replaces a file all at once, or not at all.
//!
//! The new bytes go to a draft beside the file, which is synced and then renamed over it. Readers
//! keep the file that they opened, and of two writers the later one wins whole.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use tempfile::{Builder, TempPath};

const PREFIX: &str = ".tilebase-";
const SUFFIX: &str = ".draft";

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// Calls `write` on what will become the file at `path`. A pipe or a device is written directly.
pub fn replace(path: &Path, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return write(&File::options().write(true).open(path)?);
    }
    let target = follow_links(path)?;
    let folder =
        target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    sweep(folder);

    let (file, name) = match nameless::create(folder) {
        Some(file) => (file, None),
        None => create_named(folder).map(|(file, name)| (file, Some(name)))?,
    };
    // Held until the file is closed, however the process ends. Without locks, `sweep` removes nothing.
    let _ = file.try_lock();
    write(&file)?;
    file.sync_all()?;
    let name = match name {
        Some(name) => name,
        None => draft_names().make_in(folder, |name| nameless::link(&file, name))?.into_temp_path(),
    };
    name.persist(&target)?;
    // Makes the rename itself survive a power cut, on systems where a folder can be synced.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(link) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(link);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn draft_names() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(PREFIX).suffix(SUFFIX);
    builder
}

/// Opens the file here, since tempfile would give it mode 0600 whatever the umask.
fn create_named(folder: &Path) -> io::Result<(File, TempPath)> {
    Ok(draft_names().make_in(folder, |name| File::create_new(name))?.into_parts())
}

/// Removes the drafts of writers that were killed.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = entry
            .file_name()
            .to_str()
            .is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        // An empty draft may be one whose writer is about to lock it.
        let has_begun = || entry.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
        if is_draft
            && has_begun()
            && File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// A draft with no name until it is whole: the system frees it even after `kill -9`.
#[cfg(target_os = "linux")]
mod nameless {
    use std::{fs::File, io, os::fd::AsRawFd, path::Path};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    const DESCRIPTORS: &str = "/proc/self/fd";

    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        Path::new(DESCRIPTORS)
            .exists()
            .then(|| open(folder, flags, Mode::from_raw_mode(0o666)).ok().map(File::from))?
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(
            CWD,
            format!("{DESCRIPTORS}/{}", file.as_raw_fd()),
            CWD,
            name,
            AtFlags::SYMLINK_FOLLOW,
        )?)
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::{fs::File, io, path::Path};

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_named_draft_is_swept_only_once_its_writer_is_gone() {
        let folder = tempfile::tempdir().unwrap();
        let (mut file, name) = create_named(folder.path()).unwrap();
        let name = name.keep().unwrap();
        sweep(folder.path());
        assert!(name.exists(), "it is new");

        file.try_lock().unwrap();
        file.write_all(b"half a table").unwrap();
        sweep(folder.path());
        assert!(name.exists(), "it is locked");

        drop(file);
        sweep(folder.path());
        assert!(!name.exists());
    }
}
