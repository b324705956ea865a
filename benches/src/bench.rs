//! What the groups share: the scale of the run, scratch space, and the programs under test.

use std::{
    cell::OnceCell,
    env,
    fs::File,
    num::NonZero,
    path::{Path, PathBuf},
    thread,
};

use anyhow::{Context, Result};
use clap::Args;
use memmap2::Mmap;
use tempfile::TempDir;
use tilebase::{Shape, Size, Tablebase};

use crate::job::Job;

/// How many times less input a quick run has.
const QUICK_DIVISOR: usize = 100;

#[derive(Args)]
pub struct Settings {
    /// A smoke test: little input, small boards, one round, and nothing rewritten
    #[arg(long)]
    pub quick: bool,
    /// Measure this tilebase command instead of building one
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// Use this interpreter, which has tilebase and NumPy, instead of installing them
    #[arg(long, value_name = "FILE")]
    python: Option<PathBuf>,
    /// Take SIZE.tbl from this folder instead of generating it
    #[arg(long, value_name = "FOLDER")]
    tables: Option<PathBuf>,
    /// Where the timed runs of `generate` write
    #[arg(long, value_name = "FOLDER", default_value = "/dev/shm")]
    ram_disk: PathBuf,
}

/// Whatever is slow to make is made on first use, so that a single group starts quickly.
pub struct Bench {
    settings: Settings,
    scratch: TempDir,
    built_binary: OnceCell<PathBuf>,
    installed_python: OnceCell<PathBuf>,
}

impl Bench {
    pub fn new(settings: Settings) -> Result<Self> {
        Ok(Self {
            settings,
            scratch: TempDir::new()?,
            built_binary: OnceCell::new(),
            installed_python: OnceCell::new(),
        })
    }

    /// One of two values: for a real run, or for a quick one.
    pub fn full_or_quick<T>(&self, full: T, quick: T) -> T {
        if self.settings.quick { quick } else { full }
    }

    pub fn count(&self, full: usize) -> usize {
        self.full_or_quick(full, full.div_ceil(QUICK_DIVISOR))
    }

    pub fn rounds(&self, full: usize) -> usize {
        self.full_or_quick(full, 1)
    }

    /// The records in a bulk run.
    pub fn bulk(&self) -> usize {
        self.count(10_000_000)
    }

    /// The size whose table fits in no cache.
    pub fn large_size(&self) -> Result<Size> {
        Ok(self.full_or_quick("3x4", "2x5").parse()?)
    }

    /// A path in a folder that goes away with the run.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn ram_disk_folder(&self) -> Result<TempDir> {
        TempDir::new_in(&self.settings.ram_disk).context("name a RAM disk with --ram-disk")
    }

    pub fn tilebase(&self, subcommand: &str) -> Result<Job> {
        let binary = given_or_made(&self.settings.binary, &self.built_binary, || {
            build("Cargo.toml", "tilebase", &in_repository("target"))
        })?;
        let tables = self.settings.tables.as_deref().unwrap_or(self.scratch.path());
        Ok(Job::new(binary).with_tables(tables).arg(subcommand))
    }

    pub fn python(&self) -> Result<Job> {
        let interpreter = given_or_made(&self.settings.python, &self.installed_python, || {
            eprintln!("installing the Python package");
            let environment = self.scratch("python");
            Job::new("python3").args(["-m", "venv"]).arg(&environment).run()?;
            let interpreter = environment.join("bin/python");
            let install = Job::new(&interpreter).args(["-m", "pip", "install", "numpy"]);
            install.arg(in_repository("bindings/python")).run()?;
            Ok(interpreter)
        })?;
        Ok(Job::new(interpreter))
    }

    pub fn table_file(&self, size: impl Into<Shape>) -> Result<PathBuf> {
        let size = size.into();
        let name = format!("{size}.tbl");
        if let Some(folder) = &self.settings.tables {
            return Ok(folder.join(name));
        }
        let file = self.scratch(&name);
        if !file.exists() {
            self.generate(size, &file)?.run()?;
        }
        Ok(file)
    }

    /// Searches on one thread and with no limit, under a table that has been checked.
    pub fn one_core(&self, shape: Shape) -> Result<Tablebase> {
        #[expect(unsafe_code)]
        // SAFETY: the benchmark never writes to a table, and `generate` replaces one only by renaming.
        let mut tablebase = unsafe { Tablebase::new().mapped() };
        tablebase.add_file(self.table_file(shape)?)?;
        tablebase.verify_checksums(shape)?;
        Ok(tablebase.with_threads(NonZero::<usize>::MIN).with_max_nodes(u64::MAX))
    }

    pub fn generate(&self, size: impl Into<Shape>, output: &Path) -> Result<Job> {
        Ok(self.tilebase("generate")?.arg(size.into().to_string()).arg("-o").arg(output))
    }
}

fn given_or_made<'a>(
    given: &'a Option<PathBuf>,
    made: &'a OnceCell<PathBuf>,
    make: impl FnOnce() -> Result<PathBuf>,
) -> Result<&'a Path> {
    if let Some(path) = given.as_ref().or(made.get()) {
        return Ok(path);
    }
    let path = make()?;
    Ok(made.get_or_init(|| path))
}

pub fn empty_clap_program() -> Result<Job> {
    let own_binary = env::current_exe()?;
    let target = own_binary.ancestors().nth(2).context("run the benchmark through cargo")?;
    Ok(Job::new(build("benches/Cargo.toml", "empty-clap", target)?))
}

/// A default release build of one program.
fn build(manifest: &str, program: &str, target: &Path) -> Result<PathBuf> {
    eprintln!("building {program}");
    let cargo = Job::new(env!("CARGO")).args(["build", "--release", "--bin", program]);
    cargo
        .arg("--manifest-path")
        .arg(in_repository(manifest))
        .arg("--target-dir")
        .arg(target)
        .run()?;
    Ok(target.join("release").join(program))
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

#[expect(unsafe_code)]
pub fn map_table(path: &Path) -> Result<Mmap> {
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    // SAFETY: the benchmark never writes to a table, and `generate` replaces one only by renaming.
    Ok(unsafe { Mmap::map(&file) }?)
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
