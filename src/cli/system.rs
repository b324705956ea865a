//! What only some systems can do with a stream. Without it, each is one plain stream that blocks.

use std::{
    fs::File,
    io::{self, ErrorKind, Read, Write},
    time::Duration,
};

#[cfg(not(unix))]
pub use other::*;
#[cfg(unix)]
pub use unix::*;

/// The bytes that a long input's pipe is made to hold.
const WIDE_PIPE: usize = 1 << 20;

/// An input or an output, as a stream. It waits for the other end, even if whoever shares
/// the descriptor has made it non-blocking.
pub struct Pipe {
    file: File,
    carried: usize,
}

#[derive(Clone, Copy)]
pub enum Ready {
    ToRead,
    ToWrite,
}

impl Pipe {
    pub fn new(file: File) -> Self {
        Self { file, carried: 0 }
    }

    fn when(
        &self,
        ready: Ready,
        mut transfer: impl FnMut(&File) -> io::Result<usize>,
    ) -> io::Result<usize> {
        loop {
            match transfer(&self.file) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    wait(&self.file, ready, Duration::MAX);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                outcome => return outcome,
            }
        }
    }
}

impl Read for Pipe {
    /// A wider pipe lets its writer run while we work. But all of a user's programs share one quota
    /// for that, so the pipe is widened only once it has carried as much as it would then hold.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.when(Ready::ToRead, |mut file| file.read(buffer))?;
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

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.when(Ready::ToWrite, |mut file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(unix)]
mod unix {
    use std::{
        fs::{File, Metadata},
        io,
        os::{
            fd::AsFd,
            unix::fs::{FileExt, FileTypeExt, MetadataExt},
        },
        path::Path,
        time::Duration,
    };

    use rustix::event::{PollFd, PollFlags, poll};

    use super::Ready;

    pub const READS_AT_OFFSETS: bool = true;

    pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        file.read_at(buffer, offset)
    }

    /// A standard stream as a file, which reports the errors that the standard library's own
    /// handles hide, such as that it is not open for writing.
    pub fn as_file(stream: impl AsFd) -> Option<File> {
        stream.as_fd().try_clone_to_owned().ok().map(File::from)
    }

    /// Whether the file became ready in time. One that has failed or been closed is ready.
    pub fn wait(file: &File, ready: Ready, limit: Duration) -> bool {
        let event = match ready {
            Ready::ToRead => PollFlags::IN,
            Ready::ToWrite => PollFlags::OUT,
        };
        poll(&mut [PollFd::new(file, event)], limit.try_into().ok().as_ref()) == Ok(1)
    }

    /// Whether answers or messages go to this very file, so that reading it might never end.
    pub fn is_output(input: &Metadata) -> bool {
        is_same(io::stdout(), input) || is_same(io::stderr(), input)
    }

    /// Whether `path` is a name for `stream`, as `/dev/stdin` is, that cannot be opened because it
    /// leads to a socket.
    pub fn names_socket(path: &Path, stream: impl AsFd) -> bool {
        path.metadata().is_ok_and(|found| found.file_type().is_socket() && is_same(stream, &found))
    }

    fn is_same(stream: impl AsFd, file: &Metadata) -> bool {
        let found = as_file(stream).and_then(|stream| stream.metadata().ok());
        found.is_some_and(|found| (found.dev(), found.ino()) == (file.dev(), file.ino()))
    }
}

#[cfg(not(unix))]
mod other {
    use std::{
        fs::{File, Metadata},
        io,
        path::Path,
        time::Duration,
    };

    use super::Ready;

    pub const READS_AT_OFFSETS: bool = false;

    pub fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<usize> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn as_file<S>(_: S) -> Option<File> {
        None
    }

    pub fn wait(_: &File, _: Ready, _: Duration) -> bool {
        false
    }

    pub fn is_output(_: &Metadata) -> bool {
        false
    }

    pub fn names_socket<S>(_: &Path, _: S) -> bool {
        false
    }
}
