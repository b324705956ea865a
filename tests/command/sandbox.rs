//! Runs the command in a folder of its own, which is its tables folder too.

use std::{
    env, fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Child, Command, Output, Stdio},
    thread,
};

use tempfile::TempDir;

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8_lossy(&text).into_owned());
        Self { status: output.status.code(), out, err }
    }
}

impl Ran {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn fails_with(&self, words: &str) {
        assert!(
            self.status == Some(1) && self.err.contains(words),
            "expected {words:?} in {self:?}"
        );
    }
}

/// `TILEBASE_BIN` names another build to test, such as an optimised or an installed one.
fn program() -> PathBuf {
    env::var_os("TILEBASE_BIN").unwrap_or(env!("CARGO_BIN_EXE_tilebase").into()).into()
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Opens a table for writing, although `generate` has made it read-only.
    pub fn open_to_damage(&self, name: &str) -> fs::File {
        let of_folder = fs::metadata(&self.0).unwrap().permissions();
        fs::set_permissions(self.path(name), of_folder).unwrap();
        fs::File::options().read(true).write(true).open(self.path(name)).unwrap()
    }

    fn prepare(&self, mut command: Command) -> Command {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path =
            program().parent().map(Path::to_owned).into_iter().chain(env::split_paths(&inherited));
        command
            .current_dir(&self.0)
            .env("TILEBASE_DIR", ".")
            .env("PATH", env::join_paths(path).unwrap())
            .env("TERM", "xterm")
            .env_remove("NO_COLOR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The command, with `args` split at spaces.
    pub fn command(&self, args: &str) -> Command {
        let mut command = self.prepare(Command::new(program()));
        command.args(args.split_whitespace());
        command
    }

    pub fn spawn(&self, args: &str) -> Child {
        self.command(args).spawn().unwrap()
    }

    pub fn run(&self, args: &str, input: impl AsRef<[u8]>) -> Ran {
        let (mut child, input) = (self.spawn(args), input.as_ref());
        let mut stdin = child.stdin.take().unwrap();
        thread::scope(|scope| {
            // The command may stop reading early.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap().into()
        })
    }

    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        self.prepare(Command::new("sh")).args(["-c", script]).output().unwrap().into()
    }
}
