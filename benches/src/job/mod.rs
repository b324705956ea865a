//! Running other programs.

mod memory;

use std::{
    ffi::{OsStr, OsString},
    fmt, io,
    io::Read,
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
    thread,
};

use anyhow::{Context, Result, ensure};

pub use self::memory::PeakMemory;
use crate::timing::time;

/// A command line that can be run again and again.
#[derive(Clone)]
pub struct Job {
    program: OsString,
    args: Vec<OsString>,
    /// If there are any, `cat` pipes these to the program.
    piped_files: Vec<PathBuf>,
    tables: Option<PathBuf>,
}

impl Job {
    pub fn new(program: impl AsRef<OsStr>) -> Self {
        Self {
            program: program.as_ref().into(),
            args: Vec::new(),
            piped_files: Vec::new(),
            tables: None,
        }
    }

    pub fn arg(self, arg: impl AsRef<OsStr>) -> Self {
        self.args([arg])
    }

    pub fn args(mut self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.args.extend(args.into_iter().map(|arg| arg.as_ref().into()));
        self
    }

    pub fn with_tables(self, folder: &Path) -> Self {
        Self { tables: Some(folder.into()), ..self }
    }

    pub fn after_cat(mut self, file: &Path, copies: usize) -> Self {
        self.piped_files = vec![file.into(); copies];
        self
    }

    /// Runs to the end with the output going to `/dev/null`, and gives the time.
    pub fn run(&self) -> Result<f64> {
        time(|| self.supervise(Stdio::null(), |_| Ok(())))
    }

    pub fn output(&self) -> Result<(Vec<u8>, PeakMemory)> {
        self.watch(|mut stdout| {
            let mut output = Vec::new();
            stdout.read_to_end(&mut output).map(|_| output)
        })
    }

    /// Runs to the end while `consume` reads the output. Watching takes time, so none is given.
    pub fn watch<T>(
        &self,
        consume: impl FnOnce(ChildStdout) -> io::Result<T>,
    ) -> Result<(T, PeakMemory)> {
        self.supervise(Stdio::piped(), |child| {
            let (process, stdout) = (child.id(), child.stdout.take().expect("stdout is piped"));
            thread::scope(|scope| {
                let watcher = scope.spawn(|| PeakMemory::watch(process));
                Ok((consume(stdout)?, watcher.join().expect("the watcher does not panic")?))
            })
        })
    }

    /// Starts the program, with its stderr piped: on a terminal, it would draw progress bars.
    pub fn spawn(&self, stdin: Stdio, stdout: Stdio) -> Result<Child> {
        Command::new(&self.program)
            .args(&self.args)
            // `cargo run` sets this, and searching it would pad every program's start-up alike.
            .env_remove("LD_LIBRARY_PATH")
            .envs(self.tables.iter().map(|folder| ("TILEBASE_DIR", folder)))
            .stdin(stdin)
            .stdout(stdout)
            .stderr(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start `{self}`"))
    }

    /// Waits for a child of this job to succeed, and gives the output that is still unread.
    pub fn finish(&self, child: Child) -> Result<Vec<u8>> {
        let ending = child.wait_with_output()?;
        let complaint = String::from_utf8_lossy(&ending.stderr);
        ensure!(ending.status.success(), "`{self}` ended with {}\n{complaint}", ending.status);
        Ok(ending.stdout)
    }

    fn supervise<T>(
        &self,
        stdout: Stdio,
        meanwhile: impl FnOnce(&mut Child) -> Result<T>,
    ) -> Result<T> {
        let cat = Self::new("cat").args(&self.piped_files);
        let mut feeder = (!self.piped_files.is_empty())
            .then(|| cat.spawn(Stdio::null(), Stdio::piped()))
            .transpose()?;
        let pipe = feeder.as_mut().and_then(|feeder| feeder.stdout.take());
        let mut child = self.spawn(pipe.map_or_else(Stdio::null, Stdio::from), stdout)?;
        let result = meanwhile(&mut child);
        self.finish(child)?;
        feeder.map(|feeder| cat.finish(feeder)).transpose()?;
        result
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.program.display())?;
        self.args.iter().try_for_each(|arg| write!(f, " {}", arg.display()))
    }
}
