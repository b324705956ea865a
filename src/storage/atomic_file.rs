//! Replaces a file all at once, or not at all.
//!
//! The new bytes go to a draft beside the file, which is synced and then renamed over it. Readers
//! keep the file that they opened, and of two writers the later one wins whole.
//!
//! A killed writer must not leave a gigabyte behind. A draft with no name is freed at once, but only
//! Linux has those, and not on NFS. Any other draft stays until the next writer sweeps it away.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use tempfile::{Builder, TempPath};

const PREFIX: &str = ".tilebase-";
const SUFFIX: &str = ".draft";

/// Where Linux and macOS list the open files of a process.
const OPEN_FILES: [&str; 2] = ["/proc", "/dev/fd"];

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// Calls `write` on what will become the read-only file at `path`.
///
/// What cannot be replaced is written directly:
/// a pipe, a device, or an open file such as `/dev/stdout`, which keeps what it holds. Any other file
/// that is there is shown to `may_go` first.
pub fn replace(
    path: &Path,
    may_go: impl FnOnce(&Path) -> io::Result<()>,
    write: impl FnOnce(&File) -> io::Result<()>,
) -> io::Result<()> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return write(&File::options().write(true).open(path)?);
    }
    let Some(target) = follow_links(path)? else {
        return write(&File::options().append(true).open(path)?);
    };
    if target.exists() {
        may_go(&target)?;
    }
    let folder = folder_of(&target);
    sweep(folder);

    let (file, name) = match nameless::create(folder) {
        Some(file) => (file, None),
        None => create_named(folder).map(|(file, name)| (file, Some(name)))?,
    };
    // Held until the file is closed, however the process ends. Without locks, `sweep` removes nothing.
    let _ = file.try_lock();
    write(&file)?;
    // So that `cp` cannot write into it while it is mapped. Windows forbids that anyway, and would
    // refuse the next rename over it.
    let mut permissions = file.metadata()?.permissions();
    permissions.set_readonly(cfg!(unix));
    // Some file systems have no permissions.
    let _ = file.set_permissions(permissions);
    file.sync_all().or_else(|error| sync_plainly(&file, error))?;
    let mut name = match name {
        Some(name) => name,
        None => draft_names().make_in(folder, |name| nameless::link(&file, name))?.into_temp_path(),
    };
    // Unlike `TempPath::persist`, this replaces an open file on Windows too.
    fs::rename(&name, &target)?;
    name.disable_cleanup(true);
    // Makes the rename itself survive a power cut, on systems where a folder can be synced.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// The name that `path` leads to, whether or not its file exists yet. Gives `None` if it leads to an
/// open file instead: the text of such a link only describes the file, as `/tmp/#12 (deleted)` does.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let folder = folder_of(&path).canonicalize().unwrap_or_default();
        if OPEN_FILES.iter().any(|open_files| folder.starts_with(open_files)) {
            return Ok(None);
        }
        let Ok(link) = path.read_link() else { return Ok(Some(path)) };
        path.pop();
        path.push(link);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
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

/// On macOS, `sync_all` also flushes the drive's own cache, which a network share refuses to do.
#[cfg_attr(not(unix), expect(unused_variables))]
fn sync_plainly(file: &File, refusal: io::Error) -> io::Result<()> {
    #[cfg(unix)]
    if refusal.raw_os_error() == Some(rustix::io::Errno::NOTSUP.raw_os_error()) {
        return Ok(rustix::fs::fsync(file)?);
    }
    Err(refusal)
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
        // On NFS, a file that is open only for reading can take no lock but a shared one.
        let is_abandoned =
            || File::open(entry.path()).is_ok_and(|draft| draft.try_lock_shared().is_ok());
        if is_draft && has_begun() && is_abandoned() {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// A draft that has no name until it is whole.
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
        // With this lock in its way, an exclusive one would fail, as it does on NFS.
        let other_sweeper = File::open(&name).unwrap();
        other_sweeper.try_lock_shared().unwrap();
        sweep(folder.path());
        assert!(!name.exists());
    }

    #[test]
    #[cfg(unix)]
    fn only_an_unsupported_sync_is_tried_again() {
        use rustix::io::Errno;

        let file = tempfile::tempfile().unwrap();
        assert!(sync_plainly(&file, Errno::NOTSUP.into()).is_ok());
        assert!(sync_plainly(&file, Errno::IO.into()).is_err());
    }

    #[test]
    fn an_open_file_is_replaced_and_its_reader_keeps_the_old_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table");
        fs::write(&path, "old").unwrap();
        let reader = File::open(&path).unwrap();
        replace(&path, |_| Ok(()), |mut file| file.write_all(b"new")).unwrap();
        assert_eq!(io::read_to_string(reader).unwrap(), "old");
        assert_eq!(fs::read_to_string(path).unwrap(), "new");
    }
}
