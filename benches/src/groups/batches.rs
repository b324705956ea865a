//! Python's batch calls on a million 3x3 boards, beside `distances` and beside loops, and its
//! grading of long replies.

use std::{collections::HashMap, fs};

use anyhow::{Context, Result};
use tilebase::Size;

use crate::{
    bench::{Bench, in_repository},
    pairs::{Draw, Pairs},
    plain::PlainTable,
    report::{Report, Row},
};

pub fn python(bench: &Bench, report: &mut Report) -> Result<()> {
    let pairs = Pairs::solvable(Size::default(), bench.count(1_000_000), Draw::Solved)?;
    let (starts, distances) = (bench.scratch("starts"), bench.scratch("distances"));
    fs::write(&starts, &pairs.starts)?;
    fs::write(&distances, PlainTable::eight_puzzle().answers(&pairs))?;
    let script = bench.python()?.arg(in_repository("benches/drivers/batches.py"));
    let script = script.arg(bench.rounds(11).to_string()).arg(starts).arg(distances);

    let printed = String::from_utf8(script.output()?.0)?;
    let times: HashMap<_, _> = printed.lines().filter_map(|line| line.split_once(' ')).collect();
    let time = |name: &str| -> Result<f64> {
        Ok(times
            .get(name)
            .with_context(|| format!("`{script}` gave no time for {name}"))?
            .parse()?)
    };

    for (work, name, limit) in [
        ("`distances` from uint8 to int32", "int32", 2.0),
        ("`distances` on int64 arrays", "int64", 5.0),
        ("`hints`", "hints", 6.0),
        ("`move_distances`", "move_distances", 6.0),
    ] {
        let row = Row::time(format!("{work}, a board"), time(name)?);
        report
            .add(row.against("`distances` from uint8 to int8", time("distances")?).at_most(limit));
    }
    for single in ["solve", "check"] {
        let row = Row::time(format!("`{single}_many`, a board"), time(&format!("{single}_many"))?);
        report.add(row.against(format!("a loop over `{single}`"), time(single)?).faster_by(5.0));
    }
    // Quadratic time would give 10.
    for (work, kind) in [
        ("a reply of prose", "prose"),
        ("a reply of marks that are never closed", "marks"),
        ("a reply under `reply_pattern`", "pattern"),
    ] {
        let row =
            Row::time(format!("grading {work}, a byte of 100 kB"), time(&format!("long_{kind}"))?);
        report.add(row.against("a byte of 10 kB", time(&format!("short_{kind}"))?).at_most(1.5));
    }
    Ok(())
}
