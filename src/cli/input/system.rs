//! What only some systems can do with an input. Without it, the input is one plain stream.

use std::{
    fs::File,
    io::{self, Read},
};

#[cfg(not(unix))]
pub use other::*;
#[cfg(unix)]
pub use unix::*;

/// The bytes that a long input's pipe is made to hold.
const WIDE_PIPE: usize = 1 << 20;

/// Any input but a regular file.
///
/// A wider pipe lets its writer run while we work. But all of a user's programs share one quota for
/// that, so the pipe is widened only once it has carried as much as it would then hold.
pub struct Pipe {
    file: File,
    carried: usize,
}

impl Pipe {
    pub fn new(file: File) -> Self {
        Self { file, carried: 0 }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.file.read(buffer)?;
        if self.carried < WIDE_PIPE {
            self.carried += len;
            #[cfg(target_os = "linux")]
            if self.carried >= WIDE_PIPE {
                // Anything but a pipe refuses, harmlessly.
                let _ = rustix::pipe::fcntl_setpipe_size(&self.file, WIDE_PIPE);
            }
        }
        Ok(len)
    }
}

#[cfg(unix)]
mod unix {
    use std::{
        fs::{File, Metadata},
        io,
        os::{
            fd::AsFd,
            unix::fs::{FileExt, MetadataExt},
        },
    };

    pub const READS_AT_OFFSETS: bool = true;

    pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        file.read_at(buffer, offset)
    }

    pub fn stdin_as_file() -> Option<File> {
        as_file(io::stdin())
    }

    /// Whether answers or messages go to this very file, so that reading it might never end.
    pub fn is_output(input: &Metadata) -> bool {
        let outputs = [as_file(io::stdout()), as_file(io::stderr())];
        let mut outputs = outputs.into_iter().filter_map(|file| file?.metadata().ok());
        outputs.any(|output| output.dev() == input.dev() && output.ino() == input.ino())
    }

    fn as_file(stream: impl AsFd) -> Option<File> {
        stream.as_fd().try_clone_to_owned().ok().map(File::from)
    }
}

#[cfg(not(unix))]
mod other {
    use std::{
        fs::{File, Metadata},
        io,
    };

    pub const READS_AT_OFFSETS: bool = false;

    pub fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<usize> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn stdin_as_file() -> Option<File> {
        None
    }

    pub fn is_output(_: &Metadata) -> bool {
        false
    }
}
