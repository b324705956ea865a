//! What the figures were measured on.

use std::fs;

use anyhow::{Context, Result};

use crate::{
    bench::{Bench, cores},
    job::Job,
};

const PEERS: [&str; 3] = ["slidy", "eight-puzzle-core", "pathfinding"];

/// As `/proc/cpuinfo` names them, and as people do, widest first.
const VECTOR_UNITS: [(&str, &str); 4] =
    [("avx512bw", "AVX-512"), ("avx2", "AVX2"), ("sse4_2", "SSE4.2"), ("asimd", "NEON")];

const PYTHON_VERSIONS: &str = "import numpy, platform; print(f'Python {platform.python_version()}, NumPy {numpy.__version__}')";

pub fn describe(bench: &Bench) -> Result<[(&'static str, String); 3]> {
    let tools = [
        Job::new("uname").arg("-srm"),
        Job::new("rustc").arg("--version"),
        Job::new("cc").arg("--version"),
        Job::new("wc").arg("--version"),
        bench.python()?.args(["-c", PYTHON_VERSIONS]),
    ];
    let tools: Vec<_> = tools.iter().map(first_line).collect::<Result<_>>()?;
    let peers: Vec<_> = PEERS.into_iter().map(locked_version).collect::<Result<_>>()?;
    Ok([("Hardware", hardware()?), ("Software", tools.join("; ")), ("Peers", peers.join(", "))])
}

fn hardware() -> Result<String> {
    let cpu = fs::read_to_string("/proc/cpuinfo")?;
    let model = cpu.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let has = |flag| cpu.split_whitespace().any(|word| word == flag);
    let vectors = VECTOR_UNITS.into_iter().find(|(flag, _)| has(*flag));
    Ok(format!(
        "{} cores of {} with {}{}",
        cores(),
        model.map_or("an unnamed CPU", |(_, model)| model),
        vectors.map_or("no vector unit", |(_, name)| name),
        if has("hypervisor") { ", in a virtual machine" } else { "" },
    ))
}

fn first_line(job: &Job) -> Result<String> {
    let output = String::from_utf8(job.output()?.0)?;
    Ok(output.lines().next().with_context(|| format!("`{job}` printed nothing"))?.into())
}

fn locked_version(package: &str) -> Result<String> {
    let opening = format!("name = \"{package}\"\nversion = \"");
    let entry = include_str!("../../Cargo.lock").split_once(&opening);
    let version = entry.and_then(|(_, rest)| rest.split('"').next());
    Ok(format!("{package} {}", version.with_context(|| format!("{package} is not locked"))?))
}
