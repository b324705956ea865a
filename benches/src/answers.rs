//! No time counts unless the answers were right.

use std::fmt::Debug;

use anyhow::{Context, Result, bail, ensure};
use tilebase::UNREACHABLE;

use crate::{
    job::{Job, PeakMemory},
    timing::timed,
};

pub fn agree<T: PartialEq + Debug>(contender: &str, found: &[T], expected: &[T]) -> Result<()> {
    let (given, due) = (found.len(), expected.len());
    ensure!(given == due, "{contender} gave {given} answers instead of {due}");
    match found.iter().zip(expected).position(|(found, expected)| found != expected) {
        Some(at) => bail!("answer {at} of {contender} is {:?}, not {:?}", found[at], expected[at]),
        None => Ok(()),
    }
}

/// One untimed run of `tilebase query`, which also warms the caches.
pub fn check_query(query: &Job, expected: &[u8]) -> Result<PeakMemory> {
    let (output, memory) = query.output()?;
    agree(&format!("`{query}`"), &parse_distances(&output)?, expected)?;
    Ok(memory)
}

fn parse_distances(output: &[u8]) -> Result<Vec<u8>> {
    let distance = |line| match line {
        "-1" => Ok(UNREACHABLE),
        _ => str::parse(line).with_context(|| format!("{line:?} is not a distance")),
    };
    str::from_utf8(output)?.lines().map(distance).collect()
}

/// The time for each distance that `fill` writes. The clock stops before they are checked.
pub fn time_each(
    contender: &str,
    expected: &[u8],
    fill: impl FnOnce(&mut [u8]) -> Result<()>,
) -> Result<f64> {
    // No table holds this value, and writing it takes the page faults off the clock.
    let mut distances = vec![UNREACHABLE - 1; expected.len()];
    let (outcome, seconds) = timed(|| fill(&mut distances));
    outcome?;
    agree(contender, &distances, expected)?;
    Ok(seconds / expected.len() as f64)
}
