//! How soon the command gives up on a record that never ends.

use std::{
    io::{ErrorKind, Write},
    process::Stdio,
};

use anyhow::{Result, bail, ensure};

use crate::{
    bench::Bench,
    job::Job,
    report::{Report, Row},
    timing::{medians, time},
};

/// Each kind of input, how it opens, and the byte that follows for ever.
const ENDLESS: [(&str, &str, u8); 3] = [
    ("an endless line", "", b'1'),
    ("an endless CSV quote", "id,start\n1,123456780\n2,\"", b'\n'),
    ("endless JSON nesting", "{\"start\":", b'['),
];

const CHUNK: usize = 1 << 16;

/// A command that swallows this much is not going to refuse.
const PATIENCE: usize = 1 << 30;

pub fn endless_input(bench: &Bench, report: &mut Report) -> Result<()> {
    let query = bench.tilebase("query")?;
    for (name, opening, filler) in ENDLESS {
        let mut refusal = || time(|| feed_until_refused(&query, opening, filler));
        let [seconds] = medians(bench.rounds(5), [&mut refusal])?;
        report.guard(Row::time(name, seconds).under(1.0));
    }
    Ok(())
}

fn feed_until_refused(query: &Job, opening: &str, filler: u8) -> Result<()> {
    let mut child = query.spawn(Stdio::piped(), Stdio::null())?;
    let stdin = child.stdin.as_mut().expect("stdin is piped");
    stdin.write_all(opening.as_bytes())?;
    let fed = (0..PATIENCE / CHUNK).try_for_each(|_| stdin.write_all(&[filler; CHUNK]));
    let status = child.wait()?;
    match fed {
        Ok(()) => bail!("`{query}` read {PATIENCE} bytes of one record"),
        Err(error) => ensure!(error.kind() == ErrorKind::BrokenPipe, error),
    }
    ensure!(status.code() == Some(1), "`{query}` ended with {status}, not as for a bad record");
    Ok(())
}
