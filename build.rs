//! Solves the 3x3 puzzle with the crate's own search, for `Table::builtin()`, and says how to link
//! the command.

use std::{env, fs, io, path::Path};

#[path = "src/generator/mod.rs"]
#[allow(dead_code, reason = "a part of it is for pattern tables")]
mod generator;

/// A corner, an edge and the centre, in file order.
const HOMES: [usize; 3] = [8, 7, 4];

/// The executor that starts no thread.
struct CallingThread;

impl generator::Executor for CallingThread {
    fn run<T: Send>(&self, tasks: Vec<T>, work: impl Fn(T, &mut Vec<u64>) + Sync) {
        let mut scratch = Vec::new();
        tasks.into_iter().for_each(|task| work(task, &mut scratch));
    }
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/generator");
    let is_static = env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|it| it.contains("crt-static"));
    if !is_static && env::var("TARGET").is_ok_and(|target| target == "x86_64-unknown-linux-gnu") {
        // Loading the unwinder as a shared library would take a twentieth of the time of one query.
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-lgcc_eh,--no-whole-archive");
    }
    let mut sections = Vec::new();
    let graph = generator::graph::Graph::of_board(3, 3);
    let mut search = generator::Generator::new(&graph, generator::DISTANCE_BITS, &CallingThread)?;
    for home in HOMES {
        search.solve(home, |_| io::Result::Ok(()))?;
        search.emit(|distances| io::Write::write_all(&mut sections, distances))?;
    }
    let folder = env::var_os("OUT_DIR").ok_or(io::Error::other("cargo did not set OUT_DIR"))?;
    fs::write(Path::new(&folder).join("3x3.sections"), sections)
}
