//! Compares output with a committed file.

use std::{env, fs, path::Path};

/// With `UPDATE_SNAPSHOTS` set, writes the file instead, for `git diff` to show.
#[track_caller]
pub fn assert_matches(path: impl AsRef<Path>, found: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if env::var_os("UPDATE_SNAPSHOTS").is_some() {
        fs::write(&path, found).unwrap();
    }
    let expected = fs::read_to_string(&path).unwrap_or_default();
    let difference = expected
        .lines()
        .zip(found.lines())
        .enumerate()
        .find(|(_, (expected, found))| expected != found);
    assert!(
        expected == found,
        "{} differs; first at (index, (expected, found)): {difference:#?}",
        path.display()
    );
}
